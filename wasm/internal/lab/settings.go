package lab

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"engram/engine"
)

// Settings are the keys as the visitor typed them, and the spec that they make.
type Settings struct {
	Spec engine.Spec // from the typed keys that are sound
	Data string      // the user's series or sequences, in canonical form

	typed  map[string]string // a key that is absent has its default
	faults map[string]*engine.InputError
	pinned map[string]string // see Pin
}

// Value returns what a key's control shows.
func (s *Settings) Value(key string) string {
	if text, typed := s.typed[key]; typed {
		return text
	}
	return s.Spec.Get(key)
}

// Fault returns the message about a key's value, or "".
func (s *Settings) Fault(key string) string {
	if fault := s.faults[key]; fault != nil {
		return fault.Error()
	}
	return ""
}

// FaultPlace returns the line and the column of a key's text that its fault is at.
// Each is 0 if the fault has none.
func (s *Settings) FaultPlace(key string) (line, column int) {
	if fault := s.faults[key]; fault != nil {
		return fault.Line, fault.Column
	}
	return 0, 0
}

// Faulty returns the keys whose values are refused, in order.
func (s *Settings) Faulty() []string { return slices.Sorted(maps.Keys(s.faults)) }

// NeedsData reports whether the task still waits for the visitor's own input.
func (s *Settings) NeedsData() bool { return s.Spec.NeedsData() && s.Data == "" }

// Keys returns the fewest keys that make the spec, and the seed.
func (s *Settings) Keys() map[string]string { return shortKeys(s.Spec) }

// Defaults returns the spec of a task with no key set.
func Defaults(task string) (engine.Spec, error) {
	return engine.ParseKeys(map[string]string{"task": task})
}

func shortKeys(spec engine.Spec) map[string]string {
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

func (s *Settings) adopt(spec engine.Spec, data string) {
	*s = Settings{Spec: spec, Data: data, typed: shortKeys(spec)}
}

// settle parses the typed keys. Each that is refused gets its fault and stands
// aside, so that one slip hides neither another nor the sound keys.
func (s *Settings) settle() {
	s.faults = map[string]*engine.InputError{}
	for sound := maps.Clone(s.typed); ; {
		spec, err := engine.ParseKeys(sound)
		fault, refused := errors.AsType[*engine.InputError](err)
		if !refused {
			s.Spec = spec
			return
		}
		s.faults[fault.Key] = cmp.Or(s.faults[fault.Key], fault)
		text, typed := sound[fault.Key]
		switch last := s.Spec.Get(MazeKey); {
		case !typed:
			return
		case fault.Key == MazeKey && text != last:
			sound[MazeKey] = last // it has no default, and is often unsound between two strokes
		default:
			delete(sound, fault.Key)
		}
	}
}

// Set takes what the visitor typed or chose for a key. A key of the task also
// changes the world under the model on show.
func (l *Lab) Set(key, text string) {
	before := l.Spec
	recipe := key == "method" || key == "preset"
	if recipe {
		l.dropRecipe()
	}
	l.typed[key] = text
	l.settle()
	l.restorePins()
	l.Dismiss()
	if maps.Equal(before.Keys(), l.Spec.Keys()) {
		return
	}
	l.Claimed = ""
	switch {
	case l.Busy(): // the run keeps the spec that it began with
	case recipe && (l.Shown == nil || l.Shown.Origin == Example):
		l.Reset()
	case !recipe:
		l.changeWorld()
	}
	l.Events.Settings(recipe)
}

// dropRecipe forgets the method's keys, since another recipe has other keys and defaults.
func (s *Settings) dropRecipe() {
	for _, p := range s.Spec.Params() {
		if !p.World && !slices.Contains([]string{"seed", "preset", DataHashKey, SymbolsKey}, p.Key) {
			delete(s.typed, p.Key)
		}
	}
}

// Pin makes some keys keep their present values under any method or preset that has them.
func (s *Settings) Pin(keys []string) {
	s.pinned = map[string]string{}
	for _, key := range keys {
		s.pinned[key] = s.Spec.Get(key)
	}
}

// Pinned returns the value that a key is pinned to, or "".
func (s *Settings) Pinned(key string) string { return s.pinned[key] }

func (s *Settings) restorePins() {
	for _, p := range s.Spec.Params() {
		if value := s.pinned[p.Key]; value != "" && value != s.Spec.Get(p.Key) {
			s.typed[p.Key] = value
			s.settle()
		}
	}
}

// DataHashKey stands in a spec for the user's series or sequences.
const DataHashKey = "data-hash"

// Salvage opens what it can of a link that was refused: its task and the keys
// that the task has, with their faults showing. It reports whether there was a task.
func (l *Lab) Salvage(keys map[string]string) bool {
	spec, err := Defaults(keys["task"])
	if err != nil {
		return false
	}
	l.adopt(spec, "")
	for _, key := range []string{"method", "preset"} {
		if text, given := keys[key]; given {
			l.typed[key] = text
			if l.settle(); len(l.faults) > 0 {
				delete(l.typed, key)
			}
		}
	}
	for _, p := range l.Spec.Params() {
		if text, given := keys[p.Key]; given && p.Key != "preset" {
			l.typed[p.Key] = text
		}
	}
	l.settle()
	l.Reset()
	return true
}
