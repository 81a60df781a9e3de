package engine

import (
	"encoding/json"

	"engram/engine/internal/core"
)

// What an NK ensemble shows of its selection.
type (
	// Selection is an ensemble's tables, its choice of probes, and other choices.
	Selection = core.Selection
	// Bits is one selection of probes, with its objective.
	Bits = core.Bits
	// SelectionStep is one step of the dynamic programme.
	SelectionStep = core.SelectionStep
)

// Selection describes the model's choice of probes, if it is an NK ensemble.
func (m *Model) Selection() (Selection, bool) {
	ensemble, ok := m.model.(core.Selective)
	if !ok {
		return Selection{}, false
	}
	return ensemble.Selection(), true
}

// Reselect returns the model, for [Load], with other probes on and the top best
// outputs weighted afresh from its tables. bits has a 0 or a 1 for each probe.
func (m *Model) Reselect(bits []int, top int) (json.RawMessage, error) {
	ensemble, ok := m.model.(core.Selective)
	if !ok {
		return nil, core.BadKey("method", "%s has no probes to select", m.spec.Get("method"))
	}
	model, err := ensemble.Reselect(bits, top)
	if err != nil {
		return nil, err
	}
	return saveModel(m.problem, model)
}

// Starts reports which of the cart's 625 test starts the model survives, if it
// is on the cart. Start i is case i+1 of a replay. It counts in base 5, with
// digits for x, ẋ, θ₁ and θ̇₁ in that order, each from its lowest value up.
func (m *Model) Starts() ([]bool, bool) {
	if m.spec.Task().Family != Cart {
		return nil, false
	}
	return m.model.Assess().Starts, true
}
