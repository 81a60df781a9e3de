//go:build go1.27 && goexperiment.simd

package recurrent

import (
	"simd"
	"slices"

	"engram/engine/internal/lanes"
	"engram/engine/num"
	"engram/engine/task"
)

// A bank is the tuned [Network], and equals it bit for bit. It has a model in
// each SIMD lane. Its wiring is the union of theirs: a link or a neuron that a
// lane's model lacks has weights of 0 there, and so changes no sum.
//
// Every array is rows of one number for each lane.
type bank struct {
	inputs, outputs, lanes int
	models                 []Model

	neurons  int
	rowOf    []int     // the row of weights, at [neuron·sources + source]; or 0 for no link
	sources  []int     // for each row of weights, where the row that it multiplies starts
	ends     []int     // for each neuron, the end of its rows of weights; the first is its bias
	weights  []float32 // neuron by neuron
	taus     []float32
	values   []float32 // as in Network
	readings []reading // by lane
}

// NewBank returns a bank for a task of the given shape, or nil where it would be slow.
func NewBank(inputs, outputs int) Bank {
	if simd.Emulated() {
		return nil
	}
	return newBank(inputs, outputs)
}

func newBank(inputs, outputs int) *bank {
	lanes := lanes.Vectors * simd.Float32s{}.Len()
	return &bank{inputs: inputs, outputs: outputs, lanes: lanes, readings: make([]reading, lanes)}
}

func zeroed[T any](xs []T, n int) []T {
	xs = slices.Grow(xs[:0], n)[:n]
	clear(xs)
	return xs
}

// place returns the bank's number for a node of a model, whose outputs it moves to the end.
func (b *bank) place(m *Model, node int) int {
	if node >= b.inputs+len(m.Biases)-b.outputs {
		return node + b.neurons - len(m.Biases)
	}
	return node
}

// cell returns a link's index in rowOf.
func (b *bank) cell(m *Model, link task.Link) int {
	link.From, link.To = b.place(m, link.From), b.place(m, link.To)
	return (link.To-b.inputs)*(b.inputs+2*b.neurons) + m.source(link, b.inputs, b.neurons, b.outputs)
}

func (b *bank) Load(models []Model) {
	b.models, b.neurons = models, 0
	for i := range models {
		b.neurons = max(b.neurons, len(models[i].Biases))
	}
	width := b.inputs + 2*b.neurons
	b.rowOf = zeroed(b.rowOf, b.neurons*width)
	for i := range models {
		for _, link := range models[i].Links {
			b.rowOf[b.cell(&models[i], link)] = 1
		}
	}
	b.sources, b.ends = b.sources[:0], b.ends[:0]
	for cells := range slices.Chunk(b.rowOf, width) {
		b.sources = append(b.sources, 0)
		for source, used := range cells {
			if used != 0 {
				cells[source], b.sources = len(b.sources), append(b.sources, source*b.lanes)
			}
		}
		b.ends = append(b.ends, len(b.sources))
	}
	b.weights, b.taus = zeroed(b.weights, len(b.sources)*b.lanes), zeroed(b.taus, b.neurons*b.lanes)
	b.values = zeroed(b.values, (b.inputs+3*b.neurons)*b.lanes)
}

func (b *bank) fill(rows []float32, lane int, x float32) {
	for at := lane; at < len(rows); at += b.lanes {
		rows[at] = x
	}
}

func (b *bank) Board(lane, member int) {
	m := &b.models[member]
	b.fill(b.values, lane, 0)
	b.fill(b.weights, lane, 0)
	b.fill(b.taus, lane, 1)
	for i, bias := range m.Biases {
		neuron, row := b.place(m, b.inputs+i)-b.inputs, 0
		if neuron > 0 {
			row = b.ends[neuron-1]
		}
		b.weights[row*b.lanes+lane] = bias
		if len(m.Taus) > 0 {
			b.taus[neuron*b.lanes+lane] = m.Taus[i]
		}
	}
	for _, link := range m.Links {
		b.weights[b.rowOf[b.cell(m, link)]*b.lanes+lane] = link.Weight
	}
}

func (b *bank) Step(sensors, outputs []float32) {
	copy(b.values, sensors)
	squash(outputs, advance(b), false)
}

// advance takes every lane a step on from its inputs, and returns the outputs' potentials.
func advance(b *bank) []float32 {
	lanes, n, size := b.lanes, simd.Float32s{}.Len(), b.neurons*b.lanes
	state := b.values[b.inputs*lanes:]
	activities, potentials := state[size:2*size], state[2*size:]
	copy(state, activities)
	least, row := simd.BroadcastFloat32s(tiny), 0
	for neuron, end := range b.ends {
		w := b.weights[row*lanes:]
		y0, y1, y2, y3 := load(w), load(w[n:]), load(w[2*n:]), load(w[3*n:])
		for row++; row < end; row++ {
			w, x := b.weights[row*lanes:], b.values[b.sources[row]:]
			y0, y1 = y0.Add(load(w).Mul(load(x))), y1.Add(load(w[n:]).Mul(load(x[n:])))
			y2, y3 = y2.Add(load(w[2*n:]).Mul(load(x[2*n:]))), y3.Add(load(w[3*n:]).Mul(load(x[3*n:])))
		}
		// The sums rest in the activities' row until they are squashed.
		own, sums := potentials[neuron*lanes:][:lanes], activities[neuron*lanes:]
		y0.Store(sums)
		y1.Store(sums[n:])
		y2.Store(sums[2*n:])
		y3.Store(sums[3*n:])
		for at := 0; at < lanes; at += n {
			y := load(sums[at:])
			if len(b.models[0].Taus) > 0 {
				old := load(own[at:])
				y = old.Add(y.Sub(old).Div(load(b.taus[neuron*lanes+at:])))
			}
			y.Masked(y.Abs().GreaterEqual(least)).Store(own[at:])
		}
		squash(sums, own, b.models[0].Sigmoid == Logistic)
	}
	return potentials[size-b.outputs*lanes:]
}

func load(xs []float32) simd.Float32s { return simd.LoadFloat32s(xs) }

// squash sets dst to the [num.Tanh] or the [num.Logistic] of src.
func squash(dst, src []float32, logistic bool) {
	half, one := simd.BroadcastFloat32s(0.5), simd.BroadcastFloat32s(1)
	low, high := simd.BroadcastFloat32s(-num.TanhLimit), simd.BroadcastFloat32s(num.TanhLimit)
	p1, p2, p3 := simd.BroadcastFloat32s(num.TanhP1), simd.BroadcastFloat32s(num.TanhP2), simd.BroadcastFloat32s(num.TanhP3)
	q1, q2, q3 := simd.BroadcastFloat32s(num.TanhQ1), simd.BroadcastFloat32s(num.TanhQ2), simd.BroadcastFloat32s(num.TanhQ3)
	for at := 0; at < len(src); at += one.Len() {
		x := load(src[at:])
		if logistic {
			x = x.Mul(half)
		}
		x = x.Min(high).Max(low) // platforms agree, since no lane in use holds NaN
		xx := x.Mul(x)
		x = xx.Mul(p3).Add(p2).Mul(xx).Add(p1).Mul(xx).Add(one).Mul(x).Div(xx.Mul(q3).Add(q2).Mul(xx).Add(q1).Mul(xx).Add(one))
		if logistic {
			x = x.Mul(half).Add(half)
		}
		x.Store(dst[at:])
	}
}

// reading is what is left of a lane's tape.
type reading struct {
	symbols []uint8
	asked   int       // how many of the last symbols ask for answers
	answers []float32 // where those go
}

func (b *bank) ReadTapes(tapes *task.Tapes, dst []float32) {
	queue, readings := tapes.List, b.readings[:min(b.lanes, len(tapes.List))]
	for lane := range readings {
		b.Board(lane, 0)
	}
	for {
		busy := false
		for lane := range readings {
			r := &readings[lane]
			for len(r.symbols) == 0 && len(queue) > 0 {
				*r = reading{queue[0].Symbols, len(queue[0].Wants), dst}
				queue, dst = queue[1:], dst[r.asked*b.outputs:]
				b.fill(b.values, lane, 0)
			}
			if len(r.symbols) > 0 {
				busy = true
				for i, x := range tapes.Codes[r.symbols[0]] {
					b.values[i*b.lanes+lane] = x
				}
			}
		}
		if !busy {
			return
		}
		outputs := advance(b)
		for lane := range readings {
			r := &readings[lane]
			if len(r.symbols) == 0 {
				continue
			}
			if r.symbols = r.symbols[1:]; len(r.symbols) < r.asked {
				for at := lane; at < len(outputs); at += b.lanes {
					r.answers[0], r.answers = task.Answer(outputs[at]), r.answers[1:]
				}
			}
		}
	}
}
