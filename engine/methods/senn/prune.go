package senn

import (
	"slices"

	"engram/engine/method"
	"engram/engine/task"
)

// withoutGene returns a copy of a genome that lacks one gene.
func withoutGene(genome *Genome, gene int) *Genome {
	g := genome.Clone()
	g.Genes = slices.Delete(g.Genes, gene, gene+1)
	return g
}

// withoutCondition returns a copy of a genome in which a gene lacks one condition.
func withoutCondition(genome *Genome, gene, condition int) *Genome {
	g := genome.Clone()
	changed := &g.Genes[gene]
	changed.Conditions = uint8(len(slices.Delete(changed.conditions(), condition, condition+1)))
	return g
}

// Knockouts returns the training score of a genome without each of its genes.
func Knockouts(problem method.Problem, genome *Genome) []task.Score {
	network, scores := phenotypeFor(problem), make([]task.Score, len(genome.Genes))
	for i := range scores {
		network.Express(withoutGene(genome, i))
		trialOf(problem).Score(network, &scores[i])
	}
	return scores
}

// Simplify drops genes and conditions, one at a time, for as long as that changes
// neither the training score nor the held-out test. It never picks what does
// better on the test, so the test stays a fair one.
func Simplify(problem method.Problem, genome *Genome) *Genome {
	trial, network := trialOf(problem), phenotypeFor(problem)
	network.Express(genome)
	want := trial.Assess(network)

	var score task.Score
	return prune(genome, func(simpler *Genome) bool {
		network.Express(simpler)
		if trial.Score(network, &score); score.Fitness != want.Fitness || score.Solved != want.Solved {
			return false // without the test, which costs far more
		}
		got := trial.Assess(network)
		return got.Optimal == want.Optimal && (want.Test == nil || got.Test.Passed == want.Test.Passed)
	})
}

// prune tries a genome without each gene and condition in turn, and goes on from
// every simpler one that is accepted, until none is.
func prune(genome *Genome, accepts func(simpler *Genome) bool) *Genome {
	adopt := func(simpler *Genome) bool {
		accepted := accepts(simpler)
		if accepted {
			genome = simpler
		}
		return accepted
	}
	for before := (*Genome)(nil); genome != before; {
		before = genome
		for gene := range slices.Backward(genome.Genes) {
			if adopt(withoutGene(genome, gene)) {
				continue
			}
			for condition := int(genome.Genes[gene].Conditions) - 1; condition >= 0; condition-- {
				adopt(withoutCondition(genome, gene, condition))
			}
		}
	}
	return genome
}
