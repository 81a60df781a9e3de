package engine_test

import (
	"errors"
	"slices"
	"testing"

	"engram/engine"
	"engram/engine/method"
)

func linkedSpec(t *testing.T, keys string) engine.Spec {
	t.Helper()
	link, err := engine.ParseLink(keys)
	if err != nil {
		t.Fatal(err)
	}
	return link.Spec
}

// A job is dozens of evaluations and thousands of steps, so one allocation in any
// of their loops would show.
func TestAJobAllocatesOnlyItsBuffers(t *testing.T) {
	const most = 15
	for _, keys := range []string{
		"task=t-maze-signal", "task=three-branch", "task=majority", "task=two-in-a-row", "task=anbncn",
		"task=double-pole", "task=double-pole&preset=paper&n=10",
		"task=mackey-glass",
	} {
		spec := linkedSpec(t, keys)
		worker, err := engine.NewWorker(spec)
		if err != nil {
			t.Fatal(err)
		}
		jobs, enough := make(chan []byte, 1), errors.New("enough")
		_, err = engine.Run(t.Context(), spec, engine.Options{Workers: []method.Worker{func(job []byte) ([]byte, error) {
			select {
			case jobs <- slices.Clone(job):
			default:
			}
			return nil, enough
		}}})
		if !errors.Is(err, enough) {
			t.Fatalf("%s: no job, and the error %v", keys, err)
		}
		job := <-jobs
		if got := testing.AllocsPerRun(3, func() { _, err = worker(job) }); got > most || err != nil {
			t.Errorf("%s: %v allocations in a job, error %v", keys, got, err)
		}
	}
}

// What is left is a job's buffers, and a copy of each new best genome.
func TestBreedingAllocatesNothingForAChild(t *testing.T) {
	for _, keys := range []string{"task=three-branch&batch=256", "task=t-maze-counting&preset=paper&population=100"} {
		allocations := func(budget string) float64 {
			spec := linkedSpec(t, keys+"&max-evaluations="+budget)
			return testing.AllocsPerRun(1, func() {
				if result, err := engine.Run(t.Context(), spec, engine.Options{Threads: 1}); err != nil || result.Stop != method.StopBudget {
					t.Errorf("%s: stop %s, error %v", keys, result.Stop, err)
				}
			})
		}
		if each := (allocations("8000") - allocations("4000")) / 4000; each > 0.25 {
			t.Errorf("%s: %v allocations for each child", keys, each)
		}
	}
}
