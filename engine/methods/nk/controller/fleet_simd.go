//go:build go1.27 && goexperiment.simd

package controller

import (
	"simd"
	"slices"

	"engram/engine/internal/lanes"
	"engram/engine/methods/internal/reservoir"
)

// The fleets here do what [network.Step] does, in many lanes at once. They add in
// the same order, so they give the same bits.

// fitsKernels reports whether the kernels can and should run a wiring's networks. A
// fleet has one action, and these have no leaks. On a processor that lacks vectors,
// they are ten times slower than the plain network.
func fitsKernels(w *wiring) bool {
	return w.actions() == 1 && w.reservoir.Leaks == nil && !simd.Emulated()
}

// laneReservoir is the reservoir, with a state of its own in each lane.
type laneReservoir struct {
	rest   []float32
	inputs []row
	state  []row
	sums   []row
	units  sharedLayer
}

func newLaneReservoir(w *wiring) laneReservoir {
	inputs := w.reservoir.Inputs
	rows := make([]row, inputs+w.units())
	r := laneReservoir{rest: w.rest, inputs: rows[:inputs], state: rows[inputs:], sums: make([]row, w.units())}
	for i, unit := range w.reservoir.Units {
		r.units.add(&r.sums[i], unit.Bias, unit.Terms(), rows)
	}
	return r
}

func (r *laneReservoir) reset(lane int) {
	for i, x := range r.rest {
		r.state[i].set(lane, x)
	}
}

func (r *laneReservoir) step(inputs []float32) {
	for i := range r.inputs {
		copied := copy(r.inputs[i].lanes(), inputs)
		inputs = inputs[copied:]
	}
	r.units.sum()
	squash(r.state, r.sums)
}

// entryFleet has a different member of an [entryTeam] in each lane, so each lane has
// weights of its own. A member has up to K+1 dense units, and at most one sparse one.
type entryFleet struct {
	reservoir laneReservoir
	team      *entryTeam

	denseCounts  []int // the number of dense units in each lane
	mostDense    int   // the greatest of those
	denseWeights []row // at [dense unit·units + unit of the reservoir]
	denseBiases  []row
	denseValues  []row

	hasSparse     bool
	sparseWeights []row // one for each dense unit, and 0 beyond a lane's own
	sparseBias    row
	sparseValue   []row // only one
}

func newEntryFleet(team *entryTeam) lanes.Fleet {
	w := team.wiring
	if !fitsKernels(w) {
		return nil
	}
	dense := w.K + 1
	return &entryFleet{
		reservoir:     newLaneReservoir(w),
		team:          team,
		denseCounts:   make([]int, lanes.Vectors*simd.Float32s{}.Len()),
		denseWeights:  make([]row, dense*w.units()),
		denseBiases:   make([]row, dense),
		denseValues:   make([]row, dense),
		hasSparse:     w.linear == nil,
		sparseWeights: make([]row, dense),
		sparseValue:   make([]row, 1),
	}
}

// Board implements [lanes.Fleet].
func (f *entryFleet) Board(lane, member int) {
	f.reservoir.reset(lane)
	n := f.team.networkOf(member)
	for d, unit := range n.dense {
		f.denseBiases[d].set(lane, unit.bias)
		weights := f.denseWeights[d*len(unit.weights):]
		for i, weight := range unit.weights {
			weights[i].set(lane, weight)
		}
	}
	f.denseCounts[lane] = len(n.dense)
	f.mostDense = slices.Max(f.denseCounts)

	if f.hasSparse {
		unit := n.sparse[0]
		f.sparseBias.set(lane, unit.Bias)
		for d := range f.sparseWeights {
			f.sparseWeights[d].set(lane, 0)
		}
		for _, link := range unit.Links {
			f.sparseWeights[link.From].set(lane, link.Weight)
		}
	}
}

// Step implements [lanes.Fleet].
func (f *entryFleet) Step(inputs, outputs []float32) {
	f.reservoir.step(inputs)
	state := f.reservoir.state
	values := f.denseValues[:f.mostDense]
	for d := range values {
		dot(&values[d], &f.denseBiases[d], f.denseWeights[d*len(state):], state)
	}
	squash(values, values)
	if f.hasSparse {
		dot(&f.sparseValue[0], &f.sparseBias, f.sparseWeights, values)
		values = f.sparseValue
		squash(values, values)
	}
	copy(outputs, values[0].lanes())
}

// ensembleFleet has the same ensemble in every lane, so the lanes share its weights.
type ensembleFleet struct {
	reservoir                 laneReservoir
	dense, sparse, mean       sharedLayer
	denseValues, sparseValues []row
	action                    *row
}

func newEnsembleFleet(w *wiring) loadableFleet {
	if !fitsKernels(w) {
		return nil
	}
	return &ensembleFleet{reservoir: newLaneReservoir(w)}
}

// load implements [loadableFleet].
func (f *ensembleFleet) load(r *readout) {
	units := len(r.dense) + len(r.sparse)
	rows := make([]row, units+1)
	*f = ensembleFleet{
		reservoir:    f.reservoir,
		denseValues:  rows[:len(r.dense)],
		sparseValues: rows[len(r.dense):units],
		action:       &rows[units],
	}
	var links []reservoir.Link
	for d, unit := range r.dense {
		links = linksToAll(links, unit.weights)
		f.dense.add(&f.denseValues[d], unit.bias, links, f.reservoir.state)
	}
	for i, unit := range r.sparse {
		f.sparse.add(&f.sparseValues[i], unit.Bias, unit.Links, f.denseValues)
	}
	lastLayer := rows[units-len(r.alphas) : units]
	f.mean.add(f.action, 0, linksToAll(links, r.alphas), lastLayer)
}

// linksToAll returns a link from each value in turn. It reuses the storage of dst.
func linksToAll(dst []reservoir.Link, weights []float32) []reservoir.Link {
	dst = resize(dst, len(weights))
	for i, weight := range weights {
		dst[i] = reservoir.Link{From: int32(i), Weight: weight}
	}
	return dst
}

// Board implements [lanes.Fleet].
func (f *ensembleFleet) Board(lane, _ int) { f.reservoir.reset(lane) }

// Step implements [lanes.Fleet].
func (f *ensembleFleet) Step(inputs, outputs []float32) {
	f.reservoir.step(inputs)
	f.dense.sum()
	squash(f.denseValues, f.denseValues)
	f.sparse.sum()
	squash(f.sparseValues, f.sparseValues)
	f.mean.sum()
	copy(outputs, f.action.lanes())
}
