// Package ensemble has the panels of an NK ensemble: its selection of probes, and the
// tables from which dynamic programming makes that selection.
package ensemble

import (
	"encoding/json"
	"slices"
	"strconv"

	"engram/engine/methods/nk"
	"engram/wasm/call"
	"engram/wasm/internal/lab"
	"engram/wasm/internal/panel"
	"engram/wasm/internal/request"
)

// hasEnsemble reports whether there is an NK ensemble to show, or one in the making.
func hasEnsemble(env *panel.Env) bool { return env.Method() == "nk" || draftTables(env.Lab) != nil }

// draftTables returns the entries that the search under way has scored in this round, if any.
func draftTables(l *lab.Lab) []float32 {
	if !l.Busy() {
		return nil
	}
	if draft := l.Search().Progress.Snapshot.Draft; draft != nil && len(draft.Tables) > 0 {
		return draft.Tables
	}
	return nil
}

// Ensemble is the ensemble on show, and the visitor's changes to its selection.
type Ensemble struct {
	// Selection describes what is on show if Current is set. Otherwise it is the last that
	// arrived, which is still drawn so that the panel does not flicker, or nil.
	Selection *nk.Selection
	Current   bool

	shown    *lab.Shown
	original *lab.Shown    // the model before any change, in the world that is on show
	first    *nk.Selection // that of original, or nil until it arrives
	edited   *lab.Model    // the last that the visitor made from original
	editedTo call.Choice   // that of edited
	wanted   call.Choice   // the last that the visitor chose
}

// follow catches up with the lab.
func (e *Ensemble) follow(l *lab.Lab) {
	shown := l.Shown()
	if shown == nil || shown.Spec.Get("method") != "nk" {
		*e = Ensemble{}
		return
	}
	if shown != e.shown {
		e.shown = shown
		e.Current = false
		switch {
		case shown.Source == e.edited:
			e.original = l.InWorld(e.original.Source)
		case e.original == nil || shown.Source != e.original.Source:
			*e = Ensemble{Selection: e.Selection, shown: shown, original: shown}
		default:
			e.original = shown
		}
	}
	if !e.Current {
		if selection := selectionOf(l, shown); selection != nil {
			e.Selection = selection
			e.Current = true
		}
	}
	if e.first == nil && e.original != nil {
		e.first = selectionOf(l, e.original)
	}
}

func selectionOf(l *lab.Lab, shown *lab.Shown) *nk.Selection {
	answer := request.Ask(l.Requests, call.Selection, shown.Subject, shown.ID)
	if !answer.OK() {
		return nil
	}
	return &answer.Value
}

func chosenIn(s *nk.Selection) call.Choice { return call.Choice{Bits: s.Chosen.Bits, Top: s.Top} }

func sameChoice(a, b call.Choice) bool { return a.Top == b.Top && slices.Equal(a.Bits, b.Bits) }

// ready reports whether the selection can be changed.
func (e *Ensemble) ready(l *lab.Lab) bool {
	return e.first != nil && e.original != nil && e.shown == l.Shown()
}

// Flip turns a probe on or off.
func (e *Ensemble) Flip(l *lab.Lab, probe int) {
	if !e.ready(l) || probe >= e.first.N {
		return
	}
	choice := chosenIn(e.first)
	switch {
	case l.Revising(): // Flips may come faster than their answers.
		choice = e.wanted
	case e.shown.Source == e.edited:
		choice = e.editedTo
	}
	choice.Bits = slices.Clone(choice.Bits)
	choice.Bits[probe] ^= 1
	e.Choose(l, choice)
}

// Choose shows the ensemble under another selection. Its own brings back the original.
func (e *Ensemble) Choose(l *lab.Lab, choice call.Choice) {
	if !e.ready(l) {
		return
	}
	e.wanted = choice
	original := e.original
	if sameChoice(choice, chosenIn(e.first)) {
		l.TakeBack(original.Source)
		return
	}
	query := call.Rechoice{Subject: original.Subject, Choice: choice}
	lab.Revise(l, call.Reselect, query, func(model json.RawMessage, err error) {
		if err != nil {
			l.Fail(err)
			return
		}
		e.edited = lab.NewModel(original.Spec, model, lab.Edited)
		e.editedTo = choice
		l.Show(e.edited)
	})
}

// Alternative is a selection to compare with the optimum, or the optimum itself.
type Alternative struct {
	Name, Label string
	Choice      call.Choice
	Objective   float64 // Σ fᵢ(x)
}

// alternatives returns the optimum and the selections to compare it with.
func (e *Ensemble) alternatives() []Alternative {
	s := e.Selection
	top, _ := strconv.Atoi(e.shown.Spec.Get("top")) // The spec has checked it.
	if e.first != nil && e.first.Top > 1 {
		top = e.first.Top
	}
	row := func(name, label string, bits nk.Bits, top int) Alternative {
		return Alternative{name, label, call.Choice{Bits: bits.Bits, Top: top}, bits.Objective}
	}
	return []Alternative{
		row("optimum", "Optimum", s.Optimum, top),
		row("all", "All on", s.AllOn, top),
		row("random", "Random", s.Random, top),
		row("single", "Best output", s.Single, 1),
	}
}
