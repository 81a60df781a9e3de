package sketch

import (
	"errors"
	"strconv"
	"strings"

	"engram/engine"
	"engram/wasm/internal/lab"
	"engram/wasm/internal/settings"
)

// versionOf returns the maze of a spec, as the editor holds it.
func versionOf(spec engine.Spec) (Version, error) {
	text, limits, ok := engine.MazeText(spec)
	if !ok {
		return Version{}, errors.New("the editor holds up to 64 rows; shorten the corridors first")
	}
	var attempts []string
	for _, limit := range limits {
		attempts = append(attempts, strconv.Itoa(limit))
	}
	return Version{text, strings.Join(attempts, ",")}, nil
}

// Copy returns the opening of a copy of the lab's built-in maze, which can be drawn on.
// The lab's mouse comes along.
func Copy(l *lab.Lab) (lab.Opening, error) {
	v, err := versionOf(l.Spec())
	if err != nil {
		return lab.Opening{}, err
	}
	keys := map[string]string{"task": Task, settings.Maze: v.Text, AttemptsKey: v.Attempts}
	for _, key := range []string{"method", "preset", "seed"} {
		keys[key] = l.Spec().Get(key)
	}
	spec, err := engine.ParseKeys(keys)
	return lab.Opening{Spec: spec, Model: l.Model().Retired()}, err
}
