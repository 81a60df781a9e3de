package engine

import (
	"encoding/json"

	"engram/engine/method"
	"engram/engine/task"
)

// Model is a trained network on a task, ready to replay. It is not safe for
// concurrent use.
type Model struct {
	spec    Spec
	problem method.Problem
	model   method.Model
}

// Load checks a result's model against a spec.
func Load(spec Spec, model json.RawMessage) (*Model, error) {
	problem, network, err := spec.problemFor(model)
	if err != nil {
		return nil, err
	}
	loaded, err := spec.method.Load(problem, network)
	if err != nil {
		return nil, err
	}
	return &Model{spec: spec, problem: problem, model: loaded}, nil
}

// Replay runs the model on one case and records every step.
func (m *Model) Replay(scene Scene) (*task.Replay, error) { return m.model.Replay(scene) }

// Assess scores the model afresh, on the training cases and the held-out test.
func (m *Model) Assess() task.Assessment { return m.model.Assess() }
