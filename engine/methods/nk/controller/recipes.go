package controller

import (
	"fmt"

	"engram/engine/display"
	"engram/engine/method"
	"engram/engine/methods/internal/reservoir"
	"engram/engine/methods/nk/internal/selector"
	"engram/engine/num"
	"engram/engine/param"
	"engram/engine/task"
)

// A recipe is the constants of the method for one task and preset.
//
// A saved model holds a seed in place of most of its weights, and they are drawn
// again when it is loaded. So whatever shapes a network here is frozen with the
// format, and so is the choice of recipe for a task.
type recipe struct {
	// These are the defaults of the keys. A top of 0 keeps every output.
	n, k, top, units, budget int
	radius                   string
	taskDefaults             []param.Param // of the task's own keys

	// reservoir designs the reservoir, all but its size, its inputs and its radius.
	reservoir func(units int, seed uint64) reservoir.Design
	// paperBias bounds the biases of the paper's probes and outputs.
	paperBias float64
	// rounds is nil for the published method, which has only one.
	rounds *roundsRecipe

	// oneStart fills the tables from a single start, however many a round of the task usually has.
	oneStart bool
	// rescale stretches the scores of a round to run from 0 to 1. Without it, the
	// task's fitness must never be negative.
	rescale bool
	// scoreSteps is the number of steps between 0 and 1 that a score is rounded to,
	// which keeps a saved model short.
	scoreSteps float64

	wording wording
	// notes returns what is particular to the recipe. Its How follows the general one.
	notes func(values param.Values) method.Notes
}

// roundsRecipe is the part of a recipe that only the quick preset has.
type roundsRecipe struct {
	startWeight float64 // a probe's weights start within ± this
	weightSteps float64 // and are rounded to this many steps between 0 and 1
	constant    float32 // if not 0, probes read it as they read a unit of the reservoir
	// randomMixing makes an output a mean of its probes with random weights, as in
	// Eq. 5 and 6. Otherwise it is their plain mean.
	randomMixing bool

	validateEvery int // rounds
	// watchRounds sizes a mutation from the states that a recent ensemble meets in a round's
	// own episodes. Otherwise the states are those of the latest validation, and validateEvery
	// must be 1. That is the previous round's, unless awaitValidation is set.
	watchRounds, awaitValidation bool
	// overlap is how many rounds are under way at once, after an ensemble has solved the task
	// with a fitness of at least overlapFrom. It must be 1 if there is a patience.
	overlap     int
	overlapFrom float64
	// leastAction gives a mutation at least the size that it would have if its
	// parent's actions were this large.
	leastAction float64

	// The last two say when a search ends if the key rounds is 0. One of them is 0.
	steps    int // after this many network steps, or more for tables of over usualEntries
	patience int // once it is solved, after this many rounds with no gain
}

// usualEntries is the size of the tables that the quick preset has by default.
const usualEntries = 160

// wording is how the notes speak of a task.
type wording struct {
	inputs  string // what feeds the reservoir, at the start of a sentence
	memory  string // what the reservoir's echoes do
	attempt string // what an output tries to do
	action  string // what the ensemble gives, at the start of a sentence
	// nextRound is a clause about the round that follows a mutation.
	nextRound string
}

// recipeFor returns a task's own recipe if it has one, and otherwise the general one.
func recipeFor(info task.Info, preset string) *recipe {
	isCart := info.Name == "double-pole"
	switch {
	case isCart && preset == param.Paper:
		return &cartPaper
	case isCart:
		return &cartQuick
	case !info.Offers(task.Episodes) && preset == param.Paper:
		return &scoredPaper
	case !info.Offers(task.Episodes):
		return &scoredQuick
	case info.Family == "world" && preset == param.Paper:
		return &worldPaper
	case preset == param.Paper:
		return &generalPaper
	default:
		return &generalQuick
	}
}

// The general recipes.

// generalPaper is the paper's network for the cart, without its biases. With them,
// few outputs can hold still at a point of balance.
var generalPaper = recipe{
	n: 100, k: 4, units: 60, radius: "0.6", budget: 200_000,
	reservoir: paperReservoir(0),
	rescale:   true, scoreSteps: 1e6,
	wording: generalWording,
	notes: func(param.Values) method.Notes {
		return method.Notes{Differences: []string{
			unbiasedNote,
			"An entry's score is its mean over the few starts of one round, where the paper has one start. " +
				"Rewards may be negative, so the tables are rescaled to run from 0 to 1.",
		}}
	},
}

const unbiasedNote = "This is the network of the paper's section 4.2, but with no biases, so that it takes no action " +
	"while its inputs stay at 0. Its spectral radius defaults to 0.6, as in the authors' program, " +
	"and not to the text's 0.95. Its outputs omit Eq. 6, and the ensemble omits the 1/N of Eq. 2."

// worldPaper is generalPaper from one start, as in the paper.
var worldPaper = func() recipe {
	r := generalPaper
	r.oneStart = true
	r.notes = func(values param.Values) method.Notes {
		notes := method.Notes{
			Differences: []string{unbiasedNote, "Rewards may be negative, so the tables are rescaled to run from 0 to 1."},
			Advice:      "One round on fixed weights is often not enough. Try another seed, or the quick preset.",
		}
		if values.Text("selection") != selector.Exact {
			notes.Advice = "This run did not select its probes. Set selection to exact, and compare."
		}
		return notes
	}
	return r
}()

var generalQuick = recipe{
	n: 20, k: 2, top: 4, units: 24, radius: "0.4", budget: 100_000,
	reservoir: variedReservoir,
	rounds: &roundsRecipe{
		startWeight: 3, weightSteps: 1000, constant: 0.3,
		validateEvery: 1, overlap: 1, leastAction: 0.1, patience: 10,
	},
	rescale: true, scoreSteps: 1e6,
	wording: generalWording,
	notes: func(param.Values) method.Notes {
		return method.Notes{
			How: []string{"After every round the ensemble tries a fixed set of validation starts, " +
				"and the best so far is kept."},
			Differences: []string{"This is Engram's variant. It has many rounds with mutation, linear probes, " +
				"a small reservoir of varied units, new starts in every round, and tables that are rescaled " +
				"to run from 0 to 1. The paper has one round on fixed weights, from one start."},
		}
	},
}

var generalWording = wording{
	inputs:  "The task's inputs",
	memory:  "are the network's only memory",
	attempt: "tries the task",
	action:  "Each action",

	nextRound: "a new round begins from new starts",
}

// A task with no episodes gets the general recipes too. Only the budget and the words differ.
var (
	scoredPaper = generalPaper.forScores(method.Notes{Differences: []string{
		"The paper tries no task of this kind. This is the network of its section 4.2 with no biases, " +
			"and the task's scores are rescaled to run from 0 to 1, with 1 the best.",
	}})
	scoredQuick = generalQuick.forScores(method.Notes{
		How: []string{"After every round the ensemble is scored too, and the best so far is kept."},
		Differences: []string{"This is Engram's variant, which was made for control and not tuned for this task. " +
			"It has many rounds with mutation, linear probes and a small reservoir of varied units. " +
			"The paper has one round on fixed weights, and tries no task of this kind."},
	})
)

func (r recipe) forScores(notes method.Notes) recipe {
	r.budget = 20_000 // One score can take as many steps as hundreds of episodes.
	if r.rounds != nil {
		// A validation is one score among a round's many, so little is lost by waiting for it.
		rounds := *r.rounds
		rounds.awaitValidation = true
		r.rounds = &rounds
	}
	r.wording.action = "Each of the network's decisions"
	r.wording.nextRound = "a new round begins"
	r.notes = func(param.Values) method.Notes { return notes }
	return r
}

// paperReservoir returns the design of section 4.2, with biases within ±bias.
func paperReservoir(bias float64) func(int, uint64) reservoir.Design {
	return func(int, uint64) reservoir.Design {
		return reservoir.Design{Density: 0.1, Input: paperWeight, Bias: bias}
	}
}

// variedReservoir is for a task of which nothing is known, so its units differ.
// Some are nearly linear in the inputs, and some saturate. A quarter have biases,
// which break the symmetry between opposite inputs. Another quarter leak, so they
// remember for 2 to 30 steps or so.
func variedReservoir(units int, seed uint64) reservoir.Design {
	design := reservoir.Design{
		Links: 3,
		Input: 1, InputGains: geometric(0.1, 2, units),
		Bias: 0.5, BiasGains: make([]float64, units),
		Leaks: make([]float32, units),
	}
	num.Shuffle(num.NewRand(seed, "input gains", 0), design.InputGains)
	for unit := range design.Leaks {
		design.Leaks[unit] = 1
	}
	quarter := units / 4
	for i, leak := range geometric(0.5, 0.03, quarter) {
		design.BiasGains[i] = 1
		design.Leaks[quarter+i] = float32(leak)
	}
	return design
}

// geometric returns count numbers from first to last, with a fixed ratio between neighbours.
func geometric(first, last float64, count int) []float64 {
	numbers := make([]float64, count)
	for i := range numbers {
		numbers[i] = first * num.Pow(last/first, float64(i)/float64(max(1, count-1)))
	}
	return numbers
}

// The recipes for the task double-pole.

// cartPaper follows the authors' program where it differs from their text.
var cartPaper = recipe{
	n: 100, k: 4, units: 60, radius: "0.6", budget: 200_000,
	taskDefaults: []param.Param{{Key: "physics", Default: "hanging"}},
	reservoir:    paperReservoir(paperWeight),
	paperBias:    paperWeight,
	scoreSteps:   1e6,
	wording:      cartWording,
	notes:        cartPaperNotes,
}

// cartQuick has a nearly linear reservoir. Its states are small, so trained weights
// are in the hundreds, and whole numbers are fine enough for them. A limit on steps
// gives a slow starter more rounds, since its episodes end early.
var cartQuick = recipe{
	n: 20, k: 2, top: 4, units: 20, radius: "0.25", budget: 1_000_000,
	reservoir: func(int, uint64) reservoir.Design { return reservoir.Design{Links: 3, Input: 0.1} },
	rounds: &roundsRecipe{
		startWeight: 30, weightSteps: 1, randomMixing: true,
		validateEvery: 5, watchRounds: true, steps: 4_800_000,
		overlap: 3, overlapFrom: 42, // of the 50 validation starts
	},
	scoreSteps: 1e3,
	wording:    cartWording,
	notes:      cartQuickNotes,
}

var cartWording = wording{
	inputs:  "The cart's position and the poles' angles",
	memory:  "stand in for the speeds that the network cannot see",
	attempt: "tries to control the cart",
	action:  "The force",

	nextRound: generalWording.nextRound,
}

// table1 is the paper's Table 1: the test starts survived, of 625, by n, k and top.
var table1 = map[[3]int]struct{ mean, deviation int }{
	{20, 2, 20}: {229, 160}, {20, 3, 20}: {304, 154}, {20, 4, 20}: {321, 151}, {20, 5, 20}: {377, 126},
	{100, 2, 100}: {323, 115}, {100, 3, 100}: {396, 108}, {100, 4, 100}: {437, 83},
	{100, 2, 20}: {450, 79}, {100, 3, 20}: {478, 56}, {100, 4, 20}: {490, 48},
}

const gravityNote = "The paper describes upright poles. A copy of its authors' program, whose result files match " +
	"Table 1, has gravity's sign reversed, so the poles hang down: an easy slip in these equations. " +
	"Engram reproduces the table with hanging poles. " +
	"With upright ones, a single round of selection does not balance them."

func polesHang(values param.Values) bool { return values.Text("physics") == "hanging" }

func cartPaperNotes(values param.Values) method.Notes {
	notes := method.Notes{Differences: []string{
		gravityNote,
		"Where the text and the program differ, the defaults follow the program: a spectral radius of 0.6 " +
			"and not 0.95, outputs with a bias and without Eq. 6, and a tenth of the printed fitness. " +
			"The ensemble omits the 1/N of Eq. 2, since its weights already add up to 1.",
	}}
	if !polesHang(values) {
		notes.Published = "The paper's Table 1 was measured with hanging poles, so it has no figure for this run."
		notes.Advice = "With the paper preset, no seed that we tried balances upright poles: the paper's results " +
			"were measured with the poles hanging down. Try the quick preset, or hanging poles."
		return notes
	}
	notes.Caveat = "The poles hang down, which is far easier than balancing them: " +
		"many starts survive with no force at all."

	shape := selector.ShapeOf(values)
	row, listed := table1[[3]int{shape.N, shape.K, values.Int("top")}]
	if !listed || !shape.Wrap {
		notes.Published = "In the paper's Table 1, ensembles survive from 229 to 490 of the 625 starts on average, " +
			"depending on n, k and top."
		return notes
	}
	notes.Evaluations = shape.Outputs() * shape.Entries()
	notes.Published = fmt.Sprintf(
		"With this n, k and top, the paper's ensembles survive %d ± %d of the 625 starts, after %s evaluations.",
		row.mean, row.deviation, display.Count(notes.Evaluations))
	return notes
}

func cartQuickNotes(values param.Values) method.Notes {
	notes := method.Notes{
		How: []string{"Every few rounds the ensemble tries 50 fixed starts, and the best so far is kept. " +
			"Its fitness is the number that it survives, plus a fraction for steadiness."},
		Differences: []string{
			"This is Engram's variant. It has many rounds with mutation, linear probes, a small quiet reservoir " +
				"and many training starts; the paper has one round on fixed weights, from one start. " +
				"Selection beats chance here, but the rounds do most of the work.",
			gravityNote,
		},
		Caveat:    "Trained from many starts, which is help that the published controllers did not have.",
		Published: "Trained from one start, published controllers survive 286 to 300 of the 625 starts with upright poles.",
	}
	if polesHang(values) {
		notes.Published = "With hanging poles and one training start, " +
			"the paper's best ensembles survive 490 of the 625 starts on average."
	} else if values.Int("rounds") == 1 {
		notes.Advice = "In a single round, no seed that we tried balances upright poles. " +
			"Set rounds to 0, which lets them go on."
	}
	return notes
}
