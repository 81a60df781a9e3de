package senn

import (
	"math"

	"engram/engine/method"
	"engram/engine/num"
	"engram/engine/task"
)

// A phenotype is a network that can take on one genome after another: the SIMD
// kernel where there is one, and otherwise the readable [Network].
type phenotype interface {
	task.Network
	Express(genome *Genome)
}

// A verdict is what a search learns of one genome.
type verdict struct {
	// Score.Fitness may be an estimate unless Score.Solved is set. Parts are the
	// lexicase cases, as many for every genome, and Behaviour is the key under
	// which the population keeps one individual.
	task.Score
	// Loss is what the search minimises, before the cost of genes.
	Loss float64
	// Flaw is what polishing has left to remove, beyond a better Fitness. A run
	// ends at the best possible score with no flaw.
	Flaw float64
}

// A judge scores a genome, overwriting dst and reusing its slices.
type judge func(genome *Genome, dst *verdict)

// judgeExactly returns the judge that gives the task's own score.
func judgeExactly(problem method.Problem) judge {
	trial, network := trialOf(problem), phenotypeFor(problem)
	return func(genome *Genome, dst *verdict) {
		network.Express(genome)
		trial.Score(network, &dst.Score)
		if dst.Loss, dst.Flaw = dst.Fitness, 0; problem.Info.Higher {
			dst.Loss = -dst.Fitness
		}
	}
}

// judgeMice returns the judge for mazes. It gives up on mice that are stuck, and
// counts a memory that has not settled as a flaw: one that is still changing
// after 30 squares may well be gone after 10,000.
func judgeMice(problem method.Problem) judge {
	const settled, decades = 1e-5, 5
	screener, network := problem.Task.(task.Screener), newPhenotype(ShapeOf(problem))
	return func(genome *Genome, dst *verdict) {
		network.Express(genome)
		dst.Flaw = 0
		switch drift := screener.Screen(network, &dst.Score); {
		case !dst.Solved:
			dst.Flaw = 1 // the most; until a mouse has a memory, there is nothing to settle
		case drift > settled:
			dst.Flaw = num.Log(float64(drift)/settled) / (decades * math.Ln10)
			dst.Behaviour++
		}
		// A flaw weighs less than one step.
		dst.Loss = dst.Fitness + float64(0.9*dst.Flaw)
		dst.Parts = append(dst.Parts, float32(math.Ceil(decades*dst.Flaw)))
	}
}
