package engine

import (
	"maps"
	"slices"

	"engram/engine/input"
	"engram/engine/method"
	"engram/engine/param"
	"engram/engine/task"
)

// Spec describes a run: every key, checked, with the defaults filled in. It
// never changes. The zero Spec is not valid; use [ParseSpec].
type Spec struct {
	catalogue *Catalogue
	task      *task.Definition
	method    method.Method
	params    []param.Param     // the table of its keys, apart from task and method
	values    map[string]string // the canonical text of every key, even where that is empty
	data      string            // the user's private data in canonical form and with its calendar, if it is at hand
}

// keyOrder lists the spec's keys in the order that links and files spell them.
func (s Spec) keyOrder() []string {
	keys := []string{"task", "method"}
	for _, p := range s.params {
		keys = append(keys, p.Key)
	}
	return keys
}

// Task describes the spec's task.
func (s Spec) Task() task.Info { return s.task.Info }

// Method describes the spec's method.
func (s Spec) Method() method.Info { return s.method.Info() }

// Notes tell how the run works and how it compares with its paper.
func (s Spec) Notes() method.Notes { return s.method.Notes(s.Task(), s.paramValues()) }

// Params lists the spec's keys other than task and method, with their defaults.
func (s Spec) Params() []param.Param { return slices.Clone(s.params) }

// Get returns a key's value, or "" if the spec has no such key.
func (s Spec) Get(key string) string { return s.values[key] }

// Keys returns every key that has a value, with that value.
func (s Spec) Keys() map[string]string {
	keys := maps.Clone(s.values)
	maps.DeleteFunc(keys, func(_, value string) bool { return value == "" })
	return keys
}

// paramValues returns the keys with getters for their kinds, as tasks and methods get them.
func (s Spec) paramValues() param.Values { return param.NewValues(s.values) }

// Catalogue returns the catalogue that parsed the spec.
func (s Spec) Catalogue() *Catalogue { return s.catalogue }

// Budget returns the most evaluations that a run may spend.
func (s Spec) Budget() int { return s.paramValues().Int(method.BudgetKey) }

// Data returns the user's series or sequences, or "" if they are not at hand. A series
// comes with its calendar, as [input.Pack] joins them. [ParseSpec] takes that text back.
func (s Spec) Data() string { return s.data }

// With returns the spec with some keys changed and all others as they are.
func (s Spec) With(changes map[string]string) (Spec, error) {
	keys := s.Keys()
	maps.Copy(keys, changes)
	changed, err := s.catalogue.ParseKeys(keys)
	if err != nil {
		return Spec{}, err
	}
	if s.data != "" && changed.Get(dataHashKey) != hashOf(s.data) {
		return Spec{}, errOtherData()
	}
	changed.data = s.data
	return changed, nil
}

// DataKey returns the key that holds the text of the user's own maze or world, or "" for any other task.
func (s Spec) DataKey() string { return s.task.DataKey }

// NeedsData reports whether the task needs a file that the spec lacks.
func (s Spec) NeedsData() bool {
	return s.task.Reader != nil && s.data == "" && s.values[s.task.DataKey] == ""
}

// problem builds the task afresh. A task reuses its buffers, so each goroutine needs its own.
func (s Spec) problem() (method.Problem, error) {
	if s.task == nil {
		return method.Problem{}, input.Errorf("the spec is empty")
	}
	if s.NeedsData() {
		return method.Problem{}, input.KeyErrorf("data", "task %s needs %s", s.task.Name, s.task.Input)
	}
	built, err := s.task.Builder.Build(s.paramValues(), s.data)
	if err != nil {
		return method.Problem{}, err
	}
	return method.Problem{Info: s.Task(), Values: s.paramValues(), Task: built}, nil
}
