package controller

import (
	"encoding/json"
	"errors"
	"math"
	"slices"
	"strings"

	"engram/engine/input"
	"engram/engine/method"
	"engram/engine/methods/nk"
	"engram/engine/methods/nk/internal/selector"
	"engram/engine/task"
)

// saved is an ensemble as a result holds it. The seed gives the reservoir, the
// outputs' weights, and the probes that no search has changed.
type saved struct {
	selector.Saved
	Seed   uint64      `json:"seed,string"`
	Probes [][]float32 `json:"probes,omitempty"` // with the quick preset: each one's weights on the reservoir
}

// maxWeight limits a linear probe's weights, so that no sum overflows.
const maxWeight = 1e6

// probeWeight rounds a linear probe's weight to a whole number. Trained ones are in
// the hundreds, so that is far finer than a mutation, and keeps a saved model short.
func probeWeight(x float64) float32 {
	return float32(math.Floor(min(max(x, -maxWeight), maxWeight) + 0.5))
}

// model is a loaded ensemble.
type model struct {
	saved   saved
	wiring  *wiring
	readout *readout
}

// Load implements [method.Method].
func (Method) Load(problem method.Problem, text json.RawMessage) (method.Model, error) {
	s := saved{Saved: selector.Saved{Top: problem.Values.Int("top")}, Seed: problem.Values.Seed()}
	if err := json.Unmarshal(text, &s); err != nil {
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
			field := strings.TrimPrefix(wrong.Field, "Saved.") // the older encoding/json names the embedded struct
			return nil, input.KeyErrorf("model", "%s cannot hold a JSON %s", input.Quote(field), input.Quote(wrong.Value))
		}
		return nil, input.KeyErrorf("model", `must be an object with "selection", "tables" and a "seed" in quotes`)
	}
	if err := s.Check(selector.ShapeOf(problem.Values)); err != nil {
		return nil, err
	}
	w := newWiring(problem, s.Seed)
	if err := w.adopt(s.Probes); err != nil {
		return nil, err
	}
	return &model{s, w, w.ensemble(s.Saved)}, nil
}

// adopt checks a saved model's probes, and makes them the wiring's.
func (w *wiring) adopt(probes [][]float32) error {
	switch {
	case !w.linear && probes != nil:
		return input.KeyErrorf("model", `has "probes", which only preset quick takes`)
	case w.linear && len(probes) != w.N:
		return input.KeyErrorf("model", `has %d "probes", and n is %d`, len(probes), w.N)
	}
	for i, weights := range probes {
		if len(weights) != len(w.rest) {
			return input.KeyErrorf("model", "probe %d has %d weights, and the reservoir has %d units", i, len(weights), len(w.rest))
		}
		if slices.Min(weights) < -maxWeight || slices.Max(weights) > maxWeight {
			return input.KeyErrorf("model", "probe %d has a weight beyond ±%g", i, maxWeight)
		}
		w.probes[i].weights = weights
	}
	return nil
}

// save returns a selection as a model. It shares the probes' weights, which a
// search replaces and never overwrites.
func (w *wiring) save(selection selector.Saved, seed uint64) saved {
	s := saved{Saved: selection, Seed: seed}
	if w.linear {
		for _, probe := range w.probes {
			s.Probes = append(s.Probes, probe.weights)
		}
	}
	return s
}

func (m *model) Assess() task.Assessment {
	return m.wiring.episodic.Assess(m.wiring.batched(m.readout))
}

func (m *model) Replay(scene task.Scene) (*task.Replay, error) {
	return m.wiring.episodic.Play(m.wiring.network(m.readout), scene)
}

func (m *model) Selection() nk.Selection { return m.saved.Describe(m.wiring.Shape, m.saved.Seed) }

func (m *model) Reselect(bits []int, top int) (any, error) {
	selection, err := m.saved.Reselect(m.wiring.Shape, bits, top)
	return m.wiring.save(selection, m.saved.Seed), err
}
