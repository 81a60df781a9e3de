// Package tray holds the text of the visitor's own series or sequences as they
// gave it, and what the engine read in it.
package tray

import (
	"slices"
	"strings"

	"engram/engine"
	"engram/engine/tasks/series"
	"engram/wasm/call"
	"engram/wasm/internal/lab"
)

const (
	// mostEditable bounds a text that a field can hold while the page stays smooth.
	mostEditable = 128 << 10
	excerptLines = 40
	excerptBytes = 4 << 10
)

// Tray is the visitor's file for one task.
type Tray struct {
	Task    string
	Name    string // of the file, or "" for pasted text
	Text    string
	Pending bool // Reading is still that of an earlier text
	call.Reading

	picks []call.Pick // the visitor's, which outlast a moment in which the text does not offer them
	asked int
}

// Wanted returns the hash of the data that the lab's settings wait for, or "".
func Wanted(l *lab.Lab) string {
	if l.Data != "" {
		return ""
	}
	return l.Spec.Get(lab.DataHashKey)
}

// Put takes a file and has it read. It calls then unless a newer text has come meanwhile.
//
// The column and the rows that were picked carry over to a file that has them too.
// The other picks do not, since they could misread it.
func (t *Tray) Put(l *lab.Lab, name, text string, then func()) {
	t.picks = slices.DeleteFunc(t.picks, func(pick call.Pick) bool {
		return pick.Option != "column" && pick.Option != "where"
	})
	t.Name = name
	t.Text = text
	t.Read(l, then)
}

// Edit is Put for a change to the text in the field. Every pick stays.
func (t *Tray) Edit(l *lab.Lab, text string, then func()) {
	t.Name = ""
	t.Text = text
	t.Read(l, then)
}

// Choose reads the text again with one more pick.
func (t *Tray) Choose(l *lab.Lab, pick call.Pick, then func()) {
	t.picks = call.AddPick(t.picks, pick)
	t.read(l, "", then)
}

// Read reads the text again, with the options that give the data that the lab waits for, if any do.
func (t *Tray) Read(l *lab.Lab, then func()) { t.read(l, Wanted(l), then) }

func (t *Tray) read(l *lab.Lab, hash string, then func()) {
	t.asked++
	asked := t.asked
	t.Pending = t.Text != "" || t.Name != ""
	if !t.Pending {
		t.Reading = call.Reading{}
		t.picks = nil
		then()
		return
	}
	source := call.Source{Task: t.Task, Text: t.Text, Picks: t.picks, Hash: hash}
	source.Fixed.Symbols = l.Pinned(lab.SymbolsKey)
	call.Read.Ask(l.Workers, source, func(reading call.Reading, err error) {
		if asked != t.asked {
			return
		}
		if err != nil {
			reading.Fault = &engine.InputError{Message: err.Error()}
		}
		if hash != "" && reading.Hash() == hash {
			t.picks = slices.Clone(reading.Picks)
		}
		t.Reading = reading
		t.Pending = false
		then()
	})
}

// FaultyLine returns the line that the fault is on, or 0.
func (t *Tray) FaultyLine() int {
	if t.Fault == nil {
		return 0
	}
	return t.Fault.Line
}

// Editable reports whether the whole text can be shown in a field.
func (t *Tray) Editable() bool { return len(t.Text) <= mostEditable }

// Excerpt returns what the field shows, and the number of its first line. Of a
// long text that is the start, or the lines around the fault.
func (t *Tray) Excerpt() (text string, first int) {
	if t.Editable() {
		return t.Text, 1
	}
	first = max(1, t.FaultyLine()-3)
	var excerpt strings.Builder
	number := 0
	for line := range strings.Lines(t.Text) {
		if number++; number >= first+excerptLines {
			break
		} else if number >= first {
			excerpt.WriteString(line[:min(len(line), excerptBytes-excerpt.Len())])
		}
	}
	return strings.ToValidUTF8(excerpt.String(), ""), first
}

// PutSample is Put for a made-up file to try the task on.
func (t *Tray) PutSample(l *lab.Lab, then func()) {
	text := sampleSequences()
	if l.Spec.Task().Family == series.Family {
		text = series.Sample()
		t.picks = []call.Pick{{Option: "column", Value: "algae"}}
	}
	t.Put(l, "the made-up sample", text, then)
}

func sampleSequences() string {
	// Every string of two to six digits, by how it ends.
	var rows strings.Builder
	rows.WriteString("sequence,label\n")
	for queue := []string{"00", "01", "10", "11"}; len(queue[0]) <= 6; queue = append(queue[1:], queue[0]+"0", queue[0]+"1") {
		sequence, label := queue[0], "other"
		if strings.HasSuffix(sequence, "01") {
			label = "ends in 01"
		}
		rows.WriteString(sequence + "," + label + "\n")
	}
	return rows.String()
}
