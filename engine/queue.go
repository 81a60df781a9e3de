package engine

import (
	"context"
	"sync"

	"engram/engine/method"
)

// NewWorker returns a worker for runs of a spec. It does one job at a time.
func NewWorker(spec Spec) (method.Worker, error) {
	problem, err := spec.problem()
	if err != nil {
		return nil, err
	}
	return spec.method.NewWorker(problem)
}

// lazyWorker puts off building a worker until it gets a job: a serial search
// submits none.
func lazyWorker(spec Spec) method.Worker {
	var worker method.Worker
	return func(job []byte) (answer []byte, err error) {
		if worker == nil {
			if worker, err = NewWorker(spec); err != nil {
				return nil, err
			}
		}
		return worker(job)
	}
}

// ticket is a job on its way through a queue.
type ticket struct {
	job, answer []byte
	err         error
	done        chan struct{}
}

// lead is how many jobs, for each worker, may be done before the search has
// looked at them. Unbounded, the workers would go on through a pause.
const lead = 4

// queue implements [method.Queue] with a goroutine for each worker.
type queue struct {
	ctx context.Context

	mu      sync.Mutex
	pending []*ticket // oldest first
	dealt   int       // how many of pending have gone to a worker
	desks   []*desk
}

// desk is where a worker gets its jobs.
type desk struct {
	inbox chan *ticket
	busy  bool
}

// newQueue starts the workers' goroutines, which end with ctx.
func newQueue(ctx context.Context, workers []method.Worker) *queue {
	q := &queue{ctx: ctx}
	for _, worker := range workers {
		d := &desk{inbox: make(chan *ticket, 1)}
		q.desks = append(q.desks, d)
		go q.serve(d, worker)
	}
	return q
}

func (q *queue) serve(d *desk, worker method.Worker) {
	for q.ctx.Err() == nil {
		select {
		case t := <-d.inbox:
			t.answer, t.err = worker(t.job)
			q.mu.Lock()
			d.busy = false
			q.deal()
			q.mu.Unlock()
			close(t.done)
		case <-q.ctx.Done():
		}
	}
}

// deal gives the oldest waiting jobs to the first idle workers. The caller holds mu.
func (q *queue) deal() {
	for _, d := range q.desks {
		if !d.busy && q.dealt < min(len(q.pending), lead*len(q.desks)) {
			d.inbox <- q.pending[q.dealt]
			d.busy, q.dealt = true, q.dealt+1
		}
	}
}

func (q *queue) Submit(job []byte) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.pending = append(q.pending, &ticket{job: job, done: make(chan struct{})})
	q.deal()
}

func (q *queue) Next() ([]byte, error) {
	oldest := q.pending[0] // only the search changes pending, so it may read without mu
	select {
	case <-oldest.done:
	case <-q.ctx.Done():
		return nil, q.ctx.Err()
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	q.pending[0], q.pending, q.dealt = nil, q.pending[1:], q.dealt-1
	q.deal()
	return oldest.answer, oldest.err
}
