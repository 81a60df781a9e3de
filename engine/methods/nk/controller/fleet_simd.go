//go:build go1.27 && goexperiment.simd

package controller

import (
	"simd"
	"slices"

	"engram/engine/internal/lanes"
	"engram/engine/methods/internal/reservoir"
)

// The fleets here do what [network.Step] does, in many lanes at once. They add in
// the same order, so they give the same bits. A processor that lacks vectors gets no
// fleet, since there it would be ten times slower than the plain network.

// laneCount returns the number of lanes in a fleet.
func laneCount() int { return lanes.Vectors * simd.Float32s{}.Len() }

// laneReservoir is the reservoir, with a state of its own in each lane.
type laneReservoir struct {
	rest   []float32
	leaks  []float32
	inputs []row
	state  []row
	sums   []row
	units  sharedLayer
}

func newLaneReservoir(w *wiring) laneReservoir {
	inputs := w.reservoir.Inputs
	rows := make([]row, inputs+w.units())
	r := laneReservoir{
		rest: w.rest, leaks: w.reservoir.Leaks,
		inputs: rows[:inputs], state: rows[inputs:], sums: make([]row, w.units()),
	}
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
	if r.leaks == nil {
		squash(r.state, r.sums)
		return
	}
	squash(r.sums, r.sums)
	leak(r.state, r.sums, r.leaks)
}

// copyRows writes some rows to dst, one after another.
func copyRows(dst []float32, rows []row) {
	for i := range rows {
		dst = dst[copy(dst, rows[i].lanes()):]
	}
}

// entryFleet has a different member of an [entryTeam] in each lane, so each lane has
// weights of its own. A member of the paper's network has up to K+1 dense units, and a
// sparse one for each action. With linear probes it has only a dense unit for each action.
type entryFleet struct {
	reservoir laneReservoir
	team      *entryTeam

	denseCounts  []int // the number of dense units in each lane
	mostDense    int   // the greatest of those
	denseWeights []row // at [dense unit·units + unit of the reservoir]
	denseBiases  []row
	denseValues  []row

	sparseWeights []row // at [action·(K+1) + dense unit], and 0 beyond a lane's own
	sparseBiases  []row
	sparseValues  []row
}

func newEntryFleet(team *entryTeam) lanes.Fleet {
	w := team.wiring
	if simd.Emulated() {
		return nil
	}
	dense, sparse := w.K+1, w.actions()
	if w.linear != nil {
		dense, sparse = w.actions(), 0
	}
	return &entryFleet{
		reservoir:     newLaneReservoir(w),
		team:          team,
		denseCounts:   make([]int, laneCount()),
		denseWeights:  make([]row, dense*w.units()),
		denseBiases:   make([]row, dense),
		denseValues:   make([]row, dense),
		sparseWeights: make([]row, sparse*dense),
		sparseBiases:  make([]row, sparse),
		sparseValues:  make([]row, sparse),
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

	for action, unit := range n.sparse {
		f.sparseBiases[action].set(lane, unit.Bias)
		weights := f.sparseWeights[action*len(f.denseValues):][:len(f.denseValues)]
		for d := range weights {
			weights[d].set(lane, 0)
		}
		for _, link := range unit.Links {
			weights[link.From].set(lane, link.Weight)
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
	if len(f.sparseValues) > 0 {
		for action := range f.sparseValues {
			dot(&f.sparseValues[action], &f.sparseBiases[action], f.sparseWeights[action*len(f.denseValues):], values)
		}
		values = f.sparseValues
		squash(values, values)
	}
	copyRows(outputs, values)
}

// ensembleFleet has the same ensemble in every lane, so the lanes share its weights.
type ensembleFleet struct {
	reservoir                 laneReservoir
	dense, sparse, mean       sharedLayer
	denseValues, sparseValues []row
	actions                   []row
}

func newEnsembleFleet(w *wiring) loadableFleet {
	if simd.Emulated() {
		return nil
	}
	return &ensembleFleet{reservoir: newLaneReservoir(w), actions: make([]row, w.actions())}
}

// load implements [loadableFleet].
func (f *ensembleFleet) load(r *readout) {
	units := len(r.dense) + len(r.sparse)
	rows := make([]row, units)
	*f = ensembleFleet{
		reservoir:    f.reservoir,
		denseValues:  rows[:len(r.dense)],
		sparseValues: rows[len(r.dense):],
		actions:      f.actions,
	}
	var links []reservoir.Link
	for d, unit := range r.dense {
		links = linksToAll(links, unit.weights)
		f.dense.add(&f.denseValues[d], unit.bias, links, f.reservoir.state)
	}
	for i, unit := range r.sparse {
		f.sparse.add(&f.sparseValues[i], unit.Bias, unit.Links, f.denseValues)
	}
	lastLayer := rows[units-len(r.alphas)*len(f.actions):]
	for action := range f.actions {
		links = linksToAll(links, r.alphas)
		for member := range links {
			links[member].From = int32(member*len(f.actions) + action)
		}
		f.mean.add(&f.actions[action], 0, links, lastLayer)
	}
}

// appendState implements [loadableFleet].
func (f *ensembleFleet) appendState(dst []float32, lane int) []float32 {
	state := f.reservoir.state
	dst = slices.Grow(dst, len(state))
	added := dst[len(dst):][:len(state)]
	for i := range state {
		added[i] = state[i].get(lane)
	}
	return dst[:len(dst)+len(state)]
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
	copyRows(outputs, f.actions)
}
