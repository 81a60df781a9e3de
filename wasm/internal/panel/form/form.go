// Package form is the Settings panel: a control for each key of the spec.
package form

import (
	"slices"

	"engram/engine/param"
	"engram/wasm/internal/panel"
	"engram/wasm/internal/panel/field"
	"engram/wasm/internal/settings"
)

// Kind describes the panel.
var Kind = panel.Kind{
	Name: "settings", Label: "Settings", Place: panel.Side, Group: panel.Settings, Applies: panel.Always,
	New: func(env *panel.Env) panel.Panel { return &Form{env} },
}

// Form is the panel.
type Form struct{ *panel.Env }

// params leaves out the keys that have controls of their own.
func (c *Form) params() []param.Param {
	return slices.DeleteFunc(c.Lab.Spec().Params(), func(p param.Param) bool {
		seedHasControl := p.Key == "seed" && c.Shows(panel.Controls)
		return seedHasControl || p.Key == "preset" || p.Key == settings.Symbols || p.Kind == param.Text
	})
}

func (c *Form) presets() []settings.Preset { return settings.Presets }

func (c *Form) presetHelp() string { return field.Of(c.Lab, "preset").Help }
