package senn

import (
	"math/bits"

	"engram/engine/method"
	"engram/engine/num"
	"engram/engine/task"
)

// labellingRecipe is for tasks that give a whole sequence one label.
func labellingRecipe() recipe {
	r := generalRecipe()
	r.defaults = defaults{population: 200, hidden: 0, states: 2, budget: 400_000}
	r.judge, r.mutations, r.tidy, r.geneCost = judgeLabels, mutationMix(0.2), (*breeder).snapToLattice, 1
	r.patience, r.polish = 8_000, 10_000
	r.how = []string{
		"The shortest sequences are read first, and a network that fails them is spared the rest. Input weights stay whole numbers and coefficients stay round, so that a count is exact.",
		"Once a network is sure of every training sequence, the search looks a little longer for one with fewer genes. A short rule is easier to read, and more often right on new sequences.",
	}
	return r
}

// judgeLabels returns a judge that reads the shortest sequences first, and goes
// on only with a network that does well on them. Among networks with the best
// possible score, only size counts.
func judgeLabels(problem method.Problem) judge {
	const (
		compact = 4   // genes and conditions, as in the paper's Eq. 4 and 5
		lead    = 100 // puts the best possible score ahead of any other, whatever the size
	)
	trial, network := problem.Task.(task.Labelled), phenotypeFor(problem)
	stages, cases := trial.Stages(), 0
	for _, tapes := range stages {
		cases += len(tapes.List)
	}
	gates := []float64{0.25, 0, 0}
	var tally task.Tally
	return func(genome *Genome, dst *verdict) {
		network.Express(genome)
		tally = task.Tally{}
		read := 0
		for stage, tapes := range stages {
			trial.ReadStage(network, stage, &tally)
			if read += len(tapes.List); float64(tally.Wrong[0]+tally.Wrong[1]) > gates[stage]*float64(read) {
				break
			}
		}
		fitness := tally.Penalty + float64(5*(cases-read))
		key := num.Mix(uint64(read), uint64(bits.Len(uint(tally.Wrong[0]))<<8|bits.Len(uint(tally.Wrong[1]))))
		*dst = verdict{Loss: fitness, Score: task.Score{
			Fitness: fitness, Solved: tally.Solved(), Perfect: tally.Unsure == 0, Steps: tally.Steps, Behaviour: key,
		}}
		if dst.Perfect {
			size := genome.size()
			dst.Flaw = float64(max(0, size-compact))
			dst.Loss, dst.Behaviour = dst.Flaw-lead, key+uint64(1+size)
		}
	}
}
