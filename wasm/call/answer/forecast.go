package answer

import (
	"context"

	"engram/engine"
	"engram/engine/tasks/series"
	"engram/wasm/call"
)

// forecast trains a model from the subject's spec, and returns its forecasts of the test.
func forecast(d *Desk, subject call.Subject) (*series.Replay, error) {
	spec, err := Spec(subject)
	if err != nil {
		return nil, err
	}
	result, err := engine.Run(context.Background(), spec, engine.Options{Threads: 1})
	if err != nil {
		return nil, err
	}
	subject.Model = result.Model
	played, err := replay(d, call.Staging{Subject: subject})
	if err != nil {
		return nil, err
	}
	played.Forecast.Target = nil // The page has the series already, and it may be long.
	return played.Forecast, nil
}
