package engine

import (
	"engram/engine/method"
	"sync"
)

// The last byte of a job is one of these kinds.
const (
	searchJob = iota // the rest is for the method's worker
	trialsJob        // the rest is for [runTrials]
)

// NewWorker returns a worker for runs of a spec. It does one job at a time. Jobs
// and answers are bytes that only the same build of the engine understands.
func NewWorker(spec Spec) (method.Worker, error) {
	problem, err := spec.problem()
	if err != nil {
		return nil, err
	}
	doSearchJob, err := spec.method.NewWorker(problem)
	if err != nil {
		return nil, err
	}
	return func(job []byte) ([]byte, error) {
		last := len(job) - 1
		if job[last] == trialsJob {
			return runTrials(spec.method, problem, job[:last])
		}
		return doSearchJob(job[:last])
	}, nil
}

// lazyWorker puts off building a worker until it gets a job, since a serial
// search submits none.
func lazyWorker(spec Spec) method.Worker {
	build := sync.OnceValues(func() (method.Worker, error) { return NewWorker(spec) })
	return func(job []byte) ([]byte, error) {
		worker, err := build()
		if err != nil {
			return nil, err
		}
		return worker(job)
	}
}
