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

// episode is an episode under way.
type episode struct {
	trial
	state   state
	noise   *num.Rand // nil for perfect sensors
	sensors [sensorCount]float32
	steps   int // survived so far

	strayed float32               // Σ (|x|/2.4 + |θ₁|/36° + |θ₂|/36°) over those steps
	wobbles [dampingSteps]float32 // |x| + |ẋ| + |θ₁| + |θ̇₁|, for step t at t mod 101
}

// begin starts an episode, and ends the last one.
func (t *balancing) begin(plan trial) *episode {
	e := &t.episode
	e.trial, e.steps, e.strayed, e.noise = plan, 0, 0, t.noiseOf(plan)
	e.state = state{}
	copy(e.state[:], plan.start[:])
	return e
}

// noiseOf returns the stream of an episode's sensor noise, or nil if there is
// none. It depends on the start, so that a replay meets the noise that the test met.
func (t *balancing) noiseOf(plan trial) *num.Rand {
	if t.noise == 0 {
		return nil
	}
	seed := t.seed
	for _, x := range plan.start {
		seed = num.Mix(seed, uint64(math.Float32bits(x+0))) // −0 + 0 is 0
	}
	return num.NewRand(seed, "sensor noise", 0)
}

func (t *balancing) jitter(noise *num.Rand) float32 { return float32(t.noise * noise.Normal()) }

// ask shows a network the sensors, and returns the force that it wants.
func (t *balancing) ask(e *episode, network task.Network, squashed bool) float32 {
	s := &e.state
	e.sensors = [...]float32{float32(s[position] * perMetre), float32(s[angle1] * perRadian), float32(s[angle2] * perRadian)}
	if e.noise != nil {
		for i := range e.sensors {
			e.sensors[i] += t.jitter(e.noise)
		}
	}
	output := network.Step(e.sensors[:])[0]
	if !squashed {
		output = num.Tanh(output)
	}
	if output != output { // a network that has blown up lets go
		return 0
	}
	return float32(MaxForce * output)
}

// advance applies a force, and reports whether the episode survives the step.
func (t *balancing) advance(e *episode, force float32) bool {
	s := &e.state
	t.plant.act(s, force)
	if s.failed() {
		return false
	}
	e.strayed += float32(abs(s[position])*perMetre) + float32((abs(s[angle1])+abs(s[angle2]))*perRadian)
	e.wobbles[e.steps%dampingSteps] = abs(s[position]) + abs(s[velocity]) + abs(s[angle1]) + abs(s[spin1])
	e.steps++
	return true
}

// end scores an episode that is over.
func (t *balancing) end(e *episode) task.Outcome {
	ending := task.Outcome{Steps: min(e.steps+1, e.length), Solved: e.steps == e.length}
	if !t.paper {
		// Each step survived earns 1, less the mean of its three positions' shares.
		ending.Fitness = max(0, float64(e.steps)-float64(e.strayed)/3) / float64(e.length)
		return ending
	}

	// The damping fitness of Gruau, Whitley and Pyeatt (1996).
	ending.Fitness = float64(0.0001 * float64(e.steps))
	if e.steps >= dampingSteps {
		sum := 0.0
		for _, wobble := range e.wobbles {
			sum += float64(wobble)
		}
		ending.Fitness += 0.9 * 0.75 / max(sum, 1e-6) // a cart can be perfectly still
	}
	return ending
}

// run takes a network through one episode.
func (t *balancing) run(network task.Network, plan trial) task.Outcome {
	_, squashed := network.(task.Squashed)
	network.Reset()
	e := t.begin(plan)
	for e.steps < e.length {
		if !t.advance(e, t.ask(e, network, squashed)) {
			break
		}
	}
	return t.end(e)
}
