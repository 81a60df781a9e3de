package controller

import (
	"cmp"
	"slices"

	"engram/engine/method"
	"engram/engine/methods/nk/internal/selector"
)

// selectInRounds is the quick preset, which is Engram's own. Each round fills the
// tables from new starts and selects, as the paper does once. Then every probe is
// replaced by a mutant of one of the ensemble's outputs. The result is the ensemble
// that does best on the task's validation starts. A round need not end before the next
// begins, but they select in order.
func (s *search) selectInRounds() (method.Stop, error) {
	recipe := s.recipe.rounds

	// Until there are tables, an ensemble with every probe on stands in.
	selection := selector.Saved{Selection: selector.AllOn(s.N), Top: s.run.Values.Int("top"), Tables: s.tables().Scores}
	s.setResult(selection)
	if s.run.Remaining() < s.roundCost()+s.episodic.Cost() {
		// The budget cannot pay for a round and its validation, so fill what it can.
		_, err := s.selectOnce()
		return method.StopBudget, err
	}

	s.beginRound(s.linear.weights, s.save(selection))
	for ; ; s.round++ {
		if err := s.waitForTables(); err != nil {
			return "", err
		}
		selection = selector.Choose(s.tables(), s.run.Values, s.round)
		s.objectives = append(s.objectives, float32(selection.Objective(s.Shape)))
		ensemble := s.save(selection)

		var stop method.Stop
		if len(s.underWay) == 0 {
			stop = s.limit(1)
		}
		if stop != "" || (s.round+1)%recipe.validateEvery == 0 {
			s.submitValidation(ensemble)
		}
		// A validation runs beside the next round's jobs, unless it is needed first.
		if stop != "" || s.success() != "" || recipe.awaitValidation || s.spread.lower == nil {
			if err := s.wait(); err != nil {
				return "", err
			}
		}
		stop = cmp.Or(s.success(), stop)
		if stop == "" {
			s.beginRounds(ensemble)
		}
		if err := s.report(s.shareDone(s.round, 0), s.entriesAndEnsemble(ensemble)); err != nil || stop != "" {
			return stop, err
		}
	}
}

// beginRounds begins as many rounds as may be under way, with mutants of an ensemble's outputs.
//
// At first each round needs the gains of the one before. Once the ensemble is good, rounds
// overlap. Their parents then come from the last two ensembles, or else the rounds would
// fall into separate lines of descent, which could not share their gains.
func (s *search) beginRounds(ensemble saved) {
	outputs := s.linear.parents(ensemble.Members(s.Shape), s.spread)
	parents := outputs
	if len(s.underWay) > 0 {
		parents = slices.Concat(outputs, s.lastParents)
	}
	s.lastParents = outputs
	for len(s.underWay) == 0 || len(s.underWay) < s.overlap() && s.limit(0) == "" {
		s.beginRound(s.linear.mutants(parents, s.spread, s.seed, s.begun-1), ensemble)
	}
}

// overlap returns how many rounds may be under way now. A large round can keep many
// workers busy by itself, and its jobs take much memory.
func (s *search) overlap() int {
	const mostBatches = 8
	best := s.run.Best
	isGood := s.validations > 0 && best.Solved && best.Fitness >= s.recipe.rounds.overlapFrom
	if isGood && s.batchesFor(s.allEntries()) <= mostBatches {
		return s.recipe.rounds.overlap
	}
	return 1
}

// beginRound submits the batches of a round. ensemble is the latest that was selected.
func (s *search) beginRound(probes [][]float32, ensemble saved) {
	if s.recipe.rounds.watchRounds && s.begun%s.overlap() == 0 {
		s.submitWatch(ensemble)
	}
	s.submitTables(roundUnderWay{probes, s.allEntries()}, s.workersPerRound(), s.reportRound)
}

// consider makes a round's validated ensemble the run's result, if it is the best so far.
func (s *search) consider(candidate method.Candidate, round int) {
	if s.validations == 0 {
		s.run.ForgetHistory() // It has only the stand-in.
	}
	if s.validations == 0 || candidate.Beats(s.run.Best, s.run.Info) {
		s.run.SetBest(candidate)
		s.lastGain = round
	}
	s.validations++
}

// limit returns why no more rounds may begin, or "" if one may. The budget must have room
// for the jobs under way, and for a validation of every round that may yet need one.
// unvalidated counts those among the rounds that have selected.
func (s *search) limit(unvalidated int) method.Stop {
	validations := unvalidated + len(s.underWay) + 1
	switch {
	case s.shareDone(s.begun, len(s.underWay)*s.roundSteps) >= 1:
		return method.StopComplete
	case s.run.Remaining() < s.owed+s.roundCost()+validations*s.episodic.Cost():
		return method.StopBudget
	default:
		return ""
	}
}

// success returns why more rounds would be wasted, or "" if they may not be. A search
// that was asked for a number of rounds runs them all.
func (s *search) success() method.Stop {
	patience := s.recipe.rounds.patience
	switch {
	case patience == 0 || s.run.Values.Int("rounds") > 0:
		return ""
	case s.run.Best.Perfect:
		return method.StopOptimal
	case s.run.Best.Solved && s.round >= s.lastGain+patience:
		return method.StopSolved
	default:
		return ""
	}
}

// shareDone returns the part of the search that is done after some rounds, and some more
// network steps than it has taken. It is 0 for a search whose length is not set in advance.
func (s *search) shareDone(rounds, moreSteps int) float64 {
	if wanted := s.run.Values.Int("rounds"); wanted > 0 {
		return float64(rounds) / float64(wanted)
	}
	if s.recipe.rounds.steps == 0 {
		return 0
	}
	share := float64(s.run.Steps+int64(moreSteps)) / float64(s.recipe.rounds.steps)
	return share * usualEntries / float64(max(usualEntries, s.allEntries()))
}

// roundCost returns the evaluations of a round, without its validation.
func (s *search) roundCost() int {
	networks := s.worthyEntries(span{0, s.allEntries()})
	if s.recipe.rounds.watchRounds {
		networks++
	}
	return networks * s.episodic.RoundSize()
}

func (s *search) reportRound() error { return s.report(s.shareDone(s.round, 0), nil) }
