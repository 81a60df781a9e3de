package ui

import (
	"engram/chart"
	"engram/wasm/internal/figure"
	"engram/wasm/internal/lab"
)

// CurvePanel shows how the search went.
type CurvePanel struct{ part }

func (c *CurvePanel) source() string {
	switch {
	case c.Lab.Busy():
		return c.Lab.Progress.Snapshot.Stage
	case c.Lab.Record() == nil:
		return "Press Evolve to draw one."
	case c.Lab.Result == nil && c.Lab.Shown.Origin == lab.Example:
		return "The search that made the example"
	default:
		return ""
	}
}

func (c *CurvePanel) draw(width float64) *chart.SVG {
	return figure.NewLearning(c.Lab).Curve(width).SVG
}

func (c *CurvePanel) key() any {
	return [...]any{c.Lab.Record(), c.Lab.Progress.Evaluations, c.Lab.Champion(), c.Lab.Spec.Get("task"), c.Lab.Spec.Get("method"), c.Lab.Spec.Get("preset")}
}

func (c *CurvePanel) pick(pointer Pointer) {
	if pointer.Phase == "down" {
		c.Lab.Pick(figure.NewLearning(c.Lab).Nearest(pointer.Size[0], pointer.X, pointer.Y))
	}
}

// picked returns the champion that Earlier and Later count from.
func (c *CurvePanel) picked() int {
	if i := c.Lab.Champion(); i >= 0 {
		return i
	}
	return len(c.Lab.Champions) - 2
}
