package rivals

import (
	"math"

	"engram/engine/method"
	"engram/engine/methods/internal/recurrent"
	"engram/engine/task"
)

// scoredObjective is the [objective] of a task that has no episodes. A network's
// score is exact there, so the best network is simply the one that scored best.
type scoredObjective struct {
	run      *method.Run
	task     task.Scored
	cost     int
	networks *networks
	score    task.Score // storage that is reused

	patience  int
	sinceGain int // the networks that have been recorded since the best one
}

func newScoredObjective(run *method.Run, patience int) *scoredObjective {
	scored := run.Task.(task.Scored)
	return &scoredObjective{
		run:      run,
		task:     scored,
		cost:     max(1, scored.Cost()), // A search on free scores would never end.
		networks: newNetworks(run.Problem),
		patience: patience,
	}
}

func (o *scoredObjective) evaluate(dst []evaluation, _ int, models []recurrent.Model) []evaluation {
	for i := range models {
		o.task.Score(o.networks.fastest(&models[i]), &o.score)
		dst = append(dst, evaluation{
			fitness: finite(orient(o.run.Info, o.score.Fitness)),
			steps:   o.score.Steps,
			solved:  o.score.Solved,
			perfect: o.score.Perfect,
		})
	}
	return dst
}

// orient turns the task's measure into one of which higher is better, and back.
func orient(info task.Info, fitness float64) float64 {
	if info.Higher {
		return fitness
	}
	return -fitness
}

// finite bounds a fitness, so that a search can add up a whole generation's. NaN ranks last.
func finite(fitness float64) float64 {
	const limit = 1e300
	if math.IsNaN(fitness) {
		return -limit
	}
	return max(-limit, min(fitness, limit))
}

func (o *scoredObjective) room() int { return o.run.Remaining() / o.cost }

func (o *scoredObjective) record(s search, index int, e evaluation) {
	run := o.run
	run.Spend(o.cost, e.steps)
	o.sinceGain++
	if run.Best.Perfect {
		return
	}
	candidate := method.Candidate{Fitness: orient(o.run.Info, e.fitness), Solved: e.solved, Perfect: e.perfect}
	if run.Updates == 0 || candidate.Perfect || candidate.Beats(run.Best, run.Info) {
		candidate.Model = modelOf(s, index)
		run.SetBest(candidate)
		o.sinceGain = 0
	}
}

func (o *scoredObjective) endGeneration(s search, generation []evaluation) method.Stop {
	if len(generation) == 0 {
		// The budget cannot pay for one score, but a run must return some network.
		o.run.SetBest(method.Candidate{Model: modelOf(s, 0)})
	}
	switch {
	case o.run.Best.Perfect:
		return method.StopOptimal
	case o.room() == 0:
		return method.StopBudget
	case o.run.Best.Solved && o.patience > 0 && o.sinceGain >= o.patience:
		return method.StopSolved
	}
	return ""
}

func (o *scoredObjective) progressFitness(fitness float64) float64 {
	return orient(o.run.Info, fitness)
}
