package lab

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"engram/engine/display"
	"engram/engine/methods/nk"
	"engram/engine/task"
	"engram/wasm/call"
)

// Beyond these sizes, testing four selections takes more than a few seconds, and
// waits until the visitor asks.
const (
	lightWeights = 10_000  // n × reservoir
	lightData    = 100_000 // bytes
)

// Ensemble is the NK ensemble on show, and the visitor's changes to its selection.
type Ensemble struct {
	Selection *nk.Selection // of Lab.Shown, or for a moment of the one before; nil until it arrives
	Testing   bool          // the alternatives' tests have been asked for

	of       *Shown // what Selection describes, or was last asked about
	original *Shown // the model before any change; nil while its selection is on its way
	first    *nk.Selection
	wanted   call.Choice // ahead of Selection while a change is on its way
	tests    []*task.Test
}

// Alternative is a selection to compare with the optimum, or the optimum itself.
type Alternative struct {
	Name, Label string
	Choice      call.Choice
	Objective   float64 // Σ fᵢ(x)
	Test        string
	Chosen      bool
}

// HasEnsemble reports whether there is an NK ensemble to show, or one in the making.
func (l *Lab) HasEnsemble() bool {
	return l.Draft() != nil || l.Shown != nil && l.Shown.Spec.Get("method") == "nk"
}

// Draft returns the entries that the search under way has scored in this round, if any.
func (l *Lab) Draft() []float32 {
	if draft := l.Progress.Snapshot.Draft; l.Busy() && draft != nil && len(draft.Tables) > 0 {
		return draft.Tables
	}
	return nil
}

// FollowEnsemble brings Lab.Ensemble up to date with the model on show.
func (l *Lab) FollowEnsemble() {
	e, shown := &l.Ensemble, l.Shown
	switch {
	case shown == nil || shown.Spec.Get("method") != "nk":
		*e = Ensemble{}
	case shown != e.of:
		*e = Ensemble{Selection: e.Selection, of: shown}
		call.Selection.Ask(l.Workers, shown.Subject, func(s nk.Selection, err error) {
			if shown == e.of && l.sound(err) {
				*e = Ensemble{Selection: &s, of: shown, original: shown, first: &s, wanted: chosenIn(&s)}
			}
		})
	}
}

func chosenIn(s *nk.Selection) call.Choice { return call.Choice{Bits: s.Chosen.Bits, Top: s.Top} }

func sameChoice(a, b call.Choice) bool { return a.Top == b.Top && slices.Equal(a.Bits, b.Bits) }

// Flip turns a probe on or off.
func (l *Lab) Flip(probe int) {
	if choice := l.Ensemble.wanted; probe < len(choice.Bits) {
		choice.Bits = slices.Clone(choice.Bits)
		choice.Bits[probe] ^= 1
		l.Choose(choice)
	}
}

// Choose shows the ensemble under another selection. Its own brings back the original.
func (l *Lab) Choose(choice call.Choice) {
	e := &l.Ensemble
	original := e.original
	if original == nil || e.of != l.Shown {
		return
	}
	show := func(shown Shown, s *nk.Selection) {
		l.Show(shown)
		e.of, e.Selection = l.Shown, s
	}
	if e.wanted = choice; sameChoice(choice, chosenIn(e.first)) {
		show(*original, e.first)
		return
	}
	call.Reselect.Ask(l.Workers, call.Rechoice{Subject: original.Subject, Choice: choice}, func(changed call.Reselected, err error) {
		if original == e.original && e.of == l.Shown && sameChoice(choice, e.wanted) && l.sound(err) {
			edited := Shown{Subject: original.Subject, Origin: Edited, Moved: original.Moved}
			edited.Model = changed.Model
			show(edited, &changed.Selection)
		}
	})
}

// Testable reports whether the alternatives are ready for their tests, and
// whether those are light enough to run unasked.
func (l *Lab) Testable() (ready, light bool) {
	e := &l.Ensemble
	if e.original == nil || e.Testing || l.State == Running {
		return false, false
	}
	units, _ := strconv.Atoi(e.original.Spec.Get("reservoir"))
	return true, e.first.N*units <= lightWeights && len(e.original.Data) <= lightData
}

// TestAlternatives has each alternative tested. Nothing is chosen by these scores.
func (l *Lab) TestAlternatives() {
	e := &l.Ensemble
	if ready, _ := l.Testable(); !ready {
		return
	}
	original := e.original
	query := call.Rechoices{Subject: original.Subject}
	for _, alternative := range e.Alternatives() {
		query.Choices = append(query.Choices, alternative.Choice)
	}
	e.Testing = true
	call.Trials.Ask(l.Workers, query, func(tests []*task.Test, err error) {
		if original == e.original && l.sound(err) {
			e.tests = tests
		}
	})
}

// Alternatives returns the optimum and the selections to compare it with.
func (e *Ensemble) Alternatives() []Alternative {
	s := e.Selection
	if s == nil {
		return nil
	}
	top, _ := strconv.Atoi(e.of.Spec.Get("top"))
	if e.first != nil && e.first.Top > 1 {
		top = e.first.Top
	}
	var rows []Alternative
	add := func(name, label string, bits nk.Bits, top int) {
		row := Alternative{Name: name, Label: label, Choice: call.Choice{Bits: bits.Bits, Top: top}, Objective: bits.Objective, Test: "–"}
		row.Chosen = sameChoice(row.Choice, chosenIn(s))
		if e.tests != nil {
			row.Test = TestScore(e.tests[len(rows)])
		} else if e.Testing {
			row.Test = "…"
		}
		rows = append(rows, row)
	}
	add("optimum", "Optimum", s.Optimum, top)
	add("all", "All on", s.AllOn, top)
	add("random", "Random", s.Random, top)
	add("single", "Best output", s.Single, 1)
	return rows
}

// Bargain sets the size of the tables against the number of selections.
func (e *Ensemble) Bargain() string {
	s := e.Selection
	selections := "= " + display.Count(1<<min(s.N, 30))
	if s.N > 30 {
		digits := float64(s.N) * math.Log10(2)
		selections = fmt.Sprintf("≈ %.1f × 10%s", math.Pow(10, digits-math.Floor(digits)), raised(int(digits)))
	}
	cost := "evaluations"
	if e.of.Spec.Get("rounds") != "" {
		cost = "table entries a round" // each from several starts
	}
	return fmt.Sprintf("%d × 2%s = %s %s find the best of 2%s %s selections.",
		len(s.Tables), raised(s.K+1), display.Count(len(s.Tables)<<(s.K+1)), cost, raised(s.N), selections)
}
