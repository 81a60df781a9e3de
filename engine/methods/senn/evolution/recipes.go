package evolution

import (
	"engram/engine/methods/internal/validation"
	"engram/engine/methods/senn/internal/quick"
	"engram/engine/task"
)

// defaults are the default values of the keys that both presets have.
type defaults struct{ population, hidden, states, budget int }

// These two serve tasks whose scale of fitness is unknown.
const (
	// tieBreakingGeneCost favours the shorter of two genomes, but hardly ever the less fit.
	tieBreakingGeneCost = 1e-5
	// generalLeastGain is the share by which the fitness must improve to keep a solved run going.
	generalLeastGain = 1e-3
)

// A quickRecipe is how preset=quick goes about a task.
type quickRecipe struct {
	defaults
	how []string // paragraphs for a reader on what is particular to the recipe

	// filters, if not nil, makes the run start with [quick.SearchFilters], and gives the
	// key population to that search. If it gets stuck, [quick.Search] goes on with afterFilters.
	filters      *quick.FilterRecipe
	afterFilters quick.Settings

	// The rest is for [quick.Search].
	numbers quick.Recipe // without its functions, which forSearch adds
	mix     quick.Mix
	scoring scoringKind
	batch   int  // the default of its key
	roles   bool // likewise
	// usesRaisedBudget makes a solved run keep improving if its budget is above the default.
	usesRaisedBudget bool
}

// A scoringKind names the functions by which a search scores and repairs genomes. A recipe
// holds the name and not the functions, so that a program which only describes the method
// links no search.
type scoringKind int

const (
	exactScoring scoringKind = iota
	mazeScoring
	sequenceScoring
	countingScoring
)

// forSearch returns the recipe's numbers together with its functions.
func (r quickRecipe) forSearch() quick.Recipe {
	recipe := r.numbers
	recipe.Niches = true
	recipe.Mutations = r.mix.Mutations(recipe.Memories)
	switch r.scoring {
	case exactScoring:
	case mazeScoring:
		recipe.Evaluator = quick.SettlingEvaluator
		recipe.OwnParts = []string{quick.SettlingPart}
	case sequenceScoring:
		recipe.Evaluator = quick.StagedEvaluator
		recipe.Repair = quick.RoundToLattice
	case countingScoring:
		recipe.Evaluator = quick.CountingEvaluator
		recipe.OwnParts = quick.CountingParts()
		recipe.Repair = quick.RoundToLattice
	}
	return recipe
}

func quickRecipeFor(info task.Info) quickRecipe {
	switch {
	case info.Offers(task.Episodes) && info.Name == "double-pole":
		return cartRecipe()
	case info.Offers(task.Episodes):
		return episodicRecipe()
	case info.Offers(task.Labels) && info.Name == "anbncn":
		return countingRecipe()
	case info.Offers(task.Labels) && info.Family == "sequence":
		return sequenceRecipe()
	case info.Family == "maze":
		return mazeRecipe(info.Name)
	}
	return generalRecipe()
}

// generalRecipe asks nothing of a task but its score.
func generalRecipe() quickRecipe {
	return quickRecipe{
		defaults: defaults{population: 200, hidden: 8, states: 3, budget: 200_000},
		batch:    32,
		mix:      quick.Mix{Weights: 0.4},
		numbers: quick.Recipe{
			Founders: quick.Founders{WithMemories: 0.5, ExtraGenes: 2}, Memories: quick.Memories{Trace: 1},
			Tournament: 3, Finalists: 3, Removal: 3,
			GeneCost: tieBreakingGeneCost, SolvedGeneCost: tieBreakingGeneCost,
			Patience: 20_000, SolvedPatience: 40_000,
			Polish: 5_000, LeastGain: generalLeastGain,
		},
		how: []string{"Half of the first networks are born with states that hold a fading trace of their input."},
	}
}

// episodicRecipe asks nothing of a task but its episodes. Where a linear filter can solve
// a task, CMA-ES finds it in far fewer episodes than the genetic algorithm needs, so it
// goes first. The genetic algorithm takes over the tasks that need more than a filter.
func episodicRecipe() quickRecipe {
	r := generalRecipe()
	r.afterFilters = quick.Settings{Population: r.population, Batch: r.batch}
	r.defaults = defaults{population: 16, hidden: 0, states: quick.FilterStates, budget: 500_000}
	r.filters = &quick.FilterRecipe{Patience: 10_000, RestartAfter: 5_000, Restarts: 2}
	// A genome plays every validation start, so the budget pays for few of them.
	r.numbers.Patience = 4_000
	r.numbers.Polish = 1_000
	r.how = []string{
		"At first every gene is linear and has no condition, so a node is a filter that can hold on to an input " +
			"or work out how fast it changes. CMA-ES tunes the weights and the genes' coefficients.",
		validation.Describe,
		"If three such searches get stuck without solving the task, a genetic algorithm takes over, which also " +
			"evolves the form of the genes. It tries each genome on all the validation starts.",
	}
	return r
}

func cartRecipe() quickRecipe {
	return quickRecipe{
		defaults: defaults{population: 16, hidden: 0, states: quick.FilterStates, budget: 24_000},
		filters:  &quick.FilterRecipe{},
		how: []string{
			"On the cart every gene is linear and has no condition, so a node is a filter that can work out " +
				"speeds from positions. CMA-ES tunes the weights and the genes' coefficients.",
			validation.Describe,
		},
	}
}

func mazeRecipe(name string) quickRecipe {
	const (
		howFounded = "The first mice have strong weights, so that they react to what they see, and a simple memory " +
			"in each free state: a flag, an echo or a fading trace."
		howSettling = "Among mice that find every cheese, those whose states come to rest in the long corridor are " +
			"preferred: a memory that has settled after 30 squares is still there after 10,000."
	)
	r := quickRecipe{
		defaults:         defaults{population: 100, hidden: 8, states: 3, budget: 600_000},
		scoring:          mazeScoring,
		batch:            512,
		roles:            true,
		usesRaisedBudget: true,
		mix: quick.Mix{
			Weights: 0.35, RoundCoefficient: 0.05, AddGatedGene: 0.07, RenewMemory: 0.04, TakeNode: 0.2, BlendWithMate: 0.12,
		},
		numbers: quick.Recipe{
			Founders:     quick.Founders{WithMemories: 1, HiddenGain: 3, OutputGain: 3.5, Unwired: 0.35},
			Memories:     quick.Memories{Trace: 0.5, Swing: 0.3, Echo: 0.8, Flag: 1},
			LexicasePool: 60, Tournament: 3, Finalists: 5, Removal: 3,
			GeneCost: 1, SolvedGeneCost: 0.1, FreeGenes: 12,
			Patience: 20_000, SolvedPatience: 70_000, Polish: 60_000,
		},
		how: []string{howFounded},
	}
	switch name {
	case "t-maze-signal", "t-maze-counting":
		r.budget = 1_000_000
		// A first solution comes so soon here that a fresh start beats a long polish.
		r.numbers.SolvedPatience, r.numbers.Polish = 8_000, 200_000
		r.numbers.FreeGenes = 8
		r.numbers.Memories = quick.Memories{Trace: 0.2, Echo: 0.8, Flag: 1.5} // A slow trace does not settle.
		r.how = append(r.how, howSettling)
	case "many-branch":
		// Its mice must mostly remember what they have just seen, and its specialists lead nowhere.
		r.mix.Weights, r.mix.Stride = 0.7, 1.8
		r.numbers.Memories.Echo = 4
		r.numbers.Founders.HiddenGain = 2
		r.numbers.LexicasePool, r.numbers.Removal = 0, 8
		r.numbers.Patience = 4_000
	}
	return r
}

// sequenceRecipe is for tasks that give a whole sequence one label.
func sequenceRecipe() quickRecipe {
	return quickRecipe{
		defaults:         defaults{population: 200, hidden: 0, states: 2, budget: 400_000},
		scoring:          sequenceScoring,
		batch:            128,
		usesRaisedBudget: true,
		mix:              quick.Mix{Weights: 0.12, AddGatedGene: 0.25, RenewMemory: 0.1},
		numbers: quick.Recipe{
			Founders:   quick.Founders{WithMemories: 0.3, ExtraGenes: 1},
			Memories:   quick.Memories{Trace: 1, Sum: 1, Flag: 0.5},
			Tournament: 7, Finalists: 3, Removal: 3,
			GeneCost: 1, SolvedGeneCost: 0.1, Shrinks: true,
			Patience: 4_000, SolvedPatience: 10_000, Polish: 5_000,
		},
		how: []string{
			"The shortest sequences are read first, and a network that fails them is spared the rest. Input " +
				"weights stay whole numbers and coefficients stay round, so that a count is exact.",
			"Once a network is sure of every training sequence, the search looks a little longer for one with " +
				"fewer genes. A short rule is easier to read, and more often right on new sequences.",
		},
	}
}

// countingRecipe is for aⁿbⁿcⁿ.
func countingRecipe() quickRecipe {
	return quickRecipe{
		defaults:         defaults{population: 60, hidden: 4, states: 2, budget: 1_000_000},
		scoring:          countingScoring,
		batch:            128,
		roles:            true,
		usesRaisedBudget: true,
		mix:              quick.Mix{Weights: 0.65, Counting: true, TakeNode: 0.08, BlendWithMate: 0.08},
		numbers: quick.Recipe{
			Founders:     quick.Founders{Integrators: true, HiddenGain: 1.5, Unwired: 0.3},
			LexicasePool: 60, Tournament: 3, Finalists: 1, Removal: 3,
			GeneCost: 1, SolvedGeneCost: 1, ConditionCost: 0.3,
			Patience: 4_000, SolvedPatience: 20_000, Polish: 200_000,
		},
		how: []string{
			"Every genome starts with nodes that add up their input. Its input weights stay whole numbers and " +
				"its coefficients stay round, so that counting is exact.",
			"Once a network is right up to n = 10, the search prefers those whose decisions are no closer at " +
				"n = 10 than at n = 9. A margin that shrinks as n grows will one day run out.",
		},
	}
}

// A paperRecipe is how preset=paper goes about a task.
type paperRecipe struct {
	defaults
	geneCost float64 // what a gene adds to the loss
	// patience is how many pseudo-generations a solved run goes on for without the least gain.
	// It is 0 on the cart, where a run ends when its network passes the long trial.
	patience  int
	leastGain leastGain
	// simplifies makes a run go on past the best possible score, since a shorter genome costs less.
	simplifies bool
	recall     recall

	result           publishedResult // zero if the paper did not try the task
	how, differences []string        // paragraphs for a reader
}

// A recall is what the paper's search looks up, where it could work it out again. It changes no result.
type recall int

const (
	// recallNothing serves any other task, so that each evaluation is one that the task sees.
	recallNothing recall = iota
	recallScores
	recallScoresAndSteps // for a network that sees few different inputs
)

// publishedGeneCost is that of §4.1.2, for sequences.
const publishedGeneCost = 0.1

// A publishedResult is a line of Table 1, which sums up ten runs.
type publishedResult struct {
	evaluations      int // the mean
	correct, optimal int
	goal             string // what the evaluations lead up to
}

// An experiment is a task's settings in §4, and their result.
type experiment struct {
	population, hidden, states int
	result                     publishedResult
}

const (
	toSolution = "a solution"
	toOptimum  = "an optimal mouse"
)

var experiments = map[string]experiment{
	"majority":           {2_000, 4, 4, publishedResult{13_000, 10, 9, toSolution}},
	"two-in-a-row":       {5_000, 4, 4, publishedResult{63_000, 10, 10, toSolution}},
	"three-in-a-row":     {50_000, 4, 4, publishedResult{850_000, 10, 10, toSolution}},
	"anbncn":             {20_000, 4, 2, publishedResult{2_300_000, 10, 0, toSolution}},
	"t-maze-signal":      {20_000, 5, 3, publishedResult{320_000, 9, 7, toOptimum}},
	"t-maze-counting":    {50_000, 5, 3, publishedResult{1_250_000, 10, 7, toOptimum}},
	"many-branch":        {50_000, 5, 3, publishedResult{800_000, 9, 0, toSolution}},
	"t-maze-exploration": {50_000, 5, 3, publishedResult{1_900_000, 10, 6, toOptimum}},
	"double-t-maze":      {50_000, 5, 3, publishedResult{3_000_000, 8, 0, toSolution}},
	"three-branch":       {50_000, 5, 3, publishedResult{2_800_000, 7, 0, toSolution}},
}

// experimentsWithoutHidden are the paper's further runs with no hidden nodes (§4.1.4, §4.2.4).
var experimentsWithoutHidden = map[string]experiment{
	"majority":       {5_000, 0, 4, publishedResult{47_000, 9, 1, toSolution}},
	"two-in-a-row":   {5_000, 0, 4, publishedResult{75_000, 10, 10, toSolution}},
	"three-in-a-row": {20_000, 0, 4, publishedResult{350_000, 8, 8, toSolution}},
}

func paperRecipeFor(info task.Info, hasHidden bool) paperRecipe {
	if published, found := experimentsWithoutHidden[info.Name]; found && !hasHidden {
		return published.recipe(info)
	}
	if published, found := experiments[info.Name]; found {
		return published.recipe(info)
	}
	switch info.Name {
	case "maze", "sequences":
		// A user's own maze or sequences get the population and the network of the paper's first maze.
		first := experiments["t-maze-signal"]
		return experiment{population: first.population, hidden: first.hidden, states: first.states}.recipe(info)
	case "double-pole":
		return paperRecipe{
			defaults: defaults{population: 2_000, hidden: 5, states: 3, budget: 200_000},
			geneCost: 1e-5, // a tenth of what a step earns
			how:      []string{validation.DescribeOneStart},
		}
	}
	return generalPaperRecipe(info)
}

// budgetInPseudoGenerations leaves room for the paper's slowest result, which took 115 (§4.3.4).
const budgetInPseudoGenerations = 150

// recipe returns the settings of an experiment on a maze or on sequences.
func (e experiment) recipe(info task.Info) paperRecipe {
	budget := budgetInPseudoGenerations * e.population
	r := paperRecipe{
		defaults: defaults{population: e.population, hidden: e.hidden, states: e.states, budget: budget},
		// One gene fewer is a gain, and so is one step fewer.
		leastGain: leastGain{amount: publishedGeneCost / 2},
		result:    e.result,
	}
	if info.Family == "maze" {
		// The score of §4.4.2 has no term for genes.
		r.patience = 15
		r.recall = recallScoresAndSteps
	} else {
		r.geneCost = publishedGeneCost
		r.patience = 10
		r.simplifies = true
		r.recall = recallScores
	}
	return r
}

// generalPaperRecipe has the network of the paper's mazes, and its smallest population.
func generalPaperRecipe(info task.Info) paperRecipe {
	r := paperRecipe{
		defaults:  defaults{population: 2_000, hidden: 5, states: 3, budget: 200_000},
		geneCost:  tieBreakingGeneCost,
		patience:  5,
		leastGain: leastGain{share: generalLeastGain},
		differences: []string{
			"The paper's cost of 0.1 for each gene suits the scale of its own scores, so here the cost is only " +
				"enough to break ties.",
		},
	}
	if info.Offers(task.Episodes) {
		// Each genome costs many evaluations, since it plays every validation start.
		r.population = 500
		r.budget = 1_000_000
		r.how = []string{"Every genome plays the same fixed starts, and each episode is one evaluation."}
	}
	return r
}

// remarks are what a reader should know about a task, under either preset.
type remarks struct {
	differences []string
	caveat      string
	paperAdvice string // for a failed run with preset=paper
	onResult    string // follows the sentence on the paper's result
}

func remarksOn(info task.Info) remarks {
	const (
		reconstructed = "The maze is reconstructed from the paper's text, so its shape may differ from the original."
		scoreShown    = "The score shown leaves out the paper's 0.1 for each gene, which is the search's concern."
	)
	switch info.Name {
	case "t-maze-signal", "many-branch", "t-maze-exploration", "double-t-maze", "three-branch":
		return remarks{differences: []string{reconstructed}}
	case "t-maze-counting":
		return remarks{
			differences: []string{reconstructed},
			caveat:      "A mouse that follows the wall also finds the cheese. Only an optimal one shows that it counts.",
		}
	case "majority", "two-in-a-row", "three-in-a-row":
		return remarks{differences: []string{
			scoreShown,
			"The paper's extra cycles after a sequence are taken to be whole steps with no input: by default " +
				"three with hidden nodes, and one without. With hidden nodes, extra-steps=1 is closer to the paper.",
			"The sequences are drawn from the seed as the paper describes, and none is in both the training set " +
				"and the test.",
		}}
	case "anbncn":
		return remarks{
			differences: []string{
				scoreShown,
				"The outputs that should be on count as much in all as those that should be off; the paper gives " +
					"no weights. The test, which the paper lacks, runs from n = 11 to 1,000.",
			},
			onResult: " That is its Table 1; its text says that one run was correct.",
			paperAdvice: "With the paper preset, no seed that we tried solves this task. Try the quick preset, " +
				"which does.",
		}
	case "maze":
		return remarks{}
	case "sequences":
		return remarks{differences: []string{"The paper has no such task. It is scored as the paper's majority task is."}}
	case "double-pole":
		return remarks{differences: []string{"The paper did not try the cart."}}
	}
	return remarks{differences: []string{"The paper did not try this task."}}
}
