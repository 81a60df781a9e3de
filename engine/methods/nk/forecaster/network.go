package forecaster

import (
	"engram/engine/methods/internal/reservoir"
	"engram/engine/task"
)

// network is a reservoir with one linear read-out. It implements [task.Network].
type network struct {
	reservoir   *reservoir.Reservoir
	readout     []float32 // see [features]
	state, next []float32
	output      [1]float32
}

func newNetwork(reservoir *reservoir.Reservoir, readout []float32) *network {
	units := len(reservoir.Units)
	return &network{reservoir: reservoir, readout: readout, state: make([]float32, units), next: make([]float32, units)}
}

func (n *network) Reset()            { clear(n.state) }
func (n *network) Memory() []float32 { return n.state }

func (n *network) Step(inputs []float32) []float32 {
	n.advance(inputs)
	n.output[0] = n.predict(inputs[0])
	return n.output[:]
}

func (n *network) advance(inputs []float32) {
	n.reservoir.Step(n.next, n.state, inputs)
	n.state, n.next = n.next, n.state
}

// predict reads the next value off the state that the latest one led to.
func (n *network) predict(latest float32) float32 {
	units := len(n.state)
	sum := n.readout[units+1] + float32(n.readout[units]*latest)
	for i, weight := range n.readout[:units] {
		sum += float32(weight * n.state[i])
	}
	return sum
}

// freeRunner is the signature of [runFreePlain] and of its kernel. It adds to
// each read-out's squared error that of one free run, which starts from the
// state that the true values before it led to.
type freeRunner func(squares []float64, readouts, start, values []float32, run task.FreeRun)

// runFreePlain runs the read-outs one after another.
func runFreePlain(reservoir *reservoir.Reservoir) freeRunner {
	n := newNetwork(reservoir, nil)
	length := features(len(n.state))
	input := make([]float32, 1)
	return func(squares []float64, readouts, start, values []float32, run task.FreeRun) {
		for i := range squares {
			n.readout, input[0] = readouts[i*length:][:length], values[run.Start-1]
			copy(n.state, start)
			for at := run.Start; at < run.End; at++ {
				if at > run.Start {
					n.advance(input)
				}
				input[0] = run.Bound(n.predict(input[0]))
				squares[i] += squaredError(input[0], values[at])
			}
		}
	}
}

func squaredError(prediction, target float32) float64 {
	miss := float64(prediction) - float64(target)
	return float64(miss * miss)
}
