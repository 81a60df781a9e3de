package rivals_test

import (
	"math"

	"engram/engine"
	"engram/engine/num"
	"engram/engine/param"
	"engram/engine/task"
	"engram/engine/tasks/environment"
)

// catalogue adds to the built-in tasks some for which no rival has a recipe.
var catalogue = engine.Builtin().WithTasks(
	environment.Define(environment.Description{
		Name: "test-recall", Observations: []string{"cue", "answer now"}, Actions: []string{"answer"}, Steps: 11,
		New: func(param.Values) environment.Environment { return new(recall) },
	}),
	environment.Define(environment.Description{
		Name: "test-mountain-car", Observations: []string{"position"}, Actions: []string{"push"}, Steps: 200,
		New: func(param.Values) environment.Environment { return new(mountainCar) },
	}),
	environment.Define(environment.Description{
		Name: "test-puck", Observations: []string{"x", "y"}, Actions: []string{"push x", "push y"}, Steps: 40,
		New: func(param.Values) environment.Environment { return new(puck) },
	}),
	defineEcho("test-echo", echo{inputs: 1}),
	defineEcho("test-echo-higher", echo{inputs: 1, higher: true}),
	defineEcho("test-echo-unstable", echo{inputs: 1, unstable: true}),
	defineEcho("test-echo-wide", echo{inputs: 30_000}),
)

// recall shows a cue of ±1 on its first step only. After 5 to 10 steps, it asks for the cue's sign.
type recall struct {
	cue, reward float64
	step, delay int
}

func (r *recall) Reset(random *num.Rand) {
	*r = recall{cue: float64(2*random.IntN(2) - 1), delay: 5 + random.IntN(6)}
}

func (r *recall) Observe(observations []float32) {
	clear(observations)
	switch r.step {
	case 0:
		observations[0] = float32(r.cue)
	case r.delay:
		observations[1] = 1
	}
}

func (r *recall) Step(actions []float32) (reward float64, over bool) {
	over = r.step == r.delay
	if over {
		r.reward = r.cue * float64(actions[0])
	}
	r.step++
	return r.reward, over
}

func (r *recall) Solved() bool { return r.reward > 0 }

// mountainCar is Gymnasium's MountainCar-v0, with its speed hidden and a small reward
// for speed. The engine is too weak to climb the hill without a run-up.
type mountainCar struct{ position, speed float64 }

func (c *mountainCar) Reset(random *num.Rand) { *c = mountainCar{position: random.Uniform(-0.6, -0.4)} }

func (c *mountainCar) Observe(observations []float32) {
	observations[0] = float32((c.position + 0.5236) / 0.9)
}

func (c *mountainCar) Step(actions []float32) (reward float64, over bool) {
	const leftWall, topSpeed = -1.2, 0.07
	push := -0.001
	if actions[0] > 0 {
		push = 0.001
	}
	c.speed += push - 0.0025*math.Cos(3*c.position)
	c.speed = max(-topSpeed, min(c.speed, topSpeed))
	c.position += c.speed
	if c.position < leftWall {
		*c = mountainCar{position: leftWall}
	}
	return -1 + 5*math.Abs(c.speed), c.Solved()
}

func (c *mountainCar) Solved() bool { return c.position >= 0.5 }

// puck slides on a plane with no friction, and must be brought to rest near the
// origin. It has two actions, and its speed is hidden.
type puck struct{ position, speed [2]float64 }

func (p *puck) Reset(random *num.Rand) {
	*p = puck{position: [2]float64{random.Uniform(-1, 1), random.Uniform(-1, 1)}}
}

func (p *puck) Observe(observations []float32) {
	for axis, x := range p.position {
		observations[axis] = float32(x)
	}
}

func (p *puck) Step(actions []float32) (reward float64, over bool) {
	for axis, push := range actions {
		p.speed[axis] += 0.05 * float64(push)
		p.position[axis] += p.speed[axis]
	}
	return -length(p.position), false
}

func (p *puck) Solved() bool { return length(p.position) < 0.25 && length(p.speed) < 0.1 }

func length(v [2]float64) float64 { return math.Sqrt(v[0]*v[0] + v[1]*v[1]) }

// echo is a task that is only [task.Scored]. At each step, a network must answer with
// the bit that it read a step before. Its fitness is the sum of its errors.
type echo struct {
	inputs   int  // all but the first are 0
	higher   bool // the fitness is negated
	unstable bool // a poor network's fitness is NaN or infinite
}

const echoCost = 3

var echoBits = []float32{0, 0, 1, 0, 1, 1, 1, 0, 0, 0, 1}

func defineEcho(name string, e echo) task.Definition {
	return task.Definition{
		Info:    task.Info{Name: name, Method: "cma-es", Higher: e.higher},
		Builder: task.BuildWith(func(param.Values, string) (echo, error) { return e, nil }),
	}
}

func (e echo) Ports() task.Ports {
	return task.Ports{Inputs: make([]string, e.inputs), Outputs: []string{"last bit"}}
}

func (echo) Cost() int { return echoCost }

func (e echo) Score(network task.Network, dst *task.Score) {
	*dst = task.Score{Solved: true, Steps: len(echoBits)}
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
