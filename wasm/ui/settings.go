package ui

import (
	"maps"
	"slices"
	"strings"

	"engram/engine/param"
	"engram/wasm/internal/lab"
)

// Settings is a control for each row of the spec's parameter tables.
type Settings struct {
	part
	open bool
}

// unfolded is also true while a field is refused, so that its message shows.
func (c *Settings) unfolded() bool {
	c.open = c.open || slices.ContainsFunc(c.params(), func(p param.Param) bool {
		// The maze editor tells of its own faults, and must not move under the brush.
		told := p.World && c.onOwnMaze() && c.mayDraw()
		return c.Lab.Fault(p.Key) != "" && !told
	})
	return c.open
}

// params leaves out the keys that have controls of their own.
func (c *Settings) params() []param.Param {
	return slices.DeleteFunc(c.Lab.Spec.Params(), func(p param.Param) bool {
		return p.Key == "seed" || p.Key == "preset" || p.Key == lab.SymbolsKey || p.Kind == param.Text
	})
}

// param returns one of the spec's parameters, for a [Field] outside the settings.
func (p *Page) param(key string) param.Param {
	params := p.Lab.Spec.Params()
	return params[slices.IndexFunc(params, func(q param.Param) bool { return q.Key == key })]
}

// fixed reports whether a key of the world cannot be changed now. A search keeps
// the world that it began with.
func (p *Page) fixed(key string) bool { return p.Lab.Busy() || p.Options.Locked(key) }

// gist names the method and what differs from the defaults.
func (c *Settings) gist() string {
	parts, changed := []string{c.Lab.Spec.Method().Title}, c.Lab.Keys()
	for _, key := range slices.Sorted(maps.Keys(changed)) {
		if slices.ContainsFunc(c.params(), func(p param.Param) bool { return p.Key == key }) {
			parts = append(parts, key+" "+changed[key])
		}
	}
	return strings.Join(parts, " · ")
}
