package recurrent

import (
	"math"
	"slices"
	"strconv"

	"engram/engine/num"
	"engram/engine/task"
)

// minPotential is the size below which a potential becomes 0. A fading memory would
// otherwise reach the denormal numbers, on which processors are very slow.
const minPotential = float32(1e-15)

// Network runs a [Model]. It implements [task.Observable].
type Network struct {
	ports           task.Ports
	inputs, outputs int
	model           *Model
	synapses        [][]synapse // those that feed each neuron
	// values has four parts: the inputs, the neurons' previous activities, their
	// present activities, and their potentials.
	values []float32
}

// A synapse is a link, as the neuron that it feeds sees it.
type synapse struct {
	source int32 // an index into Network.values
	weight float32
}

// NewNetwork returns a network for a task's ports. Call [Network.Load] before using it.
func NewNetwork(ports task.Ports) *Network {
	inputs, outputs := ports.Shape()
	return &Network{ports: ports, inputs: inputs, outputs: outputs}
}

// Load makes the network run a valid model, with nothing remembered. The model
// must not change while the network is in use.
func (n *Network) Load(m *Model) {
	neurons := len(m.Biases)
	n.model = m
	n.values = zeroed(n.values, n.inputs+3*neurons)
	n.synapses = slices.Grow(n.synapses[:0], neurons)[:neurons]
	for i := range n.synapses {
		n.synapses[i] = n.synapses[i][:0]
	}
	for _, link := range m.Links {
		neuron := link.To - n.inputs
		source := sourceOf(link, m.Layered, n.inputs, neurons, n.outputs)
		n.synapses[neuron] = append(n.synapses[neuron], synapse{int32(source), link.Weight})
	}
}

// zeroed returns a slice of zeros. It reuses the storage of buffer.
func zeroed[T any](buffer []T, length int) []T {
	buffer = slices.Grow(buffer[:0], length)[:length]
	clear(buffer)
	return buffer
}

// sourceOf returns the index in Network.values of the number that a link carries.
func sourceOf(link task.Link, layered bool, inputs, neurons, outputs int) int {
	firstOutput := inputs + neurons - outputs
	fromHidden := link.From >= inputs && link.From < firstOutput
	if layered && fromHidden && link.To >= firstOutput {
		return link.From + neurons
	}
	return link.From
}

// Step implements [task.Network]. It returns the outputs' potentials.
func (n *Network) Step(inputs []float32) []float32 {
	model := n.model
	values := n.values
	neurons := len(n.synapses)
	activities := n.Memory()[:neurons]
	potentials := n.Memory()[neurons:]
	logistic := model.Sigmoid == Logistic

	copy(values, inputs[:n.inputs])
	copy(values[n.inputs:], activities)
	for i, synapses := range n.synapses {
		y := model.Biases[i]
		for _, s := range synapses {
			y += float32(s.weight * values[s.source])
		}
		if len(model.Taus) > 0 {
			y = potentials[i] + (y-potentials[i])/model.Taus[i]
		}
		if math.Abs(float64(y)) < float64(minPotential) {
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

// Reset implements [task.Network].
func (n *Network) Reset() { clear(n.values) }

// Memory implements [task.Network]. It returns the activities, and then the potentials.
func (n *Network) Memory() []float32 { return n.values[n.inputs+len(n.synapses):] }

// Anatomy implements [task.Observable].
func (n *Network) Anatomy() *task.Inside {
	var hidden []string
	for i := range len(n.synapses) - n.outputs {
		hidden = append(hidden, "hidden "+strconv.Itoa(i+1))
	}
	inside := &task.Inside{Links: append([]task.Link{}, n.model.Links...)}
	for layer, names := range [][]string{n.ports.Inputs, hidden, n.ports.Outputs} {
		for _, name := range names {
			inside.Nodes = append(inside.Nodes, task.Node{Name: name, Layer: layer})
		}
	}
	return inside
}

// Capture implements [task.Observable].
func (n *Network) Capture(inside *task.Inside) {
	inside.Activity = append(inside.Activity, n.values[:n.inputs]...)
	inside.Activity = append(inside.Activity, n.Memory()[:len(n.synapses)]...)
}
