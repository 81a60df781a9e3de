package engine

// A model is "moved" once it is put on other data than it was trained on, or on another
// split of that data. It may then have learned from its test, so the task must not call
// the test held out. The mark is a field of the model's encoding, and so is saved with it.

import (
	"encoding/json"
	"slices"

	"engram/engine/param"
)

// movedField is the field of an encoding that holds the mark.
const movedField = "moved"

// bareMark is the whole encoding of a moved model that has been shared.
const bareMark = `{"` + movedField + `":true}`

// splitsDiffer reports whether a model that was trained on one spec may have learned
// from the user's data that another spec holds out.
func splitsDiffer(trained, tested Spec) bool {
	if !tested.Private() {
		return false
	}
	if trained.task != tested.task {
		return true
	}
	if trained.Get(dataHashKey) == "" {
		return false // The model was written by hand.
	}
	return slices.ContainsFunc(tested.params, func(p param.Param) bool {
		decidesSplit := p.Splits || p.Key == seedParam.Key || p.Key == dataHashKey
		return decidesSplit && trained.Get(p.Key) != tested.Get(p.Key)
	})
}

// markMoved adds "moved" to the encoding that a model has on a spec.
func markMoved(spec Spec, model json.RawMessage) (json.RawMessage, error) {
	ready, err := spec.prepare(model)
	if err != nil {
		return nil, err
	}
	ready.encoding = withMark(ready.encoding)
	return ready.save(ready.network)
}

func withMark(encoding json.RawMessage) json.RawMessage {
	return addField(encoding, movedField, json.RawMessage("true"))
}

// readMark reports whether an encoding has the mark, and whether it has nothing else.
func readMark(encoding json.RawMessage) (moved, alone bool) {
	var fields map[string]any
	moved = json.Unmarshal(encoding, &fields) == nil && fields[movedField] == true
	return moved, moved && len(fields) == 1
}

// withOnlyMark is [WithoutEncoding], except that a moved model keeps its mark.
// The mark tells nothing of the data.
func withOnlyMark(model json.RawMessage) json.RawMessage {
	network, encoding := splitEncoding(model)
	if moved, _ := readMark(encoding); moved {
		return addField(network, encodingField, json.RawMessage(bareMark))
	}
	return network
}
