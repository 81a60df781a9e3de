package controller

import (
	"slices"

	"engram/engine/method"
	"engram/engine/methods/nk/internal/selector"
)

const (
	// usualSteps is the network steps that the quick preset may take with tables
	// of usualEntries or fewer. Larger tables get more in proportion. A limit on
	// steps gives a slow starter more rounds, since its episodes end early.
	usualSteps    = 4_800_000
	usualEntries  = 160
	validateEvery = 5    // rounds
	shownRounds   = 1000 // whose objectives go into a progress report
)

// rounds is the quick preset. Each round fills the tables from new starts,
// selects, and replaces every probe with a mutant of one of the ensemble's
// outputs. The champion is the ensemble that does best on the validation starts.
func (s *search) rounds() (method.Stop, error) {
	selection := selector.Saved{Selection: slices.Repeat([]int{1}, s.N), Top: s.Values.Int("top"), Tables: selector.NewTables(s.Shape).Scores}
	s.crownUnjudged(selection)
	validation := s.episodic.Cost()
	ensemble := s.ensemble(selection)
	starts := s.episodic.RoundSize()
	var candidate *saved // on its way through validation

	// A budget too small for one round and its validation fills what it can.
	if s.Remaining() < s.roundCost()+validation {
		return s.shortRound(starts)
	}
	for ; ; s.round++ {
		// Watching the last round's ensemble, and not this one's, lets all of a
		// round's jobs run at once.
		s.Submit(packEnsemble(watchJob, s.round, ensemble))
		parts := s.submitTables(s.size())
		if err := s.judge(candidate); err != nil {
			return "", err
		}
		motion, err := s.receive()
		if err != nil {
			return "", err
		}
		if err := s.awaitTables(parts); err != nil {
			return "", err
		}

		selection = selector.Choose(s.landscape, s.Values, s.round)
		s.objectives = append(s.objectives, float32(selection.Objective(s.Shape)))
		ensemble, candidate = s.ensemble(selection), nil
		complete, spent := s.share(s.round+1) >= 1, s.Remaining() < s.roundCost()+2*validation
		if complete || spent || (s.round+1)%validateEvery == 0 {
			candidate = new(s.save(selection, s.Values.Seed()))
			s.Submit(packEnsemble(validateJob, s.round, ensemble))
		}
		switch {
		case complete:
			return method.StopComplete, s.judge(candidate)
		case spent:
			return method.StopBudget, s.judge(candidate)
		}
		s.mutate(ensemble, motion.Float32s(nil))
	}
}

// roundCost returns the evaluations of a round, without its validation.
func (s *search) roundCost() int {
	entries := 0
	for entry := range s.Entries() {
		if s.runs(entry, s.Values.Text("selection") == selector.All) {
			entries += s.Outputs()
		}
	}
	return (entries + 1) * s.episodic.RoundSize()
}

// share returns the part of the search that is done after some rounds.
func (s *search) share(rounds int) float64 {
	if all := s.Values.Int("rounds"); all > 0 {
		return float64(rounds) / float64(all)
	}
	return float64(s.Steps) / usualSteps * usualEntries / float64(max(usualEntries, s.size()))
}

func (s *search) awaitTables(parts []span) error {
	for _, part := range parts {
		if err := s.receiveTables(part); err != nil {
			return err
		}
		if err := s.report(s.share(s.round)); err != nil {
			return err
		}
	}
	return nil
}

func (s *search) shortRound(starts int) (method.Stop, error) {
	if err := s.awaitTables(s.submitTables(min(s.size(), s.Remaining()/starts))); err != nil {
		return "", err
	}
	s.ForgetHistory()
	s.crownUnjudged(selector.Choose(s.landscape, s.Values, 0))
	return method.StopBudget, nil
}

// judge waits for a candidate's validation, if there is one, and crowns it if it
// beats the champion or is the first.
func (s *search) judge(candidate *saved) error {
	if candidate == nil {
		return nil
	}
	answer, err := s.receive()
	if err != nil {
		return err
	}
	champion := method.Candidate{Model: *candidate, Fitness: answer.Float64(), Solved: answer.Int() == 1}
	if s.Updates == 1 {
		s.ForgetHistory()
	}
	if s.Updates == 1 || champion.Beats(s.Best, s.Info) {
		s.SetBest(champion)
	}
	return s.report(s.share(s.round))
}
