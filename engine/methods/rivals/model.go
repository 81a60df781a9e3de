package rivals

import (
	"encoding/json"
	"fmt"

	"engram/engine/method"
	"engram/engine/methods/internal/recurrent"
	"engram/engine/task"
)

// trainedModel is a saved network on its task. It implements [method.Exporter].
type trainedModel struct {
	rival    Method
	problem  method.Problem
	model    *recurrent.Model
	networks *networks
}

func load(rival Method, problem method.Problem, saved json.RawMessage) (method.Model, error) {
	inputs, outputs := problem.Task.(task.Scored).Ports().Shape()
	model, err := recurrent.Parse(saved, inputs, outputs)
	if err != nil {
		return nil, err
	}
	networks := newNetworks(problem)
	// A search's models can always run in a batch, but one that was edited by hand may not.
	if !model.Batchable(inputs, outputs) {
		networks.batch = nil
	}
	return trainedModel{rival: rival, problem: problem, model: model, networks: networks}, nil
}

func (t trainedModel) Assess() task.Assessment { return t.problem.Task.Assess(t.Assessed()) }

// Assessed implements [engram/engine/internal/trials.Model].
func (t trainedModel) Assessed() task.Network { return t.networks.fastest(t.model) }

func (t trainedModel) Replay(scene task.Scene) (*task.Replay, error) {
	return t.problem.Task.Play(t.networks.plain(t.model), scene)
}

func (t trainedModel) Export(language string) (string, error) {
	title := fmt.Sprintf("A network that Engram trained by %s for the task %s.", t.rival, t.problem.Info.Name)
	return t.networks.plain(t.model).Program(title).Text(language)
}
