package rivals

import (
	"fmt"
	"math"
	"slices"

	"engram/engine/display"
	"engram/engine/method"
	"engram/engine/methods/internal/neat"
	"engram/engine/methods/internal/recurrent"
	"engram/engine/methods/internal/validation"
	"engram/engine/num"
	"engram/engine/param"
	"engram/engine/task"
)

// A search proposes a generation of networks and is told their merits.
type search interface {
	// Ask returns the size of the next generation.
	Ask() int
	// Express overwrites m with the generation's i-th network.
	Express(i int, m *recurrent.Model)
	// Tell takes the generation's merits. Higher is better.
	Tell(merits []float64)
}

// polish is how many evaluations a search may go without gain once it has a solution.
const polish = 40_000

// A trainer drives any search on any trial, and keeps the run's books.
type trainer struct {
	*method.Run
	*scorer
	validator *validation.Validator // nil except on the cart
	recipe    recipe

	search     search
	generation int
	restarts   int
	scores     []task.Score // of the generation, so far
	merits     []float64    // of the last whole generation
	meanSteps  int          // of a network in the last generation
	crownedAt  int          // evaluations
	trend      trend
}

func train(run *method.Run, recipe recipe) (method.Stop, error) {
	t := &trainer{Run: run, scorer: newScorer(run.Problem), recipe: recipe, meanSteps: jobSteps / 16}
	if run.Info.Offers(task.Episodes) {
		t.validator = validation.New(run, 0)
	}
	t.start()
	for ; ; t.generation++ {
		count, steps := min(t.search.Ask(), t.room()), run.Steps
		if err := t.scoreGeneration(count); err != nil {
			return "", err
		}
		t.meanSteps = int(run.Steps-steps) / max(1, count)
		if stop := t.judge(); stop != "" {
			return stop, nil
		}
		if err := t.report(); err != nil {
			return "", err
		}
		if t.trend.stalls(slices.Max(t.merits), run.Evaluations, recipe.patience) {
			t.restarts++
			t.start()
		} else {
			t.search.Tell(t.merits)
		}
	}
}

// start begins the search afresh. The run keeps its champion.
func (t *trainer) start() {
	inputs, outputs := t.trial.Ports().Shape()
	t.search = t.recipe.start(num.NewRand(t.Values.Seed(), "rival", t.restarts), inputs, outputs)
	t.trend = trend{began: t.Evaluations, last: math.Inf(-1)}
}

// room returns how many more networks the budget can score.
func (t *trainer) room() int {
	if t.validator != nil {
		return t.validator.Room()
	}
	return t.Remaining()
}

// book spends the evaluations of the generation's next score. Away from the
// cart, that score alone decides whether its network is the champion.
func (t *trainer) book(score task.Score) {
	t.scores = append(t.scores, score)
	if t.validator != nil {
		t.Spend(t.trial.(task.Episodic).RoundSize(), score.Steps)
		return
	}
	t.Spend(1, score.Steps)
	champion := method.Candidate{Fitness: score.Fitness, Solved: score.Solved, Perfect: score.Perfect}
	if t.Updates == 0 || !t.Best.Perfect && (score.Perfect || champion.Beats(t.Best, t.Info)) {
		champion.Model, t.crownedAt = t.keep(len(t.scores)-1), t.Evaluations
		t.SetBest(champion)
	}
}

// keep returns a model of its own for a network of the generation.
func (t *trainer) keep(i int) *recurrent.Model {
	model := &recurrent.Model{Links: []task.Link{}}
	t.search.Express(i, model)
	return model
}

// judge works out the generation's merits, and says why the run ends, if it does.
func (t *trainer) judge() method.Stop {
	t.merits = t.merits[:0]
	for _, score := range t.scores {
		t.merits = append(t.merits, t.merit(score.Fitness))
	}
	if t.validator != nil {
		best, score := 0, task.Score{} // a tiny budget may score no network at all
		if len(t.scores) > 0 {
			best = slices.Index(t.merits, slices.Max(t.merits))
			score = t.scores[best]
		}
		model := []recurrent.Model{*t.keep(best)}
		if t.validator.Validate(t.networkOf(model), method.Candidate{Model: &model[0], Fitness: score.Fitness, Solved: score.Solved}) {
			return method.StopSolved
		}
	}
	switch {
	case t.Best.Perfect:
		return method.StopOptimal
	case t.room() == 0:
		return method.StopBudget
	case t.validator == nil && t.Best.Solved && t.Evaluations >= t.crownedAt+polish:
		return method.StopSolved
	}
	return ""
}

// merit turns a fitness into a number of which more is better, and back.
func (t *trainer) merit(fitness float64) float64 {
	if t.Info.Higher {
		return fitness
	}
	return -fitness
}

func (t *trainer) report() error {
	if t.Updates == 0 {
		return nil
	}
	return t.Report(func() method.Snapshot {
		snapshot := method.Snapshot{Stage: "Generation " + display.Count(t.generation+1)}
		if population, ok := t.search.(*neat.Population); ok && population.Species() > 0 {
			snapshot.Stage += fmt.Sprintf(", %d species", population.Species())
		}
		if t.restarts > 0 {
			snapshot.Stage += fmt.Sprintf(", after restart %d", t.restarts)
		}
		// The cart's rounds with quick are not on the scale of the champion's fitness.
		if len(t.merits) > 0 && (t.validator == nil || t.Values.Preset() == param.Paper) {
			snapshot.Median = t.merit(slices.Sorted(slices.Values(t.merits))[len(t.merits)/2])
		}
		return snapshot
	})
}

// A trend notices when a search has stopped gaining. It averages each
// generation's best merit over a spell, since one generation's may be luck.
type trend struct {
	began int // evaluations at the start of this spell
	sum   float64
	count int
	last  float64 // the mean of the spell before
}

// stalls reports whether a spell of the given evaluations has just ended less
// than 2% better than the one before. With a spell of 0 it never does.
func (t *trend) stalls(best float64, evaluations, spell int) bool {
	t.sum, t.count = t.sum+best, t.count+1
	if spell == 0 || evaluations < t.began+spell {
		return false
	}
	mean, last := t.sum/float64(t.count), t.last
	*t = trend{began: evaluations, last: mean}
	return mean-last <= 0.02*math.Abs(mean)
}
