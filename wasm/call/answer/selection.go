package answer

import (
	"engram/engine/methods/nk"
	"engram/engine/task"
	"engram/wasm/call"
)

func selection(d *Desk, subject call.Subject) (nk.Selection, error) {
	model, err := d.load(subject)
	if err != nil {
		return nk.Selection{}, err
	}
	selection, _ := model.Selection()
	return selection, nil
}

// rechoose returns a subject whose ensemble has another choice.
func (d *Desk) rechoose(subject call.Subject, choice call.Choice) (call.Subject, error) {
	model, err := d.load(subject)
	if err == nil {
		subject.Model, err = model.Reselect(choice.Bits, choice.Top)
	}
	return subject, err
}

func reselect(d *Desk, query call.Rechoice) (call.Reselected, error) {
	subject, err := d.rechoose(query.Subject, query.Choice)
	if err != nil {
		return call.Reselected{}, err
	}
	described, err := selection(d, subject)
	return call.Reselected{Model: subject.Model, Selection: described}, err
}

func trials(d *Desk, query call.Rechoices) (tests []*task.Test, err error) {
	for _, choice := range query.Choices {
		subject, err := d.rechoose(query.Subject, choice)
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

func starts(d *Desk, subject call.Subject) ([]bool, error) {
	model, err := d.load(subject)
	if err != nil {
		return nil, err
	}
	return model.Assess().Passed, nil
}
