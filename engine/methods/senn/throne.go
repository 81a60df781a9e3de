package senn

import (
	"math"

	"engram/engine/method"
)

// A throne decides which genome is a run's champion: one that solves the task
// before one that does not, then the fitter, the less flawed and the shorter.
// Among those with the best possible score, flaws count before fitness.
type throne struct {
	run   *method.Run
	exact judge

	estimate float64 // the lowest loss of any unsolved genome that was looked at
	flaw     float64 // the champion's
	genes    int
	gainedAt int // evaluations when the champion last got better, and not merely shorter
	checked  verdict
}

func newThrone(run *method.Run) *throne {
	return &throne{run: run, exact: judgeExactly(run.Problem), estimate: math.Inf(1)}
}

// consider crowns a genome if it beats the champion. An unsolved genome's fitness
// may be an estimate, so one that looks promising is first scored in full.
func (t *throne) consider(genome *Genome, v *verdict) {
	if !v.Solved {
		if t.run.Best.Solved || v.Loss >= t.estimate {
			return
		}
		t.estimate = v.Loss
		t.exact(genome, &t.checked)
		t.run.Spend(0, t.checked.Steps)
		t.checked.Flaw, v = v.Flaw, &t.checked
	}
	t.challenge(genome, v)
}

// challenge is consider for a verdict whose fitness is exact.
func (t *throne) challenge(genome *Genome, v *verdict) {
	champion := &t.run.Best
	var better bool
	switch {
	case t.run.Updates == 0:
		better = true
	case v.Solved != champion.Solved:
		better = v.Solved
	case v.Perfect != champion.Perfect:
		better = v.Perfect
	case v.Fitness != champion.Fitness && (!v.Perfect || v.Flaw == t.flaw):
		better = t.run.Info.Better(v.Fitness, champion.Fitness)
	case v.Flaw != t.flaw:
		better = v.Flaw < t.flaw
	case len(genome.Genes) < t.genes:
		t.crown(genome, v)
	}
	if better {
		t.gainedAt = t.run.Evaluations
		t.crown(genome, v)
	}
}

func (t *throne) crown(genome *Genome, v *verdict) {
	t.flaw, t.genes = v.Flaw, len(genome.Genes)
	t.run.SetBest(method.Candidate{Model: genome.Clone(), Fitness: v.Fitness, Solved: v.Solved, Perfect: v.Perfect})
}
