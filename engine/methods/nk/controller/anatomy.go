package controller

import (
	"strconv"

	"engram/engine/task"
)

var _ task.Observable = (*network)(nil)

// Anatomy implements [task.Observable]. It shows the inputs, the reservoir and the
// actions. The readout appears as direct links from the reservoir to the actions.
func (n *network) Anatomy() *task.Inside {
	inside := new(task.Inside)
	for _, name := range n.ports.Inputs {
		inside.Nodes = append(inside.Nodes, task.Node{Name: name})
	}
	for i := range n.reservoir.Units {
		inside.Nodes = append(inside.Nodes, task.Node{Name: "z" + strconv.Itoa(i+1), Layer: 1})
	}
	firstAction := len(inside.Nodes)
	gains := make([][]float32, len(n.actions))
	for action, name := range n.ports.Outputs {
		inside.Nodes = append(inside.Nodes, task.Node{Name: name, Layer: 2})
		gains[action] = n.gains(action)
	}

	for i, unit := range n.reservoir.Units {
		node := len(n.inputs) + i
		for _, term := range unit.Terms() {
			inside.Links = append(inside.Links, task.Link{From: int(term.From), To: node, Weight: term.Weight})
		}
		for action := range gains {
			inside.Links = append(inside.Links, task.Link{From: node, To: firstAction + action, Weight: gains[action][i]})
		}
	}
	return inside
}

// Capture implements [task.Observable].
func (n *network) Capture(inside *task.Inside) {
	inside.Activity = append(inside.Activity, n.inputs...)
	inside.Activity = append(inside.Activity, n.state...)
	inside.Activity = append(inside.Activity, n.actions...)
}

// gains returns the weight that each unit of the reservoir would have in an
// action, if every tanh of the readout were linear.
func (n *network) gains(action int) []float32 {
	shares := make([]float32, len(n.dense)) // each dense unit's weight in the action
	for i, alpha := range n.alphas {
		last := i*len(n.actions) + action
		if len(n.sparse) == 0 {
			shares[last] = alpha
			continue
		}
		for _, link := range n.sparse[last].Links {
			shares[link.From] += float32(alpha * link.Weight)
		}
	}
	gains := make([]float32, len(n.state))
	for d, unit := range n.dense {
		for i, weight := range unit.weights {
			gains[i] += float32(shares[d] * weight)
		}
	}
	return gains
}
