package recurrent

import (
	"math"
	"slices"
	"strconv"

	"engram/engine/internal/lanes"
	"engram/engine/num"
	"engram/engine/task"
)

// tiny is the size below which a potential becomes 0. A fading memory would
// otherwise reach the denormal numbers, which are very slow.
const tiny = float32(1e-15)

// synapse is a link, filed under the neuron that it feeds.
type synapse struct {
	source int32 // an index into Network.values
	weight float32
}

// A Bank runs many episodes or tapes side by side, with the bits of a [Network].
type Bank interface {
	// Load readies the models of one search, which it goes on reading. They are the
	// members of the fleet, and tapes are read by the first. They must be
	// [Model.Ordered], and alike in their sigmoid, their layering and having taus.
	Load(models []Model)
	lanes.Fleet
	lanes.TapeReader
}

// Network runs a [Model]. It implements [task.Observable].
type Network struct {
	// InputNames and OutputNames, if they are set, label the anatomy.
	InputNames, OutputNames []string

	inputs, outputs int
	model           *Model
	synapses        [][]synapse // by neuron
	// values has the inputs and then three numbers for each neuron: all their
	// previous activities, all their present ones, and all their potentials.
	values []float32
}

// NewNetwork returns a network for a task of the given shape. It needs [Network.Wire].
func NewNetwork(inputs, outputs int) *Network { return &Network{inputs: inputs, outputs: outputs} }

// Wire makes n a newborn network of a valid model, which it goes on reading.
func (n *Network) Wire(m *Model) *Network {
	neurons := len(m.Biases)
	n.model = m
	n.values = append(n.values[:0], make([]float32, n.inputs+3*neurons)...)
	n.synapses = slices.Grow(n.synapses[:0], neurons)[:neurons]
	for i := range n.synapses {
		n.synapses[i] = n.synapses[i][:0]
	}
	for _, link := range m.Links {
		into := &n.synapses[link.To-n.inputs]
		*into = append(*into, synapse{int32(m.source(link, n.inputs, neurons, n.outputs)), link.Weight})
	}
	return n
}

// source returns the index in Network.values of what a link carries.
func (m *Model) source(link task.Link, inputs, neurons, outputs int) int {
	firstOutput := inputs + neurons - outputs
	if m.Layered && link.From >= inputs && link.From < firstOutput && link.To >= firstOutput {
		return link.From + neurons
	}
	return link.From
}

// Reset implements [task.Network].
func (n *Network) Reset() { clear(n.values) }

// Memory implements [task.Network]: the activities, then the potentials.
func (n *Network) Memory() []float32 { return n.values[n.inputs+len(n.synapses):] }

// Step implements [task.Network]. It returns the outputs' potentials.
func (n *Network) Step(inputs []float32) []float32 {
	m, values, neurons := n.model, n.values, len(n.synapses)
	activities, potentials := n.Memory()[:neurons], n.Memory()[neurons:]
	copy(values, inputs[:n.inputs])
	copy(values[n.inputs:], activities)
	logistic := m.Sigmoid == Logistic
	for i, synapses := range n.synapses {
		y := m.Biases[i]
		for _, s := range synapses {
			y += float32(s.weight * values[s.source])
		}
		if len(m.Taus) > 0 {
			y = potentials[i] + (y-potentials[i])/m.Taus[i]
		}
		if math.Abs(float64(y)) < float64(tiny) {
			y = 0
		}
		potentials[i] = y
		if logistic {
			activities[i] = num.Logistic(y)
		} else {
			activities[i] = num.Tanh(y)
		}
	}
	return potentials[neurons-n.outputs:]
}

// Anatomy implements [task.Observable].
func (n *Network) Anatomy() *task.Inside {
	inside := &task.Inside{Links: append([]task.Link{}, n.model.Links...)}
	sizes := [...]int{n.inputs, len(n.synapses) - n.outputs, n.outputs}
	names := [...][]string{n.InputNames, nil, n.OutputNames}
	for layer, kind := range [...]string{"input ", "hidden ", "output "} {
		for i := range sizes[layer] {
			node := task.Node{Name: kind + strconv.Itoa(i+1), Layer: layer}
			if i < len(names[layer]) {
				node.Name = names[layer][i]
			}
			inside.Nodes = append(inside.Nodes, node)
		}
	}
	return inside
}

// Capture implements [task.Observable].
func (n *Network) Capture(inside *task.Inside) {
	inside.Activity = append(inside.Activity, n.values[:n.inputs]...)
	inside.Activity = append(inside.Activity, n.Memory()[:len(n.synapses)]...)
}
