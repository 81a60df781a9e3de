// Package quick is our own search for state-enhanced networks, which preset=quick
// runs. It is not in the paper.
//
// [Search] is a genetic algorithm that keeps one genome for each behaviour, changes
// them by small mutations, and restarts when it stops gaining. Copies of its population
// breed on islands, which are the jobs of its workers. A [Recipe] holds what varies from
// task to task. Read recipe.go, search.go, island.go, population.go and mutations.go in
// that order, and then ending.go. Some files are parts that a recipe may choose: the first
// genomes (founders.go, memories.go), second parents (mates.go), round numbers (lattice.go),
// roles (roles.go), and evaluators for particular kinds of task (evaluate_*.go).
// jobs.go carries genomes to workers, and watch.go and births.go show the search.
//
// [SearchFilters], in filters.go, is a second search for episodic tasks. It fixes the
// form of the genes, and tunes their numbers with CMA-ES.
package quick

import (
	"engram/engine/methods/senn"
	"engram/engine/methods/senn/internal/scoring"
)

// A Recipe is what [Search] does differently from task to task. Its durations count
// scored genomes, whatever a score costs.
type Recipe struct {
	// Evaluator, if not nil, returns what scores genomes in place of the task's own
	// score. It may estimate the fitness of a genome that does not solve the task.
	Evaluator func(problem scoring.Problem) scoring.Evaluator
	// OwnParts names the Parts that the Evaluator adds after any that the task names.
	OwnParts []string
	Founders Founders
	// Memories are those that founders are born with.
	Memories Memories
	// Mutations is the mix of operators. It has at most 32.
	Mutations []Mutation
	// Repair, if not nil, adjusts each founder and each mutant.
	Repair func(b *Breeder, genome *senn.Genome)

	// LexicasePool is the number of members among which lexicase selection picks a
	// parent. If it is 0, a tournament picks the parent.
	LexicasePool int
	// Tournament is how many members compete in that tournament, and Removal how many
	// compete to be removed.
	Tournament, Removal int
	// Niches keeps at most one member for each behaviour. That keeps the population from
	// filling up with copies of its best, and is what the search gains most from.
	Niches bool
	// Finalists is how many members are picked in one of those ways for each child. The one
	// whose behaviour has had the fewest children becomes its parent.
	Finalists int

	// GeneCost is what a gene adds to the loss until a population first solves the
	// task, and SolvedGeneCost is what it adds afterwards.
	GeneCost, SolvedGeneCost float64
	// FreeGenes is how many genes a genome may have before they cost anything.
	FreeGenes int
	// Shrinks is for a search whose last aim is a short genome. A parent with the best possible
	// score then tries again, if its child comes out with more genes and conditions.
	Shrinks bool
	// ConditionCost is what a condition adds to the loss.
	ConditionCost float64

	// Patience is how long a population may go without a gain before a new one
	// replaces it. SolvedPatience takes over once the population has solved the task.
	Patience, SolvedPatience int
	// Polish is how long a solved run goes on without a gain in its best genome.
	Polish int
	// LeastGain is the share by which the best fitness must move to count as such a gain.
	LeastGain float64

	roles bool // set by [Recipe.WithRoles]
}

// NewEvaluator returns an evaluator for one goroutine.
func (r Recipe) NewEvaluator(problem scoring.Problem) scoring.Evaluator {
	if r.Evaluator == nil {
		return scoring.Exact(problem)
	}
	return r.Evaluator(problem)
}

// Settings are what the keys of a run choose.
type Settings struct {
	Seed       uint64
	Population int
	Batch      int // the most children in one voyage
	// Ancestor, if not nil, founds each population together with its mutants.
	Ancestor *senn.Genome
	// UseWholeBudget makes a solved run go on until it has the best possible score.
	UseWholeBudget bool
}
