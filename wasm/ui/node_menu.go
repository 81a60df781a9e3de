package ui

import (
	"engram/engine/task"
	"engram/wasm/internal/inside"
)

// nodes returns those of the network that is playing, if any is.
func (p *Page) nodes() []task.Node {
	if !p.inspector.Follow(p.Lab) {
		return nil
	}
	return p.Lab.Replay.Inside.Nodes
}

func (p *Page) chosenNode() int { return p.inspector.Chosen(p.nodes()) }

// NodeMenu chooses the node that all views of the network look into.
type NodeMenu struct {
	part
	ID string
}

func (c *NodeMenu) choices() (choices []menuItem) {
	chosen := c.chosenNode()
	for i, node := range c.nodes() {
		if node.Layer > 0 {
			choices = append(choices, menuItem{i, inside.NodeName(node), i == chosen})
		}
	}
	return choices
}
