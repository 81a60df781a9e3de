package rivals

import (
	"slices"

	"engram/engine/internal/lanes"
	"engram/engine/method"
	"engram/engine/methods/internal/recurrent"
	"engram/engine/task"
)

// A scorer scores models on a task, side by side where the build and the task allow.
type scorer struct {
	trial   task.Scored
	network *recurrent.Network
	bank    recurrent.Bank // or nil

	models  []recurrent.Model
	scratch task.Score
}

func newScorer(problem method.Problem) *scorer {
	trial := problem.Task.(task.Scored)
	inputs, outputs := trial.Ports().Shape()
	s := &scorer{trial: trial, network: recurrent.NewNetwork(inputs, outputs)}
	if problem.Info.Offers(task.Episodes) || problem.Info.Offers(task.Labels) {
		s.bank = recurrent.NewBank(inputs, outputs)
	}
	return s
}

// blank returns room for some models, which is valid until the next call.
func (s *scorer) blank(count int) []recurrent.Model {
	s.models = slices.Grow(s.models[:0], count)[:count]
	return s.models
}

// score yields each model's score in turn. On an episodic task that is for the episodes of a round.
func (s *scorer) score(round int, models []recurrent.Model, yield func(task.Score)) {
	episodic, ok := s.trial.(task.Episodic)
	if !ok {
		for i := range models {
			s.trial.Score(s.networkOf(models[i:i+1]), &s.scratch)
			yield(s.scratch)
		}
		return
	}
	for outcomes := range slices.Chunk(episodic.RunRound(round, team{s, models}), episodic.RoundSize()) {
		score := task.Score{Solved: true}
		for _, outcome := range outcomes {
			score.Fitness += outcome.Fitness / float64(len(outcomes))
			score.Steps += outcome.Steps
			score.Solved = score.Solved && outcome.Solved
		}
		yield(score)
	}
}

// team is some models as a [task.Team] and a [lanes.Batcher].
type team struct {
	scorer *scorer
	models []recurrent.Model
}

func (t team) Size() int                     { return len(t.models) }
func (t team) Member(index int) task.Network { return t.scorer.network.Wire(&t.models[index]) }

func (t team) Fleet() lanes.Fleet {
	if t.scorer.bank == nil {
		return nil
	}
	t.scorer.bank.Load(t.models)
	return t.scorer.bank
}

// banked is a network that can also run episodes or tapes side by side.
type banked struct {
	*recurrent.Network
	bank recurrent.Bank
}

func (b banked) Fleet() lanes.Fleet                         { return b.bank }
func (b banked) ReadTapes(tapes *task.Tapes, dst []float32) { b.bank.ReadTapes(tapes, dst) }

// networkOf returns the quickest network of a single model.
func (s *scorer) networkOf(model []recurrent.Model) task.Network {
	s.network.Wire(&model[0])
	if s.bank == nil {
		return s.network
	}
	s.bank.Load(model)
	return banked{s.network, s.bank}
}
