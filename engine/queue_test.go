package engine_test

import (
	"context"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"engram/engine"
	"engram/engine/method"
)

// countingWorkers returns some workers, and how many jobs each has had.
func countingWorkers(t *testing.T, spec engine.Spec, n int) (workers []method.Worker, jobs []atomic.Int32) {
	t.Helper()
	jobs = make([]atomic.Int32, n)
	for i := range jobs {
		worker, err := engine.NewWorker(spec)
		if err != nil {
			t.Fatal(err)
		}
		workers = append(workers, func(job []byte) ([]byte, error) {
			jobs[i].Add(1)
			return worker(job)
		})
	}
	return workers, jobs
}

func TestAPauseRestsTheWorkers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		spec := linkedSpec(t, "task=double-pole&preset=paper&n=200&k=5&reservoir=5") // over 20 jobs, all ready at once
		workers, jobs := countingWorkers(t, spec, 1)
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		_, err := engine.Run(ctx, spec, engine.Options{Workers: workers, Progress: func(engine.Progress) {
			synctest.Wait()
			cancel()
		}})
		if done := jobs[0].Load(); err != nil || done > 5 {
			t.Errorf("%d jobs were done by the end of a pause after the first; error %v", done, err)
		}
	})
}

func TestAJobGoesToTheFirstIdleWorker(t *testing.T) {
	spec := linkedSpec(t, "task=double-pole&rounds=6") // at most 4 jobs at a time
	workers, jobs := countingWorkers(t, spec, 5)
	if _, err := engine.Run(t.Context(), spec, engine.Options{Workers: workers}); err != nil {
		t.Fatal(err)
	}
	if first, last := jobs[0].Load(), jobs[4].Load(); first < 6 || last > 0 {
		t.Errorf("the first worker had %d jobs in 6 rounds, and the last %d", first, last)
	}
}
