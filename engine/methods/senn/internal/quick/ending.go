package quick

// This file decides when a population makes way for a new one, and when [Search] ends.

import (
	"math"

	"engram/engine/method"
	"engram/engine/methods/senn"
	"engram/engine/methods/senn/internal/scoring"
)

// isGain reports whether a loss is clearly below an earlier one. A gain too small to
// matter must not keep a stale search from restarting.
func isGain(loss, earlier float64) bool {
	const leastShare = 1e-3
	return loss < earlier-float64(leastShare*math.Abs(loss))
}

// restartIfStale gives up a population that has stopped gaining. The run keeps its
// best genome, but that does not breed.
func (s *search) restartIfStale() {
	const leastGenerations = 20 // A large population needs longer to show a gain.
	patience := s.Patience
	if s.home.solved {
		patience = s.SolvedPatience
	}
	patience = max(patience, leastGenerations*s.Population)
	if s.run.Evaluations-s.era.gainedAt >= patience*s.scoreCost {
		s.home.empty()
		s.era = newEra(s.era.number+1, s.run)
		s.run.NoteRestart()
	}
}

func (s *search) reasonToStop() (stop method.Stop, done bool) {
	spent := s.run.Remaining() < s.scoreCost
	stalled := s.best.Stalled(s.Polish * s.scoreCost)
	switch {
	case s.run.Best.Perfect && (s.best.Flaw == 0 || stalled || spent):
		return method.StopOptimal, true
	case spent:
		return method.StopBudget, true
	case stalled && !s.UseWholeBudget:
		return method.StopSolved, true
	}
	return "", false
}

// pruneBest drops the genes and conditions that a solution can do without, as far as
// the budget allows. What is left is what a reader has to understand.
func (s *search) pruneBest() {
	best := &s.run.Best
	if !best.Solved {
		return
	}
	unpruned := best.Lineage
	var e scoring.Evaluation
	scoring.Prune(best.Model.(*senn.Genome), func(simpler *senn.Genome) bool {
		if s.run.Remaining() < s.scoreCost {
			return false
		}
		s.local.evaluate(simpler, &e)
		s.run.Spend(s.scoreCost, e.Steps)
		lessFit := !e.Perfect && (best.Perfect || s.run.Info.Better(best.Fitness, e.Fitness))
		if !e.Solved || e.Flaw > s.best.Flaw || lessFit {
			return false
		}
		s.best.Set(simpler, &e, s.prunedLineage(simpler, unpruned))
		return true
	})
}
