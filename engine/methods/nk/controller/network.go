package controller

import (
	"slices"
	"strconv"

	"engram/engine/methods/internal/reservoir"
	"engram/engine/num"
	"engram/engine/task"
)

// readout turns a reservoir's state into a share of the full force: the mean,
// weighted by alphas, of its outputs (Eq. 2).
type readout struct {
	// taps read the reservoir. Where probes are tanh units, these are the probes
	// that are on, and mixers are the outputs. Where probes are linear, an output
	// folds with its probes into one tap, and there are no mixers.
	taps   []tap
	mixers []reservoir.Unit // their links are from taps
	alphas []float32
}

// tap is a tanh unit with a weight for every unit of the reservoir.
type tap struct {
	bias    float32
	weights []float32
}

// network is a reservoir with a readout, as a [task.Network].
type network struct {
	*readout
	reservoir *reservoir.Reservoir
	rest      []float32 // the state that each lifetime starts from

	inputs      [sensorCount]float32
	state, next []float32
	layer       []float32 // the taps' values, and then the mixers'
	output      [1]float32
}

func (n *network) Squashed()         {}
func (n *network) Memory() []float32 { return n.state }

func (n *network) Reset() {
	copy(n.state, n.rest)
	clear(n.inputs[:])
	clear(n.output[:])
}

func (n *network) Step(inputs []float32) []float32 {
	copy(n.inputs[:], inputs)
	n.reservoir.Step(n.next, n.state, inputs)
	copy(n.state, n.next)

	layer := n.layer[:0]
	for _, tap := range n.taps {
		sum := tap.bias
		for i, weight := range tap.weights {
			sum += float32(weight * n.state[i])
		}
		layer = append(layer, num.Tanh(sum))
	}
	for _, mixer := range n.mixers {
		sum := mixer.Bias
		for _, link := range mixer.Links {
			sum += float32(link.Weight * layer[link.From])
		}
		layer = append(layer, num.Tanh(sum))
	}
	n.layer, n.output[0] = layer, 0
	for i, output := range layer[len(layer)-len(n.alphas):] {
		n.output[0] += float32(n.alphas[i] * output)
	}
	return n.output[:]
}

// Anatomy shows the readout as a single node, the force.
func (n *network) Anatomy() *task.Inside {
	inside := &task.Inside{Nodes: []task.Node{{Name: "x"}, {Name: "θ₁"}, {Name: "θ₂"}}}
	force := sensorCount + len(n.state)
	gains := n.gains(len(n.state))
	for i, unit := range n.reservoir.Units {
		node := sensorCount + i
		inside.Nodes = append(inside.Nodes, task.Node{Name: "z" + strconv.Itoa(i+1), Layer: 1})
		for _, link := range unit.Terms() {
			inside.Links = append(inside.Links, task.Link{From: int(link.From), To: node, Weight: link.Weight})
		}
		inside.Links = append(inside.Links, task.Link{From: node, To: force, Weight: gains[i]})
	}
	inside.Nodes = append(inside.Nodes, task.Node{Name: "force", Layer: 2})
	return inside
}

func (n *network) Capture(inside *task.Inside) {
	inside.Activity = append(append(append(inside.Activity, n.inputs[:]...), n.state...), n.output[0])
}

// gains returns each reservoir unit's weight in the force, were every tanh of
// the readout linear.
func (r *readout) gains(units int) []float32 {
	shares := slices.Clone(r.alphas)
	if len(r.mixers) > 0 {
		shares = make([]float32, len(r.taps))
		for i, mixer := range r.mixers {
			for _, link := range mixer.Links {
				shares[link.From] += float32(r.alphas[i] * link.Weight)
			}
		}
	}
	gains := make([]float32, units)
	for t, tap := range r.taps {
		for i, weight := range tap.weights {
			gains[i] += float32(shares[t] * weight)
		}
	}
	return gains
}
