package controller

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"engram/engine/input"
	"engram/engine/method"
	"engram/engine/methods/nk"
	"engram/engine/methods/nk/internal/selector"
	"engram/engine/task"
)

// saved is an ensemble as a result holds it.
type saved struct {
	selector.Saved
	savedWiring
}

// savedWiring is the part of a model that does not depend on the selection.
type savedWiring struct {
	// Seed gives the reservoir, and every other weight that no search has changed.
	Seed uint64 `json:"seed,string"`
	// Probes are the weights of [linearProbes]. Only the quick preset has them.
	Probes [][]float32 `json:"probes,omitempty"`
}

// save returns a selection of the present probes as a model.
func (w *wiring) save(selection selector.Saved) saved {
	return saved{selection, w.saveWiring()}
}

func (w *wiring) saveWiring() savedWiring {
	s := savedWiring{Seed: w.seed}
	if w.linear != nil {
		s.Probes = slices.Clone(w.linear.weights)
	}
	return s
}

// model is a loaded ensemble.
type model struct {
	wiring    *wiring
	selection selector.Saved
	network   *network
}

var _ nk.Ensemble = (*model)(nil)

// Load implements [method.Method].
func (Method) Load(problem method.Problem, text json.RawMessage) (method.Model, error) {
	s := saved{selector.Saved{Top: problem.Values.Int("top")}, savedWiring{Seed: problem.Values.Seed()}}
	if err := json.Unmarshal(text, &s); err != nil {
		return nil, explainJSON(err)
	}
	if err := s.Check(selector.ShapeOf(problem.Values)); err != nil {
		return nil, err
	}
	w := newWiring(problem, s.Seed)
	if err := w.loadProbes(s.Probes); err != nil {
		return nil, err
	}
	return &model{wiring: w, selection: s.Saved, network: w.ensemble(s.Saved)}, nil
}

// explainJSON turns the error of decoding a model into one for its user.
func explainJSON(err error) error {
	mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok || mismatch.Field == "" {
		return input.KeyErrorf("model", `must be an object with "selection", "tables" and a "seed" in quotes`)
	}
	// The older encoding/json puts the name of the embedded struct first.
	field := strings.TrimPrefix(strings.TrimPrefix(mismatch.Field, "Saved."), "savedWiring.")
	return input.KeyErrorf("model", "%s cannot hold a JSON %s", input.Quote(field), input.Quote(mismatch.Value))
}

// loadProbes checks a saved model's probes, and makes them the wiring's.
func (w *wiring) loadProbes(probes [][]float32) error {
	if w.linear == nil {
		if probes != nil {
			return input.KeyErrorf("model", `has "probes", which only preset quick takes`)
		}
		return nil
	}
	if len(probes) != w.N {
		return input.KeyErrorf("model", `has %d "probes", and n is %d`, len(probes), w.N)
	}
	wanted := w.linear.actions * w.linear.features
	for i, weights := range probes {
		if len(weights) != wanted {
			return input.KeyErrorf("model", "probe %d has %d weights, and on this task a reservoir of %d units needs %d",
				i, len(weights), w.units(), wanted)
		}
		if slices.Min(weights) < -maxWeight || slices.Max(weights) > maxWeight {
			return input.KeyErrorf("model", "probe %d has a weight beyond ±%g", i, maxWeight)
		}
	}
	w.linear.weights = probes
	return nil
}

// Assess implements [method.Model].
func (m *model) Assess() task.Assessment { return m.wiring.episodic.Assess(m.Assessed()) }

// Assessed implements [engram/engine/internal/trials.Model].
func (m *model) Assessed() task.Network { return m.wiring.batched(m.network).fastest() }

// Replay implements [method.Model].
func (m *model) Replay(scene task.Scene) (*task.Replay, error) {
	return m.wiring.episodic.Play(m.observed(), scene)
}

// Selection implements [nk.Ensemble].
func (m *model) Selection() nk.Selection { return m.selection.Describe(m.wiring.Shape, m.wiring.seed) }

// Reselect implements [nk.Ensemble].
func (m *model) Reselect(bits []int, top int) (any, error) {
	selection, err := m.selection.Reselect(m.wiring.Shape, bits, top)
	if err != nil {
		return nil, err
	}
	return m.wiring.save(selection), nil
}
