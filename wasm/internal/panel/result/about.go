package result

import (
	"fmt"

	"engram/engine"
	"engram/engine/method"
	"engram/wasm/internal/lab"
	"engram/wasm/internal/panel"
	"engram/wasm/internal/pictures"
	"engram/wasm/internal/share"
	"engram/wasm/internal/words"
)

// AboutKind describes the folds at the foot of the screen.
var AboutKind = panel.Kind{
	Name: "about", Label: "About this model", Place: panel.Below, Group: panel.Results, Applies: panel.Always,
	New: func(env *panel.Env) panel.Panel { return &About{Env: env, pictures: pictures.Buttons{Env: env}} },
}

// About tells how the method works, where it departs from its paper, and how to take the model away.
type About struct {
	*panel.Env
	notes    method.Notes
	pictures pictures.Buttons
	open     struct{ how, differences, takeAway bool }
}

// Update implements [panel.Updater].
func (c *About) Update() { c.notes = describedSpec(c.Env).Notes() }

// run returns the search that made the model on show, or nil.
func (c *About) run() *engine.Result {
	if shown := c.Lab.Shown(); shown != nil {
		return shown.Source.Run()
	}
	return nil
}

// command returns the line that repeats that search, or else runs the settings. It reads
// the visitor's file as it was read here.
func (c *About) command() string {
	spec := c.Lab.Spec()
	if run := c.run(); run != nil {
		spec = run.Spec
	}
	return spec.CommandWith(c.Lab.ReadOptions(spec))
}

func (c *About) files() share.Files { return share.Files{Lab: c.Lab, Device: c.Device} }

func (c *About) provenance() string {
	scores := c.Lab.Scores()
	if scores == nil {
		return ""
	}
	maker := scores.Spec.Get("method")
	if origin := c.Lab.Shown().Source.Origin; origin != lab.Edited && origin != lab.Printed {
		maker += " · " + scores.Spec.Get("preset") + " · seed " + scores.Spec.Get("seed")
	}
	return fmt.Sprintf("%s · score %s · digest %s", maker, words.Score(scores.Fitness), scores.Digest)
}
