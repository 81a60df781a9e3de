package senn

import (
	"encoding/json"
	"strconv"

	"engram/engine/input"
	"engram/engine/method"
	"engram/engine/param"
	"engram/engine/task"
)

const (
	populationKey = "population"
	hiddenKey     = "hidden"
	statesKey     = "states"
	updateKey     = "update"
	batchKey      = "batch"
	ancestorKey   = "ancestor"
)

// Method evolves state-enhanced networks for any [task.Scored].
type Method struct{}

// Info implements [method.Method].
func (Method) Info() method.Info {
	return method.Info{
		Name: "senn", Title: "State-enhanced network",
		Summary: "Evolves the weights of a small network, and the rules by which every node updates a few numbers of its own.",
		Source:  "Montana, VanWyk and Brinn, Evolution of Internal Dynamics for Neural Network Nodes",
		Needs:   task.Scores,
	}
}

// defaults are the values of the keys that both presets have.
type defaults struct{ population, hidden, states, budget int }

// Params implements [method.Method].
func (Method) Params(info task.Info, preset string) []param.Param {
	d, largest := recipeFor(info).defaults, 5_000.0
	if preset == param.Paper {
		d, largest = publishedFor(info, true).defaults, 200_000
	}
	params := []param.Param{{
		Key: hiddenKey, Label: "Hidden nodes", Kind: param.Integer, Min: 0, Max: 32, Default: strconv.Itoa(d.hidden),
		Help: "The nodes between the inputs and the outputs. With 0 the inputs feed the outputs directly.",
	}, method.Budget(d.budget), {
		Key: populationKey, Label: "Population", Kind: param.Integer, Min: 2, Max: largest, Default: strconv.Itoa(d.population),
		Help: "The number of genomes that the search keeps.",
	}, {
		Key: statesKey, Label: "States", Kind: param.Integer, Min: 1, Max: MaxStates, Default: strconv.Itoa(d.states),
		Help: "The numbers that each node holds. The first carries its input and output, and the rest are free to remember.",
	}, {
		Key: updateKey, Label: "Update", Kind: param.Choice, Choices: []string{"replace", "add"}, Default: "replace",
		Help: "Whether the sum of a state's active genes replaces it, as the paper's own genomes need, or is added to it, as its text says.",
	}}
	if preset == param.Paper {
		// Each of the paper's networks has a budget and a population of its own.
		row := func(v param.Values) published { return publishedFor(info, v.Int(hiddenKey) > 0) }
		params[1].DefaultFor = func(v param.Values) string { return strconv.Itoa(row(v).budget) }
		params[2].DefaultFor = func(v param.Values) string { return strconv.Itoa(row(v).population) }
		return params
	}
	if info.Offers(task.Episodes) {
		params[2].Min, params[2].Max = 4, 500
		return params
	}
	return append(params, param.Param{
		Key: batchKey, Label: "Batch", Kind: param.Integer, Min: 1, Max: 1024, Default: strconv.Itoa(recipeFor(info).batch),
		Help: "The children in one job for a worker. Larger batches cost fewer messages, but breed from older news.",
	}, param.Param{
		Key: ancestorKey, Label: "Ancestor", Kind: param.Text, Max: 64 << 10,
		Help: "A saved genome, as JSON. The search starts from it and its mutants instead of from scratch.",
	})
}

// Check implements [method.Method].
func (Method) Check(_ task.Info, values param.Values) error {
	if !values.Has(ancestorKey) {
		return nil
	}
	if text := values.Text(ancestorKey); text != "" {
		if _, err := parseGenome([]byte(text), values.Int(statesKey)); err != nil {
			return input.KeyErrorf(ancestorKey, "%v", err)
		}
	}
	return nil
}

// Search implements [method.Method].
func (Method) Search(run *method.Run) (method.Stop, error) {
	if run.Values.Preset() == param.Paper {
		return searchAsPublished(run)
	}
	if run.Info.Offers(task.Episodes) {
		return searchFilters(run)
	}
	return searchQuickly(run)
}

// NewWorker implements [method.Method].
func (Method) NewWorker(problem method.Problem) (method.Worker, error) {
	return newWorker(recipeFor(problem.Info).judge(problem)), nil
}

// Load implements [method.Method].
func (Method) Load(problem method.Problem, saved json.RawMessage) (method.Model, error) {
	genome, err := ParseGenome(saved, ShapeOf(problem))
	if err != nil {
		return nil, input.KeyErrorf("model", "%v", err)
	}
	network := NewNetwork(ShapeOf(problem), genome)
	ports := trialOf(problem).Ports()
	network.inputNames, network.outputNames = ports.Inputs, ports.Outputs
	return model{problem, network}, nil
}

// ShapeOf returns the architecture that a problem asks for.
func ShapeOf(problem method.Problem) Shape {
	inputs, outputs := trialOf(problem).Ports().Shape()
	v := problem.Values
	return Shape{Inputs: inputs, Hidden: v.Int(hiddenKey), Outputs: outputs, States: v.Int(statesKey), Add: v.Text(updateKey) == "add"}
}

func trialOf(problem method.Problem) task.Scored { return problem.Task.(task.Scored) }

type model struct {
	problem method.Problem
	network *Network
}

// Assess uses a kernel, since a test may run to millions of steps.
func (m model) Assess() task.Assessment {
	network := phenotypeFor(m.problem)
	network.Express(m.network.genome)
	return trialOf(m.problem).Assess(network)
}

func (m model) Replay(scene task.Scene) (*task.Replay, error) {
	return trialOf(m.problem).Play(m.network, scene)
}
