package senn

import (
	"engram/engine/display"
	"engram/engine/method"
	"engram/engine/methods/internal/cmaes"
	"engram/engine/methods/internal/validation"
	"engram/engine/num"
	"engram/engine/task"
)

// filterStates is the most states that a filter uses: its 4·5 genes fit a genome.
const filterStates = 4

// The first spread of each kind of number in a filter, and the least step of the search.
const (
	weightSpread   = 2
	inOutSpread    = 1   // of a coefficient from or to state 0
	feedbackSpread = 0.3 // of the others, which must be small for a filter to be stable
	leastStep      = 0.1
)

// balancingRecipe is for the cart, where [searchFilters] stands in for the usual search.
func balancingRecipe() recipe {
	r := generalRecipe()
	r.defaults = defaults{population: 16, hidden: 0, states: filterStates, budget: 24_000}
	r.how = []string{
		"On the cart every gene is linear and has no condition, so a node is a filter that can work out speeds from positions. CMA-ES tunes the weights and the genes' coefficients.",
	}
	return r
}

// filterSize returns the length of the vector that [Genome.becomeFilter] takes.
func filterSize(shape Shape) int {
	states := min(shape.States, filterStates)
	return shape.Weights() + states*states
}

// becomeFilter makes g a genome whose nodes are linear filters of their input:
// each state becomes a weighted sum of all. The vector has the weights and then
// those coefficients. Constant genes undo the nodes' threshold, so that the
// force is 0 when all is at rest.
func (g *Genome) becomeFilter(shape Shape, vector []float64) {
	g.Weights, g.Genes, g.States = g.Weights[:0], g.Genes[:0], shape.States
	for _, x := range vector[:shape.Weights()] {
		g.Weights = append(g.Weights, tame(float32(weightSpread*x)))
	}
	// A hidden node at rest puts out ½, so the weights to the output must sum to 0.
	if out := g.Weights[shape.Inputs*shape.Hidden:]; shape.Hidden > 1 {
		out[0] = 0
		for _, weight := range out[1:] {
			out[0] = tame(out[0] - weight)
		}
	}
	states := min(shape.States, filterStates)
	for i, x := range vector[shape.Weights():] {
		to, from, c := i/states, i%states, tame(float32(feedbackSpread*x))
		if to == 0 || from == 0 {
			c = tame(float32(inOutSpread * x))
		}
		if from == 0 {
			g.add(Gene{State: uint8(to), Coefficient: c})
		}
		if shape.Add && from == to {
			c = tame(c - 1)
		}
		g.add(linear(to, c, from))
	}
}

// searchFilters is the quick search on the cart. A generation takes about a
// millisecond, so it submits no job.
func searchFilters(run *method.Run) (method.Stop, error) {
	shape, episodic, validator := ShapeOf(run.Problem), run.Task.(task.Episodic), validation.New(run, 0)
	search := cmaes.New(num.NewRand(run.Values.Seed(), "filters", 0), filterSize(shape), cmaes.Settings{Lambda: run.Values.Int(populationKey), Sigma: 1, MinStep: leastStep})
	network := newPhenotype(shape)
	var genome Genome
	var merits []float64
	for round := 0; ; round++ {
		vectors, best := search.Ask(), 0
		merits = merits[:0]
		for i, vector := range vectors[:min(len(vectors), validator.Room())] {
			genome.becomeFilter(shape, vector)
			network.Express(&genome)
			var score task.Score
			for _, outcome := range episodic.RunRound(round, task.Solo{Network: network}) {
				score.Fitness += outcome.Fitness
				score.Steps += outcome.Steps
			}
			score.Fitness /= float64(episodic.RoundSize())
			run.Spend(episodic.RoundSize(), score.Steps)
			if merits = append(merits, score.Fitness); score.Fitness > merits[best] {
				best = i
			}
		}
		genome.becomeFilter(shape, vectors[best])
		network.Express(&genome)
		validator.Validate(network, method.Candidate{Model: genome.Clone()})
		if validator.Room() == 0 {
			return method.StopBudget, nil
		}
		if err := run.Report(func() method.Snapshot { return method.Snapshot{Stage: "Generation " + display.Count(round+1)} }); err != nil {
			return "", err
		}
		search.Tell(merits)
	}
}
