package rivals

import (
	"slices"

	"engram/engine/method"
	"engram/engine/methods/internal/recurrent"
	"engram/engine/methods/internal/validation"
	"engram/engine/task"
)

// episodicObjective is the [objective] of a [task.Episodic]. Each generation plays
// one round of episodes. A round's fitness is partly luck, so it only guides the
// search, and a validator picks the best network.
type episodicObjective struct {
	run       *method.Run
	task      task.Episodic
	networks  *networks
	validator *validation.Validator
}

func newEpisodicObjective(run *method.Run, patience int) *episodicObjective {
	episodic := run.Task.(task.Episodic)
	return &episodicObjective{
		run:       run,
		task:      episodic,
		networks:  newNetworks(run.Problem),
		validator: validation.New(run, patience*episodic.RoundSize()),
	}
}

func (o *episodicObjective) evaluate(dst []evaluation, generation int, models []recurrent.Model) []evaluation {
	outcomes := o.task.RunRound(generation, team{o.networks, models})
	for episodes := range slices.Chunk(outcomes, o.task.RoundSize()) {
		mean := evaluation{solved: true}
		for _, episode := range episodes {
			mean.fitness += episode.Fitness / float64(len(episodes))
			mean.steps += episode.Steps
			mean.solved = mean.solved && episode.Solved
		}
		dst = append(dst, mean)
	}
	return dst
}

func (o *episodicObjective) room() int { return o.validator.Room() }

func (o *episodicObjective) record(_ search, _ int, e evaluation) {
	o.run.Spend(o.task.RoundSize(), e.steps)
}

func (o *episodicObjective) endGeneration(s search, generation []evaluation) method.Stop {
	// If the budget paid for no round, the search's first network is as good a guess as any.
	var best evaluation
	bestIndex := 0
	for i, e := range generation {
		if i == 0 || e.fitness > best.fitness {
			best = e
			bestIndex = i
		}
	}
	model := modelOf(s, bestIndex)
	candidate := method.Candidate{Model: model, Fitness: best.fitness, Solved: best.solved}
	succeeded := o.validator.Validate(o.networks.fastest(model), candidate)
	switch {
	case o.run.Best.Perfect:
		return method.StopOptimal
	case succeeded:
		return method.StopSolved
	case o.room() == 0:
		return method.StopBudget
	}
	return ""
}

func (o *episodicObjective) progressFitness(fitness float64) float64 {
	// Only from one start is a round's fitness the task's own score.
	if _, oneStart := task.OneStart(o.task); oneStart {
		return fitness
	}
	return 0
}
