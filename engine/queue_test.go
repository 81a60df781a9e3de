package engine_test

import (
	"context"
	"reflect"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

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
	spec := linkedSpec(t, "task=t-maze-signal&method=nk&n=2&k=1&rounds=6") // at most 4 jobs at a time
	workers, jobs := countingWorkers(t, spec, 5)
	if _, err := engine.Run(t.Context(), spec, engine.Options{Workers: workers}); err != nil {
		t.Fatal(err)
	}
	if first, last := jobs[0].Load(), jobs[4].Load(); first < 6 || last > 0 {
		t.Errorf("the first worker had %d jobs in 6 rounds, and the last %d", first, last)
	}
}

// slowAssistants returns some assistants, each of which takes a second over a job.
func slowAssistants(ctx context.Context, t *testing.T, spec engine.Spec, n int) (assistants []engine.Assistant) {
	t.Helper()
	workers, _ := countingWorkers(t, spec, n)
	for _, worker := range workers {
		inbox := make(chan func(), 100)
		go func() {
			for {
				select {
				case work := <-inbox:
					work()
				case <-ctx.Done():
					return
				}
			}
		}()
		assistants = append(assistants, func(job []byte, answered func([]byte, error)) {
			inbox <- func() {
				time.Sleep(time.Second)
				answered(worker(job))
			}
		})
	}
	return assistants
}

func TestAssistantsShareTheJobsEvenly(t *testing.T) {
	spec := linkedSpec(t, "task=t-maze-signal&method=nk&preset=paper&n=100&k=5&reservoir=2&corridor=3") // 12 jobs
	for count, want := range map[int]float64{1: 12, 2: 6, 4: 3, 12: 1} {
		synctest.Test(t, func(t *testing.T) {
			options := engine.Options{Assistants: slowAssistants(t.Context(), t, spec, count)}
			result, err := engine.Run(t.Context(), spec, options)
			if err != nil || result.Seconds != want {
				t.Errorf("%d assistants took %v s, and should take %v; error %v", count, result.Seconds, want, err)
			}
		})
	}
}

// The search cuts its rounds, its validations and its test to suit the workers.
func TestOverlappingRoundsDoNotShowTheWorkers(t *testing.T) {
	for _, keys := range []string{
		"task=double-pole&seed=1&rounds=22", "task=double-pole&physics=hanging&max-evaluations=3300",
		"task=mountain-car&rounds=4", "task=double-pole&method=cma-es&max-evaluations=500",
	} {
		spec := linkedSpec(t, keys)
		run := func(threads int) (result engine.Result, stills []int) {
			result, err := engine.Run(t.Context(), spec, engine.Options{Threads: threads, Film: true, Progress: func(p engine.Progress) {
				if p.Still != nil {
					stills = append(stills, p.Still.Evaluations)
				}
			}})
			if err != nil {
				t.Fatal(err)
			}
			result.Seconds = 0
			return result, stills
		}
		one, film := run(1)
		if spec.Get("method") == "nk" && (!one.Solved || *one.SolvedAt+900 > one.Evaluations) {
			t.Errorf("%s: no rounds follow the first solution", keys)
		}
		for _, threads := range []int{2, 9} {
			if many, stills := run(threads); !reflect.DeepEqual(one, many) || !slices.Equal(film, stills) {
				t.Errorf("%s: one worker gives %s and stills at %v, and %d give %s and %v",
					keys, one.Digest, film, threads, many.Digest, stills)
			}
		}
	}
}
