package controller

import (
	"fmt"
	"math"

	"engram/engine/method"
	"engram/engine/methods/nk/internal/selector"
	"engram/engine/task"
)

// search is a run under way. paper.go and rounds.go say what it does, and jobs.go
// hands its episodes to workers.
type search struct {
	*wiring
	run *method.Run

	pending  []batch         // oldest first
	owed     int             // the evaluations that they will spend
	underWay []roundUnderWay // the rounds after this one that have begun, oldest first
	begun    int             // the rounds so far, with those

	round int // the one whose tables are arriving, from 0
	// scores has the mean fitness of each entry that this round has filled so far,
	// table by table, or noScore.
	scores     []float64
	roundSteps int // the network steps that those took

	// Only the quick preset uses the rest.
	objectives  task.Floats // Σ fᵢ(x) for each round's selection
	spread      spread      // of the features, in the latest episodes that were watched
	lastParents []parent    // the outputs of the previous round's ensemble
	validations int
	lastGain    int // the round in which the result last changed
}

// noScore marks an entry that was not run, or that broke down.
var noScore = math.Inf(-1)

// tables returns the scores so far as an NK landscape needs them, with none negative.
// An entry that has no score gets 0.
func (s *search) tables() selector.Tables {
	lowest := math.Inf(1)
	highest := math.Inf(-1)
	for _, score := range s.scores {
		if score != noScore {
			lowest = min(lowest, score)
			highest = max(highest, score)
		}
	}

	tables := selector.NewTables(s.Shape)
	for position, score := range s.scores {
		switch {
		case score == noScore:
			continue
		case s.recipe.rescale && lowest == highest:
			score = 1
		case s.recipe.rescale:
			score = (score - lowest) / (highest - lowest)
		}
		*tables.At(position) = math.Round(score*s.recipe.scoreSteps) / s.recipe.scoreSteps
	}
	return tables
}

// setResult makes an ensemble the run's result, whatever it scores. Nothing is chosen
// by that score, so it costs no evaluation, just as a result's test costs none.
func (s *search) setResult(selection selector.Saved) {
	var score task.Score
	s.episodic.Score(s.batched(s.ensemble(selection)).fastest(), &score)
	s.run.SetBest(method.Candidate{Model: s.save(selection), Fitness: score.Fitness, Solved: score.Solved})
}

// report shows the tables so far. share is the part of the search that is done, and
// population is nil unless the tables are worth a still of a film.
func (s *search) report(share float64, population func() method.Population) error {
	const shownRounds = 1000
	return s.run.Report(func() method.Snapshot {
		stage := "Filling the tables"
		if s.recipe.rounds != nil {
			stage = fmt.Sprintf("Round %d: filling the tables", s.round+1)
		} else if share == 1 {
			stage = "Selecting the probes"
		}
		draft := s.tables().Draft(s.round+1, len(s.scores))
		draft.Objectives = s.objectives[max(0, s.round-shownRounds):s.round]
		return method.Snapshot{Share: share, Stage: stage, Draft: draft, Population: population}
	})
}
