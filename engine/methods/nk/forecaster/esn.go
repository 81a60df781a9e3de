// Package forecaster holds the two methods that forecast a series from a fixed
// random reservoir: the plain echo state network, and the NK ensemble of
// Whitley, Tinós and Chicano's section 4.1. For one seed they share the reservoir.
package forecaster

import (
	"encoding/json"
	"slices"

	"engram/engine/input"
	"engram/engine/method"
	"engram/engine/param"
	"engram/engine/task"
)

// ESN is the echo state network: one ridge read-out of the whole reservoir.
type ESN struct{}

// savedESN is the model of [ESN].
type savedESN struct {
	Reservoir design      `json:"reservoir"`
	Ridge     float64     `json:"ridge"`   // as given or chosen; for the reader only
	Readout   task.Floats `json:"readout"` // see [features]
}

// Info implements [method.Method].
func (ESN) Info() method.Info {
	return method.Info{
		Name: "esn", Title: "Echo state network", Needs: task.Forecasts,
		Summary: "A fixed random reservoir echoes the series, and one linear read-out learns the next value from it.",
		Source:  "Jaeger, The “echo state” approach to analysing and training recurrent neural networks, 2001",
	}
}

// Params implements [method.Method].
func (ESN) Params(info task.Info, preset string) []param.Param {
	return presetRecipe(info, preset).params()
}

// Check implements [method.Method].
func (ESN) Check(task.Info, param.Values) error { return nil }

// NewWorker implements [method.Method].
func (ESN) NewWorker(problem method.Problem) (method.Worker, error) { return newWorker(problem) }

// Search implements [method.Method]. With nothing to select, the read-out learns
// from the validation stretch too, as in the paper.
func (ESN) Search(run *method.Run) (method.Stop, error) {
	t, err := newTrainer(run, 1, 0)
	if err != nil {
		return "", err
	}
	t.training.add(t.validation.sums)
	readout, err := t.fit("Fitting the read-out", 1, func(int) ([]int, float64) { return t.reads(t.allUnits()), t.ridge })
	if err != nil {
		return "", err
	}
	run.Spend(1, 0)
	return method.StopComplete, t.crown(savedESN{t.design, t.ridge, readout}, readout)
}

// Load implements [method.Method].
func (ESN) Load(problem method.Problem, text json.RawMessage) (method.Model, error) {
	var saved savedESN
	if json.Unmarshal(text, &saved) != nil {
		return nil, input.KeyErrorf("model", `is damaged: it needs a "reservoir" and a "readout" in base64`)
	}
	if err := saved.Reservoir.check(problem.Values); err != nil {
		return nil, err
	}
	if err := checkWeights("readout", saved.Readout, features(saved.Reservoir.Units)); err != nil {
		return nil, err
	}
	return newModel(problem, saved.Reservoir, saved.Readout), nil
}

func checkWeights(field string, weights []float32, count int) error {
	if len(weights) != count {
		return input.KeyErrorf("model", "%q has %d numbers, and these settings need %d", field, len(weights), count)
	}
	if slices.ContainsFunc(weights, outOfRange) {
		return input.KeyErrorf("model", "%q has a weight beyond ±%g", field, maxWeight)
	}
	return nil
}

// model is a trained network of either method, on its task.
type model struct {
	info    task.Series
	network *network
}

func newModel(problem method.Problem, reservoir design, readout []float32) model {
	return model{problem.Task.(task.Series), newNetwork(reservoir.draw(), readout)}
}

func (m model) Assess() task.Assessment { return m.info.Assess(m.network) }

func (m model) Replay(scene task.Scene) (*task.Replay, error) { return m.info.Play(m.network, scene) }
