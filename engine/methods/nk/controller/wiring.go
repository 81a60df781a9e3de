package controller

import (
	"slices"

	"engram/engine/internal/lanes"
	"engram/engine/method"
	"engram/engine/methods/internal/reservoir"
	"engram/engine/methods/nk"
	"engram/engine/methods/nk/internal/selector"
	"engram/engine/num"
	"engram/engine/param"
	"engram/engine/task"
)

// Saved models are drawn again from their seed, so these constants, and the
// order of the draws, are frozen with the format.
const (
	paperWeight  = 0.6 // every weight and bias lies within ± this
	paperDensity = 0.1
	paperSettle  = 20 // steps of zero input that lead to the state of rest

	quickLinks = 3
	quickInput = 0.1
	quickProbe = 30 // probes' weights start within ± this
)

const sensorCount = 3

// wiring is all of an ensemble on the cart but its selection.
type wiring struct {
	nk.Shape
	episodic  task.Episodic
	linear    bool // the probes are linear, as in the quick preset
	reservoir *reservoir.Reservoir
	rest      []float32
	probes    []tap
	outputs   []tap // a weight for each of an output's K+1 probes

	tapOf []int32 // wire's note of which tap each probe became, plus 1
}

func newWiring(problem method.Problem, seed uint64) *wiring {
	values := problem.Values
	w := &wiring{Shape: selector.ShapeOf(values), episodic: problem.Task.(task.Episodic), linear: values.Preset() == param.Quick}
	design := reservoir.Design{Units: values.Int("reservoir"), Inputs: sensorCount, Radius: values.Float("radius")}
	if w.linear {
		design.Links, design.Input = quickLinks, quickInput
	} else {
		design.Density, design.Input, design.Bias = paperDensity, paperWeight, paperWeight
	}
	w.reservoir = reservoir.New(design, seed)

	w.rest = make([]float32, design.Units)
	next := make([]float32, design.Units)
	for range paperSettle { // with no biases it stays at 0
		w.reservoir.Step(next, w.rest, make([]float32, sensorCount))
		w.rest, next = next, w.rest
	}

	random := num.NewRand(seed, "probes", 0)
	w.probes, w.outputs, w.tapOf = make([]tap, w.N), make([]tap, w.Outputs()), make([]int32, w.N)
	if w.linear {
		w.drawLinear(random)
		return w
	}
	for i := range w.probes {
		w.probes[i] = tap{reservoir.Uniform(random, 1, paperWeight)[0], reservoir.Uniform(random, design.Units, paperWeight)}
	}
	for i := range w.outputs {
		w.outputs[i] = tap{reservoir.Uniform(random, 1, paperWeight)[0], reservoir.Uniform(random, w.K+1, paperWeight)}
	}
	return w
}

func (w *wiring) drawLinear(random *num.Rand) {
	for i := range w.probes {
		w.probes[i].weights = make([]float32, len(w.rest))
		for j := range w.rest {
			w.probes[i].weights[j] = probeWeight(random.Uniform(-quickProbe, quickProbe))
		}
	}
	for i := range w.outputs {
		for range w.K + 1 {
			w.outputs[i].weights = append(w.outputs[i].weights, float32(1-random.Float64())) // never 0
		}
	}
}

// wire makes r the readout of some outputs, reusing its storage.
func (w *wiring) wire(r *readout, members ...nk.Member) {
	r.alphas = r.alphas[:0]
	for _, member := range members {
		r.alphas = append(r.alphas, float32(member.Alpha))
	}
	if w.linear {
		r.taps = resize(r.taps, len(members))
		for i, member := range members {
			r.taps[i].weights = w.fold(r.taps[i].weights, member)
		}
		return
	}

	// Eq. 5, through a tanh and with a bias.
	r.taps, r.mixers = r.taps[:0], resize(r.mixers, len(members))
	for i, member := range members {
		output, links := w.outputs[member.Output], r.mixers[i].Links[:0]
		for j, weight := range output.weights {
			if member.Entry>>j&1 == 0 {
				continue
			}
			probe := w.Probe(member.Output, j)
			if w.tapOf[probe] == 0 {
				r.taps = append(r.taps, w.probes[probe])
				w.tapOf[probe] = int32(len(r.taps))
			}
			links = append(links, reservoir.Link{From: w.tapOf[probe] - 1, Weight: weight})
		}
		r.mixers[i] = reservoir.Unit{Bias: output.bias, Links: links}
	}
	for _, member := range members {
		for j := range w.K + 1 {
			w.tapOf[w.Probe(member.Output, j)] = 0
		}
	}
}

// fold returns an output's weights on the reservoir, in the storage of dst: the
// weighted mean of its linear probes that are on (Eq. 5 and 6), or 0 if none is.
func (w *wiring) fold(dst []float32, member nk.Member) []float32 {
	dst = resize(dst, len(w.rest))
	clear(dst)
	weights, total := w.outputs[member.Output].weights, float32(0)
	for j, weight := range weights {
		if member.Entry>>j&1 == 1 {
			total += weight
		}
	}
	for j, weight := range weights {
		if member.Entry>>j&1 == 1 {
			for i, x := range w.probes[w.Probe(member.Output, j)].weights {
				dst[i] += float32(weight / total * x)
			}
		}
	}
	return dst
}

// ensemble returns the readout that a selection gives.
func (w *wiring) ensemble(saved selector.Saved) *readout {
	r := new(readout)
	w.wire(r, saved.Members(w.Shape)...)
	return r
}

// network returns the readable implementation of a readout.
func (w *wiring) network(r *readout) *network {
	return &network{readout: r, reservoir: w.reservoir, rest: w.rest, state: slices.Clone(w.rest), next: make([]float32, len(w.rest))}
}

// batchedNetwork is a network whose copies can run side by side.
type batchedNetwork struct {
	*network
	fleet func() lanes.Fleet
}

// Fleet implements [lanes.Batcher].
func (b batchedNetwork) Fleet() lanes.Fleet { return b.fleet() }

// batched returns the quickest network of whatever r holds at the time.
func (w *wiring) batched(r *readout) task.Network {
	return batchedNetwork{w.network(r), w.ensembleFleet(r)}
}

// entryTeam is some entries of the tables, each a network with one output.
type entryTeam struct {
	wiring  *wiring
	entries []nk.Member
	readout readout
	network *network
	fleet   lanes.Fleet
}

func newEntryTeam(w *wiring) *entryTeam {
	team := &entryTeam{wiring: w}
	team.network = w.network(&team.readout)
	team.fleet = w.entryFleet(team.readoutOf)
	return team
}

func (t *entryTeam) readoutOf(member int) *readout {
	t.wiring.wire(&t.readout, t.entries[member])
	return &t.readout
}

func (t *entryTeam) Size() int          { return len(t.entries) }
func (t *entryTeam) Fleet() lanes.Fleet { return t.fleet }

func (t *entryTeam) Member(member int) task.Network {
	t.readoutOf(member)
	return t.network
}

// resize returns a slice of a length, keeping whatever its storage held.
func resize[T any](items []T, length int) []T { return slices.Grow(items[:0], length)[:length] }
