package lab

import (
	"fmt"
	"strings"

	"engram/engine"
)

// MazeKey holds the text of the visitor's maze.
const MazeKey = "maze"

// UseData changes the visitor's series or sequences, and drops a model that
// learned from others. With no data the model stays, but nothing can be evolved.
func (l *Lab) UseData(data, hash string) {
	l.Data, l.typed[DataHashKey] = data, hash
	l.settle()
	l.Dismiss()
	if data != "" && (l.Shown != nil && l.Shown.Data != data || l.Busy() && l.Searched.Data != data) {
		l.clear()
	}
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

// Place returns the line and the column that a message about a file begins by
// naming. Each is 0 if it names none.
func Place(message string) (line, column int) {
	_, rest, _ := strings.Cut(message, "line")
	_, _ = fmt.Sscanf(strings.TrimPrefix(rest, "s"), " %d, column %d", &line, &column) // it may match only in part
	return line, column
}
