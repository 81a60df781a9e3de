package methodtest

import (
	"math"

	"engram/engine/param"
	"engram/engine/task"
)

// Sine returns the task sine, after a change to its timeline.
func Sine(change func(*task.Timeline)) task.Definition {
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
	return task.Definition{
		Info:    task.Info{Name: "sine", Title: "Sine", Family: "sine", Method: "nk", Measure: "Error"},
		Builder: task.BuildWith(build),
	}
}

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
