package controller

import (
	"strconv"

	"engram/engine/display"
	"engram/engine/input"
	"engram/engine/method"
	"engram/engine/methods/nk/internal/selector"
	"engram/engine/param"
	"engram/engine/task"
)

// Method is the method nk on episodic tasks.
type Method struct{}

// maxProbeWeights limits n × reservoir. A model of the quick preset holds that
// many weights for each action.
const maxProbeWeights = 200_000

// Info implements [method.Method].
func (Method) Info() method.Info {
	return method.Info{
		Name: "nk", Title: "NK ensemble", Source: selector.Source, Needs: task.Episodes,
		Summary: "Probes read a fixed random reservoir, and dynamic programming finds exactly the best ones to turn on.",
	}
}

// Params implements [method.Method].
func (Method) Params(info task.Info, preset string) []param.Param {
	r := recipeFor(info, preset)
	params := append(selector.Params(r.n, r.k, r.top), param.Param{
		Key: "reservoir", Label: "Reservoir", Kind: param.Integer, Min: 1, Max: 600, Default: strconv.Itoa(r.units),
		Help: "How many units the fixed random reservoir has.",
	}, param.Param{
		Key: "radius", Label: "Spectral radius", Kind: param.Real, Min: 0, Max: 2, Default: r.radius,
		Help: "How strongly the reservoir echoes. At 0 it remembers nothing, and above 1 it may never forget.",
	})
	if r.rounds != nil {
		end := "until the task is solved and the ensemble stops gaining."
		if r.rounds.steps > 0 {
			end = "for a fixed number of network steps."
		}
		params = append(params, param.Param{
			Key: "rounds", Label: "Rounds", Kind: param.Integer, Min: 0, Max: 100_000, Default: "0",
			Help: "How many times to fill the tables, select and mutate. With 0, rounds go on " + end,
		})
	}
	params = append(params, r.taskDefaults...)
	return append(params, method.Budget(r.budget))
}

// Check implements [method.Method].
func (Method) Check(_ task.Info, values param.Values) error {
	n := values.Int("n")
	if weights := n * values.Int("reservoir"); weights > maxProbeWeights {
		return input.KeyErrorf("reservoir",
			"with n = %d the probes would have %s weights, above the limit of %s; lower n or reservoir",
			n, display.Count(weights), display.Count(maxProbeWeights))
	}
	return selector.Check(values)
}

// Search implements [method.Method].
func (Method) Search(run *method.Run) (method.Stop, error) {
	s := &search{run: run, wiring: newWiring(run.Problem, run.Values.Seed())}
	if s.recipe.rounds == nil {
		return s.selectOnce()
	}
	return s.selectInRounds()
}
