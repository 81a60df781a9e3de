package engine_test

import (
	"fmt"
	"runtime"
	"testing"

	"engram/engine"
	"engram/engine/internal/methodtest"
	"engram/engine/method"
)

// The published figures come from studies. These runs catch a recipe that has broken.
func TestQuickMastersTheEasierTasks(t *testing.T) {
	if testing.Short() {
		t.Skip("some 100,000 evaluations")
	}
	for task, ceiling := range map[string]int{"majority": 5_000, "three-in-a-row": 20_000, "t-maze-signal": 12_000} {
		result := methodtest.Run(t, mazeSpec(t, "seed=2 task="+task, ""), engine.Options{})
		if !result.Optimal || result.Stop != method.StopOptimal || *result.SolvedAt > ceiling {
			t.Errorf("%s: stopped by %s after %d evaluations: %s", task, result.Stop, result.Evaluations, result.Summary)
		}
	}
}

func TestQuickLeavesNoIdleGene(t *testing.T) {
	for seed := range 5 {
		result := methodtest.Run(t, mazeSpec(t, fmt.Sprint("task=maze attempts=12 seed=", seed), "..C\n.##\n^##"), engine.Options{})
		knockouts, err := engine.Knockouts(result.Spec, result.Model)
		if err != nil || !result.Optimal {
			t.Fatal(result.Summary, err)
		}
		for gene, knockout := range knockouts {
			if knockout.Fitness <= result.Fitness {
				t.Errorf("seed %d: gene %d does nothing in\n%s", seed, gene+1, rulesOfModel(t, result.Model))
			}
		}
	}
}

func TestAPopulationOf50000FitsInAPage(t *testing.T) {
	if testing.Short() {
		t.Skip("51,000 evaluations")
	}
	live := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	before, grown := live(), int64(0)
	spec := mazeSpec(t, "task=t-maze-exploration preset=paper population=50000 max-evaluations=60000", "")
	methodtest.Run(t, spec, engine.Options{Threads: 1, Progress: func(p engine.Progress) {
		if p.Evaluations > 50_000 && grown == 0 {
			grown = live() - before
		}
	}})
	// The collector lets the heap double, and genomes may double as they evolve.
	if grown <= 0 || 4*grown > 256<<20 {
		t.Errorf("the population takes %d MB", grown>>20)
	}
}
