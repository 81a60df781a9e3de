package ui

import (
	"maps"
	"slices"
	"strings"

	"engram/engine"
	"engram/engine/param"
)

// Options are the keys of a link that steer the page and not the run.
type Options map[string]string

// hideable is a panel or control that a link's hide key can name.
type hideable struct{ Name, Label string }

var hideables = []hideable{
	{"title", "Title"},
	{"controls", "Evolve, Pause and Reset"},
	{"pace", "Pace"},
	{"settings", "Settings"},
	{"world", "The world"},
	{"playhead", "Playhead"},
	{"inside", "Inside the network"},
	{"tools", "Hands-on tools"},
	{"curve", "Learning curve"},
	{"result", "Result in words"},
}

func (o Options) list(key string) []string {
	return strings.FieldsFunc(strings.ToLower(o[key]), func(r rune) bool { return r == ',' || r == ' ' })
}

// Embedded reports whether the page is to show no header or navigation.
func (o Options) Embedded() bool { return o["embed"] == "1" }

// Shows reports whether a panel or control is not hidden.
func (o Options) Shows(name string) bool { return !slices.Contains(o.list("hide"), name) }

// Locked reports whether the visitor may not change a key.
func (o Options) Locked(key string) bool { return slices.Contains(o.list("lock"), key) }

// lasting returns the options that stay in the address after the visitor has acted.
func (o Options) lasting() Options {
	kept := maps.Clone(o)
	for _, key := range []string{"autorun", "pace", "screen", "lesson", "part", "tab"} {
		delete(kept, key)
	}
	return kept
}

func (o Options) check() error {
	var panels []string
	for _, h := range hideables {
		panels = append(panels, h.Name)
	}
	for _, name := range o.list("hide") {
		if !slices.Contains(panels, name) {
			return &engine.InputError{Key: "hide", Message: `"` + name + `" is not one of ` + strings.Join(panels, ", ")}
		}
	}
	if name := o["tab"]; name != "" && !slices.ContainsFunc(tabs, func(t tab) bool { return t.Name == name }) {
		return &engine.InputError{Key: "tab", Message: `there is no tab "` + name + `"`}
	}
	for _, key := range o.list("lock") {
		if key != "task" && key != "method" && !slices.ContainsFunc(engine.Builtin().Params(), func(p param.Param) bool { return p.Key == key }) {
			return &engine.InputError{Key: "lock", Message: `there is no key "` + key + `"`}
		}
	}
	return nil
}
