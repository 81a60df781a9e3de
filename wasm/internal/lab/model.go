package lab

import (
	"encoding/json"
	"errors"
	"fmt"
	"hash/maphash"
	"maps"

	"engram/engine"
	"engram/engine/input"
	"engram/wasm/call"
	"engram/wasm/internal/settings"
)

// Origin is where a model came from. The page always says.
type Origin string

// The origins.
const (
	Example  Origin = "example"  // trained beforehand
	Live     Origin = "live"     // the best so far of the search under way
	Earlier  Origin = "earlier"  // a champion that is not the outcome of its search
	Relative Origin = "relative" // a member of a population, a child or an ancestor, which has a Name
	Trained  Origin = "trained"  // the outcome of a search on this page
	Linked   Origin = "linked"
	Saved    Origin = "saved"
	Edited   Origin = "edited"
	Printed  Origin = "printed" // in a paper
)

// Model is a network, with the spec that it was made for. It never changes.
type Model struct {
	// Result has the spec and the network. It also has the record of the search that made
	// the network, if its Stop is set, and the scores in its own world, if Scored is set.
	Result  engine.Result `json:"result"`
	Scored  bool          `json:"-"` // never stored, since another release may score differently
	Origin  Origin        `json:"origin"`
	At      int           `json:"at"`             // the evaluations after which a champion arose
	Claimed string        `json:"claimed"`        // the digest that its sender got, or ""
	Name    string        `json:"name,omitempty"` // says which network of its search it is, or whose hand-in

	// The rest places the model in its search. Each may be nil, and none is stored.

	Still  *engine.Still       `json:"-"` // its crowd plays behind the model
	Member *engine.CrowdMember `json:"-"` // the model as a member of that crowd
	Parent json.RawMessage     `json:"-"` // it plays beside the model
	Birth  *engine.Birth       `json:"-"` // how the model came from that parent
	Of     *engine.Result      `json:"-"` // the run that the model is an ancestor in
}

// NewModel returns a model that has no scores yet.
func NewModel(spec engine.Spec, network json.RawMessage, origin Origin) *Model {
	return &Model{Result: engine.Result{Spec: spec, Model: network}, Origin: origin}
}

// UnmarshalJSON reads a stored model, and refuses one that has no spec.
func (m *Model) UnmarshalJSON(text []byte) error {
	type fields Model // It lacks this method.
	if err := json.Unmarshal(text, (*fields)(m)); err != nil {
		return err
	}
	if m.Result.Spec.Get("task") == "" {
		return errors.New("the stored model has no spec")
	}
	return nil
}

// Run returns the result of the search that made the model, or nil if there is none.
func (m *Model) Run() *engine.Result {
	if m.Result.Stop == "" {
		return nil
	}
	return &m.Result
}

// Shown is what is on show: a model, in the world that the settings describe. It never changes.
type Shown struct {
	call.Subject        // what the workers are asked about
	Source       *Model // the model as it was made
	Moved        bool   // the world is not the one that the model was made for
	// ID stands for Subject in a request. Equal subjects have equal IDs.
	ID string
}

var idSeed = maphash.MakeSeed()

// In returns the model in the world of a spec, which may be of another task of its kind.
func (m *Model) In(world engine.Spec, data string) (*Shown, error) {
	own := m.Result.Spec
	keys := own.Keys()
	for key := range settings.WorldKeys(own) {
		delete(keys, key)
	}
	keys["task"] = world.Get("task")
	maps.Copy(keys, settings.WorldKeys(world))
	spec, err := engine.ParseKeys(keys)
	if err != nil {
		return nil, err
	}
	// The spec has a hash of the data, so the ID can leave the data out, but not their calendar.
	_, calendar := input.Unpack(data)
	id := fmt.Sprintf("%x-%x-%x", maphash.String(idSeed, fmt.Sprintf("%q", spec.Keys())),
		maphash.Bytes(idSeed, m.Result.Model), maphash.Bytes(idSeed, calendar))
	return &Shown{
		Subject: call.Subject{Spec: spec, Data: data, Model: m.Result.Model},
		Source:  m, Moved: !maps.Equal(spec.Keys(), own.Keys()), ID: id,
	}, nil
}
