package evolution_test

import (
	"errors"
	"testing"

	"engram/engine"
	"engram/engine/internal/methodtest"
	"engram/engine/num"
	"engram/engine/param"
	"engram/engine/task"
)

// catalogue adds two tasks that have no recipe, so they get the general defaults.
var catalogue = methodtest.Catalogue.WithTasks(
	defineDelayed("delayed-error", false),
	defineDelayed("delayed-reward", true),
)

// run runs senn with some keys, which are written as in a link.
func run(t *testing.T, keys string) engine.Result {
	t.Helper()
	link, err := catalogue.ParseLink("method=senn&" + keys)
	if err != nil {
		t.Fatal(err)
	}
	result, err := engine.Run(t.Context(), link.Spec, engine.Options{Threads: 1})
	if err != nil {
		t.Fatalf("%s: %v", keys, err)
	}
	return result
}

// delayed is a task that offers a score and nothing else: it gives no Parts and no
// Behaviour, and is never Perfect. A network sees ±1, and must show its sign six steps later.
type delayed struct{ higher bool }

const delayedCost = 2

func defineDelayed(name string, higher bool) task.Definition {
	return task.Definition{
		Info:    task.Info{Name: name, Method: "senn", Higher: higher},
		Builder: task.BuildWith(func(param.Values, string) (delayed, error) { return delayed{higher}, nil }),
	}
}

func (delayed) Ports() task.Ports {
	return task.Ports{Inputs: []string{"cue"}, Outputs: []string{"sign"}}
}

func (delayed) Cost() int { return delayedCost }

func (d delayed) Score(network task.Network, dst *task.Score) {
	*dst = d.score(network)
}

func (d delayed) score(network task.Network) task.Score {
	score := task.Score{Solved: true, Fitness: 1}
	for _, cue := range []float32{-1, 1} {
		network.Reset()
		output := network.Step([]float32{cue})[0]
		for range 6 {
			output = network.Step([]float32{0})[0]
		}
		score.Fitness += float64(1 - cue*num.Tanh(output))
		score.Solved = score.Solved && cue*output > 0
		score.Steps += 7
	}
	if d.higher {
		score.Fitness = -score.Fitness
	}
	return score
}

func (d delayed) Assess(network task.Network) task.Assessment {
	score := d.score(network)
	return task.Assessment{Fitness: score.Fitness, Solved: score.Solved}
}

func (delayed) Play(task.Network, task.Scene) (*task.Replay, error) {
	return nil, errors.New("this task has no replay")
}
