package settings

import (
	"fmt"
	"slices"

	"engram/engine"
	"engram/engine/param"
)

// Defaults returns the spec of a task with no key set.
func Defaults(task string) (engine.Spec, error) {
	return engine.ParseKeys(map[string]string{"task": task})
}

// Param returns the description of one of a spec's keys, if it has that key.
func Param(spec engine.Spec, key string) (p param.Param, found bool) {
	params := spec.Params()
	at := slices.IndexFunc(params, func(p param.Param) bool { return p.Key == key })
	if at < 0 {
		return param.Param{}, false
	}
	return params[at], true
}

// ShortKeys returns the fewest keys that make a spec, and its seed.
func ShortKeys(spec engine.Spec) map[string]string {
	keys := spec.Keys()
	for _, p := range spec.Params() {
		if keys[p.Key] == p.Default && p.Key != "seed" {
			delete(keys, p.Key)
		}
	}
	if keys["method"] == spec.Task().Method {
		delete(keys, "method")
	}
	return keys
}

// WorldKeys returns the values of the keys that can change under a trained model.
func WorldKeys(spec engine.Spec) map[string]string {
	keys := map[string]string{}
	for _, p := range spec.Params() {
		if p.World && !p.Splits {
			keys[p.Key] = spec.Get(p.Key)
		}
	}
	return keys
}

// IsStandardWorld reports whether a spec tests in the task's own world, which published figures are
// about. A key that studies always name, such as the cart's physics, has figures for each value.
func IsStandardWorld(spec engine.Spec) bool {
	return !slices.ContainsFunc(spec.Params(), func(p param.Param) bool {
		return p.World && !p.TrainingOnly && !p.AlwaysNamed && spec.Get(p.Key) != p.Default
	})
}

// WorldID is a text that two specs share if their worlds are the same.
func WorldID(spec engine.Spec) string { return fmt.Sprintf("%s %q", spec.Get("task"), WorldKeys(spec)) }

// Salvage returns what can be used of a link that was refused: its task, and the keys
// that the task has, with their faults showing. It fails if there is no such task.
func Salvage(keys map[string]string, locked []string) (Settings, error) {
	spec, err := Defaults(keys["task"])
	if err != nil {
		return Settings{}, err
	}
	salvaged := New(spec, nil)
	for _, key := range []string{"method", "preset"} {
		tried := salvaged.With(map[string]string{key: keys[key]})
		if keys[key] != "" && len(tried.faults) == 0 {
			salvaged = tried
		}
	}
	changes := map[string]string{}
	for _, p := range salvaged.spec.Params() {
		if text, given := keys[p.Key]; given && p.Key != "preset" {
			changes[p.Key] = text
		}
	}
	salvaged = salvaged.With(changes)
	return New(salvaged.spec, locked).Replace(salvaged.typed), nil
}

// Preset is a value of the key preset.
type Preset struct{ Name, Help string }

// Presets are those that every method has.
var Presets = []Preset{{"quick", "The best recipe we know"}, {"paper", "The method as it was published"}}
