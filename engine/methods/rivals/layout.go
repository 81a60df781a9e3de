package rivals

import (
	"engram/engine/methods/internal/evolve"
	"engram/engine/methods/internal/recurrent"
	"engram/engine/num"
	"engram/engine/task"
)

// wiring says which links a network of fixed shape has.
type wiring int

const (
	fullyRecurrent wiring = iota // every neuron reads the inputs and all neurons
	feedForward                  // hidden neurons read the inputs, and outputs read them
	leakyLayer                   // as feedForward, but the hidden neurons also read each other, and all leak
)

// slowest is the greatest time constant of a leaky neuron, in steps.
const slowest = 50

// A layout reads a vector as a network of fixed shape, neuron by neuron: the
// weights of its links, then its bias and its time constant, if it has them.
type layout struct {
	inputs, hidden, outputs int
	wiring                  wiring
	sigmoid                 recurrent.Sigmoid
	biased                  bool
	gain                    float64 // a weight is this times its number
	inputGain               float64 // and one from an input is multiplied by this too
	// brisk makes the outputs and half the range of time constants 1, and spaces
	// the rest by ratios. Otherwise few neurons could follow a step-by-step task.
	brisk bool
}

func (l layout) neurons() int { return l.hidden + l.outputs }

// sources returns the range of nodes that a neuron reads.
func (l layout) sources(neuron int) (first, end int) {
	switch {
	case l.wiring == fullyRecurrent:
		return 0, l.inputs + l.neurons()
	case neuron >= l.hidden:
		return l.inputs, l.inputs + l.hidden
	case l.wiring == leakyLayer:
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
	if l.wiring == leakyLayer {
		size += l.neurons()
	}
	return size
}

// express overwrites m with the network of a vector.
func (l layout) express(vector []float64, m *recurrent.Model) {
	next := func() (x float64) {
		x, vector = vector[0], vector[1:]
		return x
	}
	m.Clear()
	m.Sigmoid, m.Layered = l.sigmoid, l.wiring != fullyRecurrent
	for neuron := range l.neurons() {
		for from, end := l.sources(neuron); from < end; from++ {
			weight := l.gain * next()
			if from < l.inputs {
				weight *= l.inputGain
			}
			m.Links = append(m.Links, task.Link{From: from, To: l.inputs + neuron, Weight: recurrent.Weight(weight)})
		}
		m.Biases = append(m.Biases, 0)
		if l.biased {
			m.Biases[neuron] = recurrent.Weight(l.gain * next())
		}
		if l.wiring == leakyLayer {
			m.Taus = append(m.Taus, float32(l.tau(neuron, next())))
		}
	}
}

// tau returns a neuron's time constant for a number within ±1.
func (l layout) tau(neuron int, x float64) float64 {
	switch {
	case !l.brisk:
		return 1 + float64((slowest-1)*(x+1)/2)
	case neuron < l.hidden && x > 0:
		return num.Pow(slowest, x)
	}
	return 1
}

// fixed is a search over the weights of one layout.
type fixed struct {
	evolve.Search
	layout  layout
	vectors [][]float64
}

func (f *fixed) Ask() int {
	f.vectors = f.Search.Ask()
	return len(f.vectors)
}

func (f *fixed) Express(i int, m *recurrent.Model) { f.layout.express(f.vectors[i], m) }
