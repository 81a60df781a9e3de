//go:build go1.27 && goexperiment.simd

package recurrent

import (
	"simd"
	"slices"

	"engram/engine/internal/lanes"
	"engram/engine/num"
	"engram/engine/task"
)

// simdNetwork is the [Batch] of a build with SIMD. It has a model in each lane.
//
// Its wiring is the union of the models' wirings. Where a lane's model lacks a link
// or a neuron, the weights are 0, and so change no sum.
//
// Its arrays of numbers are made of rows, and a row has one number for each lane.
type simdNetwork struct {
	inputs, outputs int
	lanes           int
	models          []Model
	neurons         int // the most that any of the models has

	// weights has, for each neuron in turn, a row of biases and then a row for each link.
	weights []float32
	// firstRow has the row of each neuron's biases, and then the number of rows.
	firstRow []int
	// sources has, for each row of weights, the offset in values of the row that it multiplies.
	sources []int
	// rowOf has the row of weights of each possible link, at the index that slot gives.
	rowOf []int

	taus    []float32
	values  []float32    // a row for each number in Network.values
	cursors []tapeCursor // one for each lane
}

// NewBatch returns a batch for a task with the given numbers of inputs and outputs.
// It returns nil if the processor lacks SIMD, since emulating it is slow.
func NewBatch(inputs, outputs int) Batch {
	if simd.Emulated() {
		return nil
	}
	return newSIMDNetwork(inputs, outputs)
}

func newSIMDNetwork(inputs, outputs int) *simdNetwork {
	count := lanes.Vectors * simd.Float32s{}.Len()
	return &simdNetwork{inputs: inputs, outputs: outputs, lanes: count, cursors: make([]tapeCursor, count)}
}

// Load implements [Batch].
func (n *simdNetwork) Load(models []Model) {
	n.models = models
	n.neurons = 0
	for i := range models {
		n.neurons = max(n.neurons, len(models[i].Biases))
	}

	// Mark each link that some model has, and then give each marked link a row.
	const marked = -1
	n.rowOf = zeroed(n.rowOf, n.neurons*n.sourceCount())
	for i := range models {
		for _, link := range models[i].Links {
			n.rowOf[n.slot(&models[i], link)] = marked
		}
	}
	n.sources = n.sources[:0]
	n.firstRow = append(n.firstRow[:0], 0)
	for rows := range slices.Chunk(n.rowOf, n.sourceCount()) {
		n.sources = append(n.sources, 0) // The row of biases has no source.
		for source := range rows {
			if rows[source] == marked {
				rows[source] = len(n.sources)
				n.sources = append(n.sources, source*n.lanes)
			}
		}
		n.firstRow = append(n.firstRow, len(n.sources))
	}

	n.weights = zeroed(n.weights, len(n.sources)*n.lanes)
	n.taus = zeroed(n.taus, n.neurons*n.lanes)
	n.values = zeroed(n.values, (n.inputs+3*n.neurons)*n.lanes)
}

// sourceCount returns how many rows of values a link can read: the inputs, and the
// previous and present activities.
func (n *simdNetwork) sourceCount() int { return n.inputs + 2*n.neurons }

// renumber returns the batch's number for a node of a model. The outputs of all the
// models line up at the end, however many hidden neurons each has.
func (n *simdNetwork) renumber(m *Model, node int) int {
	firstOutput := n.inputs + len(m.Biases) - n.outputs
	if node >= firstOutput {
		return node + n.neurons - len(m.Biases)
	}
	return node
}

// slot returns the index in rowOf of a model's link.
func (n *simdNetwork) slot(m *Model, link task.Link) int {
	link.From = n.renumber(m, link.From)
	link.To = n.renumber(m, link.To)
	return (link.To-n.inputs)*n.sourceCount() + sourceOf(link, m.Layered, n.inputs, n.neurons, n.outputs)
}

// fillLane sets one lane of every row to x.
func (n *simdNetwork) fillLane(rows []float32, lane int, x float32) {
	for i := lane; i < len(rows); i += n.lanes {
		rows[i] = x
	}
}

// Board implements [lanes.Fleet].
func (n *simdNetwork) Board(lane, member int) {
	m := &n.models[member]
	n.fillLane(n.values, lane, 0)
	n.fillLane(n.weights, lane, 0)
	n.fillLane(n.taus, lane, 1)
	for i, bias := range m.Biases {
		neuron := n.renumber(m, n.inputs+i) - n.inputs
		n.weights[n.firstRow[neuron]*n.lanes+lane] = bias
		if len(m.Taus) > 0 {
			n.taus[neuron*n.lanes+lane] = m.Taus[i]
		}
	}
	for _, link := range m.Links {
		row := n.rowOf[n.slot(m, link)]
		n.weights[row*n.lanes+lane] = link.Weight
	}
}

// Step implements [lanes.Fleet].
func (n *simdNetwork) Step(inputs, outputs []float32) {
	copy(n.values, inputs)
	squash(outputs, stepLanes(n), false)
}

// stepLanes is [Network.Step] for every lane at once. The inputs must be in the
// first rows of values. It returns the rows of the outputs' potentials.
func stepLanes(n *simdNetwork) []float32 {
	rowLength := n.lanes
	width := simd.Float32s{}.Len()
	size := n.neurons * rowLength
	previous := n.values[n.inputs*rowLength:]
	activities := previous[size : 2*size]
	potentials := previous[2*size:]
	leaky := len(n.models[0].Taus) > 0
	logistic := n.models[0].Sigmoid == Logistic
	least := simd.BroadcastFloat32s(minPotential)

	copy(previous, activities)
	row := 0
	for neuron, end := range n.firstRow[1:] {
		// A row is lanes.Vectors vectors. Their four sums stay in registers.
		biases := n.weights[row*rowLength:]
		y0 := load(biases)
		y1 := load(biases[width:])
		y2 := load(biases[2*width:])
		y3 := load(biases[3*width:])
		for row++; row < end; row++ {
			w := n.weights[row*rowLength:]
			x := n.values[n.sources[row]:]
			y0 = y0.Add(load(w).Mul(load(x)))
			y1 = y1.Add(load(w[width:]).Mul(load(x[width:])))
			y2 = y2.Add(load(w[2*width:]).Mul(load(x[2*width:])))
			y3 = y3.Add(load(w[3*width:]).Mul(load(x[3*width:])))
		}

		// The activity's row holds the sums until squash overwrites them.
		activity := activities[neuron*rowLength:]
		potential := potentials[neuron*rowLength:][:rowLength]
		y0.Store(activity)
		y1.Store(activity[width:])
		y2.Store(activity[2*width:])
		y3.Store(activity[3*width:])
		for i := 0; i < rowLength; i += width {
			y := load(activity[i:])
			if leaky {
				old := load(potential[i:])
				tau := load(n.taus[neuron*rowLength+i:])
				y = old.Add(y.Sub(old).Div(tau))
			}
			y.Masked(y.Abs().GreaterEqual(least)).Store(potential[i:])
		}
		squash(activity, potential, logistic)
	}
	return potentials[size-n.outputs*rowLength:]
}

func load(numbers []float32) simd.Float32s { return simd.LoadFloat32s(numbers) }

// squash sets dst to the [num.Tanh] or the [num.Logistic] of src.
func squash(dst, src []float32, logistic bool) {
	var (
		half = simd.BroadcastFloat32s(0.5)
		one  = simd.BroadcastFloat32s(1)
		low  = simd.BroadcastFloat32s(-num.TanhLimit)
		high = simd.BroadcastFloat32s(num.TanhLimit)
		p1   = simd.BroadcastFloat32s(num.TanhP1)
		p2   = simd.BroadcastFloat32s(num.TanhP2)
		p3   = simd.BroadcastFloat32s(num.TanhP3)
		q1   = simd.BroadcastFloat32s(num.TanhQ1)
		q2   = simd.BroadcastFloat32s(num.TanhQ2)
		q3   = simd.BroadcastFloat32s(num.TanhQ3)
	)
	for i := 0; i < len(src); i += one.Len() {
		x := load(src[i:])
		if logistic {
			x = x.Mul(half)
		}
		// Platforms differ on the Min and Max of NaN, but no lane that is in use holds one.
		x = x.Min(high).Max(low)
		xx := x.Mul(x)
		p := xx.Mul(p3).Add(p2).Mul(xx).Add(p1).Mul(xx).Add(one)
		q := xx.Mul(q3).Add(q2).Mul(xx).Add(q1).Mul(xx).Add(one)
		y := p.Mul(x).Div(q)
		if logistic {
			y = y.Mul(half).Add(half)
		}
		y.Store(dst[i:])
	}
}

// A tapeCursor is a lane's place in the tape that it is reading.
type tapeCursor struct {
	symbols []uint8   // those that are left
	asked   int       // how many of the tape's last symbols ask for answers
	answers []float32 // where the next answers go
}

// ReadTapes implements [lanes.TapeReader]. A lane that ends its tape takes the next one.
func (n *simdNetwork) ReadTapes(tapes *task.Tapes, dst []float32) {
	waiting := tapes.List
	cursors := n.cursors[:min(n.lanes, len(waiting))]
	for lane := range cursors {
		n.Board(lane, 0)
	}
	for {
		busy := false
		for lane := range cursors {
			cursor := &cursors[lane]
			for len(cursor.symbols) == 0 && len(waiting) > 0 {
				*cursor = tapeCursor{symbols: waiting[0].Symbols, asked: len(waiting[0].Wants), answers: dst}
				waiting = waiting[1:]
				dst = dst[cursor.asked*n.outputs:]
				n.fillLane(n.values, lane, 0)
			}
			if len(cursor.symbols) > 0 {
				busy = true
				for input, x := range tapes.Codes[cursor.symbols[0]] {
					n.values[input*n.lanes+lane] = x
				}
			}
		}
		if !busy {
			return
		}
		n.advanceCursors(cursors, stepLanes(n))
	}
}

// advanceCursors moves each busy lane past its symbol, and stores the answers that it asked for.
func (n *simdNetwork) advanceCursors(cursors []tapeCursor, outputs []float32) {
	for lane := range cursors {
		cursor := &cursors[lane]
		if len(cursor.symbols) == 0 {
			continue
		}
		if len(cursor.symbols) <= cursor.asked {
			for i := lane; i < len(outputs); i += n.lanes {
				cursor.answers[0] = task.Answer(outputs[i])
				cursor.answers = cursor.answers[1:]
			}
		}
		cursor.symbols = cursor.symbols[1:]
	}
}
