package task_test

import (
	"errors"
	"fmt"

	"engram/engine/param"
	"engram/engine/task"
)

// sign is a task that asks whether its input is positive.
type sign struct{}

func (sign) Ports() task.Ports {
	return task.Ports{Inputs: []string{"x"}, Outputs: []string{"positive"}}
}
func (sign) Cost() int { return 1 }

func (sign) Score(network task.Network, dst *task.Score) {
	*dst = task.Score{}
	for _, x := range []float32{-1, 1} {
		network.Reset()
		positive := task.Answer(network.Step([]float32{x})[0]) > 0.5
		if positive != (x > 0) {
			dst.Fitness++
		}
		dst.Steps++
	}
	dst.Solved = dst.Fitness == 0
}

func (s sign) Assess(network task.Network) task.Assessment {
	var score task.Score
	s.Score(network, &score)
	return task.Assessment{Fitness: score.Fitness, Solved: score.Solved}
}

func (sign) Play(task.Network, task.Scene) (*task.Replay, error) {
	return nil, errors.New("this example has no replay")
}

// gain is a network of one weight, with no memory.
type gain float32

func (gain) Reset()                            {}
func (gain) Memory() []float32                 { return nil }
func (g gain) Step(inputs []float32) []float32 { return []float32{float32(g) * inputs[0]} }

// A scored task knows nothing of a network but its three methods.
func ExampleScored() {
	var scored task.Scored = sign{}
	var score task.Score
	for _, network := range []gain{-2, 2} {
		scored.Score(network, &score)
		fmt.Println("mistakes:", score.Fitness, "solved:", score.Solved)
	}
	// Output:
	// mistakes: 2 solved: false
	// mistakes: 0 solved: true
}

// A task's capabilities follow from the type that its constructor returns.
func ExampleBuildWith() {
	builder := task.BuildWith(func(param.Values, string) (sign, error) { return sign{}, nil })
	info := task.Info{Capabilities: builder.Capabilities()}
	fmt.Println(info.Offers(task.Scores), info.Offers(task.Episodes))
	// Output: true false
}
