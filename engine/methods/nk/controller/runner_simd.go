//go:build go1.27 && goexperiment.simd

package controller

import (
	"simd"
	"slices"

	"engram/engine/internal/lanes"
	"engram/engine/methods/internal/reservoir"
)

// emulated reports that the processor lacks vectors, which makes the kernels ten
// times slower than the readable implementation.
func emulated() bool { return simd.Emulated() }

// echoes is the reservoir, with a state in each lane.
type echoes struct {
	rest  []float32
	rows  []row // the sensors, and then the state
	state []row
	sums  []row
	links layer
}

func newEchoes(w *wiring) echoes {
	units := len(w.rest)
	e := echoes{rest: w.rest, rows: make([]row, units+sensorCount), sums: make([]row, units)}
	e.state = e.rows[sensorCount:]
	for i, unit := range w.reservoir.Units {
		e.links.add(&e.sums[i], unit.Bias, unit.Terms(), e.rows)
	}
	return e
}

func (e *echoes) reset(lane int) {
	for i, x := range e.rest {
		e.state[i].set(lane, x)
	}
}

func (e *echoes) step(sensors []float32) {
	for i := range sensorCount {
		sensors = sensors[copy(e.rows[i].lanes(), sensors):]
	}
	e.links.sum()
	squash(e.state, e.sums)
}

// entryFleet has another output in each lane: an entry of the tables.
type entryFleet struct {
	echoes    echoes
	readoutOf func(episode int) *readout
	linear    bool

	taps    []int // how many each lane has
	most    int   // of those
	weights []row // each tap's, at [tap·units + unit]
	biases  []row
	values  []row
	mixer   []row // its weight on each tap; 0 beyond a lane's own
	bias    row   // the mixer's
	output  []row
}

func (w *wiring) entryFleet(readoutOf func(member int) *readout) lanes.Fleet {
	if emulated() {
		return nil
	}
	return newEntryFleet(w, readoutOf)
}

func newEntryFleet(w *wiring, readoutOf func(episode int) *readout) lanes.Fleet {
	taps := w.K + 1
	f := &entryFleet{
		echoes: newEchoes(w), readoutOf: readoutOf, linear: w.linear, weights: make([]row, taps*len(w.rest)),
		biases: make([]row, taps), values: make([]row, taps), mixer: make([]row, taps), output: make([]row, 1),
	}
	f.taps = make([]int, lanes.Vectors*simd.Float32s{}.Len())
	return f
}

func (f *entryFleet) Board(lane, episode int) {
	f.echoes.reset(lane)
	r := f.readoutOf(episode)
	for t, tap := range r.taps {
		f.biases[t].set(lane, tap.bias)
		weights := f.weights[t*len(f.echoes.state):]
		for i, weight := range tap.weights {
			weights[i].set(lane, weight)
		}
	}
	f.taps[lane] = len(r.taps)
	f.most = slices.Max(f.taps)
	for _, mixer := range r.mixers {
		f.bias.set(lane, mixer.Bias)
		for t := range f.mixer {
			f.mixer[t].set(lane, 0)
		}
		for _, link := range mixer.Links {
			f.mixer[link.From].set(lane, link.Weight)
		}
	}
}

func (f *entryFleet) Step(sensors, outputs []float32) {
	f.echoes.step(sensors)
	values := f.values[:f.most]
	for t := range values {
		dot(&values[t], &f.biases[t], f.weights[t*len(f.echoes.state):], f.echoes.state)
	}
	squash(values, values)
	if !f.linear {
		dot(&f.output[0], &f.bias, f.mixer, values)
		values = f.output
		squash(values, values)
	}
	copy(outputs, values[0].lanes())
}

// ensembleFleet has the same ensemble in every lane.
type ensembleFleet struct {
	echoes              echoes
	rows                []row // each tap's value, each mixer's, and the output
	values, outputs     []row // the taps' and the mixers'
	taps, mixers, blend layer
	links               []reservoir.Link
}

func (w *wiring) ensembleFleet(r *readout) func() lanes.Fleet {
	if emulated() {
		return func() lanes.Fleet { return nil }
	}
	return newEnsembleFleet(w, r)
}

func newEnsembleFleet(w *wiring, r *readout) func() lanes.Fleet {
	f := &ensembleFleet{echoes: newEchoes(w)}
	return func() lanes.Fleet {
		f.compile(r)
		return f
	}
}

func (f *ensembleFleet) compile(r *readout) {
	units, state := len(r.taps)+len(r.mixers), f.echoes.state
	f.rows = make([]row, units+1)
	f.values, f.outputs = f.rows[:len(r.taps)], f.rows[len(r.taps):units]
	f.taps, f.mixers, f.blend = nil, nil, nil
	for t, tap := range r.taps {
		f.taps.add(&f.values[t], tap.bias, f.dense(tap.weights), state)
	}
	for i, mixer := range r.mixers {
		f.mixers.add(&f.outputs[i], mixer.Bias, mixer.Links, f.values)
	}
	f.blend.add(&f.rows[units], 0, f.dense(r.alphas), f.rows[units-len(r.alphas):])
}

// dense returns a link from each row in turn.
func (f *ensembleFleet) dense(weights []float32) []reservoir.Link {
	f.links = f.links[:0]
	for i, weight := range weights {
		f.links = append(f.links, reservoir.Link{From: int32(i), Weight: weight})
	}
	return f.links
}

func (f *ensembleFleet) Board(lane, _ int) { f.echoes.reset(lane) }

func (f *ensembleFleet) Step(sensors, outputs []float32) {
	f.echoes.step(sensors)
	f.taps.sum()
	squash(f.values, f.values)
	f.mixers.sum()
	squash(f.outputs, f.outputs)
	f.blend.sum()
	copy(outputs, f.rows[len(f.values)+len(f.outputs)].lanes())
}
