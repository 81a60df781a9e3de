package engine

import (
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"slices"

	"engram/engine/internal/core"
)

// Spec describes a run: every key, checked, with the defaults filled in. It
// never changes. The zero Spec is not valid; use [ParseSpec].
type Spec struct {
	task   *core.TaskKind
	method core.Method
	params []Param
	values core.Values
	data   string // canonical text of the user's series or sequences, if it is at hand
}

var (
	presetParam = Param{
		Key: "preset", Label: "Preset", Kind: Choice, Choices: []string{core.Quick, core.Paper}, Default: core.Quick,
		Help: "quick is the best recipe we know, and paper is the method as published.",
	}
	seedParam = Param{
		Key: "seed", Label: "Seed", Kind: Seed, Default: "1",
		Help: "Picks every random number. The same seed gives the same run everywhere.",
	}
	dataHashParam = Param{
		Key: dataHashKey, Label: "Data", Kind: Text, Max: 16,
		Help: "Identifies the data of the run. It is filled in for you.",
	}
)

// ParseSpec checks keys as a user typed them and fills in the defaults. An
// unknown key or a value out of range is an error; nothing is ignored or clamped.
//
// data is the user's own maze, sequences or series, which [ReadData] reads with
// no options. It may be empty, even for a task that needs it: such a spec can be
// shown and compared, but not run.
func ParseSpec(keys map[string]string, data string) (Spec, error) {
	spec, err := ParseKeys(keys)
	if err != nil {
		return Spec{}, err
	}
	return spec.withText(data, keys["symbols"])
}

// ParseKeys is [ParseSpec] with no data. A program that calls only this one
// links no reader of files.
func ParseKeys(keys map[string]string) (Spec, error) {
	spec, err := chooseRecipe(keys)
	if err != nil {
		return Spec{}, err
	}
	if err := spec.fill(keys); err != nil {
		return Spec{}, err
	}
	if spec.task.Check != nil {
		if err := spec.task.Check(spec.values); err != nil {
			return Spec{}, err
		}
	}
	if err := spec.method.Check(spec.Task(), spec.values); err != nil {
		return Spec{}, err
	}
	return spec, nil
}

// chooseRecipe reads the three keys that decide which others there are.
func chooseRecipe(keys map[string]string) (Spec, error) {
	or := func(key, fallback string) string {
		if value, given := keys[key]; given {
			return value
		}
		return fallback
	}
	task, err := findTask(keys["task"])
	if err != nil {
		return Spec{}, err
	}
	method, err := findMethod(task.TaskInfo, or("method", task.Method))
	if err != nil {
		return Spec{}, err
	}
	preset, err := core.Canonical(presetParam, or("preset", presetParam.Default))
	if err != nil {
		return Spec{}, err
	}

	params := []Param{presetParam, seedParam}
	for _, p := range task.Params {
		p.World = true
		params = append(params, p)
	}
	for _, p := range method.Params(task.TaskInfo, preset) {
		if p.Kind != "" {
			params = append(params, p)
		} else if at := slices.IndexFunc(params, func(q Param) bool { return q.Key == p.Key }); at >= 0 {
			params[at].Default, params[at].DefaultFor = p.Default, p.DefaultFor
		}
	}
	if task.Reader != nil && task.DataKey == "" {
		params = append(params, dataHashParam)
	}
	values := core.Values{"task": task.Name, "method": method.Info().Name, "preset": preset}
	return Spec{task: task, method: method, params: params, values: values}, nil
}

func (s *Spec) fill(keys map[string]string) error {
	known := s.order()
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		if !slices.Contains(known, key) {
			return s.unknownKey(key, known)
		}
	}
	for i := range s.params {
		p := &s.params[i]
		if p.DefaultFor != nil {
			p.Default, p.DefaultFor = p.DefaultFor(s.values), nil
		}
		typed, given := keys[p.Key]
		if !given {
			typed = p.Default
		}
		if p.Key == ancestorKey {
			typed = string(WithoutEncoding([]byte(typed))) // A spec is public, and an encoding is not.
		}
		value, err := core.Canonical(*p, typed)
		if err != nil {
			return err
		}
		if value != "" {
			s.values[p.Key] = value
		}
	}
	return nil
}

func (s Spec) unknownKey(key string, known []string) error {
	if slices.ContainsFunc(Params(), func(p Param) bool { return p.Key == key }) {
		return core.BadKey(key, "does not apply to method %s with preset %s on task %s", s.Get("method"), s.Get("preset"), s.Get("task"))
	}
	return core.BadInput("unknown option %s%s", core.Quote(key), core.Suggest(key, known))
}

func shortHash(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:8])
}

// Params lists each key that some task or method has, apart from task and
// method themselves. Its range and default may differ in a particular spec.
func Params() []Param {
	var all []Param
	seen := map[string]bool{}
	for _, task := range tasks {
		for _, method := range Methods(task.Family) {
			for _, preset := range presetParam.Choices {
				spec, _ := chooseRecipe(map[string]string{"task": task.Name, "method": method.Name, "preset": preset})
				for _, p := range spec.params {
					if !seen[p.Key] {
						seen[p.Key], all = true, append(all, p)
					}
				}
			}
		}
	}
	return all
}

// order lists the spec's keys in the order that links and files spell them.
func (s Spec) order() []string {
	keys := []string{"task", "method"}
	for _, p := range s.params {
		keys = append(keys, p.Key)
	}
	return keys
}

// Task describes the spec's task.
func (s Spec) Task() Task { return s.task.TaskInfo }

// Method describes the spec's method.
func (s Spec) Method() Method { return s.method.Info() }

// Notes tell how the run works and how it compares with its paper.
func (s Spec) Notes() Notes { return s.method.Notes(s.Task(), s.values) }

// Params lists the spec's keys other than task and method, with their defaults.
func (s Spec) Params() []Param { return slices.Clone(s.params) }

// Get returns a key's value, or "" if the spec has no such key.
func (s Spec) Get(key string) string { return s.values[key] }

// Keys returns every key and its value.
func (s Spec) Keys() map[string]string { return maps.Clone(s.values) }

// Data returns the user's series or sequences, or "" if they are not at hand.
func (s Spec) Data() string { return s.data }

// With returns the spec with some keys changed and all others as they are.
func (s Spec) With(changes map[string]string) (Spec, error) {
	keys := s.Keys()
	maps.Copy(keys, changes)
	changed, err := ParseKeys(keys)
	if err != nil {
		return Spec{}, err
	}
	if s.data != "" && changed.Get(dataHashKey) != shortHash([]byte(s.data)) {
		return Spec{}, core.BadKey(dataHashKey, "these settings were made with other data")
	}
	changed.data = s.data
	return changed, nil
}

// NeedsData reports whether the task needs a file that the spec lacks.
func (s Spec) NeedsData() bool {
	return s.task.Reader != nil && s.data == "" && s.values[s.task.DataKey] == ""
}

// problem builds the task afresh, for one goroutine.
func (s Spec) problem() (core.Problem, error) {
	if s.task == nil {
		return core.Problem{}, core.BadInput("the spec is empty")
	}
	if s.NeedsData() {
		return core.Problem{}, core.BadKey("data", "task %s needs %s", s.task.Name, s.task.Input)
	}
	task, err := s.task.New(s.values, s.data)
	if err != nil {
		return core.Problem{}, err
	}
	return core.Problem{Info: s.Task(), Values: s.values, Task: task}, nil
}
