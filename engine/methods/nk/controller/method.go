package controller

import (
	"engram/engine/display"
	"engram/engine/input"
	"engram/engine/method"
	"engram/engine/methods/nk/internal/selector"
	"engram/engine/param"
	"engram/engine/task"
)

// Method is the method nk on episodic tasks.
type Method struct{}

// maxProbeWeights limits n × reservoir, which a quick model holds in full.
const maxProbeWeights = 200_000

// Info implements [method.Method].
func (Method) Info() method.Info {
	return method.Info{
		Name: "nk", Title: "NK ensemble", Source: selector.Source, Needs: task.Episodes,
		Summary: "Probes read a fixed random reservoir, and dynamic programming finds exactly the best ones to turn on.",
	}
}

// Params implements [method.Method].
func (Method) Params(_ task.Info, preset string) []param.Param {
	reservoir := func(units, radius string) []param.Param {
		return []param.Param{{
			Key: "reservoir", Label: "Reservoir", Kind: param.Integer, Min: 1, Max: 600, Default: units,
			Help: "How many units the fixed random reservoir has.",
		}, {
			Key: "radius", Label: "Spectral radius", Kind: param.Real, Min: 0, Max: 2, Default: radius,
			Help: "How strongly the reservoir echoes. At 0 it remembers nothing, and above 1 it may never forget.",
		}}
	}
	if preset == param.Paper {
		params := append(selector.Params(100, 4, 0), reservoir("60", "0.6")...)
		return append(params, param.Param{Key: "physics", Default: "hanging"}, method.Budget(200_000))
	}
	params := append(selector.Params(20, 2, 4), reservoir("20", "0.25")...)
	return append(params, param.Param{
		Key: "rounds", Label: "Rounds", Kind: param.Integer, Min: 0, Max: 100_000, Default: "0",
		Help: "How many times to fill the tables, select and mutate. With 0, rounds go on for a fixed number of network steps.",
	}, method.Budget(1_000_000))
}

// Check implements [method.Method].
func (Method) Check(_ task.Info, values param.Values) error {
	if weights := values.Int("n") * values.Int("reservoir"); weights > maxProbeWeights {
		return input.KeyErrorf("reservoir", "with n = %d the probes would have %s weights, above the limit of %s; lower n or reservoir",
			values.Int("n"), display.Count(weights), display.Count(maxProbeWeights))
	}
	return selector.Check(values)
}

// Search implements [method.Method].
func (Method) Search(run *method.Run) (method.Stop, error) {
	s := &search{Run: run, wiring: newWiring(run.Problem, run.Values.Seed())}
	if s.linear {
		return s.rounds()
	}
	return s.once()
}
