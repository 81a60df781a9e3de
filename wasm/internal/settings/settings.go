// Package settings holds the keys of a run as the visitor typed them, and the spec that
// they make. Every change goes through one function, which keeps a link's locks.
package settings

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"engram/engine"
)

// The keys that the page treats in a way of their own.
const (
	Ancestor = "ancestor"  // the genome that a search starts from
	DataHash = "data-hash" // stands for the visitor's series or sequences
	Symbols  = "symbols"   // what a symbol of the visitor's sequences is
	Maze     = "maze"      // the text of the visitor's maze
)

// ShapeKeys are the keys that a genome must share with a search that starts from it.
var ShapeKeys = []string{"method", "hidden", "states", "update", "cycles"}

// Settings is a value: its methods return a changed copy.
type Settings struct {
	spec   engine.Spec
	typed  map[string]string // a key that is absent has its default
	faults map[string]*engine.InputError
	locks  engine.Locks
}

// New returns the settings of a spec, with some keys locked at their values.
func New(spec engine.Spec, locked []string) Settings {
	return Settings{spec: spec, typed: ShortKeys(spec), locks: engine.LocksOf(spec, locked)}
}

// Reopen returns the settings of another spec, with the same locks. It fails if the spec breaks one.
func (s Settings) Reopen(spec engine.Spec) (Settings, error) {
	if key := s.Conflict(spec); key != "" {
		return s, fmt.Errorf("it has another %s than the one that is locked here", key)
	}
	return Settings{spec: spec, typed: ShortKeys(spec), locks: s.locks}, nil
}

// Spec returns the spec that the valid keys make.
func (s Settings) Spec() engine.Spec { return s.spec }

// Value returns what a key's control shows.
func (s Settings) Value(key string) string {
	if text, typed := s.typed[key]; typed {
		return text
	}
	return s.spec.Get(key)
}

// Fault returns why a key's value is refused, or nil.
func (s Settings) Fault(key string) *engine.InputError { return s.faults[key] }

// FaultText returns the message of [Settings.Fault], or "".
func (s Settings) FaultText(key string) string {
	if fault := s.faults[key]; fault != nil {
		return fault.Error()
	}
	return ""
}

// FaultyKeys returns the keys whose values are refused, in order.
func (s Settings) FaultyKeys() []string { return slices.Sorted(maps.Keys(s.faults)) }

// Locked reports whether the visitor may not change a key. Any lock also holds the
// task, since the locked values are values for that task.
func (s Settings) Locked(key string) bool {
	_, locked := s.locks[key]
	return locked || key == "task" && len(s.locks) > 0
}

// LockedKeys returns the keys that the link locked, in order.
func (s Settings) LockedKeys() []string { return s.locks.Keys() }

// Conflict returns a locked key to which a spec gives another value, or "" if there is none.
func (s Settings) Conflict(spec engine.Spec) string {
	if s.Locked("task") && spec.Get("task") != s.spec.Get("task") {
		return "task"
	}
	return s.locks.Conflict(spec)
}

// With returns the settings after the visitor has typed or chosen some values. Locked
// keys stay as they are.
func (s Settings) With(changes map[string]string) Settings {
	changes = maps.Clone(changes)
	maps.DeleteFunc(changes, func(key, _ string) bool { return s.Locked(key) })
	differs := func(key string) bool {
		value, given := changes[key]
		return given && value != s.spec.Get(key)
	}

	typed := maps.Clone(s.typed)
	if differs("method") || differs("preset") {
		// Another method or preset has other keys and other defaults.
		maps.DeleteFunc(typed, func(key, _ string) bool { return s.belongsToMethod(key) })
	}
	if slices.ContainsFunc(ShapeKeys, differs) {
		delete(typed, Ancestor) // It would no longer fit.
	}
	maps.Copy(typed, changes)
	return s.Replace(typed)
}

func (s Settings) belongsToMethod(key string) bool {
	p, found := Param(s.spec, key)
	return found && !p.World && !slices.Contains([]string{"seed", "preset", DataHash, Symbols}, key)
}

// Replace returns the settings with a whole new set of typed keys for the same task.
// This is the one place where a spec changes.
func (s Settings) Replace(typed map[string]string) Settings {
	next := Settings{typed: maps.Clone(typed), locks: s.locks}
	for key, value := range s.locks {
		delete(next.typed, key)
		if key == "method" || key == "preset" {
			next.typed[key] = value
		}
	}
	next.typed["task"] = s.spec.Get("task")
	// The method decides which keys there are, so the other locked values go in second.
	next.parse(s.spec)
	for key, value := range s.locks {
		if _, has := Param(next.spec, key); has && value != "" {
			next.typed[key] = value
		}
	}
	if len(s.locks) > 0 {
		next.parse(s.spec)
	}
	if key := s.Conflict(next.spec); key != "" {
		return s.refusing(next.typed, key)
	}
	return next
}

// refusing keeps the spec as it is, and blames the changed keys for a lock that they would break.
func (s Settings) refusing(typed map[string]string, locked string) Settings {
	refused := Settings{spec: s.spec, typed: typed, locks: s.locks, faults: map[string]*engine.InputError{}}
	for key, value := range typed {
		if value != s.spec.Get(key) {
			refused.faults[key] = &engine.InputError{Key: key, Message: "does not go with the locked value of " + locked}
		}
	}
	return refused
}

// parse sets the spec and the faults from the typed keys. A refused key falls back to its
// value in the last spec, and then to its default, so that one slip hides no other key.
func (s *Settings) parse(last engine.Spec) {
	s.spec = last
	s.faults = map[string]*engine.InputError{}
	keys := maps.Clone(s.typed)
	for {
		spec, err := engine.ParseKeys(keys)
		fault, refused := errors.AsType[*engine.InputError](err)
		if !refused {
			s.spec = spec
			return
		}
		if s.faults[fault.Key] == nil {
			s.faults[fault.Key] = fault
		}
		text, given := keys[fault.Key]
		lastValue := last.Get(fault.Key)
		switch {
		case !given:
			return
		case text != lastValue && lastValue != "":
			keys[fault.Key] = lastValue
		default:
			delete(keys, fault.Key)
		}
	}
}
