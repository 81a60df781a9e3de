// Package editor is the state of the genome editor. Each change puts the edited
// network on show at once, and can be undone.
package editor

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"strconv"
	"strings"

	"engram/engine"
	"engram/engine/display"
	"engram/wasm/call"
	"engram/wasm/internal/lab"
)

// Editor edits the model on show, which must be a state-enhanced network.
type Editor struct {
	Draft
	Text        string // the rules as text; while they are typed, just as typed
	TextFault   string
	Fault       string // why the last other change was refused
	News        string // what Simplify did
	Simplifying bool
	// Scores are those of the model on show or, while they are worked out, the last known.
	Scores *engine.Result

	lab      *lab.Lab
	original *lab.Shown      // what was on show before the first change
	shown    json.RawMessage // the draft as it is on show
	history  []Draft
	gesture  string // changes in a row with the same gesture are undone as one
	version  int    // counts changes, so that a late answer can be told

	knocking, knocked *lab.Shown // whose knock-outs were asked for, and have come
}

// Follow catches up with the lab. It starts afresh when something else has put
// another model on show.
func (e *Editor) Follow(l *lab.Lab) {
	if !bytes.Equal(l.Shown.Model, e.shown) {
		states, _ := strconv.Atoi(l.Shown.Spec.Get("states"))
		draft, _ := newDraft(l.Shown.Model, states) // the lab reports a model that is unsound
		*e = Editor{Draft: draft, Text: draft.text(), lab: l, shown: l.Shown.Model, version: e.version + 1}
	}
	if len(e.history) == 0 {
		e.original = l.Shown
	}
	if l.Shown.Result != nil {
		e.Scores = l.Shown.Result
	}
	if e.knocking != l.Shown && !l.Busy() {
		e.knockOut(l.Shown)
	}
}

func (e *Editor) knockOut(shown *lab.Shown) {
	e.knocking = shown
	call.Knockouts.Ask(e.lab.Workers, shown.Subject, func(scores []engine.Knockout, err error) {
		if err != nil || shown != e.lab.Shown { // scoring the model reports the same error
			return
		}
		e.knocked = shown
		for i := range e.Genes {
			if gene := &e.Genes[i]; gene.Off {
				gene.Without = nil
			} else {
				gene.Without, scores = &scores[0], scores[1:]
			}
		}
	})
}

// Current reports whether the scores and the knock-outs are those of the draft.
func (e *Editor) Current() bool { return e.knocked == e.lab.Shown && e.Scores == e.lab.Shown.Result }

// adopt makes a draft the current one and shows it, unless it is refused.
func (e *Editor) adopt(gesture string, draft Draft) bool {
	if !e.editable() {
		return false
	}
	model, err := draft.model()
	if err != nil {
		e.Fault = err.Error()
		return false
	}
	if gesture == "" || gesture != e.gesture {
		e.history = append(e.history, e.Draft)
	}
	e.show(gesture, draft, lab.Shown{Subject: e.subject(model), Origin: lab.Edited})
	return true
}

// subject returns what is on show with another genome, which keeps the symbols and labels.
func (e *Editor) subject(model json.RawMessage) call.Subject {
	subject := e.lab.Shown.Subject
	subject.Model = engine.WithEncodingOf(subject.Model, model)
	return subject
}

func (e *Editor) show(gesture string, draft Draft, shown lab.Shown) {
	e.Draft, e.shown, e.gesture, e.Fault, e.News = draft, shown.Model, gesture, "", ""
	if gesture != typing {
		e.Text, e.TextFault = draft.text(), ""
		e.version++
	}
	e.lab.Show(shown)
}

// Switch switches a gene on or off.
func (e *Editor) Switch(gene int, on bool) {
	if draft := e.clone(); gene < len(draft.Genes) {
		draft.Genes[gene].Off = !on
		e.adopt("", draft)
	}
}

// SetCoefficient gives a gene the coefficient that a text spells.
func (e *Editor) SetCoefficient(gene int, text string) {
	if x, sound := e.number(text); sound && gene < len(e.Genes) {
		draft := e.clone()
		g := &draft.Genes[gene]
		g.Coefficient, g.Reach = x, reach(x, g.Reach)
		e.adopt(fmt.Sprint("coefficient ", gene), draft)
	}
}

// SetWeight is likewise. Weights are in the order of a replay's links.
func (e *Editor) SetWeight(link int, text string) {
	if x, sound := e.number(text); sound && link < len(e.Weights) {
		draft := e.clone()
		draft.Weights[link] = Number{x, reach(x, draft.Weights[link].Reach)}
		e.adopt(fmt.Sprint("weight ", link), draft)
	}
}

func (e *Editor) number(text string) (float32, bool) {
	x, err := strconv.ParseFloat(strings.NewReplacer("−", "-", ",", ".").Replace(strings.TrimSpace(text)), 32)
	if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
		e.Fault = "Type a number, such as -0.5."
		return 0, false
	}
	return float32(x), true
}

// typing is the gesture of a change that comes from Text, and so leaves it alone.
const typing = "typing"

// read has a worker read rules. then is not called if the draft has changed meanwhile.
func (e *Editor) read(text string, then func(Draft, error)) {
	e.version++
	version := e.version
	call.Rules.Ask(e.lab.Workers, call.Writing{Subject: e.lab.Shown.Subject, Text: text}, func(model json.RawMessage, err error) {
		if !e.unchanged(version) {
			return
		}
		var draft Draft
		if err == nil {
			draft, err = newDraft(model, e.states)
		}
		then(draft, err)
	})
}

func (e *Editor) unchanged(version int) bool { return version == e.version && e.editable() }

// editable reports whether the draft is still what the lab shows, with no search to replace it.
func (e *Editor) editable() bool {
	return e.lab.Shown != nil && bytes.Equal(e.lab.Shown.Model, e.shown) && !e.lab.Busy()
}

// Type takes the whole genome as text. While that has a fault, the last sound one plays.
func (e *Editor) Type(text string) {
	e.Text = text
	e.read(text, func(draft Draft, err error) {
		if e.TextFault = ""; err != nil {
			e.TextFault = err.Error()
		} else {
			e.adopt(typing, draft)
		}
	})
}

// Add adds the genes of one rule, and calls added if it could.
func (e *Editor) Add(rule string, added func()) {
	e.read(rule+"\n"+e.weightsLine(), func(read Draft, err error) {
		if err == nil && read.Genes == nil {
			err = errors.New(`type a rule first, such as "s0 <- 0.5 s0"`)
		}
		if fault, ok := errors.AsType[*engine.InputError](err); ok && fault.Line == 1 {
			err = errors.New(fault.Message) // One rule has no line to point to.
		}
		if err != nil {
			e.Fault = err.Error()
			return
		}
		draft := e.clone()
		if draft.Genes = append(draft.Genes, read.Genes...); e.adopt("", draft) {
			added()
		}
	})
}

// Simplify drops the genes that are off, and whatever changes no score.
func (e *Editor) Simplify() {
	e.Simplifying, e.Fault, e.News = true, "", ""
	version := e.version
	call.Simplify.Ask(e.lab.Workers, e.subject(e.shown), func(model json.RawMessage, err error) {
		if e.Simplifying = false; !e.unchanged(version) {
			return
		}
		var simpler Draft
		if err == nil {
			simpler, err = newDraft(model, e.states)
		}
		if err != nil {
			e.Fault = err.Error()
			return
		}
		genes, conditions := len(e.Genes)-len(simpler.Genes), e.conditions()-simpler.conditions()
		if genes+conditions == 0 {
			e.News = "Nothing can go: without any one gene or condition, a score changes."
		} else if e.adopt("", simpler) {
			e.News = fmt.Sprintf("Dropped %s and %s. The scores are the same.", display.Counted(genes, "gene"), display.Counted(conditions, "condition"))
		}
	})
}

func (d Draft) conditions() (count int) {
	for _, gene := range d.Genes {
		count += int(gene.Conditions)
	}
	return count
}

// CanUndo reports whether anything has been changed.
func (e *Editor) CanUndo() bool { return len(e.history) > 0 || e.TextFault != "" }

// Undo takes back a faulty text, or else the last change. With the first, the
// model is again what it was: a trained example, say.
func (e *Editor) Undo() {
	if e.TextFault != "" || len(e.history) == 0 {
		e.Text, e.TextFault = e.text(), ""
		e.version++
		return
	}
	last := len(e.history) - 1
	draft := e.history[last]
	e.history = e.history[:last]
	if last == 0 && e.sameWorld() {
		e.show("", draft, *e.original)
		return
	}
	model, _ := draft.model() // it was on show before
	e.show("", draft, lab.Shown{Subject: e.subject(model), Origin: lab.Edited})
}

func (e *Editor) sameWorld() bool { return maps.Equal(e.original.Spec.Keys(), e.lab.Shown.Spec.Keys()) }

// Before returns the scores of the unedited model, if there is an edit to compare them with.
func (e *Editor) Before() *engine.Result {
	if len(e.history) == 0 || !e.sameWorld() {
		return nil
	}
	return e.original.Result
}
