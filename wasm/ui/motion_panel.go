package ui

import (
	"engram/chart"
	"engram/wasm/internal/figure"
)

func (p *Page) hasCart() bool { return p.Lab.Replay != nil && p.Lab.Replay.Cart != nil }

// MotionPanel shows the cart's episode over time, on the playhead.
type MotionPanel struct {
	part
	motion figure.Motion
}

func (c *MotionPanel) draw(width float64) *chart.SVG {
	if !c.hasCart() {
		return nil
	}
	known := c.Lab.Replay.Frames
	if c.Lab.Cart.Steering {
		known = c.Lab.Frame() + 1 // the rest is yet to be decided
	}
	if c.motion.Replay != c.Lab.Replay || c.motion.Known != known || c.motion.Width() != width {
		c.motion = figure.NewMotion(c.Lab.Replay, known, width)
	}
	return c.motion.Draw(c.Lab.Frame())
}

func (c *MotionPanel) key() any { return [...]any{c.Lab.Replay, c.Lab.Frame()} }

func (c *MotionPanel) point(pointer Pointer) {
	if pointer.Phase != "cancel" && c.motion.Replay != nil {
		c.Lab.Seek(c.motion.FrameAt(pointer.X))
	}
}
