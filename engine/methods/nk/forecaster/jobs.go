package forecaster

import (
	"engram/engine/method"
	"engram/engine/methods/internal/packet"
	"engram/engine/task"
)

// The kinds of job.
const (
	sumJob   = iota // rows of features → their Gram matrix
	solveJob        // a Gram matrix and a ridge → weights
	runJob          // read-outs and the starts of free runs → squared errors
)

// newWorker returns a worker for either method. It answers every job with a
// list of float64.
func newWorker(problem method.Problem) (method.Worker, error) {
	timeline, r := problem.Task.(task.Series).Timeline(), recipeOf(problem)
	var (
		run            freeRunner
		floats, start  []float32
		sums, response []float64
	)
	return func(bytes []byte) ([]byte, error) {
		switch job := packet.Packet(bytes); job.Int() {
		case sumJob:
			g := newGram(features(r.Units) + 1)
			floats = job.Float32s(floats)
			sumProducts(g, floats)
			response = g.sums
		case solveJob:
			size, ridge := job.Int(), job.Float64()
			sums = job.Float64s(sums)
			response = gram{size, sums}.solve(ridge)
		case runJob:
			if run == nil {
				run = runFree(r.draw())
			}
			floats = job.Float32s(floats)
			response = make([]float64, len(floats)/features(r.Units))
			for len(job) > 0 {
				free := timeline.Runs[job.Int()]
				start = job.Float32s(start)
				run(response, floats, start, timeline.Values, free)
			}
		}
		var answer packet.Packet
		answer.PutFloat64s(response)
		return answer, nil
	}, nil
}

// stage is a part of the training, made of jobs.
type stage struct {
	name     string
	from, to float64 // the share of the whole training that is done before and after it
	jobs     int
	job      func(i int) packet.Packet     // called in order
	take     func(i int, answer []float64) // likewise; it must not keep the answer
	draft    func() *method.Draft          // or nil
}

// underWay bounds the jobs in memory at once.
const underWay = 16

func (s stage) run(run *method.Run) error {
	var answer []float64
	for submitted, done := 0, 0; done < s.jobs; done++ {
		err := run.Report(func() method.Snapshot {
			snapshot := method.Snapshot{Stage: s.name, Share: s.from + float64((s.to-s.from)*float64(done))/float64(s.jobs)}
			if s.draft != nil {
				snapshot.Draft = s.draft()
			}
			return snapshot
		})
		if err != nil {
			return err
		}
		for ; submitted < min(done+underWay, s.jobs); submitted++ {
			run.Submit(s.job(submitted))
		}
		bytes, err := run.Next()
		if err != nil {
			return err
		}
		packet := packet.Packet(bytes)
		answer = packet.Float64s(answer)
		s.take(done, answer)
	}
	return nil
}

// batches returns how many batches of a size hold count items.
func batches(count, size int) int { return (count + size - 1) / size }
