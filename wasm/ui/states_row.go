package ui

import "engram/wasm/internal/inside"

// mostTraced is the most nodes that get a row each. A reservoir has more.
const mostTraced = 64

// hasStates leaves out the cart's networks that have no states.
func (p *Page) hasStates() bool {
	r := p.Lab.Replay
	return r != nil && r.Inside != nil && len(r.Inside.Nodes) <= mostTraced && (r.Cart == nil || r.Inside.States > 0)
}

// StatesRow shows the network's states over time, in two cases at once.
type StatesRow struct{ part }

// Compute implements Vugu's life cycle.
func (c *StatesRow) Compute() { c.inspector.Follow(c.Lab) }

// several reports whether more than one node has something to trace. Inputs come first.
func (c *StatesRow) several() bool {
	nodes := c.nodes()
	return nodes[len(nodes)-2].Layer > 0
}

func (c *StatesRow) others() []menuItem {
	r, against := c.Lab.Replay, c.inspector.Against
	choices := []menuItem{{inside.NoCase, "nothing", against == inside.NoCase}}
	for i, name := range r.Cases {
		if listed(r, i) || i == against {
			choices = append(choices, menuItem{i, name, i == against})
		}
	}
	return choices
}
