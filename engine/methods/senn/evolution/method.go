// Package evolution makes the state-enhanced networks of package
// [engram/engine/methods/senn] a method of the engine.
//
// [Method] has two searches. With preset=paper it runs the paper's genetic algorithm
// (paper.go). With preset=quick it runs ours, which is in the internal package quick.
// recipes.go has the settings of both for each task, and is the only file that names
// tasks. steering.go has the keys that change those settings. Read method.go first.
package evolution

import (
	"errors"
	"strconv"

	"engram/engine/input"
	"engram/engine/method"
	"engram/engine/methods/senn"
	"engram/engine/methods/senn/internal/quick"
	"engram/engine/methods/senn/internal/scoring"
	"engram/engine/param"
	"engram/engine/task"
)

const (
	populationKey = "population"
	hiddenKey     = "hidden"
	statesKey     = "states"
	updateKey     = "update"
	cyclesKey     = "cycles"
	batchKey      = "batch"
	ancestorKey   = "ancestor"
)

// Method evolves state-enhanced networks for any [task.Scored].
type Method struct{}

// Info implements [method.Method].
func (Method) Info() method.Info {
	return method.Info{
		Name:  "senn",
		Title: "State-enhanced network",
		Summary: "Evolves the weights of a small network, " +
			"and the rules by which every node updates a few numbers of its own.",
		Source: "Montana and others, Evolution of Internal Dynamics for Neural Network Nodes",
		Needs:  task.Scores,
	}
}

// Params implements [method.Method].
func (Method) Params(info task.Info, preset string) []param.Param {
	if preset == param.Paper {
		return paperParams(info)
	}
	recipe := quickRecipeFor(info)
	if recipe.filters != nil {
		return sharedParams(recipe.defaults, method.Budget(recipe.budget), populationParam(recipe.population, 4, 500))
	}
	params := sharedParams(recipe.defaults, method.Budget(recipe.budget), populationParam(recipe.population, 2, 5_000))
	params = append(params, rolesParam(recipe))
	params = append(params, quickSteeringParams(recipe)...)
	return append(params, param.Param{
		Key: batchKey, Label: "Batch", Kind: param.Integer, Min: 1, Max: 1024, Default: strconv.Itoa(recipe.batch),
		Help: "The most children that an island breeds before its survivors go home. A larger batch means fewer " +
			"messages to workers, but islands hear less often from each other.",
	}, param.Param{
		Key: ancestorKey, Label: "Ancestor", Kind: param.Text, Max: 64 << 10,
		Help: "A saved genome, as JSON. The search starts from it and its mutants instead of from scratch.",
	})
}

// paperParams returns the keys of preset=paper. The paper ran some tasks both with and
// without hidden nodes, so the defaults of the budget and the population follow that key.
func paperParams(info task.Info) []param.Param {
	usual := paperRecipeFor(info, true)
	chosen := func(values param.Values) paperRecipe { return paperRecipeFor(info, values.Int(hiddenKey) > 0) }
	budget := method.Budget(usual.budget)
	budget.DefaultFor = func(values param.Values) string { return strconv.Itoa(chosen(values).budget) }
	population := populationParam(usual.population, 2, 200_000)
	population.DefaultFor = func(values param.Values) string { return strconv.Itoa(chosen(values).population) }
	return append(sharedParams(usual.defaults, budget, population), paperSteeringParams(usual)...)
}

// sharedParams returns the keys that every search has, in the order of a link.
func sharedParams(d defaults, budget, population param.Param) []param.Param {
	hidden := param.Param{
		Key: hiddenKey, Label: "Hidden nodes", Kind: param.Integer, Min: 0, Max: 32, Default: strconv.Itoa(d.hidden),
		Help: "The nodes between the inputs and the outputs. With 0 the inputs feed the outputs directly.",
	}
	states := param.Param{
		Key: statesKey, Label: "States", Kind: param.Integer, Min: 1, Max: senn.MaxStates, Default: strconv.Itoa(d.states),
		Help: "The numbers that each node holds. The first carries its input and output, " +
			"and the rest are free to remember.",
	}
	update := param.Param{
		Key: updateKey, Label: "Update", Kind: param.Choice, Choices: []string{"replace", "add"}, Default: "replace",
		Help: "Whether the sum of a state's active genes replaces it, as the paper's own genomes need, " +
			"or is added to it, as its text says.",
	}
	cycles := param.Param{
		Key: cyclesKey, Label: "Cycles", Kind: param.Integer, Min: 1, Max: 8, Default: strconv.Itoa(senn.DefaultCycles),
		Help: "How many times the network updates for each input. An input needs 2 to pass through the hidden nodes " +
			"to the outputs in the same step.",
	}
	return []param.Param{hidden, budget, population, states, update, cycles}
}

func populationParam(size int, least, most float64) param.Param {
	return param.Param{
		Key: populationKey, Label: "Population", Kind: param.Integer, Min: least, Max: most, Default: strconv.Itoa(size),
		Help: "The number of genomes that the search keeps.",
	}
}

// Check implements [method.Method]. An ancestor's number of weights depends on the
// task, which is not yet built, so Search checks that.
func (Method) Check(_ task.Info, values param.Values) error {
	if !values.Has(ancestorKey) || values.Text(ancestorKey) == "" {
		return nil
	}
	if _, err := senn.ParseGenomeWithStates([]byte(values.Text(ancestorKey)), values.Int(statesKey)); err != nil {
		return input.KeyErrorf(ancestorKey, "%v", err)
	}
	return nil
}

// Search implements [method.Method].
func (Method) Search(run *method.Run) (method.Stop, error) {
	problem := scoringProblem(run.Problem)
	if problem.Shape.Inputs == 0 || problem.Shape.Outputs == 0 {
		return "", input.KeyErrorf("method", "senn needs a task with at least one input and one output")
	}
	if run.KeepsLineage {
		defer scoreLineage(run, problem)
	}
	if run.Values.Preset() == param.Paper {
		return searchAsPublished(run, problem, paperRecipeFor(run.Info, problem.Shape.Hidden > 0))
	}

	if filters := quickRecipeFor(run.Info).filters; filters != nil {
		stop, err := quick.SearchFilters(run, problem, *filters, run.Values.Int(populationKey))
		if !errors.Is(err, quick.ErrStuck) {
			return stop, err
		}
	}
	recipe, settings, err := quickPlan(run.Problem)
	if err != nil {
		return "", err
	}
	return quick.Search(run, problem, recipe, settings)
}

// NewWorker implements [method.Method].
func (Method) NewWorker(problem method.Problem) (method.Worker, error) {
	if problem.Values.Preset() == param.Paper {
		return nil, nil // That search makes one child at a time, and submits no job.
	}
	recipe, settings, err := quickPlan(problem)
	if err != nil {
		return nil, err
	}
	return quick.NewWorker(scoringProblem(problem), recipe, settings), nil
}

// quickPlan returns what the keys of a run ask of the genetic search of preset=quick.
func quickPlan(problem method.Problem) (quick.Recipe, quick.Settings, error) {
	recipe, values := quickRecipeFor(problem.Info), problem.Values
	if recipe.filters != nil {
		settings := recipe.afterFilters
		settings.Seed = values.Seed()
		return recipe.forSearch(), settings, nil
	}
	settings := quick.Settings{
		Seed:           values.Seed(),
		Population:     values.Int(populationKey),
		Batch:          values.Int(batchKey),
		UseWholeBudget: recipe.usesRaisedBudget && values.Int(method.BudgetKey) > recipe.budget,
	}
	if text := values.Text(ancestorKey); text != "" {
		ancestor, err := senn.ParseGenome([]byte(text), ShapeOf(problem))
		if err != nil {
			return quick.Recipe{}, quick.Settings{}, input.KeyErrorf(ancestorKey, "%v", err)
		}
		settings.Ancestor = ancestor
	}
	return recipe.steer(values), settings, nil
}

// ShapeOf returns the architecture that a problem asks for.
func ShapeOf(problem method.Problem) senn.Shape {
	inputs, outputs := problem.Task.(task.Scored).Ports().Shape()
	return senn.Shape{
		Inputs:  inputs,
		Hidden:  problem.Values.Int(hiddenKey),
		Outputs: outputs,
		States:  problem.Values.Int(statesKey),
		Add:     genesAdd(problem.Values),
		Cycles:  problem.Values.Int(cyclesKey),
	}
}

func genesAdd(values param.Values) bool { return values.Text(updateKey) == "add" }

func scoringProblem(problem method.Problem) scoring.Problem {
	return scoring.Problem{Info: problem.Info, Task: problem.Task.(task.Scored), Shape: ShapeOf(problem)}
}
