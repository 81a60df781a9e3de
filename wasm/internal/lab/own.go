package lab

import (
	"maps"

	"engram/engine"
	"engram/engine/input"
	"engram/wasm/call"
)

// MazeKey holds the text of the visitor's maze.
const MazeKey = "maze"

// SymbolsKey says what a symbol of the visitor's sequences is. Like [DataHashKey],
// it follows from how their file was read.
const SymbolsKey = "symbols"

// UseData changes the visitor's series or sequences, with the keys that follow from
// them, and drops a model that learned from others. With no data the model stays,
// but nothing can be evolved.
func (l *Lab) UseData(reading input.Reading) {
	l.Data = reading.Data
	delete(l.typed, DataHashKey)
	if reading.Data != "" {
		delete(l.typed, SymbolsKey)
	}
	maps.Copy(l.typed, reading.Keys)
	l.settle()
	l.Dismiss()
	other := func(subject call.Subject) bool {
		return subject.Data != l.Data || subject.Spec.Get(SymbolsKey) != l.Spec.Get(SymbolsKey)
	}
	if l.Data != "" && (l.Shown != nil && other(l.Shown.Subject) || l.Busy() && other(l.Searched)) {
		l.clear()
	}
}

// InFile blames an error on a file that the visitor gave.
func InFile(name string, err error) error {
	return &engine.InputError{File: name, Message: err.Error()}
}

// Rehouse shows a model from any task of the family in the world of the settings.
func (l *Lab) Rehouse(shown Shown) error {
	keys := shown.Spec.Keys()
	keys["task"] = l.Spec.Get("task")
	for _, p := range shown.Spec.Params() {
		if p.World {
			delete(keys, p.Key)
		}
	}
	for _, p := range l.Spec.Params() {
		if p.World {
			keys[p.Key] = l.Spec.Get(p.Key)
		}
	}
	spec, err := engine.ParseKeys(keys)
	if err != nil {
		return err
	}
	if shown.Origin == Live {
		shown.Origin = Earlier // its search stays behind
	}
	shown.Spec, shown.Moved, shown.Result, shown.Claimed = spec, true, nil, ""
	l.Shown = &shown
	l.Stage(engine.Scene{})
	l.score()
	return nil
}
