package network

import (
	"github.com/vugu/vugu"

	"engram/chart"
	"engram/engine"
	"engram/engine/task"
	"engram/wasm/internal/figure"
	"engram/wasm/internal/inside"
	"engram/wasm/internal/panel"
	"engram/wasm/internal/widget"
)

// Kind describes the picture of the network.
var Kind = panel.Kind{
	Name: "network", Label: "Network", Place: panel.Side, Group: panel.Inside, Applies: hasNetwork,
	New: func(env *panel.Env) panel.Panel { return &Network{Env: env, inspector: InspectorOf(env)} },
}

// hasNetwork is also true before there is a replay, so that the tabs do not jump.
func hasNetwork(env *panel.Env) bool {
	if replay := env.Lab.Replay(); replay != nil {
		return replay.Inside != nil
	}
	return !env.Task().Offers(task.Forecasts)
}

// Network shows the network at the playhead, and the genes at work in one node.
type Network struct {
	*panel.Env
	inspector *Inspector
	drawing   figure.Network
	equations []inside.Equation
}

// Update implements [panel.Updater].
func (c *Network) Update() {
	c.inspector.Follow(c.Lab)
	c.drawing = figure.Network{}
	c.equations = nil
	nodes := c.inspector.Nodes()
	if nodes == nil {
		return
	}
	take := c.Lab.Take()
	c.drawing = figure.Network{
		Inside: take.Replay.Inside, Frame: c.Lab.Frame(), Chosen: c.inspector.Chosen(nodes), Memory: -1,
	}
	if c.inspector.Remembers {
		c.drawing.Memory = c.inspector.Memory.Node
	}
	if genome := c.inspector.Genome; genome != nil {
		c.equations = inside.Equations(genome, Adds(take.Shown.Spec), c.drawing.Inside, c.drawing.Frame, c.drawing.Chosen)
	}
}

// Adds reports whether genes add to a state instead of replacing it.
func Adds(spec engine.Spec) bool { return spec.Get("update") == "add" }

func (c *Network) ofHeight(height float64) figure.Network {
	drawing := c.drawing
	drawing.Height = height
	return drawing
}

func (c *Network) draw(width, height float64) *chart.SVG {
	if c.drawing.Inside == nil {
		return nil
	}
	return c.ofHeight(height).Draw(width)
}

func (c *Network) choose(pointer widget.Pointer) {
	if c.drawing.Inside != nil && pointer.Phase == "down" {
		c.inspector.Choose(c.drawing.Nodes, c.ofHeight(pointer.Height).NodeAt(pointer.Width, pointer.X, pointer.Y))
	}
}

func (c *Network) stateClass(state int) string {
	return widget.Either(c.inspector.Holds(inside.Place{Node: c.drawing.Chosen, State: state}), "equation memory", "equation")
}

func (c *Network) typeset(term inside.Term) vugu.HTML {
	if term.Active {
		return vugu.HTML("<mark>" + term.HTML + `<span class="unseen"> (active)</span></mark>`)
	}
	return vugu.HTML("<span>" + term.HTML + "</span>")
}

// NodeMenu chooses the node that all views of the network look into.
type NodeMenu struct {
	ID        string
	Inspector *Inspector
}

func (c *NodeMenu) items() (items []widget.MenuItem) {
	nodes := c.Inspector.Nodes()
	chosen := c.Inspector.Chosen(nodes)
	for i, node := range nodes {
		if node.Layer > 0 {
			items = append(items, widget.MenuItem{Index: i, Name: inside.NodeName(node), Chosen: i == chosen})
		}
	}
	return items
}
