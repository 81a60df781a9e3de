package methodtest

import (
	"math"
	"sync/atomic"

	"engram/engine/param"
	"engram/engine/task"
)

func echoTasks(meter *atomic.Int64) []task.Definition {
	return []task.Definition{
		defineEcho("echo", echo{meter: meter, inputs: 1}),
		defineEcho("echo-higher", echo{meter: meter, inputs: 1, higher: true}),
		defineEcho("echo-unstable", echo{meter: meter, inputs: 1, unstable: true}),
		defineEcho("echo-wide", echo{meter: meter, inputs: 30_000}),
	}
}

// echo is a task that is only [task.Scored]. At each step, a network must answer with
// the bit that it read a step before. Its fitness is the sum of its errors.
type echo struct {
	inputs   int  // all but the first are 0
	higher   bool // the fitness is negated
	unstable bool // a poor network's fitness is NaN or infinite
	meter    *atomic.Int64
}

// One score of an echo task costs EchoCost evaluations, and takes EchoSteps steps.
const (
	EchoCost  = 3
	EchoSteps = len(echoBits)
)

var echoBits = [...]float32{0, 0, 1, 0, 1, 1, 1, 0, 0, 0, 1}

func defineEcho(name string, e echo) task.Definition {
	return task.Definition{
		Info:    task.Info{Name: name, Method: "cma-es", Higher: e.higher},
		Builder: task.BuildWith(func(param.Values, string) (echo, error) { return e, nil }),
	}
}

func (e echo) Ports() task.Ports {
	return task.Ports{Inputs: make([]string, e.inputs), Outputs: []string{"last bit"}}
}

func (echo) Cost() int { return EchoCost }

func (e echo) Score(network task.Network, dst *task.Score) {
	*dst = task.Score{Solved: true, Steps: EchoSteps}
	e.meter.Add(EchoCost)
	network.Reset()
	inputs := make([]float32, e.inputs)
	for _, bit := range echoBits {
		previous := inputs[0]
		inputs[0] = bit
		miss := math.Abs(float64(task.Answer(network.Step(inputs)[0]) - previous))
		dst.Fitness += miss
		dst.Solved = dst.Solved && miss < 0.5
	}
	switch {
	case e.higher:
		dst.Fitness = -dst.Fitness
	case e.unstable && dst.Fitness > 6:
		dst.Fitness = math.Inf(1)
	case e.unstable && dst.Fitness > 5:
		dst.Fitness = math.NaN()
	}
}

func (e echo) Assess(network task.Network) task.Assessment {
	var score task.Score
	e.Score(network, &score)
	return task.Assessment{Fitness: score.Fitness, Solved: score.Solved}
}

func (echo) Play(network task.Network, _ task.Scene) (*task.Replay, error) {
	replay := task.NewReplay(network, []string{"The bits"})
	replay.AddFrame(network)
	return replay, nil
}
