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
	return addField(WithoutEncoding(edited), encodingField, encoding)
}

// On returns the result's model on another spec, such as one with a second file,
// ready for [Result.Rescore]. The record of the search is kept only if the keys are the same.
//
// A model that was saved without an encoding takes that of the data saved with it.
// If it has neither, only the data that it was trained on is accepted.
//
// If the spec may test the model on data that it learned from, its encoding is
// marked "moved"; see [task.Encoded].
func (r Result) On(spec Spec) (Result, error) {
	if maps.Equal(spec.values, r.Spec.values) {
		r.Spec = spec // It may have the data that the result lacks.
		return r, nil
	}
	model, err := r.modelFor(spec)
	if err == nil && splitsDiffer(r.Spec, spec) {
		model, err = markMoved(spec, model)
	}
	if err != nil {
		return Result{}, err
	}
	return Result{Spec: spec, Model: model}, nil
}

// modelFor returns the result's model with the encoding that it needs on another spec.
func (r Result) modelFor(spec Spec) (json.RawMessage, error) {
	network, encoding := splitEncoding(r.Model)
	if _, alone := readMark(encoding); alone {
		encoding = nil
	}
	trainedOn := r.Spec.Get(dataHashKey) // empty for a built-in task, or a model written by hand
	switch {
	case spec.task != r.Spec.task:
		return network, nil
	case encoding != nil || trainedOn == "" || trainedOn == spec.Get(dataHashKey):
		return r.Model, nil
	case r.Spec.NeedsData():
		return nil, input.KeyErrorf("data", "the model was saved without its symbols, labels or scale, and this is "+
			"not the file that it was trained on; replay it on that file with --json, which saves them")
	}
	trained, err := r.Spec.prepare(network)
	if err != nil {
		return nil, err
	}
	return trained.save(network)
}

// adoptEncoding gives a task the encoding that a model was saved with, if it has one.
// It returns the encoding that the task then uses, as a model saves it, or nil if
// the task needs none.
func adoptEncoding(built task.Task, saved json.RawMessage) (json.RawMessage, error) {
	encoded, ok := built.(task.Encoded)
	if !ok {
		return nil, nil
	}
	ofData, err := json.Marshal(encoded.Encoding())
	if err != nil || saved == nil {
		return ofData, err
	}
	if _, alone := readMark(saved); alone {
		saved = withMark(ofData)
	}
	if err := encoded.UseEncoding(saved); err != nil {
		return nil, err
	}
	ofModel, err := json.Marshal(encoded.Encoding())
	if err != nil || bytes.Equal(ofModel, ofData) || bytes.Equal(ofModel, withMark(ofData)) {
		return ofModel, err
	}
	return addField(ofModel, "foreign", json.RawMessage("true")), nil
}

// hasForeignEncoding reports whether a model's encoding is not the one that its data
// would give, as after a replay on a second file. Without it, the model acts otherwise.
// The saved model says so itself, since the page has no task at hand to find out.
func hasForeignEncoding(model json.RawMessage) bool {
	var saved struct {
		Encoding struct{ Foreign bool }
	}
	return json.Unmarshal(model, &saved) == nil && saved.Encoding.Foreign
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

// addField adds a field to a JSON object that has at least one. It returns anything
// else as it is, and adds nothing if the value is nil.
func addField(object json.RawMessage, name string, value json.RawMessage) json.RawMessage {
	fields, isObject := bytes.CutSuffix(bytes.TrimSpace(object), []byte("}"))
	if value == nil || !isObject {
		return object
	}
	return slices.Concat(fields, []byte(`,"`+name+`":`), value, []byte("}"))
}
