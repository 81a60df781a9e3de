package senn

import (
	"engram/engine/method"
	"engram/engine/task"
)

// A recipe is what the quick search does differently from task to task.
type recipe struct {
	defaults
	batch int // the default of its key

	// judge returns the judge of a worker.
	judge func(problem method.Problem) judge
	// birth fills in an empty genome.
	birth func(b *breeder, genome *Genome)
	// mutations is the mix of operators.
	mutations []mutation
	// tidy, if not nil, adjusts a genome after its birth and after it mutates.
	tidy func(b *breeder, genome *Genome)
	// draw is the number of individuals among which lexicase selection picks a
	// parent. If it is 0, a tournament of three does.
	draw int
	// siblings is the number of further children that each parent gets. Selection
	// is the largest part of the breeder's work, which no worker can take over.
	siblings int

	// What a gene adds to the loss before and after a population first solves
	// the task, and what a condition adds throughout.
	geneCost, solvedGeneCost, conditionCost float64
	// The evaluations with no gain after which a population is given up for a
	// new one, before and after it first solves the task.
	patience, solvedPatience int
	// polish is the evaluations with no better champion after which a solved run
	// ends. Short of the best possible score, a budget above the default is spent
	// in full.
	polish int

	// how tells a student what is particular to the recipe, a paragraph each.
	how []string
}

// recipeFor returns the quick search's recipe for a task.
func recipeFor(info task.Info) recipe {
	switch info.Family {
	case "maze":
		return mazeRecipe(info)
	case "sequence":
		if info.Name == "anbncn" {
			return countingRecipe()
		}
		return labellingRecipe()
	default:
		return balancingRecipe()
	}
}

// generalRecipe asks nothing of a task but its score.
func generalRecipe() recipe {
	return recipe{
		defaults: defaults{population: 200, hidden: 8, states: 3, budget: 200_000}, batch: 32,
		judge: judgeExactly, birth: (*breeder).randomGenome, mutations: mutationMix(0.4),
		geneCost: 0.1, solvedGeneCost: 0.1,
		patience: 20_000, solvedPatience: 40_000, polish: 20_000,
	}
}

func mazeRecipe(info task.Info) recipe {
	r := generalRecipe()
	r.budget, r.batch, r.polish = 600_000, 64, 150_000
	r.judge, r.draw, r.siblings, r.geneCost = judgeMice, 100, 3, 1
	r.mutations = append(r.mutations, mutation{"Round a coefficient", 0.05, (*breeder).roundCoefficient})
	r.how = []string{
		"A parent is picked by going through the attempts in random order and keeping the mice that did best at each. So a mouse that has mastered one case breeds, even if its total is poor.",
	}
	const leaky = "Half of the first mice are born with states that hold a fading trace of their input."
	switch info.Name {
	case "three-branch":
		r.batch = 128 // halves the messages, and costs this long search no evaluations
	case "double-t-maze":
		r.draw = 30 // milder selection solves it in two thirds of the evaluations
		fallthrough
	case "t-maze-exploration":
		r.birth, r.solvedPatience, r.how = (*breeder).leakyOrRandomGenome, 80_000, append(r.how, leaky)
	case "t-maze-signal", "t-maze-counting":
		r.budget, r.polish, r.birth = 1_000_000, 300_000, (*breeder).leakyOrRandomGenome
		r.how = append(r.how, leaky,
			"Among mice that find every cheese, those whose states come to rest in the long corridor are preferred: a memory that has settled after 30 squares is still there after 10,000.")
	}
	return r
}
