package main

import (
	"encoding/json"
	"slices"

	"engram/engine/input"
	"engram/engine/method"
	"engram/engine/num"
	"engram/engine/param"
	"engram/engine/task"
)

// climber is a method: it changes a network's weights at random, and keeps each
// change that does no harm.
type climber struct{}

func (climber) Info() method.Info {
	return method.Info{
		Name:    "climber",
		Title:   "Hill climber",
		Summary: "Changes the weights at random, and keeps what does no harm.",
		Needs:   task.Scores,
	}
}

func (climber) Params(task.Info, string) []param.Param {
	return []param.Param{method.Budget(100_000), {
		Key: "stride", Label: "Stride", Kind: param.Real, Min: 0.001, Max: 10, Default: "0.5",
		Help: "The standard deviation of a change to a weight.",
	}}
}

func (climber) Search(run *method.Run) (method.Stop, error) {
	scored := run.Task.(task.Scored)
	if run.Remaining() < scored.Cost() {
		return "", input.KeyErrorf(method.BudgetKey, "one score takes %d evaluations", scored.Cost())
	}
	random := num.NewRand(run.Values.Seed(), "climber", 0)
	stride := run.Values.Float("stride")
	net := newNetwork(scored.Ports())
	best := net.weights

	var score task.Score
	for run.Remaining() >= scored.Cost() {
		net.weights = slices.Clone(best)
		for i := range net.weights {
			net.weights[i] += float32(stride * random.Normal())
		}
		scored.Score(net, &score)
		run.Spend(scored.Cost(), score.Steps)

		candidate := method.Candidate{Model: net.weights, Fitness: score.Fitness, Solved: score.Solved}
		if run.Updates == 0 || !run.Best.Beats(candidate, run.Info) {
			best = net.weights
			run.SetBest(candidate)
		}
		if score.Solved {
			return method.StopSolved, nil
		}
		if err := run.Report(nil); err != nil {
			return "", err
		}
	}
	return method.StopBudget, nil
}

func (climber) Load(problem method.Problem, saved json.RawMessage) (method.Model, error) {
	net := newNetwork(problem.Task.(task.Scored).Ports())
	wanted := len(net.weights)
	if err := json.Unmarshal(saved, &net.weights); err != nil || len(net.weights) != wanted {
		return nil, input.KeyErrorf("model", "must be a list of %d weights", wanted)
	}
	return method.NetworkModel{Task: problem.Task, Network: net}, nil
}

// The climber has no keys that can clash, nothing to tell a reader and no jobs for workers.

func (climber) Check(task.Info, param.Values) error             { return nil }
func (climber) Notes(task.Info, param.Values) method.Notes      { return method.Notes{} }
func (climber) NewWorker(method.Problem) (method.Worker, error) { return nil, nil }
