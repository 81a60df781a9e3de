// Package validation picks the best network of an evolutionary search on an
// episodic task, where the score of a single round is partly luck.
package validation

import (
	"engram/engine/method"
	"engram/engine/task"
)

// gap is the least number of training episodes between two validations. With 50
// validation starts, these take about a tenth of a budget at most.
const gap = 500

// A Validator serves a search that scores each generation on a new round. The
// search spends those evaluations, and then shows it the generation's best network.
type Validator struct {
	run      *method.Run
	episodic task.Episodic
	// fixed is the same task if it trains from one start, and otherwise nil.
	fixed task.FixedStart
	// patience is how many evaluations a solved run may go on for without a better
	// network. If it is 0, the run goes on until its budget is spent.
	patience int

	score         task.Score
	validatedAt   int     // the evaluations that had been spent at the last validation
	improvedAt    int     // and when the best network last changed
	failedFitness float64 // that of the last network that did not endure
}

// New returns the validator of a run on a [task.Episodic]. Once the task is
// solved, the run ends after patience evaluations with no gain, or never if that is 0.
func New(run *method.Run, patience int) *Validator {
	fixed, _ := task.OneStart(run.Task)
	return &Validator{run: run, episodic: run.Task.(task.Episodic), fixed: fixed, patience: patience}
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
	// Only a tiny budget has no room for a validation. The round's score then stands.
	if run.Remaining() >= v.episodic.Cost() {
		tooSoon := run.Updates > 0 && run.Evaluations < v.validatedAt+gap
		if tooSoon && v.Room() > 0 {
			return false
		}
		v.episodic.Score(network, &v.score)
		run.Spend(v.episodic.Cost(), v.score.Steps)
		v.validatedAt = run.Evaluations
		candidate.Fitness = v.score.Fitness
		candidate.Solved = v.score.Solved
	} else {
		candidate.Solved = false
	}
	v.consider(candidate)
	return v.patience > 0 && run.Best.Solved && run.Evaluations >= v.improvedAt+v.patience
}

// tryEndurance is Validate for a task that trains from one start. There a round's
// score is exact, and success is passing the task's long trial.
func (v *Validator) tryEndurance(network task.Network, candidate method.Candidate) (succeeded bool) {
	// A network with the same fitness is the same network, kept from the last generation.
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
const Describe = "Each generation tries a few new random starts, and each try is one evaluation. " +
	"Now and then its best is tried on a fixed set of validation starts, which pick the champion."

// DescribeOneStart is [Describe] for a task that trains from one start.
const DescribeOneStart = "Every network starts from the same place, and is scored on lasting and on coming to rest. " +
	"The run ends when the best lasts 100,000 steps."
