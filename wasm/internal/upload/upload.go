// Package upload holds the text of the visitor's own series or sequences as they gave
// it, and what the engine read in it.
package upload

import (
	"cmp"
	"slices"
	"strings"

	"engram/wasm/call"
)

const (
	// mostEditable bounds the bytes that a field can hold while the page stays smooth.
	mostEditable = 128 << 10
	excerptLines = 40
	excerptBytes = 4 << 10
)

// Upload is the visitor's file for one task. The zero Upload is empty.
type Upload struct {
	Name string // of the file, or "" for pasted text
	Text string
	call.Reading

	// Picks are the visitor's choices of how to read it. They outlast a moment in which
	// the text does not offer them.
	Picks []call.Pick
}

// Put takes a file. The column and the rows that were picked carry over, in case it has
// them too. The other picks do not, since they could misread it.
func (u *Upload) Put(name, text string) {
	u.Picks = slices.DeleteFunc(slices.Clone(u.Picks), func(pick call.Pick) bool {
		return pick.Option != "column" && pick.Option != "where"
	})
	u.Name = name
	u.Text = text
}

// Empty reports whether there is nothing to read. A file with no text is still read, and refused.
func (u *Upload) Empty() bool { return u.Text == "" && u.Name == "" }

// Source names the upload within a sentence.
func (u *Upload) Source() string { return cmp.Or(u.Name, "your text") }

// FaultyLine returns the line that the fault is on, or 0.
func (u *Upload) FaultyLine() int {
	if u.Fault == nil {
		return 0
	}
	return u.Fault.Line
}

// Editable reports whether the whole text can be shown in a field.
func (u *Upload) Editable() bool { return len(u.Text) <= mostEditable }

// Excerpt returns what the field shows, and the number of its first line. Of a
// long text that is the start, or the lines around the fault.
func (u *Upload) Excerpt() (text string, first int) {
	if u.Editable() {
		return u.Text, 1
	}
	first = max(1, u.FaultyLine()-3)
	var excerpt strings.Builder
	number := 0
	for line := range strings.Lines(u.Text) {
		number++
		if number >= first+excerptLines {
			break
		}
		if number >= first {
			excerpt.WriteString(line[:min(len(line), excerptBytes-excerpt.Len())])
		}
	}
	return strings.ToValidUTF8(excerpt.String(), ""), first
}
