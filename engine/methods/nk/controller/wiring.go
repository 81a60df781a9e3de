package controller

import (
	"slices"

	"engram/engine/method"
	"engram/engine/methods/internal/reservoir"
	"engram/engine/methods/nk"
	"engram/engine/methods/nk/internal/selector"
	"engram/engine/num"
	"engram/engine/task"
)

// wiring is all of an ensemble but its selection: the reservoir, and every probe
// and output. It makes the network of any set of outputs.
type wiring struct {
	nk.Shape
	recipe   *recipe
	seed     uint64
	episodic task.Episodic
	ports    task.Ports
	allOn    bool // the key selection turns every probe on

	reservoir *reservoir.Reservoir
	rest      []float32 // the reservoir's state at the start of an episode
	probes    probeLayer
	linear    *linearProbes // the same probes with the quick preset, and otherwise nil
}

// A probeLayer is the probes and outputs of a preset: [tanhProbes] or [linearProbes].
type probeLayer interface {
	// connect sets the layers of r to those of some outputs. It reuses their storage.
	connect(r *readout, members []nk.Member)
	// value returns what a probe gives to an action when the reservoir is in a state.
	// Only a replay asks for it.
	value(probe, action int, state []float32) float32
}

// newWiring draws a network, which is step 1 of the paper's section 3. A saved model
// is drawn again from its seed, so the order of the draws must never change.
func newWiring(problem method.Problem, seed uint64) *wiring {
	values := problem.Values
	episodic := episodicOf(problem)
	w := &wiring{
		Shape:    selector.ShapeOf(values),
		recipe:   recipeFor(problem.Info, values.Preset()),
		seed:     seed,
		episodic: episodic,
		ports:    episodic.Ports(),
		allOn:    values.Text("selection") == selector.All,
	}

	if resizable, ok := episodic.(task.Resizable); ok && w.recipe.oneStart {
		resizable.SetRoundSize(1)
	}

	design := w.recipe.reservoir(values.Int("reservoir"), seed)
	design.Units = values.Int("reservoir")
	design.Inputs = len(w.ports.Inputs)
	design.Radius = values.Float("radius")
	w.reservoir = reservoir.New(design, seed)
	w.rest = restingState(w.reservoir)

	random := num.NewRand(seed, "probes", 0)
	if w.recipe.rounds == nil {
		w.probes = newTanhProbes(w, random)
	} else {
		w.linear = newLinearProbes(w, random)
		w.probes = w.linear
	}
	return w
}

// restingState returns the state that 20 steps of zero input lead to, as in the
// authors' program. It is 0 in a reservoir with no biases.
func restingState(r *reservoir.Reservoir) []float32 {
	state := make([]float32, len(r.Units))
	next := make([]float32, len(r.Units))
	silence := make([]float32, r.Inputs)
	for range 20 {
		r.Step(next, state, silence)
		state, next = next, state
	}
	return state
}

func (w *wiring) units() int   { return len(w.reservoir.Units) }
func (w *wiring) actions() int { return len(w.ports.Outputs) }

// allEntries returns the number of entries in all the tables.
func (w *wiring) allEntries() int { return w.Outputs() * w.Entries() }

// newNetwork returns a network with no outputs yet. [wiring.connect] gives it some.
func (w *wiring) newNetwork() *network {
	return &network{
		readout: new(readout), reservoir: w.reservoir, rest: w.rest, ports: &w.ports,
		inputs:  make([]float32, len(w.ports.Inputs)),
		state:   slices.Clone(w.rest),
		next:    make([]float32, w.units()),
		actions: make([]float32, w.actions()),
	}
}

// connect makes a network the weighted mean of some outputs.
func (w *wiring) connect(n *network, members ...nk.Member) {
	w.probes.connect(n.readout, members)
	n.alphas = n.alphas[:0]
	for _, member := range members {
		n.alphas = append(n.alphas, float32(member.Alpha))
	}
}

// ensemble returns the network that a selection gives.
func (w *wiring) ensemble(selection selector.Saved) *network {
	n := w.newNetwork()
	w.connect(n, selection.Members(w.Shape)...)
	return n
}

// isOn reports whether the j-th probe of an output is on.
func isOn(member nk.Member, j int) bool { return member.Entry>>j&1 == 1 }

// resize returns a slice of a length, which keeps whatever its storage held.
func resize[T any](items []T, length int) []T { return slices.Grow(items[:0], length)[:length] }
