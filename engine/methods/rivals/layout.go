package rivals

import (
	"engram/engine/methods/internal/recurrent"
	"engram/engine/num"
	"engram/engine/task"
)

// A topology says which links a network has.
type topology int

const (
	fullyRecurrent topology = iota // every neuron reads the inputs and all the neurons
	feedForward                    // hidden neurons read the inputs, and outputs read the hidden neurons
	continuousTime                 // as feedForward, but hidden neurons also read each other, and all neurons leak
)

// maxTau is the greatest time constant of a leaky neuron, in steps.
const maxTau = 50

// A layout says how to read a vector as a network. The vector lists the neurons in
// turn. Each has the weights of its links, and then its bias and its time constant
// if the layout has those.
type layout struct {
	inputs, hidden, outputs int

	topology  topology
	sigmoid   recurrent.Sigmoid
	biased    bool
	gain      float64 // a weight or a bias is its number in the vector times this
	inputGain float64 // a further factor on each weight from an input
	// fastTaus favours short time constants. With evenly spaced ones, few neurons
	// could follow a task in which every step counts.
	fastTaus bool
}

func (l layout) neurons() int  { return l.hidden + l.outputs }
func (l layout) layered() bool { return l.topology != fullyRecurrent }
func (l layout) leaky() bool   { return l.topology == continuousTime }

// sources returns the range of nodes that a neuron reads.
func (l layout) sources(neuron int) (first, end int) {
	switch {
	case l.topology == fullyRecurrent:
		return 0, l.inputs + l.neurons()
	case neuron >= l.hidden:
		return l.inputs, l.inputs + l.hidden
	case l.topology == continuousTime:
		return 0, l.inputs + l.hidden
	}
	return 0, l.inputs
}

// size returns the length of a vector.
func (l layout) size() int {
	size := 0
	for neuron := range l.neurons() {
		first, end := l.sources(neuron)
		size += end - first
	}
	if l.biased {
		size += l.neurons()
	}
	if l.leaky() {
		size += l.neurons()
	}
	return size
}

// express overwrites m with the network of a vector.
func (l layout) express(vector []float64, m *recurrent.Model) {
	next := func() float64 {
		x := vector[0]
		vector = vector[1:]
		return x
	}
	m.Clear()
	m.Sigmoid = l.sigmoid
	m.Layered = l.layered()
	for neuron := range l.neurons() {
		first, end := l.sources(neuron)
		for from := first; from < end; from++ {
			weight := l.gain * next()
			if from < l.inputs {
				weight *= l.inputGain
			}
			m.Links = append(m.Links, task.Link{From: from, To: l.inputs + neuron, Weight: recurrent.Weight(weight)})
		}
		var bias float32
		if l.biased {
			bias = recurrent.Weight(l.gain * next())
		}
		m.Biases = append(m.Biases, bias)
		if l.leaky() {
			m.Taus = append(m.Taus, float32(l.tau(neuron, next())))
		}
	}
}

// tau returns a neuron's time constant, from 1 to maxTau, for a number x within ±1.
// With fastTaus it is 1 for an output or a negative x, and otherwise grows geometrically.
func (l layout) tau(neuron int, x float64) float64 {
	switch {
	case !l.fastTaus:
		return 1 + float64((maxTau-1)*(x+1)/2)
	case neuron < l.hidden && x > 0:
		return num.Pow(maxTau, x)
	}
	return 1
}
