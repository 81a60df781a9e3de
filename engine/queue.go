package engine

import (
	"context"
	"sync"

	"engram/engine/method"
)

// jobsAhead is how many jobs, for each worker, may be done before the search has
// looked at them. Without a bound, the workers would go on through a pause.
const jobsAhead = 4

// queue implements [method.Queue] with a goroutine for each worker.
type queue struct {
	ctx context.Context

	mu       sync.Mutex
	pending  []*queuedJob // those whose answers the search has not taken, oldest first
	assigned int          // how many of pending have gone to a worker
	workers  []*workerState
}

// queuedJob is a job on its way through a queue.
type queuedJob struct {
	job    []byte
	answer []byte
	err    error
	done   chan struct{} // closed when answer and err are set
}

// workerState is what a queue knows of one worker.
type workerState struct {
	inbox chan *queuedJob
	busy  bool
}

// newQueue starts the workers' goroutines, which end with ctx.
func newQueue(ctx context.Context, workers []method.Worker) *queue {
	q := &queue{ctx: ctx}
	for _, worker := range workers {
		state := &workerState{inbox: make(chan *queuedJob, 1)}
		q.workers = append(q.workers, state)
		go q.serve(state, worker)
	}
	return q
}

// serve does the jobs that reach one worker's inbox.
func (q *queue) serve(state *workerState, worker method.Worker) {
	for q.ctx.Err() == nil {
		select {
		case queued := <-state.inbox:
			queued.answer, queued.err = worker(queued.job)
			q.mu.Lock()
			state.busy = false
			q.assign()
			q.mu.Unlock()
			close(queued.done)
		case <-q.ctx.Done():
		}
	}
}

// assign gives the oldest waiting jobs to the first idle workers. The caller holds mu.
func (q *queue) assign() {
	limit := min(len(q.pending), jobsAhead*len(q.workers))
	for _, state := range q.workers {
		if !state.busy && q.assigned < limit {
			state.inbox <- q.pending[q.assigned]
			state.busy = true
			q.assigned++
		}
	}
}

// Submit implements [method.Queue].
func (q *queue) Submit(job []byte) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.pending = append(q.pending, &queuedJob{job: job, done: make(chan struct{})})
	q.assign()
}

// Next implements [method.Queue].
func (q *queue) Next() ([]byte, error) {
	oldest := q.pending[0] // Only the search changes pending, so it may read it without mu.
	select {
	case <-oldest.done:
	case <-q.ctx.Done():
		return nil, q.ctx.Err()
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	q.pending[0] = nil // This lets the job be collected.
	q.pending = q.pending[1:]
	q.assigned--
	q.assign()
	return oldest.answer, oldest.err
}
