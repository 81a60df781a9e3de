package forecast_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"engram/engine"
	"engram/engine/methods/internal/forecast"
	"engram/engine/methods/internal/forecast/forecasttest"
	"engram/engine/param"
	"engram/engine/task"
)

// sine is a series for which no method has a recipe. Its fitness is the largest
// error one step ahead on the validation stretch.
type sine struct{ timeline task.Timeline }

func (s *sine) Timeline() *task.Timeline { return &s.timeline }

func (s *sine) Validate(network task.Network) task.Score {
	values := s.timeline.Values
	network.Reset()
	worst := 0.0
	for step := 1; step < len(values); step++ {
		forecast := network.Step(values[step-1 : step])[0]
		if step >= s.timeline.Validation {
			worst = max(worst, math.Abs(float64(forecast-values[step])))
		}
	}
	return task.Score{Fitness: worst, Solved: worst < 0.01, Steps: len(values) - 1}
}

func (s *sine) Assess(network task.Network) task.Assessment {
	score := s.Validate(network)
	return task.Assessment{Fitness: score.Fitness, Solved: score.Solved}
}

func (s *sine) Play(network task.Network, _ task.Scene) (*task.Replay, error) {
	return task.NewReplay(network, nil), nil
}

// sineSpec returns a spec for the task sine, after a change to its timeline.
func sineSpec(t *testing.T, keys string, change func(*task.Timeline)) engine.Spec {
	t.Helper()
	build := func(param.Values, string) (*sine, error) {
		timeline := task.Timeline{
			Scale: 1, Training: 100, Validation: 400,
			Runs: []task.FreeRun{{Start: 400, End: 420, Low: -2, High: 2}, {Start: 450, End: 500, Low: -2, High: 2}},
		}
		for step := range 500 {
			timeline.Values = append(timeline.Values, float32(math.Sin(float64(step)/3)))
		}
		change(&timeline)
		return &sine{timeline}, nil
	}
	catalogue := engine.Builtin().WithTasks(task.Definition{
		Info:    task.Info{Name: "sine", Title: "Sine", Family: "sine", Method: "nk", Measure: "Error"},
		Builder: task.BuildWith(build),
	})
	return forecasttest.Spec(t, catalogue, "task=sine reservoir=30 "+keys, "")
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

func TestASeriesWithNoRecipeHasGeneralDefaultsAndNotes(t *testing.T) {
	defaults := map[string]forecast.Settings{param.Quick: forecast.General, param.Paper: forecast.Usual}
	for _, method := range methods {
		for preset, want := range defaults {
			spec := sineSpec(t, method+" max-evaluations=1 preset="+preset, func(*task.Timeline) {})
			if got := spec.Get("radius"); got != fmt.Sprint(want.Radius) {
				t.Errorf("%s, %s: the radius is %s, want %v", method, preset, got, want.Radius)
			}
			notes := spec.Notes()
			if notes.Published != "" || strings.Contains(fmt.Sprint(notes), "widened") {
				t.Errorf("%s, %s: the notes are those of another task: %+v", method, preset, notes)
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
