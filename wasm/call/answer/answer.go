// Package answer is the workers' half of package call. It knows no browser.
package answer

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"strings"

	"engram/engine"
	"engram/wasm/call"
)

// handler answers one call.
type handler struct {
	name   string
	answer func(d *Desk, query []byte) ([]byte, error)
}

var handlers = []handler{
	handle(call.Replay, replay),
	handle(call.Trace, trace),
	handle(call.Score, score),
	handle(call.Selection, selection),
	handle(call.Reselect, reselect),
	handle(call.Solve, solve),
	handle(call.Trials, trials),
	handle(call.Starts, starts),
	handle(call.Open, open),
	handle(call.ReadStudy, readStudy),
	handle(call.Report, standings),
	handle(call.ExportReport, exportReport),
	handle(call.Examine, examine),
	handle(call.ExportMarks, exportMarks),
	handle(call.Forecast, forecast),
	handle(call.Printed, printed),
	handle(call.Rules, rules),
	handle(call.Knockouts, knockouts),
	handle(call.Simplify, simplify),
	handle(call.Export, export),
	handle(call.Workings, workings),
	handle(call.Read, read),
	handle(call.Inspect, inspect),
	handle(call.Walk, walk),
	handle(call.Attempts, attempts),
}

func handle[Q, A any](c call.Call[Q, A], f func(*Desk, Q) (A, error)) handler {
	return handler{c.Name, func(d *Desk, text []byte) ([]byte, error) {
		var query Q
		if err := json.Unmarshal(text, &query); err != nil {
			return nil, err
		}
		answer, err := f(d, query)
		if err != nil {
			return nil, err
		}
		return json.Marshal(answer)
	}}
}

// Desk answers calls, one at a time. It keeps the last model that it loaded,
// since most calls are about the same one. The zero Desk is ready.
type Desk struct {
	subject call.Subject
	model   *engine.Model
}

// Answer answers a call.
func (d *Desk) Answer(name string, query []byte) ([]byte, error) {
	for _, h := range handlers {
		if h.name == name {
			return h.answer(d, query)
		}
	}
	return nil, fmt.Errorf("no call is named %q", name)
}

// Spec returns a subject's spec with its data.
func Spec(subject call.Subject) (engine.Spec, error) {
	return engine.ParseSpec(subject.Spec.Keys(), subject.Data)
}

func (d *Desk) load(subject call.Subject) (*engine.Model, error) {
	if d.model != nil && bytes.Equal(subject.Model, d.subject.Model) && subject.Data == d.subject.Data &&
		maps.Equal(subject.Spec.Keys(), d.subject.Spec.Keys()) {
		return d.model, nil
	}
	spec, err := Spec(subject)
	if err != nil {
		return nil, err
	}
	d.subject = subject
	d.model, err = engine.Load(spec, subject.Model)
	return d.model, err
}

func trace(d *Desk, staging call.Staging) (string, error) {
	model, err := d.load(staging.Subject)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	err = engine.WriteTrace(&text, model, staging.Scene)
	return text.String(), err
}

func score(_ *Desk, subject call.Subject) (engine.Result, error) {
	spec, err := Spec(subject)
	if err != nil {
		return engine.Result{}, err
	}
	return engine.Result{Spec: spec, Model: subject.Model}.Rescore()
}

func open(_ *Desk, text string) (call.Opened, error) {
	saved, err := engine.Builtin().ParseRecord([]byte(text))
	if err != nil {
		return call.Opened{}, err
	}
	if saved.Spec.Private() && (saved.Spec.NeedsData() || saved.Model == nil) {
		return call.Opened{Result: saved, Claimed: saved.Digest}, nil
	}
	result, err := saved.Rescore()
	return call.Opened{Result: result, Claimed: saved.Digest}, err
}
