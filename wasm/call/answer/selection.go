package answer

import (
	"encoding/json"

	"engram/engine/methods/nk"
	"engram/engine/task"
	"engram/wasm/call"
)

// selection describes an NK ensemble's tables and its choice of probes.
func selection(d *Desk, subject call.Subject) (nk.Selection, error) {
	model, err := d.load(subject)
	if err != nil {
		return nk.Selection{}, err
	}
	selection, _ := model.Selection()
	return selection, nil
}

// withChoice returns a subject whose ensemble has another choice of probes.
func (d *Desk) withChoice(subject call.Subject, choice call.Choice) (call.Subject, error) {
	model, err := d.load(subject)
	if err != nil {
		return call.Subject{}, err
	}
	subject.Model, err = model.Reselect(choice.Bits, choice.Top)
	return subject, err
}

// reselect returns the model with another choice of probes.
func reselect(d *Desk, query call.Rechoice) (json.RawMessage, error) {
	subject, err := d.withChoice(query.Subject, query.Choice)
	return subject.Model, err
}

// trials scores each of some choices of probes on the test.
func trials(d *Desk, query call.Rechoices) (tests []*task.Test, err error) {
	for _, choice := range query.Choices {
		subject, err := d.withChoice(query.Subject, choice)
		if err != nil {
			return nil, err
		}
		result, err := score(d, subject)
		if err != nil {
			return nil, err
		}
		tests = append(tests, result.Test)
	}
	return tests, nil
}

// starts tells for each of the cart's test starts whether the model survives it.
func starts(d *Desk, subject call.Subject) ([]bool, error) {
	model, err := d.load(subject)
	if err != nil {
		return nil, err
	}
	return model.Assess().Passed, nil
}
