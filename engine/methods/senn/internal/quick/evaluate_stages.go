package quick

import (
	"math/bits"

	"engram/engine/methods/senn"
	"engram/engine/methods/senn/internal/scoring"
	"engram/engine/num"
	"engram/engine/task"
)

// StagedEvaluator is for a [task.Labelled]. It reads the shortest sequences first, and
// goes on only with a network that does well on them. Among networks with the best
// possible score only size counts, and being larger than the paper's is a flaw.
func StagedEvaluator(problem scoring.Problem) scoring.Evaluator {
	const (
		unreadPenalty = 5   // the estimate for each sequence that a network was spared
		compactSize   = 4   // genes and conditions, as in the paper's Eq. 4 and 5
		perfectBonus  = 100 // puts the best possible score ahead of any other, whatever the size
	)
	labelled := problem.Task.(task.Labelled)
	network := problem.NewNetwork()
	stages := labelled.Stages()
	sequences := 0
	for _, tapes := range stages {
		sequences += len(tapes.List)
	}

	var tally task.Tally // It lives outside the closure, where it would be allocated for each call.
	return func(genome *senn.Genome, dst *scoring.Evaluation) {
		network.Express(genome)
		tally = task.Tally{}
		read := 0
		for stage, tapes := range stages {
			labelled.ReadStage(network, stage, &tally)
			read += len(tapes.List)
			if tally.Wrong[0]+tally.Wrong[1] > toleratedErrors(stage, read) {
				break
			}
		}

		// Networks behave alike if they get as far, with about as many errors of each kind.
		errorClass := bits.Len(uint(tally.Wrong[0]))<<8 | bits.Len(uint(tally.Wrong[1]))
		fitness := tally.Penalty + float64(unreadPenalty*(sequences-read))
		*dst = scoring.Evaluation{Loss: fitness, Score: task.Score{
			Fitness:   fitness,
			Solved:    tally.Solved(),
			Perfect:   tally.Unsure == 0,
			Steps:     tally.Steps,
			Behaviour: num.Mix(uint64(read), uint64(errorClass)),
		}}
		if dst.Perfect {
			size := genesAndConditions(genome)
			dst.Flaw = float64(max(0, size-compactSize))
			dst.Loss = dst.Flaw - perfectBonus
			dst.Behaviour += uint64(1 + size)
		}
	}
}

// toleratedErrors returns how many wrong answers a network may have given by the end
// of a stage, and still go on to the next.
func toleratedErrors(stage, sequencesRead int) int {
	if stage == 0 {
		return sequencesRead / 4
	}
	return 0
}

func genesAndConditions(genome *senn.Genome) int {
	size := len(genome.Genes)
	for i := range genome.Genes {
		size += int(genome.Genes[i].Conditions)
	}
	return size
}
