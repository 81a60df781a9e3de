package main

import (
	"slices"

	"engram/engine"
	"engram/wasm/call"
)

// A schedule is what schedule.js notes of a run whose jobs are done one at a time, by one
// assistant. It knows nothing of the search: only how long the owner and each job took, and
// which answers the owner had received before it asked for each job.
type schedule struct {
	Owner, Assistant timeline
	Result           engine.Result
	workers          int // those that the search believed it had
}

// A timeline is one worker's messages. Its times are in milliseconds of that worker's own work.
type timeline struct {
	Notes []note
	Clock float64 // at the end
}

// A note says that a job or an answer was sent or received.
type note struct {
	At   float64
	Sent bool
}

// schedule makes a run whose search cuts its work for some workers.
func (b *bench) schedule(spec engine.Spec, workers int) schedule {
	s := callHarness[schedule](b, "schedule", call.Subject{Spec: spec, Data: spec.Data()}, workers)
	s.workers = workers
	return s
}

// serialShare returns the owner's part of all the work.
func (s schedule) serialShare() float64 { return s.Owner.Clock / (s.Owner.Clock + s.Assistant.Clock) }

// predictedSeconds returns how long the run would take if its owner and each of its workers had
// a core, and each job went at once to the first worker to fall idle. A message costs what it
// took to send and to read, and no time on the way.
func (s schedule) predictedSeconds() float64 {
	jobs := s.Assistant.Notes // Each job has two: for its arrival, and for its answer.
	if len(jobs) == 0 {
		return s.Owner.Clock / 1000
	}
	idleFrom := slices.Repeat([]float64{jobs[0].At}, s.workers) // Each must first get ready.
	var ends []float64                                          // of the unanswered jobs, oldest first
	waited := 0.0
	for _, n := range s.Owner.Notes {
		now := n.At + waited
		if !n.Sent {
			waited += max(0, ends[0]-now)
			ends = ends[1:]
			continue
		}
		worker := slices.Index(idleFrom, slices.Min(idleFrom))
		idleFrom[worker] = max(idleFrom[worker], now) + jobs[1].At - jobs[0].At
		ends = append(ends, idleFrom[worker])
		jobs = jobs[2:]
	}
	return (s.Owner.Clock + waited) / 1000
}
