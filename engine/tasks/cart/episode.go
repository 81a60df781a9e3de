package cart

import (
	"math"

	"engram/engine/num"
	"engram/engine/task"
)

// MaxForce is the greatest force on the cart, in newtons.
const MaxForce = 10

// sensorCount is the number of a network's inputs: x, θ₁ and θ₂.
const sensorCount = 3

// The sensors read positions as shares of their limits.
const (
	perMetre  = 1 / trackLimit
	perRadian = 1 / angleLimit
)

// dampingSteps is how many of an episode's last steps the damping fitness reads.
const dampingSteps = 101

// An episode is a plan that is being carried out.
type episode struct {
	plan
	state    state
	noise    *num.Rand // nil for perfect sensors
	sensors  [sensorCount]float32
	survived int // the steps so far that ended within the limits

	deviation float32               // the sum of |x|/2.4 m + |θ₁|/36° + |θ₂|/36° over those steps
	motions   [dampingSteps]float32 // |x| + |ẋ| + |θ₁| + |θ̇₁| after step t, at t modulo dampingSteps
}

// run takes a network through one episode.
func (t *doublePole) run(network task.Network, p plan) task.Outcome {
	_, squashed := network.(task.Squashed)
	network.Reset()
	e := t.begin(p)
	for e.survived < e.steps {
		force := t.chooseForce(e, network, squashed)
		if alive := t.advance(e, force); !alive {
			break
		}
	}
	return t.outcome(e)
}

// begin starts an episode. It reuses the storage of the last one.
func (t *doublePole) begin(p plan) *episode {
	e := &t.episode
	e.plan = p
	e.state = p.initialState()
	e.noise = t.noiseOf(p)
	e.survived = 0
	e.deviation = 0
	return e
}

// noiseOf returns the stream of an episode's sensor noise, or nil if there is none.
// It depends only on the seed and the start, so a replay meets the noise that the test met.
func (t *doublePole) noiseOf(p plan) *num.Rand {
	if t.noise == 0 {
		return nil
	}
	seed := t.seed
	for _, x := range p.start {
		seed = num.Mix(seed, uint64(math.Float32bits(x+0))) // adding 0 turns −0 into 0
	}
	return num.NewRand(seed, "sensor noise", 0)
}

func (t *doublePole) sensorError(noise *num.Rand) float32 { return float32(t.noise * noise.Normal()) }

// chooseForce shows a network the sensors, and returns the force that it asks for.
// squashed tells whether the network is [task.Squashed].
func (t *doublePole) chooseForce(e *episode, network task.Network, squashed bool) float32 {
	e.sensors = [sensorCount]float32{
		float32(e.state[position] * perMetre),
		float32(e.state[angle1] * perRadian),
		float32(e.state[angle2] * perRadian),
	}
	if e.noise != nil {
		for i := range e.sensors {
			e.sensors[i] += t.sensorError(e.noise)
		}
	}
	output := network.Step(e.sensors[:])[0]
	if !squashed {
		output = num.Tanh(output)
	}
	if math.IsNaN(float64(output)) {
		return 0
	}
	return float32(MaxForce * output)
}

// advance applies a force for one step, and reports whether the episode survives it.
func (t *doublePole) advance(e *episode, force float32) (alive bool) {
	s := &e.state
	t.physics.apply(s, force)
	if !s.withinLimits() {
		return false
	}
	e.deviation += float32(abs(s[position])*perMetre) + float32((abs(s[angle1])+abs(s[angle2]))*perRadian)
	e.motions[e.survived%dampingSteps] = abs(s[position]) + abs(s[velocity]) + abs(s[angle1]) + abs(s[spin1])
	e.survived++
	return true
}

// outcome scores an episode that is over.
func (t *doublePole) outcome(e *episode) task.Outcome {
	outcome := task.Outcome{
		Steps:  min(e.survived+1, e.steps), // a step that failed was still taken
		Solved: e.survived == e.steps,
	}
	if t.paper {
		outcome.Fitness = e.dampingFitness()
	} else {
		outcome.Fitness = e.centringFitness()
	}
	return outcome
}

// dampingFitness is the fitness of Gruau, Whitley and Pyeatt (1996), which rewards
// lasting and coming to rest. It is 0.1 f₁ + 0.9 f₂, where f₁ is the steps survived
// over 1,000, and f₂ is 0.75 over the sum of the last motions.
func (e *episode) dampingFitness() float64 {
	fitness := float64(0.0001 * float64(e.survived))
	if e.survived < dampingSteps {
		return fitness
	}
	motion := 0.0
	for _, m := range e.motions {
		motion += float64(m)
	}
	return fitness + 0.9*0.75/max(motion, 1e-6) // a cart can be perfectly still
}

// centringFitness is the quick preset's fitness, from 0 to 1. Each step that is
// survived earns 1, less the mean of the three positions as shares of their limits.
func (e *episode) centringFitness() float64 {
	earned := float64(e.survived) - float64(e.deviation)/3
	return max(0, earned) / float64(e.steps)
}
