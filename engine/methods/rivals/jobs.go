package rivals

import (
	"engram/engine/methods/internal/packet"
	"engram/engine/task"
)

const (
	jobSteps  = 200_000 // some tens of milliseconds
	jobModels = 256     // the most in a job
	window    = 16      // jobs under way
)

// work is a [method.Worker]. A job is a round and then models, and its answer their scores.
func (s *scorer) work(job []byte) ([]byte, error) {
	jobPacket := packet.Packet(job)
	round, models := jobPacket.Int(), s.blank(jobPacket.Int())
	for i := range models {
		models[i].Take(&jobPacket)
	}
	var answer packet.Packet
	s.score(round, models, func(score task.Score) {
		flags := 0
		if score.Solved {
			flags |= 1
		}
		if score.Perfect {
			flags |= 2
		}
		answer.PutFloat64(score.Fitness)
		answer.PutInt(score.Steps)
		answer.PutInt(flags)
	})
	return answer, nil
}

// scoreGeneration books the scores of a search's first count networks. The last
// generation's steps size the jobs. What fits one job is done on the spot, since
// a message to a worker would only add to its time.
func (t *trainer) scoreGeneration(count int) error {
	perJob := max(1, min(jobSteps/(1+t.meanSteps), jobModels))
	t.scores = t.scores[:0]
	if count <= perJob {
		models := t.blank(count)
		for i := range models {
			t.search.Express(i, &models[i])
		}
		t.score(t.generation, models, t.book)
		return nil
	}
	model := &t.blank(1)[0]
	for sent, pending := 0, 0; len(t.scores) < count; pending-- {
		for ; sent < count && pending < window; pending++ {
			var job packet.Packet
			end := min(count, sent+perJob)
			job.PutInt(t.generation)
			job.PutInt(end - sent)
			for ; sent < end; sent++ {
				t.search.Express(sent, model)
				model.Put(&job)
			}
			t.Submit(job)
		}
		answer, err := t.Next()
		if err != nil {
			return err
		}
		for scores := packet.Packet(answer); len(scores) > 0; {
			fitness, steps, flags := scores.Float64(), scores.Int(), scores.Int()
			t.book(task.Score{Fitness: fitness, Steps: steps, Solved: flags&1 != 0, Perfect: flags&2 != 0})
		}
		if err := t.report(); err != nil {
			return err
		}
	}
	return nil
}
