package forecast

import (
	"engram/engine/method"
	"engram/engine/methods/internal/packet"
)

// A stage is a part of the training that is made of jobs.
type stage struct {
	name string
	work float64 // its part of Trainer.totalWork
	jobs int
	// job makes a job, and receive takes its answer, which it must not keep. Each is
	// called for one job after another, so the number of workers changes nothing.
	job     func(i int) []byte
	receive func(i int, answer []float64)
	draft   func() *method.Draft // may be nil
}

// maxJobsUnderWay limits the memory that waiting jobs take.
const maxJobsUnderWay = 16

// perform has the workers do the jobs of a stage, and reports progress before each answer.
func (t *Trainer) perform(s stage) error {
	var answer []float64
	submitted := 0
	for received := range s.jobs {
		if err := t.report(s, received); err != nil {
			return err
		}
		for ; submitted < min(received+maxJobsUnderWay, s.jobs); submitted++ {
			t.run.Submit(s.job(submitted))
		}
		bytes, err := t.run.Next()
		if err != nil {
			return err
		}
		reply := packet.Packet(bytes)
		answer = reply.Float64s(answer)
		s.receive(received, answer)
	}
	t.workDone += s.work
	return nil
}

func (t *Trainer) report(s stage, jobsDone int) error {
	return t.run.Report(func() method.Snapshot {
		workDone := t.workDone + s.work*float64(jobsDone)/float64(s.jobs)
		snapshot := method.Snapshot{Stage: s.name, Share: workDone / t.totalWork}
		if s.draft != nil {
			snapshot.Draft = s.draft()
		}
		return snapshot
	})
}

// These three estimate the work of each kind of stage, so that progress looks steady.

func (t *Trainer) readingWork() float64 {
	return float64(float64(len(t.timeline.Values)) * float64(t.Units*(t.Units+100)))
}

func (t *Trainer) fittingWork(readouts int) float64 {
	return float64(float64(readouts*t.Units) * float64(t.Units*t.Units))
}

func (t *Trainer) scoringWork(readouts int) float64 {
	return float64(float64(readouts) * float64(t.freeForecasts()) * float64(40*t.Units))
}

// A span is the indexes from start up to, but not including, end.
type span struct{ start, end int }

// split cuts a range of indexes into spans of a size. The last may be shorter.
func split(start, end, size int) []span {
	var spans []span
	for ; start < end; start += size {
		spans = append(spans, span{start, min(start+size, end)})
	}
	return spans
}
