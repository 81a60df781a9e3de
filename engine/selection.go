package engine

import (
	"encoding/json"

	"engram/engine/input"
	"engram/engine/methods/nk"
)

// Selection describes the model's choice of probes, if it is an NK ensemble.
func (m *Model) Selection() (nk.Selection, bool) {
	ensemble, ok := m.model.(nk.Ensemble)
	if !ok {
		return nk.Selection{}, false
	}
	return ensemble.Selection(), true
}

// Reselect returns the model, for [Load], with other probes on and the top best
// outputs weighted afresh from its tables. bits has a 0 or a 1 for each probe.
func (m *Model) Reselect(bits []int, top int) (json.RawMessage, error) {
	ensemble, ok := m.model.(nk.Ensemble)
	if !ok {
		return nil, input.KeyErrorf("method", "%s has no probes to select", m.spec.Get("method"))
	}
	model, err := ensemble.Reselect(bits, top)
	if err != nil {
		return nil, err
	}
	return m.prepared.save(model)
}
