// Package rivals holds the methods with which Engram's two papers compare
// themselves, so that all can be run on the same tasks at the same budget.
//
// Every rival trains the network of package recurrent. They differ in how it is
// wired, and in the search that proposes its weights. The searches know nothing of
// tasks, and each has a package of its own: ce, cmaes, cosyne, esp, genetic and neat.
// This package joins a search to a task. Read it in this order:
//
//   - train.go has the loop: ask for a generation, score it, and tell the search.
//   - scored.go and episodic.go say what a score is, and which network is the best,
//     for the two kinds of task.
//   - search.go and layout.go turn a search's vectors into networks.
//   - recipes.go has the settings, and is the only file that knows any task.
//
// networks.go and jobs.go only add speed, with SIMD and with workers.
package rivals

import (
	"encoding/json"
	"strconv"

	"engram/engine/input"
	"engram/engine/method"
	"engram/engine/param"
	"engram/engine/task"
)

// Method is one of the rivals, by name. It implements [method.Method].
type Method string

// The rivals.
const (
	FeedForward Method = "feedforward"
	CTRNN       Method = "ctrnn"
	CMAES       Method = "cma-es"
	CoSyNE      Method = "cosyne"
	ESP         Method = "esp"
	NEAT        Method = "neat"
	CE          Method = "ce"
)

const (
	populationKey = "population"
	hiddenKey     = "hidden"
)

// minPopulation is the least with which every search can breed.
const minPopulation = 4

// grows reports whether a rival finds its own hidden neurons, and so has no key for them.
func (m Method) grows() bool { return m == NEAT || m == CE }

// Params implements [method.Method].
func (m Method) Params(info task.Info, preset string) []param.Param {
	r := m.recipe(info, preset)
	population := param.Param{
		Key: populationKey, Label: "Population", Kind: param.Integer,
		Min: minPopulation, Max: 2000, Default: strconv.Itoa(r.population),
		Help: "The number of networks in a generation.",
	}
	switch m {
	case FeedForward, CMAES:
		population.Min = 0
		population.Help = "The number of networks in a generation, at least 4. With 0 it is 4 + 3 ln n for n weights, rounded down."
	case CE:
		population.Max = 20_000
	case ESP:
		population.Max = 400
		population.Help = "The number of neurons in each subpopulation. Each joins ten networks in a generation."
	}
	params := []param.Param{method.Budget(r.budget), population}
	if m.grows() {
		return params
	}

	hidden := param.Param{
		Key: hiddenKey, Label: "Hidden nodes", Kind: param.Integer,
		Min: 0, Max: 16, Default: strconv.Itoa(r.layout.hidden),
		Help: "The neurons other than the outputs.",
	}
	if r.layout.layered() {
		hidden.Min = 1 // The outputs read nothing else.
	}
	return append(params, hidden)
}

// Check implements [method.Method].
func (Method) Check(_ task.Info, values param.Values) error {
	if population := values.Int(populationKey); population > 0 && population < minPopulation {
		return input.KeyErrorf(populationKey, "%d is too few; give at least %d, or 0 to suit the network",
			population, minPopulation)
	}
	return nil
}

// Search implements [method.Method].
func (m Method) Search(run *method.Run) (method.Stop, error) {
	r := m.recipe(run.Info, run.Values.Preset())
	r.population = run.Values.Int(populationKey)
	if !m.grows() {
		r.layout.hidden = run.Values.Int(hiddenKey)
	}
	r.layout.inputs, r.layout.outputs = run.Task.(task.Scored).Ports().Shape()
	if err := r.checkSize(); err != nil {
		return "", err
	}
	return train(run, r)
}

// NewWorker implements [method.Method].
func (Method) NewWorker(problem method.Problem) (method.Worker, error) {
	return newWorker(problem), nil
}

// Load implements [method.Method].
func (m Method) Load(problem method.Problem, saved json.RawMessage) (method.Model, error) {
	return load(m, problem, saved)
}
