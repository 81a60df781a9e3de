package ui

import (
	"engram/chart"
	"engram/wasm/internal/figure"
)

// Tape is the world of the sequence tasks.
type Tape struct{ part }

func (c *Tape) tape() (figure.Tape, bool) {
	if r := c.Lab.Replay; r != nil && r.Tape != nil {
		return figure.Tape{Replay: r.Tape, Frame: c.Lab.Frame()}, true
	}
	return figure.Tape{}, false
}

func (c *Tape) draw(width float64) *chart.SVG {
	if tape, found := c.tape(); found {
		return tape.Draw(width)
	}
	return nil
}

func (c *Tape) seek(pointer Pointer) {
	if tape, found := c.tape(); found && pointer.Phase == "down" {
		c.Lab.Seek(tape.FrameAt(pointer.Size[0], pointer.X, pointer.Y))
	}
}

func (c *Tape) legend() string {
	switch tape, found := c.tape(); {
	case !found:
		return ""
	case len(tape.Outputs) == 1:
		return "Each bar is the network's answer so far to “" + tape.Outputs[0] + "?” Only the last one counts."
	case c.Lab.Spec.Get("task") == "anbncn":
		return "A bar that points up says that this letter may come next; t is the end. A red bar is wrong."
	default:
		return "A bar that points up is a vote for that label. Only the last step counts."
	}
}
