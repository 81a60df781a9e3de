//go:build js

package main

import (
	"context"
	"encoding/json"
	"syscall/js"

	"engram/engine"
	"engram/engine/method"
	"engram/wasm/call"
	"engram/wasm/call/answer"
)

// newEngineWorker returns a worker for the jobs of the run that a query orders.
func newEngineWorker(query []byte) (method.Worker, error) {
	var order call.Order
	if err := json.Unmarshal(query, &order); err != nil {
		return nil, err
	}
	spec, err := answer.Spec(order.Subject)
	if err != nil {
		return nil, err
	}
	return engine.NewWorker(spec)
}

// search makes a run, and returns its result as JSON. This worker owns the run,
// and shares its jobs with an assistant at each port.
func (w *worker) search(ctx context.Context, query []byte, ports js.Value) ([]byte, error) {
	var assistants []engine.Assistant
	answerArrived := false // during the last yield
	for i := range ports.Length() {
		a := newAssistant(ports.Index(i), func() { answerArrived = true })
		defer a.dismiss()
		assistants = append(assistants, a.send)
	}
	var order call.Order
	if err := json.Unmarshal(query, &order); err != nil {
		return nil, err
	}

	options := engine.Options{Threads: 1, Assistants: assistants, Progress: func(progress engine.Progress) {
		text, _ := json.Marshal(progress) // The engine reports only finite numbers, so this cannot fail.
		reply("progress", text)
		w.yield()
	}}
	if len(assistants) > 0 && call.OwnerWorks(len(assistants)) {
		own, err := newEngineWorker(query)
		if err != nil {
			return nil, err
		}
		doOwnJob := func(job []byte) ([]byte, error) {
			// The owner receives no messages while it does a job. So first it takes
			// in every waiting answer, and lets the run send out the jobs that follow.
			for {
				answerArrived = false
				w.yield()
				if !answerArrived {
					return own(job)
				}
			}
		}
		options.Workers = []method.Worker{doOwnJob}
	}
	result, err := answer.Search(ctx, order, w.pacer, options)
	if err != nil {
		return nil, err
	}
	return json.Marshal(result)
}
