package controller

import (
	"fmt"
	"math"

	"engram/engine/method"
	"engram/engine/methods/internal/packet"
	"engram/engine/methods/nk/internal/selector"
	"engram/engine/task"
)

// search is a run under way.
type search struct {
	*method.Run
	*wiring
	round     int // from 0
	landscape selector.Tables
	filled    int // entries of the landscape that have their score

	objectives task.Floats // of each round's selection
}

// once is the method as published, section 3: fill the tables, select, and
// form the ensemble.
func (s *search) once() (method.Stop, error) {
	entries := min(s.size(), s.Remaining())
	for _, part := range s.submitTables(entries) {
		if err := s.receiveTables(part); err != nil {
			return "", err
		}
		s.crownBestEntry(part)
		if err := s.report(float64(s.filled) / float64(entries)); err != nil {
			return "", err
		}
	}

	// The single outputs only stood in for the ensemble, which may score less on
	// the training start and yet survive more of the test.
	s.ForgetHistory()
	s.crownUnjudged(selector.Choose(s.landscape, s.Values, 0))
	if entries < s.size() {
		return method.StopBudget, s.report(1)
	}
	return method.StopComplete, s.report(1)
}

// crownBestEntry crowns the best output of a span, if it beats the champion.
func (s *search) crownBestEntry(part span) {
	best := part.from
	for at := part.from; at < part.to; at++ {
		if *s.entry(at) > *s.entry(best) {
			best = at
		}
	}
	if s.Updates == 0 || *s.entry(best) > s.Best.Fitness {
		s.SetBest(method.Candidate{Model: s.save(s.landscape.Clone().BestOutput(), s.Values.Seed()), Fitness: *s.entry(best)})
	}
}

// crownUnjudged crowns an ensemble whatever it scores. Since nothing is chosen
// by that score, it costs no evaluation, as a result's own scores cost none.
func (s *search) crownUnjudged(selection selector.Saved) {
	var score task.Score
	s.episodic.Score(s.network(s.ensemble(selection)), &score)
	s.SetBest(method.Candidate{Model: s.save(selection, s.Values.Seed()), Fitness: score.Fitness, Solved: score.Solved})
}

// size is the number of entries in all the tables.
func (s *search) size() int { return s.Outputs() * s.Entries() }

func (s *search) entry(at int) *float64 { return &s.landscape.Scores[at/s.Entries()][at%s.Entries()] }

// submitTables starts a new landscape, and submits the jobs that score its first
// entries. They are even in number and size, to keep two workers equally busy.
func (s *search) submitTables(entries int) []span {
	s.landscape, s.filled = selector.NewTables(s.Shape), 0

	// A job of the usual reservoir has up to 600 episodes: some tens of milliseconds.
	// In a shorter one, a kernel's lanes idle while the last long episodes end.
	weights := 0
	for _, unit := range s.reservoir.Units {
		weights += len(unit.Links) + s.K + 1
	}
	most := min(600, max(64, 600_000/weights)) / s.episodic.RoundSize()
	parts := make([]span, min(entries, 2*(1+(entries-1)/(2*most))))
	for i := range parts {
		parts[i] = span{i * entries / len(parts), (i + 1) * entries / len(parts)}
		s.Submit(s.packFill(s.round, parts[i]))
	}
	return parts
}

// receive waits for the next answer, and books what it cost.
func (s *search) receive() (packet.Packet, error) {
	bytes, err := s.Next()
	if err != nil {
		return nil, err
	}
	answer := packet.Packet(bytes)
	s.Spend(answer.Int(), answer.Int())
	return answer, nil
}

func (s *search) receiveTables(part span) error {
	answer, err := s.receive()
	if err != nil {
		return err
	}
	// Scores are rounded, to keep a saved model short.
	scale := 1e6
	if s.linear {
		scale = 1e3
	}
	for i, score := range answer.Float32s(nil) {
		*s.entry(part.from + i) = math.Round(float64(score)*scale) / scale
	}
	s.filled = part.to
	return nil
}

func (s *search) report(share float64) error {
	return s.Report(func() method.Snapshot {
		stage := "Filling the tables"
		switch {
		case s.linear:
			stage = fmt.Sprintf("Round %d: filling the tables", s.round+1)
		case share == 1:
			stage = "Selecting the probes"
		}
		draft := s.landscape.Draft(s.round+1, s.filled)
		draft.Objectives = s.objectives[:min(len(s.objectives), s.round)]
		draft.Objectives = draft.Objectives[max(0, len(draft.Objectives)-shownRounds):]
		return method.Snapshot{Share: share, Stage: stage, Draft: draft}
	})
}
