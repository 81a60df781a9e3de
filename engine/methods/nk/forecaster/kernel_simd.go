//go:build go1.27 && goexperiment.simd

package forecaster

import (
	"simd"

	"engram/engine/methods/internal/reservoir"
	"engram/engine/num"
	"engram/engine/task"
)

// inFlight is how many vectors share each weight that is broadcast.
const inFlight = 4

// lanes runs a read-out in each lane. Its arrays have a row for each unit or
// feature, and a column for each lane.
type lanes struct {
	reservoir                    *reservoir.Reservoir
	count                        int
	readouts, state, next, input []float32
}

// runFree gives the bits of [runFreePlain].
func runFree(reservoir *reservoir.Reservoir) freeRunner {
	count, units := inFlight*simd.VectorBitSize()/32, len(reservoir.Units)
	l := &lanes{
		reservoir: reservoir, count: count, readouts: make([]float32, features(units)*count),
		state: make([]float32, units*count), next: make([]float32, units*count), input: make([]float32, count),
	}
	return l.run
}

func (l *lanes) run(squares []float64, readouts, start, values []float32, run task.FreeRun) {
	length := features(len(start))
	for first := 0; first < len(squares); first += l.count {
		batch := squares[first:min(first+l.count, len(squares))]
		for lane := range batch {
			for i, weight := range readouts[(first+lane)*length:][:length] {
				l.readouts[i*l.count+lane] = weight
			}
		}
		for i, value := range start {
			fill(l.state[i*l.count:][:l.count], value)
		}
		fill(l.input, values[run.Start-1])
		for at := run.Start; at < run.End; at++ {
			if at > run.Start {
				advanceLanes(l.reservoir, l.next, l.state, l.input)
				l.state, l.next = l.next, l.state
			}
			predictLanes(l.input, l.readouts, l.state)
			for lane, prediction := range l.input {
				l.input[lane] = run.Bound(prediction)
			}
			for lane := range batch {
				batch[lane] += squaredError(l.input[lane], values[at])
			}
		}
	}
}

func fill(row []float32, value float32) {
	for i := range row {
		row[i] = value
	}
}

// advanceLanes is [reservoir.Reservoir.Step] in every lane.
func advanceLanes(reservoir *reservoir.Reservoir, next, state, input []float32) {
	var probe simd.Float32s
	w := probe.Len()
	count := inFlight * w
	input = input[:count]
	for i := range reservoir.Units {
		unit := &reservoir.Units[i]
		bias, weight := simd.BroadcastFloat32s(unit.Bias), simd.BroadcastFloat32s(unit.Inputs[0])
		a := bias.Add(weight.Mul(simd.LoadFloat32s(input[:w])))
		b := bias.Add(weight.Mul(simd.LoadFloat32s(input[w : 2*w])))
		c := bias.Add(weight.Mul(simd.LoadFloat32s(input[2*w : 3*w])))
		d := bias.Add(weight.Mul(simd.LoadFloat32s(input[3*w:])))
		for _, link := range unit.Links {
			at := int(link.From) * count
			row, weight := state[at:at+count:at+count], simd.BroadcastFloat32s(link.Weight)
			a = a.Add(weight.Mul(simd.LoadFloat32s(row[:w])))
			b = b.Add(weight.Mul(simd.LoadFloat32s(row[w : 2*w])))
			c = c.Add(weight.Mul(simd.LoadFloat32s(row[2*w : 3*w])))
			d = d.Add(weight.Mul(simd.LoadFloat32s(row[3*w:])))
		}
		row := next[i*count:][:count]
		a.Store(row[:w])
		b.Store(row[w : 2*w])
		c.Store(row[2*w : 3*w])
		d.Store(row[3*w:])
	}

	// The squashing is a pass of its own, with its constants held in registers.
	p1, p2, p3 := simd.BroadcastFloat32s(num.TanhP1), simd.BroadcastFloat32s(num.TanhP2), simd.BroadcastFloat32s(num.TanhP3)
	q1, q2, q3 := simd.BroadcastFloat32s(num.TanhQ1), simd.BroadcastFloat32s(num.TanhQ2), simd.BroadcastFloat32s(num.TanhQ3)
	one, high, low := simd.BroadcastFloat32s(1), simd.BroadcastFloat32s(num.TanhLimit), simd.BroadcastFloat32s(-num.TanhLimit)
	for i, share := range reservoir.Leaks {
		leak := simd.BroadcastFloat32s(share)
		for at := i * count; at < (i+1)*count; at += w {
			sum := next[at : at+w : at+w]
			x := simd.LoadFloat32s(sum)
			x = high.IfElse(x.Greater(high), x)
			x = low.IfElse(x.Less(low), x)
			xx := x.Mul(x)
			p := xx.Mul(xx.Mul(xx.Mul(p3).Add(p2)).Add(p1)).Add(one)
			q := xx.Mul(xx.Mul(xx.Mul(q3).Add(q2)).Add(q1)).Add(one)
			old := simd.LoadFloat32s(state[at : at+w : at+w])
			old.Add(leak.Mul(x.Mul(p).Div(q).Sub(old))).Store(sum)
		}
	}
}

// predictLanes is [network.predict] in every lane. It replaces the latest
// values with the next.
func predictLanes(latest, readouts, state []float32) {
	var probe simd.Float32s
	w := probe.Len()
	count := inFlight * w
	direct, bias := readouts[len(state):], readouts[len(state)+count:]
	for at := 0; at < count; at += w {
		simd.LoadFloat32s(bias[at:]).Add(simd.LoadFloat32s(direct[at:]).Mul(simd.LoadFloat32s(latest[at:]))).Store(latest[at:])
	}
	a, b := simd.LoadFloat32s(latest), simd.LoadFloat32s(latest[w:])
	c, d := simd.LoadFloat32s(latest[2*w:]), simd.LoadFloat32s(latest[3*w:])
	for at := 0; at < len(state); at += count {
		weights, row := readouts[at:at+count:at+count], state[at:at+count:at+count]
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

// sumProducts gives the bits of [sumProductsPlain]: each sum has a lane to
// itself, and takes the rows in the same order.
func sumProducts(g gram, rows []float32) {
	// A panel is a few columns of every row, side by side in memory.
	width, length := 2*simd.VectorBitSize()/64, len(rows)/g.size
	panels := make([][]float64, (g.size+width-1)/width)
	storage := make([]float64, len(panels)*length*width)
	for p := range panels {
		panels[p] = storage[p*length*width:][:length*width]
		for t := range length {
			for j, x := range rows[t*g.size:][p*width : min((p+1)*width, g.size)] {
				panels[p][t*width+j] = float64(x)
			}
		}
	}
	tile := make([]float64, inFlight*width)
	for top := 0; top < g.size; top += inFlight {
		for p := top / width; p < len(panels); p++ {
			sumTile(tile, panels[top/width][top%width:], panels[p])
			for i := top; i < min(top+inFlight, g.size); i++ {
				for j := max(i, p*width); j < min((p+1)*width, g.size); j++ {
					g.sums[g.index(i, j)] = tile[(i-top)*width+j-p*width]
				}
			}
		}
	}
}

// sumTile multiplies the first four columns of one panel by every column of another.
func sumTile(tile, left, right []float64) {
	var a0, a1, b0, b1, c0, c1, d0, d1 simd.Float64s
	w := a0.Len()
	for at := 0; at < len(right); at += 2 * w {
		four, row := (*[inFlight]float64)(left[at:at+inFlight]), right[at:at+2*w:at+2*w]
		y0, y1 := simd.LoadFloat64s(row[:w]), simd.LoadFloat64s(row[w:])
		x := simd.BroadcastFloat64s(four[0])
		a0, a1 = a0.Add(x.Mul(y0)), a1.Add(x.Mul(y1))
		x = simd.BroadcastFloat64s(four[1])
		b0, b1 = b0.Add(x.Mul(y0)), b1.Add(x.Mul(y1))
		x = simd.BroadcastFloat64s(four[2])
		c0, c1 = c0.Add(x.Mul(y0)), c1.Add(x.Mul(y1))
		x = simd.BroadcastFloat64s(four[3])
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
