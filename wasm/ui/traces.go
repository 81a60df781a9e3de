package ui

import (
	"engram/chart"
	"engram/wasm/internal/figure"
)

// Traces is a figure of states, with the playhead on a sheet of its own above it.
type Traces struct {
	part
	Name  string
	Every bool // every node, and not just the chosen one

	states figure.States
}

// Compute implements Vugu's life cycle.
func (c *Traces) Compute() {
	in := &c.inspector
	if c.states = (figure.States{}); in.Comparison != nil {
		c.states = figure.States{Comparison: in.Comparison, Every: c.Every, Chosen: in.Chosen(in.Comparison.Nodes), Memory: in.Memory, Remembers: in.Remembers}
	}
}

func (c *Traces) draw(width float64) *chart.SVG {
	if c.states.Comparison == nil {
		return nil
	}
	return c.states.Draw(width)
}

func (c *Traces) drawPlayhead(width float64) *chart.SVG {
	if c.states.Comparison == nil {
		return nil
	}
	return c.states.Playhead(width, c.Lab.Frame())
}

func (c *Traces) point(pointer Pointer) {
	if c.states.Comparison == nil || pointer.Phase == "cancel" {
		return
	}
	node, frame := c.states.At(pointer.Size[0], pointer.X, pointer.Y)
	if !c.Every {
		c.Lab.Seek(frame)
	} else if pointer.Phase == "down" {
		c.inspector.Choose(c.states.Nodes, node)
	}
}
