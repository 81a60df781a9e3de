package engine

import (
	"crypto/sha256"
	"encoding/hex"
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
	params    []param.Param
	values    map[string]string // has every key, even one whose text is empty
	data      string            // canonical text of the user's series or sequences, if it is at hand
}

var (
	presetParam = param.Param{
		Key: "preset", Label: "Preset", Kind: param.Choice, Choices: []string{param.Quick, param.Paper}, Default: param.Quick,
		Help: "quick is the best recipe we know, and paper is the method as published.",
	}
	seedParam = param.Param{
		Key: "seed", Label: "Seed", Kind: param.Seed, Default: "1",
		Help: "Picks every random number. The same seed gives the same run everywhere.",
	}
	dataHashParam = param.Param{
		Key: dataHashKey, Label: "Data", Kind: param.Text, Max: 16,
		Help: "Identifies the data of the run. It is filled in for you.",
	}
)

// ParseSpec checks keys as a user typed them and fills in the defaults. An
// unknown key or a value out of range is an error; nothing is ignored or clamped.
//
// data is the user's own maze, sequences or series, which [Catalogue.ReadData] reads with
// no options. It may be empty, even for a task that needs it: such a spec can be
// shown and compared, but not run.
func (c *Catalogue) ParseSpec(keys map[string]string, data string) (Spec, error) {
	spec, err := c.ParseKeys(keys)
	if err != nil {
		return Spec{}, err
	}
	return spec.withText(data, keys["symbols"])
}

// ParseKeys is [Catalogue.ParseSpec] with no data. A program that calls only this one
// links no reader of files.
func (c *Catalogue) ParseKeys(keys map[string]string) (Spec, error) {
	spec, err := c.chooseRecipe(keys)
	if err != nil {
		return Spec{}, err
	}
	if err := spec.fill(keys); err != nil {
		return Spec{}, err
	}
	if spec.task.Check != nil {
		if err := spec.task.Check(spec.Values()); err != nil {
			return Spec{}, err
		}
	}
	if err := spec.method.Check(spec.Task(), spec.Values()); err != nil {
		return Spec{}, err
	}
	return spec, nil
}

// chooseRecipe reads the three keys that decide which others there are.
func (c *Catalogue) chooseRecipe(keys map[string]string) (Spec, error) {
	givenOr := func(key, fallback string) string {
		if value, given := keys[key]; given {
			return value
		}
		return fallback
	}
	definition, err := c.findTask(keys["task"])
	if err != nil {
		return Spec{}, err
	}
	chosen, err := c.findMethod(definition.Info, givenOr("method", definition.Method))
	if err != nil {
		return Spec{}, err
	}
	preset, err := param.Canonical(presetParam, givenOr("preset", presetParam.Default))
	if err != nil {
		return Spec{}, err
	}
	return Spec{
		catalogue: c,
		task:      definition,
		method:    chosen,
		params:    paramsOf(definition, chosen, preset),
		values:    map[string]string{"task": definition.Name, "method": chosen.Info().Name, "preset": preset},
	}, nil
}

// paramsOf joins the tables of a task and a method into that of a run.
func paramsOf(definition *task.Definition, chosen method.Method, preset string) []param.Param {
	params := []param.Param{presetParam, seedParam}
	for _, p := range definition.Params {
		p.World = true
		params = append(params, p)
	}
	for _, p := range chosen.Params(definition.Info, preset) {
		if p.Kind != "" {
			params = append(params, p)
			continue
		}
		// A row with no kind changes the default of one of the task's keys.
		for i := range params {
			if params[i].Key == p.Key {
				params[i].Default = p.Default
				params[i].DefaultFor = p.DefaultFor
			}
		}
	}
	if definition.Reader != nil && definition.DataKey == "" {
		params = append(params, dataHashParam)
	}
	return params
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
			p.Default, p.DefaultFor = p.DefaultFor(s.Values()), nil
		}
		typed, given := keys[p.Key]
		if !given {
			typed = p.Default
		}
		if p.Key == ancestorKey {
			typed = string(WithoutEncoding([]byte(typed))) // A spec is public, and an encoding is not.
		}
		value, err := param.Canonical(*p, typed)
		if err != nil {
			return err
		}
		s.values[p.Key] = value
	}
	return nil
}

func (s Spec) unknownKey(key string, known []string) error {
	if slices.ContainsFunc(s.catalogue.Params(), func(p param.Param) bool { return p.Key == key }) {
		return input.KeyErrorf(key, "does not apply to method %s with preset %s on task %s", s.Get("method"), s.Get("preset"), s.Get("task"))
	}
	return input.Errorf("unknown option %s%s", input.Quote(key), input.Suggest(key, known))
}

func shortHash(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:8])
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
func (s Spec) Task() task.Info { return s.task.Info }

// Method describes the spec's method.
func (s Spec) Method() method.Info { return s.method.Info() }

// Notes tell how the run works and how it compares with its paper.
func (s Spec) Notes() method.Notes { return s.method.Notes(s.Task(), s.Values()) }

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

// Values returns the keys with getters for their kinds, as tasks and methods get them.
func (s Spec) Values() param.Values { return param.NewValues(s.values) }

// Catalogue returns the catalogue that parsed the spec.
func (s Spec) Catalogue() *Catalogue { return s.catalogue }

// Data returns the user's series or sequences, or "" if they are not at hand.
func (s Spec) Data() string { return s.data }

// With returns the spec with some keys changed and all others as they are.
func (s Spec) With(changes map[string]string) (Spec, error) {
	keys := s.Keys()
	maps.Copy(keys, changes)
	changed, err := s.catalogue.ParseKeys(keys)
	if err != nil {
		return Spec{}, err
	}
	if s.data != "" && changed.Get(dataHashKey) != shortHash([]byte(s.data)) {
		return Spec{}, input.KeyErrorf(dataHashKey, "these settings were made with other data")
	}
	changed.data = s.data
	return changed, nil
}

// NeedsData reports whether the task needs a file that the spec lacks.
func (s Spec) NeedsData() bool {
	return s.task.Reader != nil && s.data == "" && s.values[s.task.DataKey] == ""
}

// problem builds the task afresh, for one goroutine.
func (s Spec) problem() (method.Problem, error) {
	if s.task == nil {
		return method.Problem{}, input.Errorf("the spec is empty")
	}
	if s.NeedsData() {
		return method.Problem{}, input.KeyErrorf("data", "task %s needs %s", s.task.Name, s.task.Input)
	}
	built, err := s.task.Builder.Build(s.Values(), s.data)
	if err != nil {
		return method.Problem{}, err
	}
	return method.Problem{Info: s.Task(), Values: s.Values(), Task: built}, nil
}
