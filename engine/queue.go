package engine

import (
	"context"
	"sync"

	"engram/engine/method"
)

const (
	// jobsAhead is how many jobs, for each that the workers can hold, may be done before the
	// search has looked at them. Without a bound, the workers would go on through a pause.
	jobsAhead = 4
	// assistantHolds is the most jobs that an [Assistant] holds. Those that wait there keep it
	// busy while its answer travels, or while the run cannot hear it.
	assistantHolds = 3
)

// An Assistant sends a job to a worker elsewhere, and returns at once. It may be given more
// jobs before it has answered. It calls answered once for each, but never before it returns.
type Assistant func(job []byte, answered func(answer []byte, err error))

// queue implements [method.Queue].
type queue struct {
	ctx        context.Context
	workers    []*workerState
	goroutines int // how many of workers are in this process
	mostAhead  int // the bound on assigned

	mu       sync.Mutex
	pending  []*queuedJob // those whose answers the search has not taken, oldest first
	assigned int          // how many of pending have gone to a worker
	held     int          // the jobs that the workers have yet to answer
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
	send        Assistant
	held, holds int // the jobs that it has yet to answer, and the most that it may have
}

// newQueue starts a goroutine for each of workers, which ends with ctx.
func newQueue(ctx context.Context, workers []method.Worker, assistants []Assistant) *queue {
	q := &queue{ctx: ctx, goroutines: len(workers), mostAhead: jobsAhead * (len(workers) + assistantHolds*len(assistants))}
	for _, worker := range workers {
		q.workers = append(q.workers, &workerState{send: inGoroutine(ctx, worker), holds: 1})
	}
	for _, assistant := range assistants {
		q.workers = append(q.workers, &workerState{send: assistant, holds: assistantHolds})
	}
	return q
}

// inGoroutine makes a worker an assistant that can hold one job.
func inGoroutine(ctx context.Context, worker method.Worker) Assistant {
	inbox := make(chan func(), 1)
	go func() {
		for ctx.Err() == nil {
			select {
			case work := <-inbox:
				work()
			case <-ctx.Done():
			}
		}
	}()
	return func(job []byte, answered func([]byte, error)) {
		inbox <- func() { answered(worker(job)) }
	}
}

// assign gives the oldest waiting jobs to the workers that have room. The caller holds mu.
func (q *queue) assign() {
	for q.assigned < min(len(q.pending), q.mostAhead) && q.ctx.Err() == nil {
		worker := q.leastBusy()
		if worker == nil {
			return
		}
		queued := q.pending[q.assigned]
		q.assigned++
		q.held++
		worker.held++
		worker.send(queued.job, func(answer []byte, err error) {
			queued.answer, queued.err = answer, err
			q.mu.Lock()
			q.held--
			worker.held--
			q.assign()
			q.mu.Unlock()
			close(queued.done)
		})
	}
}

// leastBusy returns the first of the workers that hold the fewest jobs, or nil if none has room.
func (q *queue) leastBusy() *workerState {
	// A job cannot be taken back, so no worker gets more than its share of those that are left.
	// The odd ones are kept for the goroutines, if there are any, since no job can wait at those.
	left := q.held + len(q.pending) - q.assigned
	share := max(1, left/len(q.workers))
	if q.goroutines == 0 {
		share = (left + len(q.workers) - 1) / len(q.workers)
	}
	var least *workerState
	for _, worker := range q.workers {
		if worker.held < min(worker.holds, share) && (least == nil || worker.held < least.held) {
			least = worker
		}
	}
	return least
}

// Submit implements [method.Queue].
func (q *queue) Submit(job []byte) { q.submit(job, searchJob) }

// submit adds a job of some kind.
func (q *queue) submit(job []byte, kind byte) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.pending = append(q.pending, &queuedJob{job: append(job, kind), done: make(chan struct{})})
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

// forget drops the jobs that a search has left behind.
func (q *queue) forget() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.pending = nil
	q.assigned = 0
}
