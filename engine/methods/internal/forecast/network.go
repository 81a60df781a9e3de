package forecast

import (
	"engram/engine/methods/internal/reservoir"
	"engram/engine/task"
)

// A network is a reservoir with one linear read-out. It implements [task.Network].
type network struct {
	reservoir   *reservoir.Reservoir
	readout     []float32 // laid out as [Design.Features] says
	state, next []float32 // the units' values, and room for their next ones
	output      [1]float32
}

func newNetwork(r *reservoir.Reservoir, readout []float32) *network {
	units := len(r.Units)
	return &network{reservoir: r, readout: readout, state: make([]float32, units), next: make([]float32, units)}
}

func (n *network) Reset()            { clear(n.state) }
func (n *network) Memory() []float32 { return n.state }

// Step takes the latest value of the series, and returns a forecast of the next.
func (n *network) Step(inputs []float32) []float32 {
	n.advance(inputs)
	n.output[0] = n.predict(inputs[0])
	return n.output[:]
}

// advance feeds the reservoir one value.
func (n *network) advance(inputs []float32) {
	n.reservoir.Step(n.next, n.state, inputs)
	n.state, n.next = n.next, n.state
}

// predict returns the read-out's forecast, once the reservoir has been fed the latest value.
func (n *network) predict(latest float32) float32 {
	units := len(n.state)
	latestWeight := n.readout[units]
	bias := n.readout[units+1]
	sum := bias + float32(latestWeight*latest)
	for i, weight := range n.readout[:units] {
		sum += float32(weight * n.state[i])
	}
	return sum
}

// A freeRunner takes some read-outs, which lie end to end, through one free run
// of a series. It adds each one's squared errors to its entry of totals. start is
// the reservoir's state after the true values before the run.
type freeRunner func(totals []float64, readouts, start, series []float32, run task.FreeRun)

// newPlainFreeRunner returns a [freeRunner] that runs the read-outs one after another.
func newPlainFreeRunner(r *reservoir.Reservoir) freeRunner {
	n := newNetwork(r, nil)
	features := featureCount(len(r.Units))
	latest := make([]float32, 1)
	return func(totals []float64, readouts, start, series []float32, run task.FreeRun) {
		for i := range totals {
			n.readout = readouts[i*features:][:features]
			copy(n.state, start)
			latest[0] = series[run.Start-1]
			for step := run.Start; step < run.End; step++ {
				if step > run.Start {
					n.advance(latest)
				}
				latest[0] = run.Bound(n.predict(latest[0]))
				totals[i] += squaredError(latest[0], series[step])
			}
		}
	}
}

func squaredError(prediction, target float32) float64 {
	difference := float64(prediction) - float64(target)
	return float64(difference * difference)
}
