package esn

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

// recipeFor returns the recipe for a task. Its settings must be those of the NK ensemble,
// so that the two methods share a reservoir.
func recipeFor(info task.Info, preset string) recipe {
	r := recipe{settings: forecast.General}
	switch info.Name {
	case "mackey-glass":
		r.settings = forecast.Noiseless
		r.published = "The paper reports a test error four times higher for a plain echo state network " +
			"than for the NK ensemble. We find no clear difference; docs/forecasts.md has our figures."
		r.differences = []string{
			"The paper's plain network has the ensemble's layer of probes too, all on. Ours has one read-out; " +
				"method=nk with selection=all gives the paper's.",
		}
	case "series":
		r.differences = []string{"A free run is kept within the range of the values before it, widened by 10%."}
	}
	if preset == param.Paper {
		r.settings = forecast.Usual
	}
	return r
}
