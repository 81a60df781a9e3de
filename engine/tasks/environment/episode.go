package environment

import (
	"math"

	"engram/engine/num"
	"engram/engine/param"
	"engram/engine/task"
)

// The numbers of starts that a round, a score and the test have.
const (
	roundStarts      = 4
	validationStarts = 32
	testStarts       = 100
)

// A start names the stream of random numbers of one episode. Starts of different
// purposes never share a stream, so the test is held out from the search.
type start struct {
	purpose string
	index   int
}

func validationStart(index int) start { return start{"validation start", index} }
func testStart(index int) start       { return start{"test start", index} }

func roundStart(round, index int) start { return start{"round start", round*roundStarts + index} }

// episodic is an environment as a [task.Episodic].
type episodic struct {
	description Description
	world       Environment
	seed        uint64

	observations []float32
	actions      []float32
	outcomes     []task.Outcome
}

func newEpisodic(description Description, values param.Values) *episodic {
	return &episodic{
		description:  description,
		world:        description.New(values),
		seed:         values.Seed(),
		observations: make([]float32, len(description.Observations)),
		actions:      make([]float32, len(description.Actions)),
	}
}

// run takes a network through one episode. If record is not nil, it is called at
// the start and after each step, with that step's reward.
func (t *episodic) run(network task.Network, from start, record func(reward float64)) task.Outcome {
	network.Reset()
	t.world.Reset(num.NewRand(t.seed, from.purpose, from.index))
	t.world.Observe(t.observations)
	clear(t.actions)
	if record != nil {
		record(0)
	}

	var outcome task.Outcome
	for over := false; !over && outcome.Steps < t.description.Steps; {
		t.act(network)
		outcome.Steps++
		if !allFinite(t.observations) || !allFinite(t.actions) {
			return brokenDown(outcome.Steps)
		}
		var reward float64
		reward, over = t.world.Step(t.actions)
		outcome.Fitness += reward
		if !finite(outcome.Fitness) {
			return brokenDown(outcome.Steps)
		}
		t.world.Observe(t.observations)
		if record != nil {
			record(reward)
		}
	}
	outcome.Fitness = min(max(outcome.Fitness, task.WorstFitness), -task.WorstFitness)
	outcome.Solved = t.world.Solved()
	return outcome
}

// act shows a network the observations, and turns its outputs into actions.
func (t *episodic) act(network task.Network) {
	copy(t.actions, network.Step(t.observations))
	if _, squashed := network.(task.Squashed); squashed {
		return
	}
	for i, output := range t.actions {
		t.actions[i] = num.Tanh(output)
	}
}

// brokenDown is the outcome of an episode in which a number became infinite or NaN.
func brokenDown(steps int) task.Outcome {
	return task.Outcome{Steps: steps, Fitness: task.WorstFitness}
}

func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

func allFinite(numbers []float32) bool {
	for _, x := range numbers {
		if !finite(float64(x)) {
			return false
		}
	}
	return true
}
