package evolution_test

import (
	"errors"
	"math"
	"strconv"
	"sync/atomic"
	"testing"

	"engram/engine"
	"engram/engine/num"
	"engram/engine/param"
	"engram/engine/task"
	"engram/engine/tasks/environment"
)

// The tasks in this file have no recipe, so they get the general defaults.
var catalogue = engine.Builtin().WithTasks(
	defineRecall("recall", 1),
	defineRecall("recall-five", 5), // The node kernel takes at most four outputs.
	environment.Define(environment.Description{
		Name: "same-cues", Observations: []string{"first", "second", "answer now"}, Actions: []string{"same"}, Steps: 11,
		New: func(param.Values) environment.Environment { return &sameCues{recall{cues: make([]float32, 2)}} },
	}),
	environment.Define(environment.Description{
		Name: "mountain-car", Observations: []string{"position"}, Actions: []string{"push"}, Steps: 200,
		New: func(param.Values) environment.Environment { return new(mountainCar) },
	}),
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

// recall shows a cue of ±1 for each action, on the first step only. After a delay of
// 5 to 10 steps its last input asks for the answer. The reward is cue × action.
type recall struct {
	cues        []float32
	step, delay int
	right       bool
}

func defineRecall(name string, cues int) task.Definition {
	var observations, actions []string
	for i := range cues {
		observations = append(observations, "cue "+strconv.Itoa(i+1))
		actions = append(actions, "answer "+strconv.Itoa(i+1))
	}
	return environment.Define(environment.Description{
		Name: name, Observations: append(observations, "answer now"), Actions: actions, Steps: 11,
		New: func(param.Values) environment.Environment { return &recall{cues: make([]float32, cues)} },
	})
}

func (r *recall) Reset(random *num.Rand) {
	for i := range r.cues {
		r.cues[i] = float32(2*random.IntN(2) - 1)
	}
	r.step = 0
	r.delay = 5 + random.IntN(6)
	r.right = false
}

func (r *recall) Observe(observations []float32) {
	clear(observations)
	switch r.step {
	case 0:
		copy(observations, r.cues)
	case r.delay:
		observations[len(r.cues)] = 1
	}
}

func (r *recall) Step(actions []float32) (reward float64, over bool) {
	r.step++
	if r.step <= r.delay {
		return 0, false
	}
	r.right = true
	for i, cue := range r.cues {
		agreement := float64(cue * actions[i])
		reward += agreement
		r.right = r.right && agreement > 0
	}
	return reward, true
}

func (r *recall) Solved() bool { return r.right }

// sameCues is like recall with two cues, but asks whether they were the same. No linear filter can tell.
type sameCues struct{ recall }

func (s *sameCues) Step(actions []float32) (reward float64, over bool) {
	reward, over = s.recall.Step([]float32{actions[0] * s.cues[1], actions[0] * s.cues[0]})
	return reward / 2, over
}

// mountainCar is Gymnasium's MountainCar-v0 with its speed hidden, and a reward for speed.
type mountainCar struct{ position, speed float64 }

func (c *mountainCar) Reset(random *num.Rand) { *c = mountainCar{position: random.Uniform(-0.6, -0.4)} }

func (c *mountainCar) Observe(observations []float32) {
	observations[0] = float32((c.position + 0.5236) / 0.9)
}

func (c *mountainCar) Step(actions []float32) (reward float64, over bool) {
	push := -0.001
	if actions[0] > 0 {
		push = 0.001
	}
	c.speed = min(max(c.speed+push-0.0025*math.Cos(3*c.position), -0.07), 0.07)
	c.position = min(max(c.position+c.speed, -1.2), 0.6)
	if c.position == -1.2 {
		c.speed = max(c.speed, 0)
	}
	return -1 + 5*math.Abs(c.speed), c.Solved()
}

func (c *mountainCar) Solved() bool { return c.position >= 0.5 }

// delayed is a task that offers a score and nothing else: it gives no Parts and no
// Behaviour, and is never Perfect. A network sees ±1, and must show its sign six steps later.
type delayed struct{ higher bool }

const delayedCost = 2

// delayedScores counts the calls of delayed.Score, in any run.
var delayedScores atomic.Int64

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
	delayedScores.Add(1)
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
