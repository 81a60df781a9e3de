// Package motion is the chart of the cart's episode over time.
package motion

import (
	"engram/chart"
	"engram/wasm/internal/figure"
	"engram/wasm/internal/panel"
	"engram/wasm/internal/widget"
)

// Kind describes the panel.
var Kind = panel.Kind{
	Name: "motion", Label: "Angles and force", Place: panel.Below, Group: panel.Inside, Applies: hasCart,
	New: func(env *panel.Env) panel.Panel { return &Motion{Env: env} },
}

func hasCart(env *panel.Env) bool { return env.Lab.Replay() != nil && env.Lab.Replay().Cart != nil }

// Motion is the panel.
type Motion struct {
	*panel.Env
	lines figure.Motion // as last drawn; only the playhead moves from frame to frame
}

func (c *Motion) draw(width float64) *chart.SVG {
	if !hasCart(c.Env) {
		return nil
	}
	replay := c.Lab.Replay()
	known := replay.Frames
	if c.Lab.Steering {
		known = c.Lab.Frame() + 1 // The rest is yet to be decided.
	}
	if c.lines.Replay != replay || c.lines.Known != known || c.lines.Width() != width {
		c.lines = figure.NewMotion(replay, known, width)
	}
	return c.lines.Draw(c.Lab.Frame())
}

func (c *Motion) point(pointer widget.Pointer) {
	if pointer.Phase != "cancel" && c.lines.Replay != nil {
		c.Lab.Seek(c.lines.FrameAt(pointer.X))
	}
}
