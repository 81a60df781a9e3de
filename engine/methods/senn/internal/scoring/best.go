package scoring

import (
	"math"

	"engram/engine/method"
	"engram/engine/methods/senn"
	"engram/engine/task"
)

// A Standing is all that decides which of two genomes is the better result.
type Standing struct {
	solved, perfect bool
	fitness, flaw   float64
	genes           int
}

// StandingOf returns that of a genome with some evaluation and number of genes.
func StandingOf(e *Evaluation, genes int) Standing {
	return Standing{e.Solved, e.Perfect, e.Fitness, e.Flaw, genes}
}

// Beats reports whether s is the better. A genome that solves the task beats one
// that does not. After that the fitter wins, then the less flawed, and then the
// shorter. Among those with the best possible score, flaws count before fitness.
func (s Standing) Beats(other Standing, info task.Info) bool {
	switch {
	case s.solved != other.solved:
		return s.solved
	case s.perfect != other.perfect:
		return s.perfect
	case s.fitnessDecides(other):
		return info.Better(s.fitness, other.fitness)
	case s.flaw != other.flaw:
		return s.flaw < other.flaw
	}
	return s.genes < other.genes
}

func (s Standing) fitnessDecides(other Standing) bool {
	return s.fitness != other.fitness && (!s.perfect || s.flaw == other.flaw)
}

// BestSoFar decides which genome a run returns: the one with the best [Standing].
type BestSoFar struct {
	// Flaw is that of the best genome.
	Flaw float64
	// GainedAt is the evaluations that had been spent at the last gain. A genome
	// that is only shorter is no gain.
	GainedAt int

	run           *method.Run
	genes         int // of the best genome
	leastGain     float64
	fitnessAtGain float64
}

// NewBestSoFar returns the keeper of run.Best. A better fitness counts as a gain
// only if it has moved by the share leastGain since the last one. That keeps a run
// from going on for ever while a smooth reward creeps towards its limit.
func NewBestSoFar(run *method.Run, leastGain float64) *BestSoFar {
	return &BestSoFar{run: run, leastGain: leastGain}
}

// Consider makes a genome the run's best if it deserves that, and reports whether it
// did. The evaluation's fitness must be exact. lineage is nil unless the run keeps one.
func (b *BestSoFar) Consider(genome *senn.Genome, e *Evaluation, lineage *method.Ancestor) bool {
	best := Standing{b.run.Best.Solved, b.run.Best.Perfect, b.run.Best.Fitness, b.Flaw, b.genes}
	standing := StandingOf(e, len(genome.Genes))
	isFirst := b.run.Updates == 0
	if !isFirst && !standing.Beats(best, b.run.Info) {
		return false
	}
	gain := true
	switch {
	case isFirst || standing.solved != best.solved || standing.perfect != best.perfect:
	case standing.fitnessDecides(best):
		gain = math.Abs(e.Fitness-b.fitnessAtGain) >= b.leastGain*math.Abs(b.fitnessAtGain)
	case standing.flaw == best.flaw:
		gain = false
	}
	if gain {
		b.GainedAt = b.run.Evaluations
		b.fitnessAtGain = e.Fitness
	}
	b.Set(genome, e, lineage)
	return true
}

// Set makes a copy of a genome the run's best.
func (b *BestSoFar) Set(genome *senn.Genome, e *Evaluation, lineage *method.Ancestor) {
	b.Flaw = e.Flaw
	b.genes = len(genome.Genes)
	b.run.SetBest(method.Candidate{
		Model: genome.Clone(), Fitness: e.Fitness, Solved: e.Solved, Perfect: e.Perfect, Lineage: lineage,
	})
}

// Stalled reports whether the task is solved, and some evaluations have since passed with no gain.
func (b *BestSoFar) Stalled(evaluations int) bool {
	return b.run.Best.Solved && b.run.Evaluations-b.GainedAt >= evaluations
}
