package engine

// A model of the user's own data only makes sense together with its encoding: the
// symbol behind each input and the label behind each output, or the scale of a
// series. This file keeps the encoding in the saved model, as a field that methods
// never see. A model without that field takes the encoding of the data at hand.

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"engram/engine/input"
	"engram/engine/method"
	"engram/engine/task"
)

// encodingField is the field of a saved model that holds its encoding.
const encodingField = "encoding"

// WithoutEncoding returns a model without the symbols, labels and scale of the data
// that it was trained on. They are as private as that data.
func WithoutEncoding(model json.RawMessage) json.RawMessage {
	network, _ := splitEncoding(model)
	return network
}

// WithEncodingOf returns an edited model with the encoding of the model that it was made from.
func WithEncodingOf(original, edited json.RawMessage) json.RawMessage {
	_, encoding := splitEncoding(original)
	return joinEncoding(WithoutEncoding(edited), encoding)
}

// On returns the result's model on another spec, such as one with a second file,
// ready for [Result.Rescore]. The record of the search is kept only if the keys are the same.
//
// A model that was saved without an encoding takes that of the data saved with it.
// If it has neither, only the data that it was trained on is accepted.
func (r Result) On(spec Spec) (Result, error) {
	if maps.Equal(spec.values, r.Spec.values) {
		r.Spec = spec // It may have the data that the result lacks.
		return r, nil
	}
	network, encoding := splitEncoding(r.Model)
	trainedOn := r.Spec.Get(dataHashKey) // empty for a built-in task, or a model written by hand
	switch {
	case spec.task != r.Spec.task:
		return Result{Spec: spec, Model: network}, nil
	case encoding != nil || trainedOn == "" || trainedOn == spec.Get(dataHashKey):
		return Result{Spec: spec, Model: r.Model}, nil
	case r.Spec.NeedsData():
		return Result{}, input.KeyErrorf("data", "the model was saved without its symbols, labels or scale, and this is "+
			"not the file that it was trained on; replay it on that file with --json, which saves them")
	}
	trained, err := r.Spec.problem()
	if err != nil {
		return Result{}, err
	}
	model, err := saveModel(trained, network)
	return Result{Spec: spec, Model: model}, err
}

// problemFor builds the spec's task as a saved model sees it. It also returns the
// part of the model that its method reads.
func (s Spec) problemFor(model json.RawMessage) (method.Problem, json.RawMessage, error) {
	problem, err := s.problem()
	if err != nil {
		return method.Problem{}, nil, err
	}
	network, encoding := splitEncoding(model)
	if encoded, ok := problem.Task.(task.Encoded); ok && encoding != nil {
		err = encoded.UseEncoding(encoding)
	}
	return problem, network, err
}

// saveModel writes a method's model as JSON, with the problem's encoding if it has one.
func saveModel(problem method.Problem, model any) (json.RawMessage, error) {
	network, err := json.Marshal(model)
	encoded, ok := problem.Task.(task.Encoded)
	if err != nil || !ok {
		return network, err
	}
	encoding, err := json.Marshal(encoded.Encoding())
	return joinEncoding(network, encoding), err
}

// splitEncoding takes the encoding out of a saved model. A model that has none is
// returned as it is, and so is one that is no JSON object, for its method to refuse.
func splitEncoding(model json.RawMessage) (network, encoding json.RawMessage) {
	var fields map[string]json.RawMessage
	if json.Unmarshal(model, &fields) != nil {
		return model, nil
	}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if strings.EqualFold(name, encodingField) { // as package json matches every other field
			encoding = fields[name]
			delete(fields, name)
		}
	}
	if encoding == nil {
		return model, nil
	}
	network, _ = json.Marshal(fields) // Each field was JSON a moment ago.
	return network, encoding
}

// joinEncoding adds an encoding to a network, which is a JSON object with at least one field.
func joinEncoding(network, encoding json.RawMessage) json.RawMessage {
	fields, isObject := bytes.CutSuffix(bytes.TrimSpace(network), []byte("}"))
	if encoding == nil || !isObject {
		return network
	}
	return slices.Concat(fields, []byte(`,"`+encodingField+`":`), encoding, []byte("}"))
}
