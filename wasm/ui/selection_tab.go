package ui

import (
	"slices"

	"engram/chart"
	"engram/engine/display"
	"engram/engine/methods/nk"
	"engram/engine/tasks/series"
	"engram/wasm/internal/figure"
	"engram/wasm/internal/lab"
)

func (p *Page) hasEnsemble() bool { return p.Lab.HasEnsemble() }

// SelectionTab is the ring of probes, and the selections to compare.
type SelectionTab struct {
	part
	probe        int
	alternatives []lab.Alternative
}

// Compute implements Vugu's life cycle.
func (c *SelectionTab) Compute() {
	c.Lab.FollowEnsemble()
	if _, light := c.Lab.Testable(); light {
		c.Lab.TestAlternatives()
	}
	if c.alternatives = c.Lab.Ensemble.Alternatives(); c.selection() != nil {
		c.probe = min(c.probe, c.selection().N-1)
	}
}

func (c *SelectionTab) selection() *nk.Selection { return c.Lab.Ensemble.Selection }

func (c *SelectionTab) forecasts() bool { return c.Lab.Spec.Task().Family == series.Family }

func (c *SelectionTab) ring() figure.Ring {
	return figure.Ring{Selection: c.selection(), Mean: either(c.forecasts(), "forecast", "force"), Focus: c.probe}
}

func (c *SelectionTab) point(pointer Pointer) {
	if pointer.Phase != "up" || c.selection() == nil {
		return
	}
	if probe := c.ring().ProbeAt(pointer.Size[0], pointer.X, pointer.Y); probe >= 0 {
		c.probe = probe
		c.Lab.Flip(probe)
	}
}

func (c *SelectionTab) flipLabel() string {
	return "Turn probe " + display.Count(c.probe+1) + [...]string{" on", " off"}[c.selection().Chosen.Bits[c.probe]]
}

// own reports whether the selection on show is none of the alternatives.
func (c *SelectionTab) own() bool {
	return !slices.ContainsFunc(c.alternatives, func(a lab.Alternative) bool { return a.Chosen })
}

func (c *SelectionTab) ownTest() string {
	if shown := c.Lab.Shown; shown != nil && shown.Result != nil {
		return lab.TestScore(shown.Result.Test)
	}
	return "…"
}

func (c *SelectionTab) offersTests() bool {
	ready, _ := c.Lab.Testable()
	return ready
}

func (c *SelectionTab) hasRounds() bool {
	draft := c.Lab.Progress.Snapshot.Draft
	return draft != nil && len(draft.Objectives) > 0
}

func (c *SelectionTab) rounds(width float64) *chart.SVG {
	if !c.hasRounds() {
		return nil
	}
	draft := c.Lab.Progress.Snapshot.Draft
	return figure.Rounds(draft.Objectives, draft.Round, width)
}
