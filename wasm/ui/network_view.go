package ui

import (
	"github.com/vugu/vugu"

	"engram/chart"
	"engram/engine"
	"engram/engine/tasks/series"
	"engram/wasm/internal/figure"
	"engram/wasm/internal/inside"
)

// hasNetwork is true while the first replay loads too, so that the panels do not jump.
func (p *Page) hasNetwork() bool {
	if r := p.Lab.Replay; r != nil {
		return r.Inside != nil
	}
	return p.Lab.Shown != nil && p.Lab.Spec.Task().Family != series.Family
}

// NetworkView shows the network at the playhead, and the genes at work in one node.
type NetworkView struct {
	part
	drawing   figure.Network
	equations []inside.Equation
}

// Compute implements Vugu's life cycle.
func (c *NetworkView) Compute() {
	c.drawing, c.equations = figure.Network{}, nil
	if c.nodes() == nil {
		return
	}
	c.drawing = figure.Network{Inside: c.Lab.Replay.Inside, Frame: c.Lab.Frame(), Chosen: c.chosenNode(), Memory: -1, Height: 340}
	if c.inspector.Remembers {
		c.drawing.Memory = c.inspector.Memory.Node
	}
	if genome := c.inspector.Genome; genome != nil {
		c.drawing.Height = min(200, 30*float64(len(c.nodes()))+80)
		c.equations = inside.Equations(genome, adds(c.Lab.Replayed.Spec), c.drawing.Inside, c.drawing.Frame, c.drawing.Chosen)
	}
}

// adds reports whether genes add to a state instead of replacing it.
func adds(spec engine.Spec) bool { return spec.Get("update") == "add" }

func (c *NetworkView) draw(width float64) *chart.SVG {
	if c.drawing.Inside == nil {
		return nil
	}
	return c.drawing.Draw(width)
}

func (c *NetworkView) choose(pointer Pointer) {
	if c.drawing.Inside != nil && pointer.Phase == "down" {
		c.inspector.Choose(c.drawing.Nodes, c.drawing.NodeAt(pointer.Size[0], pointer.X, pointer.Y))
	}
}

func (c *NetworkView) stateClass(state int) string {
	if c.inspector.Holds(inside.Place{Node: c.drawing.Chosen, State: state}) {
		return "equation memory"
	}
	return "equation"
}

func (c *NetworkView) typeset(term inside.Term) vugu.HTML {
	if term.Active {
		return vugu.HTML("<mark>" + term.HTML + `<span class="unseen"> (active)</span></mark>`)
	}
	return vugu.HTML("<span>" + term.HTML + "</span>")
}
