package forecaster

import (
	"engram/engine/methods/internal/forecast"
	"engram/engine/param"
	"engram/engine/task"
)

// A recipe is the method's defaults on one task, and what its notes say of that task.
type recipe struct {
	settings    forecast.Settings
	published   string   // the paper's result
	differences []string // from the paper, besides those that hold on every task
}

// recipeFor returns the recipe for a task. Its settings must be those of package esn,
// so that the two methods share a reservoir.
func recipeFor(info task.Info, preset string) recipe {
	r := recipe{settings: forecast.General}
	switch info.Name {
	case "mackey-glass":
		r.settings = forecast.Noiseless
		r.published = "The paper reports a test error four times lower for the ensemble " +
			"than for a plain echo state network. We find no clear gain; docs/forecasts.md has our figures."
		r.differences = []string{
			"The paper's plain network has the layer of probes too, all on. " +
				"Ours has one read-out; selection=all gives the paper's.",
		}
	case "series":
		r.differences = []string{"A free run is kept within the range of the values before it, widened by 10%."}
	}
	if preset == param.Paper {
		r.settings = forecast.Usual
	}
	return r
}
