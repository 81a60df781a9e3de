package controller

import (
	"slices"

	"engram/engine/internal/trials"
	"engram/engine/method"
	"engram/engine/methods/internal/packet"
	"engram/engine/task"
)

// A batch is some episodes that a search spends and reports as one. It is cut into as many
// jobs as suit the workers, and so their number never shows.
type batch struct {
	jobs []packet.Packet
	cost int // in evaluations
	// receive gets the answer to each job, and the network steps that they took in all.
	receive func(answers []packet.Packet, steps int) error
}

// roundUnderWay is a round whose batches have been submitted.
type roundUnderWay struct {
	probes  [][]float32 // nil unless they are [linearProbes]
	entries int         // those of its tables that will be scored
}

func (s *search) submit(b batch) {
	for _, job := range b.jobs {
		s.run.Submit(job)
	}
	clear(b.jobs) // The queue owns them now.
	s.pending = append(s.pending, b)
	s.owed += b.cost
}

// receiveBatch receives the answers to the oldest batch, and spends its cost.
func (s *search) receiveBatch() error {
	b := s.pending[0]
	s.pending = s.pending[1:]
	answers := make([]packet.Packet, len(b.jobs))
	steps := 0
	for i := range answers {
		var err error
		if answers[i], err = s.run.Next(); err != nil {
			return err
		}
		steps += answers[i].Int()
	}
	s.owed -= b.cost
	s.run.Spend(b.cost, steps)
	return b.receive(answers, steps)
}

// wait receives every batch under way.
func (s *search) wait() error {
	for len(s.pending) > 0 {
		if err := s.receiveBatch(); err != nil {
			return err
		}
	}
	return nil
}

// waitForTables makes the oldest round under way the present one, and receives batches
// until its tables are full.
func (s *search) waitForTables() error {
	round := s.underWay[0]
	s.underWay = s.underWay[1:]
	if s.linear != nil {
		s.linear.weights = round.probes
	}
	s.scores = s.scores[:0]
	s.roundSteps = 0
	for len(s.scores) < round.entries {
		if err := s.receiveBatch(); err != nil {
			return err
		}
	}
	return nil
}

// submitTables begins a round, with the batches that score the first entries of its tables.
// They are cut to suit some workers. progress is called as each batch arrives.
func (s *search) submitTables(round roundUnderWay, workers int, progress func() error) {
	receive := func(answers []packet.Packet, steps int) error {
		for _, answer := range answers {
			for _, score := range answer.Float32s(nil) {
				s.scores = append(s.scores, float64(score))
			}
		}
		s.roundSteps += steps
		return progress()
	}
	parts := span{0, round.entries}.cut(s.batchesFor(round.entries))
	for _, part := range parts {
		b := batch{cost: s.worthyEntries(part) * s.episodic.RoundSize(), receive: receive}
		for _, entries := range part.cut(s.jobsFor(b.cost, divideUp(workers, len(parts)))) {
			b.jobs = append(b.jobs, s.packFill(s.begun, round.probes, entries))
		}
		s.submit(b)
	}
	s.underWay = append(s.underWay, round)
	s.begun++
}

// worthyEntries counts the entries of a span that are worth running.
func (s *search) worthyEntries(entries span) int {
	count := 0
	for position := entries.from; position < entries.to; position++ {
		if s.worthRunning(position % s.Entries()) {
			count++
		}
	}
	return count
}

// batchesFor returns the number of batches that should share some entries. The paper's one
// round has at least two, so that it can be seen half done.
func (s *search) batchesFor(entries int) int {
	// A batch has up to 600 episodes, which take some tens of milliseconds. A large
	// network gets fewer. With under 64, lanes would idle while the last ones end.
	linksPerUnit := s.K + 1 // from the probes
	links := s.units() * linksPerUnit
	for _, unit := range s.reservoir.Units {
		links += len(unit.Links)
	}
	episodesPerBatch := min(600, max(64, 600_000/links))
	entriesPerBatch := max(1, episodesPerBatch/s.episodic.RoundSize())
	if s.recipe.rounds == nil {
		return 2 * divideUp(entries, 2*entriesPerBatch)
	}
	return max(1, (entries+entriesPerBatch/2)/entriesPerBatch)
}

// workersPerRound returns how many workers should share the tables of a round.
func (s *search) workersPerRound() int {
	switch workers := s.run.Workers; {
	case s.overlap() > 1:
		return divideUp(workers+2, s.overlap()) // Spare jobs keep the workers busy while a round selects.
	case workers > 3:
		return workers - 1 // One watches or validates.
	default:
		return workers
	}
}

// jobsFor returns the number of jobs that should share some episodes: one for each
// worker, but none that leaves most of a kernel's lanes idle.
func (s *search) jobsFor(episodes, workers int) int {
	return max(1, min(workers, divideUp(episodes, laneCount())))
}

func divideUp(a, b int) int { return (a + b - 1) / b }

// submitWatch starts a job that finds the spread of the features, while an ensemble
// plays the episodes of the round that is about to begin.
func (s *search) submitWatch(ensemble saved) {
	s.submit(batch{
		jobs: []packet.Packet{s.packEnsemble(watchJob, s.begun, ensemble)},
		cost: s.episodic.RoundSize(),
		receive: func(answers []packet.Packet, _ int) error {
			s.spread = takeSpread(&answers[0])
			return nil
		},
	})
}

// submitValidation starts to score this round's ensemble on the validation starts.
func (s *search) submitValidation(ensemble saved) {
	round := s.round
	consider := func(score task.Score) error {
		candidate := method.Candidate{Model: ensemble, Fitness: score.Fitness, Solved: score.Solved, Perfect: score.Perfect}
		s.consider(candidate, round)
		return s.reportRound()
	}
	// A validation that must find the spread is one job, since the order of its sums matters.
	if divisible, ok := s.episodic.(trials.Task); ok && s.recipe.rounds.watchRounds {
		s.submitTrials(divisible, ensemble, consider)
		return
	}
	s.submit(batch{
		jobs: []packet.Packet{s.packEnsemble(validateJob, round, ensemble)},
		cost: s.episodic.Cost(),
		receive: func(answers []packet.Packet, _ int) error {
			score := takeScore(&answers[0])
			s.spread = takeSpread(&answers[0])
			return consider(score)
		},
	})
}

// submitTrials shares an ensemble's validation starts among the workers. They are long
// episodes, and as one job they would hold up the answers behind them.
func (s *search) submitTrials(t trials.Task, ensemble saved, receive func(task.Score) error) {
	b := batch{cost: t.Cost(), receive: func(answers []packet.Packet, _ int) error {
		var outcomes []task.Outcome
		for _, answer := range answers {
			outcomes = trials.Unpack(outcomes, answer)
		}
		var score task.Score
		t.ScoreTrials(outcomes, &score)
		return receive(score)
	}}
	packed := s.packEnsemble(trialsJob, s.round, ensemble)
	for _, part := range (span{0, b.cost}).cut(s.jobsFor(b.cost, s.run.Workers)) {
		job := slices.Clone(packed)
		job.PutInt(part.from)
		job.PutInt(part.to)
		b.jobs = append(b.jobs, job)
	}
	s.submit(b)
}
