// Package validation picks the best network of an evolutionary search on an
// episodic task, where the score of a single round is partly luck.
//
// A search uses a [Validator] like this, in each generation:
//
//  1. It plays a round with at most [Validator.Room] networks, and spends those episodes.
//  2. It passes the best of them to [Validator.Validate], which may call SetBest on the run.
//  3. It ends if Validate says so, or if there is no room left.
package validation

import (
	"math"

	"engram/engine/method"
	"engram/engine/task"
)

// Two validations are at least minInterval training episodes apart, and further if
// that is needed to keep them to about a tenth of the budget.
const (
	minInterval           = 500
	trainingPerValidation = 10
)

// A Validator keeps the best network of a run.
type Validator struct {
	run      *method.Run
	episodic task.Episodic
	fixed    task.FixedStart // the same task if it trains from one start, and otherwise nil
	patience int

	score         task.Score // storage that is reused
	validatedAt   int        // the evaluations that had been spent at the last validation
	improvedAt    int        // those that had been spent when the best network last changed
	failedFitness float64    // that of the last network to fail the long trial, or NaN
}

// New returns the validator of a run on a [task.Episodic]. Once the task is
// solved, the run ends after patience evaluations with no gain, or never if that is 0.
func New(run *method.Run, patience int) *Validator {
	fixed, _ := task.OneStart(run.Task)
	return &Validator{
		run:           run,
		episodic:      run.Task.(task.Episodic),
		fixed:         fixed,
		patience:      patience,
		failedFitness: math.NaN(),
	}
}

// Room returns how many more networks the budget can score in a round, while it
// leaves enough to validate the best of them.
func (v *Validator) Room() int {
	available := v.run.Remaining()
	if v.fixed == nil {
		available -= v.episodic.Cost()
	}
	return max(0, available) / v.episodic.RoundSize()
}

// Validate takes the best network of a generation. candidate holds its model and
// its score in the round. If the network deserves it, Validate makes it the run's
// best. It reports whether the search has succeeded, and should end.
func (v *Validator) Validate(network task.Network, candidate method.Candidate) (succeeded bool) {
	if v.fixed != nil {
		return v.tryEndurance(network, candidate)
	}
	run := v.run
	cost := v.episodic.Cost()
	if run.Remaining() < cost {
		// The budget is too small for any validation, but a run must return some network.
		if run.Updates == 0 {
			candidate.Solved = false
			run.SetBest(candidate)
		}
		return false
	}
	if !v.due() {
		return false
	}

	v.episodic.Score(network, &v.score)
	run.Spend(cost, v.score.Steps)
	v.validatedAt = run.Evaluations
	candidate.Fitness = v.score.Fitness
	candidate.Solved = v.score.Solved
	candidate.Perfect = v.score.Perfect
	v.consider(candidate)

	stoppedGaining := v.patience > 0 && run.Evaluations >= v.improvedAt+v.patience
	return run.Best.Perfect || (run.Best.Solved && stoppedGaining)
}

// due reports whether it is time for a validation. The first and the last generation always have one.
func (v *Validator) due() bool {
	interval := max(minInterval, trainingPerValidation*v.episodic.Cost())
	return v.run.Updates == 0 || v.Room() == 0 || v.run.Evaluations >= v.validatedAt+interval
}

// tryEndurance is Validate for a task that trains from one start. There a round's
// score is exact, and success is passing the task's long trial.
func (v *Validator) tryEndurance(network task.Network, candidate method.Candidate) (succeeded bool) {
	// A search often keeps its best network for the next generation. An equal fitness
	// is taken to mean that it has, and the long trial is not repeated.
	if candidate.Solved && candidate.Fitness != v.failedFitness {
		if Endures(v.run, v.fixed, network) {
			v.run.SetBest(candidate)
			return true
		}
		v.failedFitness = candidate.Fitness
	}
	v.consider(candidate)
	return false
}

// consider makes a candidate the run's best, if it is better.
func (v *Validator) consider(candidate method.Candidate) {
	if v.run.Updates == 0 || candidate.Beats(v.run.Best, v.run.Info) {
		v.run.SetBest(candidate)
		v.improvedAt = v.run.Evaluations
	}
}

// Endures spends one evaluation, if one is left, to see whether a network passes
// a task's long trial.
func Endures(run *method.Run, fixed task.FixedStart, network task.Network) bool {
	if run.Remaining() == 0 {
		return false
	}
	lasts, steps := fixed.Endures(network)
	run.Spend(1, steps)
	return lasts
}

// Describe tells a reader how a search with a [Validator] is scored. It is for a
// task that trains from new starts in every round.
const Describe = "Each generation plays a few episodes from new random starts, and each episode is one evaluation. " +
	"Now and then its best network is tried on a fixed set of validation starts. " +
	"The run keeps the network that does best on those."

// DescribeOneStart is [Describe] for a task that trains from one start.
const DescribeOneStart = "Every network is scored on one episode, always from the same start. " +
	"The best of those that succeed get a long trial, and the run ends when one of them passes it."
