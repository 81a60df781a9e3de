package ui

import (
	"engram/chart"
	"engram/engine/display"
	"engram/wasm/internal/figure"
)

// Census shows the workings of a genetic search: its variety and its operators.
type Census struct{ part }

func (p *Page) hasCensus() bool {
	return len(p.Lab.Samples) > 0 && len(p.Lab.Progress.Snapshot.Gains) > 0
}

func (c *Census) key() any { return [...]any{c.Lab.Result, c.Lab.Busy(), c.Lab.Progress.Seconds} }

func (c *Census) drawBehaviours(width float64) *chart.SVG {
	if !c.hasCensus() {
		return nil
	}
	return figure.Behaviours(width, c.Lab.Samples)
}

func (c *Census) drawGains(width float64) *chart.SVG { return figure.Gains(width, &c.Lab.Search) }

func (c *Census) moment() string {
	return "after " + display.Count(c.Lab.Progress.Evaluations) + " evaluations"
}

func (c *Census) variety() string {
	if c.Lab.Searched.Spec.Get("preset") == "paper" {
		return "Networks that act alike count once. When one kind takes over, the line falls and the search has little to work with."
	}
	return "Networks that act alike count once. This search keeps only the best of each kind, so no kind takes over. A sudden fall is a fresh start."
}
