//go:build go1.27 && goexperiment.simd

package forecast

import (
	"simd"

	"engram/engine/methods/internal/reservoir"
	"engram/engine/num"
	"engram/engine/task"
)

// inFlight is how many vectors a kernel works on at once. Each weight is fetched once
// for all of them, and their latencies overlap. The kernels name them a, b, c and d.
const inFlight = 4

// A laneRunner runs one read-out in each SIMD lane. Its slices are tables with a
// column for each lane, and a row for each feature or unit.
type laneRunner struct {
	reservoir   *reservoir.Reservoir
	lanes       int
	readouts    []float32
	state, next []float32
	latest      []float32 // one row: each lane's last forecast
}

// newFreeRunner returns a [freeRunner] that gives the bits of [newPlainFreeRunner].
func newFreeRunner(r *reservoir.Reservoir) freeRunner {
	lanes := inFlight * simd.VectorBitSize() / 32
	units := len(r.Units)
	runner := &laneRunner{
		reservoir: r,
		lanes:     lanes,
		readouts:  make([]float32, featureCount(units)*lanes),
		state:     make([]float32, units*lanes),
		next:      make([]float32, units*lanes),
		latest:    make([]float32, lanes),
	}
	return runner.run
}

func (l *laneRunner) run(totals []float64, readouts, start, series []float32, run task.FreeRun) {
	features := featureCount(len(start))
	for first := 0; first < len(totals); first += l.lanes {
		batch := totals[first:min(first+l.lanes, len(totals))]
		for lane := range batch {
			for i, weight := range readouts[(first+lane)*features:][:features] {
				l.readouts[i*l.lanes+lane] = weight
			}
		}
		for i, value := range start {
			setAll(l.state[i*l.lanes:][:l.lanes], value)
		}
		setAll(l.latest, series[run.Start-1])

		for step := run.Start; step < run.End; step++ {
			if step > run.Start {
				sumLanes(l.reservoir, l.next, l.state, l.latest)
				squashLanes(l.reservoir, l.next, l.state)
				l.state, l.next = l.next, l.state
			}
			predictLanes(l.latest, l.readouts, l.state)
			for lane, prediction := range l.latest {
				l.latest[lane] = run.Bound(prediction)
			}
			for lane := range batch {
				batch[lane] += squaredError(l.latest[lane], series[step])
			}
		}
	}
}

func setAll(row []float32, value float32) {
	for i := range row {
		row[i] = value
	}
}

// sumLanes is the first half of [reservoir.Reservoir.Step] in every lane. It writes
// each unit's weighted sum to next.
func sumLanes(r *reservoir.Reservoir, next, state, input []float32) {
	var vector simd.Float32s
	w := vector.Len()
	lanes := inFlight * w
	input = input[:lanes]
	for i := range r.Units {
		unit := &r.Units[i]
		bias := simd.BroadcastFloat32s(unit.Bias)
		weight := simd.BroadcastFloat32s(unit.Inputs[0])
		a := bias.Add(weight.Mul(simd.LoadFloat32s(input[:w])))
		b := bias.Add(weight.Mul(simd.LoadFloat32s(input[w : 2*w])))
		c := bias.Add(weight.Mul(simd.LoadFloat32s(input[2*w : 3*w])))
		d := bias.Add(weight.Mul(simd.LoadFloat32s(input[3*w:])))
		for _, link := range unit.Links {
			at := int(link.From) * lanes
			row := state[at : at+lanes : at+lanes]
			weight := simd.BroadcastFloat32s(link.Weight)
			a = a.Add(weight.Mul(simd.LoadFloat32s(row[:w])))
			b = b.Add(weight.Mul(simd.LoadFloat32s(row[w : 2*w])))
			c = c.Add(weight.Mul(simd.LoadFloat32s(row[2*w : 3*w])))
			d = d.Add(weight.Mul(simd.LoadFloat32s(row[3*w:])))
		}
		row := next[i*lanes:][:lanes]
		a.Store(row[:w])
		b.Store(row[w : 2*w])
		c.Store(row[2*w : 3*w])
		d.Store(row[3*w:])
	}
}

// squashLanes is the second half. It turns the sums in next into the units' new values,
// by [num.Tanh] and the leak. As a pass of its own, it can keep its constants in registers.
func squashLanes(r *reservoir.Reservoir, next, state []float32) {
	p1 := simd.BroadcastFloat32s(num.TanhP1)
	p2 := simd.BroadcastFloat32s(num.TanhP2)
	p3 := simd.BroadcastFloat32s(num.TanhP3)
	q1 := simd.BroadcastFloat32s(num.TanhQ1)
	q2 := simd.BroadcastFloat32s(num.TanhQ2)
	q3 := simd.BroadcastFloat32s(num.TanhQ3)
	high := simd.BroadcastFloat32s(num.TanhLimit)
	low := simd.BroadcastFloat32s(-num.TanhLimit)
	one := simd.BroadcastFloat32s(1)
	w := one.Len()
	lanes := inFlight * w
	for i := range r.Leaks {
		leak := simd.BroadcastFloat32s(r.Leaks[i])
		for at := i * lanes; at < (i+1)*lanes; at += w {
			values := next[at : at+w : at+w]
			x := simd.LoadFloat32s(values)
			x = high.IfElse(x.Greater(high), x)
			x = low.IfElse(x.Less(low), x)
			xx := x.Mul(x)
			p := xx.Mul(xx.Mul(xx.Mul(p3).Add(p2)).Add(p1)).Add(one)
			q := xx.Mul(xx.Mul(xx.Mul(q3).Add(q2)).Add(q1)).Add(one)
			tanh := x.Mul(p).Div(q)
			old := simd.LoadFloat32s(state[at : at+w : at+w])
			old.Add(leak.Mul(tanh.Sub(old))).Store(values)
		}
	}
}

// predictLanes is [network.predict] in every lane. It replaces the latest values with the next.
func predictLanes(latest, readouts, state []float32) {
	var vector simd.Float32s
	w := vector.Len()
	lanes := inFlight * w
	latestWeights := readouts[len(state):]
	biases := readouts[len(state)+lanes:]
	for at := 0; at < lanes; at += w {
		product := simd.LoadFloat32s(latestWeights[at:]).Mul(simd.LoadFloat32s(latest[at:]))
		simd.LoadFloat32s(biases[at:]).Add(product).Store(latest[at:])
	}
	a := simd.LoadFloat32s(latest)
	b := simd.LoadFloat32s(latest[w:])
	c := simd.LoadFloat32s(latest[2*w:])
	d := simd.LoadFloat32s(latest[3*w:])
	for at := 0; at < len(state); at += lanes {
		weights := readouts[at : at+lanes : at+lanes]
		row := state[at : at+lanes : at+lanes]
		a = a.Add(simd.LoadFloat32s(weights[:w]).Mul(simd.LoadFloat32s(row[:w])))
		b = b.Add(simd.LoadFloat32s(weights[w : 2*w]).Mul(simd.LoadFloat32s(row[w : 2*w])))
		c = c.Add(simd.LoadFloat32s(weights[2*w : 3*w]).Mul(simd.LoadFloat32s(row[2*w : 3*w])))
		d = d.Add(simd.LoadFloat32s(weights[3*w:]).Mul(simd.LoadFloat32s(row[3*w:])))
	}
	a.Store(latest)
	b.Store(latest[w:])
	c.Store(latest[2*w:])
	d.Store(latest[3*w:])
}

// fill gives the bits of [gram.fillPlain], since each sum has a lane to itself and
// takes the steps in the same order. It computes the matrix tile by tile. A tile is
// inFlight rows high and two vectors wide, so that all its sums stay in registers.
func (g gram) fill(steps []float32) {
	width := tileWidth()
	panels := panelsOf(steps, g.size, width)
	tile := make([]float64, inFlight*width)
	for top := 0; top < g.size; top += inFlight {
		for panel := top / width; panel < len(panels); panel++ {
			sumTile(tile, panels[top/width][top%width:], panels[panel])
			left := panel * width
			for i := top; i < min(top+inFlight, g.size); i++ {
				for j := max(i, left); j < min(left+width, g.size); j++ {
					g.sums[g.index(i, j)] = tile[(i-top)*width+j-left]
				}
			}
		}
	}
}

func tileWidth() int { return 2 * simd.VectorBitSize() / 64 }

// panelsOf cuts a table of some columns into panels, each of which holds width
// columns of every row. The last panel is padded with zeros.
func panelsOf(table []float32, columns, width int) [][]float64 {
	rows := len(table) / columns
	panels := make([][]float64, (columns+width-1)/width)
	storage := make([]float64, len(panels)*rows*width)
	for p := range panels {
		panel := storage[p*rows*width:][:rows*width]
		for row := range rows {
			for j, x := range table[row*columns:][p*width : min((p+1)*width, columns)] {
				panel[row*width+j] = float64(x)
			}
		}
		panels[p] = panel
	}
	return panels
}

// sumTile multiplies the first four columns of one panel by every column of another,
// and sums over their rows.
func sumTile(tile, left, right []float64) {
	var a0, a1, b0, b1, c0, c1, d0, d1 simd.Float64s
	w := a0.Len()
	for at := 0; at < len(right); at += 2 * w {
		xs := (*[inFlight]float64)(left[at : at+inFlight])
		ys := right[at : at+2*w : at+2*w]
		y0, y1 := simd.LoadFloat64s(ys[:w]), simd.LoadFloat64s(ys[w:])
		x := simd.BroadcastFloat64s(xs[0])
		a0, a1 = a0.Add(x.Mul(y0)), a1.Add(x.Mul(y1))
		x = simd.BroadcastFloat64s(xs[1])
		b0, b1 = b0.Add(x.Mul(y0)), b1.Add(x.Mul(y1))
		x = simd.BroadcastFloat64s(xs[2])
		c0, c1 = c0.Add(x.Mul(y0)), c1.Add(x.Mul(y1))
		x = simd.BroadcastFloat64s(xs[3])
		d0, d1 = d0.Add(x.Mul(y0)), d1.Add(x.Mul(y1))
	}
	a0.Store(tile)
	a1.Store(tile[w:])
	b0.Store(tile[2*w:])
	b1.Store(tile[3*w:])
	c0.Store(tile[4*w:])
	c1.Store(tile[5*w:])
	d0.Store(tile[6*w:])
	d1.Store(tile[7*w:])
}
