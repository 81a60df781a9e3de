package engine

import (
	"maps"
	"slices"

	"engram/engine/param"
)

// Locks has the value of each key that a link locks. It is "" for one that the link's
// spec lacks, which must then keep its default under any method that has it.
type Locks map[string]string

// LocksOf locks some keys at the values that a spec gives them.
func LocksOf(spec Spec, keys []string) Locks {
	locks := Locks{}
	for _, key := range keys {
		locks[key] = spec.Get(key)
	}
	return locks
}

// Keys returns the locked keys in order.
func (l Locks) Keys() []string { return slices.Sorted(maps.Keys(l)) }

// Conflict returns a locked key to which a spec gives another value, or "" if there is
// none. A lock does not bind a method that lacks its key.
func (l Locks) Conflict(spec Spec) string {
	for _, key := range l.Keys() {
		if want, has := l.Value(spec, key); has && spec.Get(key) != want {
			return key
		}
	}
	return ""
}

// Value returns the value that a locked key must have in a spec, if the spec has the key.
func (l Locks) Value(spec Spec, key string) (value string, has bool) {
	if key == "task" || key == "method" {
		return l[key], true
	}
	at := slices.IndexFunc(spec.params, func(p param.Param) bool { return p.Key == key })
	switch {
	case at < 0:
		return "", false
	case l[key] == "":
		return spec.params[at].Default, true
	default:
		return l[key], true
	}
}
