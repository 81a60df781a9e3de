package senn

import (
	"strconv"

	"engram/engine/num"
	"engram/engine/task"
)

// cycles is the number of updates in one input step: enough for an input to
// pass through the hidden nodes to the outputs.
const cycles = 2

// Network is the readable state-enhanced network (§3.1). Its arithmetic, down
// to the order of operations, defines what a saved model does.
type Network struct {
	shape  Shape
	genome *Genome

	memory  []float32 // states, then hidden
	states  []float32 // node by node
	hidden  []float32 // the hidden nodes' outputs
	outputs []float32

	// For replays.
	inputs                  []float32
	active                  []uint32 // by node, a bit for each gene
	inputNames, outputNames []string
}

// NewNetwork returns a newborn network. The genome must fit the shape.
func NewNetwork(shape Shape, genome *Genome) *Network {
	size := shape.Nodes() * shape.States
	memory := make([]float32, size+shape.Hidden)
	return &Network{
		shape: shape, genome: genome,
		memory: memory, states: memory[:size], hidden: memory[size:], outputs: make([]float32, shape.Outputs),
		inputs: make([]float32, shape.Inputs), active: make([]uint32, shape.Nodes()),
	}
}

// Express gives the network another genome, which it keeps and does not change.
func (n *Network) Express(genome *Genome) { n.genome = genome }

// Reset implements [task.Network].
func (n *Network) Reset() {
	clear(n.memory)
	clear(n.inputs)
	clear(n.active)
}

// Memory implements [task.Network].
func (n *Network) Memory() []float32 { return n.memory }

func (n *Network) node(index int) []float32 {
	return n.states[index*n.shape.States:][:n.shape.States]
}

// Step implements [task.Network]. All nodes update at once, so the outputs go
// first, while the hidden nodes still show the last cycle's values.
func (n *Network) Step(inputs []float32) []float32 {
	copy(n.inputs, inputs)
	hidden, outputs := n.shape.Hidden, n.shape.Outputs
	sources, second := n.hidden, n.genome.Weights[n.shape.Inputs*hidden:]
	if hidden == 0 {
		sources = inputs
	}
	for range cycles {
		for o := range outputs {
			n.outputs[o] = n.update(hidden+o, drive(sources, second[o:], outputs))
		}
		for h := range hidden {
			n.hidden[h] = num.Logistic(n.update(h, drive(inputs, n.genome.Weights[h:], hidden)))
		}
	}
	return n.outputs
}

// drive returns a node's weighted input, less the fixed threshold of 1.
func drive(sources, weights []float32, stride int) float32 {
	var sum float32
	for i, x := range sources {
		sum += float32(weights[i*stride] * x)
	}
	return sum - 1
}

// update takes one node through a cycle, and returns its input-output state.
func (n *Network) update(node int, input float32) float32 {
	s := n.node(node)
	s[0] = input

	var sums [MaxStates]float32
	var written [MaxStates]bool
	n.active[node] = 0
	for i := range n.genome.Genes {
		if gene := &n.genome.Genes[i]; gene.holds(s) {
			sums[gene.State] += gene.monomial(s)
			written[gene.State] = true
			n.active[node] |= 1 << i
		}
	}
	for i := range s {
		switch {
		case n.shape.Add:
			s[i] += sums[i]
		case written[i]:
			s[i] = sums[i]
		}
		s[i] = tame(s[i])
	}
	return s[0]
}

func (g *Gene) holds(s []float32) bool {
	for _, c := range g.conditions() {
		if inside := c.Min < s[c.State] && s[c.State] < c.Max; !inside {
			return false
		}
	}
	return true
}

// monomial takes dividing by 0 to give 0.
func (g *Gene) monomial(s []float32) float32 {
	term := g.Coefficient
	for i, x := range s {
		for range g.Exponents[i] {
			term = float32(term * x)
		}
		for range -g.Exponents[i] {
			if x == 0 {
				term = 0
			} else {
				term /= x
			}
		}
	}
	return term
}

// Anatomy implements [task.Observable].
func (n *Network) Anatomy() *task.Inside {
	inside := &task.Inside{States: n.shape.States}
	weights, sources := n.genome.Weights, 0
	for layer, part := range []struct {
		size  int
		kind  string
		names []string
	}{{n.shape.Inputs, "input", n.inputNames}, {n.shape.Hidden, "hidden", nil}, {n.shape.Outputs, "output", n.outputNames}} {
		if part.size == 0 {
			continue
		}
		first := len(inside.Nodes)
		for i := range part.size {
			name := part.kind + " " + strconv.Itoa(i+1)
			if i < len(part.names) {
				name = part.names[i]
			}
			inside.Nodes = append(inside.Nodes, task.Node{Name: name, Layer: layer})
		}
		for i, weight := range weights[:sources*part.size] {
			inside.Links = append(inside.Links, task.Link{From: first - sources + i/part.size, To: first + i%part.size, Weight: weight})
		}
		weights, sources = weights[sources*part.size:], part.size
	}
	return inside
}

// Capture implements [task.Observable]. An output's activity is the logistic of
// its input-output state, or 0 at birth.
func (n *Network) Capture(inside *task.Inside) {
	born := len(inside.Activity) > 0
	inside.Activity = append(append(inside.Activity, n.inputs...), n.hidden...)
	for o := range n.shape.Outputs {
		var activity float32
		if born {
			activity = num.Logistic(n.node(n.shape.Hidden + o)[0])
		}
		inside.Activity = append(inside.Activity, activity)
	}
	inside.Values = append(append(inside.Values, make([]float32, n.shape.Inputs*n.shape.States)...), n.states...)
	inside.Active = append(inside.Active, make([]float32, n.shape.Inputs)...)
	for _, genes := range n.active {
		inside.Active = append(inside.Active, float32(genes))
	}
}
