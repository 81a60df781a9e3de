package main

import (
	"context"
	"encoding/binary"
	"fmt"
	"math"
	"net/http"
	"sync"
	"time"

	"engram/engine"
	"engram/engine/method"
)

// A recording holds every genome that a search bred, and the engine's evaluation of each.
type recording struct {
	address string // where the server offers the jobs, end to end
	scores  []float64
	steps   []uint64
}

// record makes a run natively, and serves its jobs for a baseline to score.
func (b *bench) record(spec engine.Spec) recording {
	worker, err := engine.NewWorker(spec)
	b.check(err)
	var jobs, answers []byte
	var mu sync.Mutex // A job may outlast its run.
	recordJob := func(job []byte) ([]byte, error) {
		answer, err := worker(job)
		mu.Lock()
		defer mu.Unlock()
		jobs = append(jobs, job[:len(job)-1]...) // The last byte is the kind of job.
		answers = append(answers, answer...)
		return answer, err
	}
	_, err = engine.Run(context.Background(), spec, engine.Options{Workers: []method.Worker{recordJob}})
	b.check(err)
	mu.Lock()
	defer mu.Unlock()

	r := recording{address: fmt.Sprintf("/jobs/%s/%d", spec.Task().Name, time.Now().UnixNano())}
	served := jobs
	b.routes.HandleFunc(r.address, func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(served) })
	r.readEvaluations(answers)
	return r
}

// readEvaluations takes the steps and the score from each evaluation in some answers.
// engine/methods/senn/internal/quick/jobs.go defines their layout.
func (r *recording) readEvaluations(answers []byte) {
	const scoreAt, partCountAt, partsAt = 16, 40, 44
	order := binary.LittleEndian
	for len(answers) > 0 {
		r.steps = append(r.steps, order.Uint64(answers)>>2) // The two lowest bits are flags.
		r.scores = append(r.scores, math.Float64frombits(order.Uint64(answers[scoreAt:])))
		answers = answers[partsAt+4*order.Uint32(answers[partCountAt:]):]
	}
}
