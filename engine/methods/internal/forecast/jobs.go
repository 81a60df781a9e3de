package forecast

import (
	"engram/engine/method"
	"engram/engine/methods/internal/packet"
	"engram/engine/task"
)

// A job begins with its kind. The answer to every kind is a list of float64.
const (
	gramJob = iota
	solveJob
	freeRunJob
)

// A worker does the jobs of a [Trainer].
type worker struct {
	design   Design
	timeline *task.Timeline
	runFree  freeRunner // nil until a job needs the reservoir

	// The rest is storage that is used again.
	steps, readouts, start []float32
	sums                   []float64
}

// NewWorker returns a worker for a [Trainer] that has the same design.
func NewWorker(problem method.Problem, design Design) method.Worker {
	w := &worker{design: design, timeline: problem.Task.(task.Series).Timeline()}
	return w.do
}

func (w *worker) do(bytes []byte) ([]byte, error) {
	job := packet.Packet(bytes)
	var answer packet.Packet
	switch job.Int() {
	case gramJob:
		answer.PutFloat64s(w.doGramJob(job))
	case solveJob:
		answer.PutFloat64s(w.doSolveJob(job))
	case freeRunJob:
		answer.PutFloat64s(w.doFreeRunJob(job))
	}
	return answer, nil
}

// newGramJob asks for the sums of the Gram matrix of some steps.
func newGramJob(steps []float32) []byte {
	var job packet.Packet
	job.PutInt(gramJob)
	job.PutFloat32s(steps)
	return job
}

func (w *worker) doGramJob(job packet.Packet) []float64 {
	w.steps = job.Float32s(w.steps)
	g := newGram(w.design.Features() + 1)
	g.fill(w.steps)
	return g.sums
}

// newSolveJob asks for the weights of a ridge regression.
func newSolveJob(g gram, ridge float64) []byte {
	var job packet.Packet
	job.PutInt(solveJob)
	job.PutInt(g.size)
	job.PutFloat64(ridge)
	job.PutFloat64s(g.sums)
	return job
}

func (w *worker) doSolveJob(job packet.Packet) []float64 {
	size := job.Int()
	ridge := job.Float64()
	w.sums = job.Float64s(w.sums)
	return gram{size, w.sums}.solve(ridge)
}

// newFreeRunJob asks for each read-out's sum of squared errors over some of the
// timeline's free runs. runStarts has the reservoir's state at the start of every run.
func newFreeRunJob(readouts []float32, runs span, runStarts [][]float32) []byte {
	var job packet.Packet
	job.PutInt(freeRunJob)
	job.PutFloat32s(readouts)
	for run := runs.start; run < runs.end; run++ {
		job.PutInt(run)
		job.PutFloat32s(runStarts[run])
	}
	return job
}

func (w *worker) doFreeRunJob(job packet.Packet) []float64 {
	if w.runFree == nil {
		w.runFree = newFreeRunner(w.design.draw())
	}
	w.readouts = job.Float32s(w.readouts)
	totals := make([]float64, len(w.readouts)/w.design.Features())
	for len(job) > 0 {
		run := w.timeline.Runs[job.Int()]
		w.start = job.Float32s(w.start)
		w.runFree(totals, w.readouts, w.start, w.timeline.Values, run)
	}
	return totals
}
