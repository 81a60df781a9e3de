package engine

// Every model passes through this file on its way between a method and its saved form.

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"

	"engram/engine/input"
	"engram/engine/method"
)

// prepared is a spec's task as one saved model sees it.
type prepared struct {
	problem  method.Problem
	network  json.RawMessage // the part of the model that its method reads
	encoding json.RawMessage // the encoding that the task uses, or nil
}

// prepare builds the spec's task for a saved model. The model is nil if there is none yet.
func (s Spec) prepare(model json.RawMessage) (prepared, error) {
	problem, err := s.problem()
	if err != nil {
		return prepared{}, err
	}
	network, saved, err := openModel(modelKey, model)
	if err != nil {
		return prepared{}, err
	}
	encoding, err := adoptEncoding(problem.Task, saved)
	if err != nil {
		return prepared{}, err
	}
	return prepared{problem: problem, network: network, encoding: encoding}, nil
}

// save writes a method's model as JSON, with the task's encoding if it has one.
func (p prepared) save(model any) (json.RawMessage, error) {
	network, err := json.Marshal(model)
	if err != nil {
		return nil, err
	}
	return addField(network, encodingField, p.encoding), nil
}

// openModel splits a saved model into the network, which its method reads, and the
// encoding, which its task reads. An error blames key.
//
// It refuses null anywhere. JavaScript writes null for NaN and the infinities, and
// package json would read that as 0, which makes another model.
func openModel(key string, model json.RawMessage) (network, encoding json.RawMessage, err error) {
	if err := refuseNull(key, model); err != nil {
		return nil, nil, err
	}
	network, encoding = splitEncoding(model)
	return network, encoding, nil
}

// refuseNull leaves text that is no JSON for the method to refuse in its own words.
func refuseNull(key string, model json.RawMessage) error {
	if !bytes.Contains(model, []byte("null")) {
		return nil // This spares a large model a second parse.
	}
	var value any
	decoder := json.NewDecoder(bytes.NewReader(model))
	decoder.UseNumber() // A number out of range must not hide a null.
	isJSON := decoder.Decode(&value) == nil
	if !isJSON || !hasNull(value) {
		return nil
	}
	const cause = "has null in place of a value; some programs write that for a number that is infinite or NaN"
	fields, _ := value.(map[string]any)
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if hasNull(fields[name]) {
			return input.KeyErrorf(key, "its %s %s", input.Quote(name), cause)
		}
	}
	return input.KeyErrorf(key, cause)
}

// hasNull reports whether a decoded JSON value is null, or holds one at any depth.
func hasNull(value any) bool {
	switch value := value.(type) {
	case []any:
		return slices.ContainsFunc(value, hasNull)
	case map[string]any:
		return slices.ContainsFunc(slices.Collect(maps.Values(value)), hasNull)
	}
	return value == nil
}
