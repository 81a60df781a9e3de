package forecast_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"engram/engine"
	"engram/engine/internal/methodtest"
	"engram/engine/methods/internal/forecast"
	"engram/engine/param"
	"engram/engine/task"
)

// sineSpec returns a spec for the task sine, after a change to its timeline.
func sineSpec(t *testing.T, keys string, change func(*task.Timeline)) engine.Spec {
	t.Helper()
	catalogue := engine.Builtin().WithTasks(methodtest.Sine(change))
	return methodtest.Spec(t, catalogue, "task=sine reservoir=30 "+keys, "")
}

func TestASeriesWithNoRecipeIsLearned(t *testing.T) {
	for name, change := range map[string]func(*task.Timeline){
		"as it is":            func(*task.Timeline) {},
		"no washout":          func(timeline *task.Timeline) { timeline.Training = 0 },
		"runs with one start": func(timeline *task.Timeline) { timeline.Runs[1].Start = 400 },
	} {
		for _, method := range methods {
			result, err := engine.Run(t.Context(), sineSpec(t, method, change), engine.Options{Threads: 1})
			if err != nil || !result.Solved {
				t.Errorf("%s, %s: the largest error is %v, %v", name, method, result.Fitness, err)
			}
		}
	}
}

func TestASeriesWithNoRecipeHasGeneralDefaults(t *testing.T) {
	defaults := map[string]forecast.Settings{param.Quick: forecast.General, param.Paper: forecast.Usual}
	for _, method := range methods {
		for preset, want := range defaults {
			spec := sineSpec(t, method+" max-evaluations=1 preset="+preset, func(*task.Timeline) {})
			if got := spec.Get("radius"); got != fmt.Sprint(want.Radius) {
				t.Errorf("%s, %s: the radius is %s, want %v", method, preset, got, want.Radius)
			}
			result, err := engine.Run(t.Context(), spec, engine.Options{Threads: 1})
			if err != nil || result.Evaluations != 1 {
				t.Errorf("%s, %s: spent %d of 1 evaluation, %v", method, preset, result.Evaluations, err)
			}
		}
	}
}

func TestAFaultyTimelineIsAnError(t *testing.T) {
	for name, change := range map[string]func(*task.Timeline){
		"no training":        func(timeline *task.Timeline) { timeline.Training = timeline.Validation },
		"no run":             func(timeline *task.Timeline) { timeline.Runs = nil },
		"an empty run":       func(timeline *task.Timeline) { timeline.Runs[0].End = 400 },
		"a run too early":    func(timeline *task.Timeline) { timeline.Runs[0].Start = 399 },
		"a run past the end": func(timeline *task.Timeline) { timeline.Runs[1].End = 501 },
		"a NaN":              func(timeline *task.Timeline) { timeline.Values[200] = float32(math.NaN()) },
	} {
		for _, method := range methods {
			_, err := engine.Run(t.Context(), sineSpec(t, method, change), engine.Options{Threads: 1})
			if !strings.Contains(fmt.Sprint(err), "the task's") {
				t.Errorf("%s, %s: got %v", name, method, err)
			}
		}
	}
}
