package methodtest

import (
	"math"
	"math/cmplx"
	"sync/atomic"

	"engram/engine/num"
	"engram/engine/task"
	"engram/engine/tasks/environment"
)

// controlTasks are environments in which a network must work out speeds from positions.
func controlTasks(meter *atomic.Int64) []task.Definition {
	return []task.Definition{
		define(meter, environment.Description{
			Name: "mountain-car", Steps: 200, Observations: []string{"position"}, Actions: []string{"push"},
		}, func() environment.Environment { return new(mountainCar) }),
		define(meter, environment.Description{
			Name: "single-pole", Steps: 500, Observations: []string{"x", "θ"}, Actions: []string{"push"},
		}, func() environment.Environment { return new(singlePole) }),
		define(meter, environment.Description{
			Name: "puck", Steps: 40, Observations: []string{"x", "y"}, Actions: []string{"push x", "push y"},
		}, func() environment.Environment { return new(puck) }),
		define(meter, environment.Description{
			Name: "jet-puck", Steps: 100, Observations: []string{"east", "north"}, Actions: []string{"left jet", "right jet"},
		}, func() environment.Environment { return new(jetPuck) }),
	}
}

// direction returns 1 for an action above 0, and otherwise −1.
func direction(action float32) float64 {
	if action > 0 {
		return 1
	}
	return -1
}

// mountainCar is Gymnasium's MountainCar-v0, with the speed hidden and a reward for speed.
// Its engine is too weak to climb the hill without a run-up.
type mountainCar struct{ position, speed float64 }

func (m *mountainCar) Reset(random *num.Rand) { *m = mountainCar{position: random.Uniform(-0.6, -0.4)} }

func (m *mountainCar) Observe(observations []float32) {
	observations[0] = float32((m.position + 0.5236) / 0.9)
}

func (m *mountainCar) Step(actions []float32) (reward float64, over bool) {
	m.speed += 0.001*direction(actions[0]) - 0.0025*math.Cos(3*m.position)
	m.speed = min(max(m.speed, -0.07), 0.07)
	m.position = min(max(m.position+m.speed, -1.2), 0.6)
	if m.position == -1.2 {
		m.speed = max(m.speed, 0)
	}
	return -1 + 5*math.Abs(m.speed), m.Solved()
}

func (m *mountainCar) Solved() bool { return m.position >= 0.5 }

// singlePole is Gymnasium's CartPole-v1, with the speeds hidden and a reward for
// staying near the middle.
type singlePole struct{ x, speed, angle, spin float64 }

const (
	trackLimit = 2.4
	angleLimit = 0.2094
)

func (p *singlePole) Reset(random *num.Rand) {
	draw := func() float64 { return random.Uniform(-0.05, 0.05) }
	*p = singlePole{draw(), draw(), draw(), draw()}
}

func (p *singlePole) Observe(observations []float32) {
	observations[0] = float32(p.x / trackLimit)
	observations[1] = float32(p.angle / angleLimit)
}

func (p *singlePole) Step(actions []float32) (reward float64, over bool) {
	const gravity, poleMass, totalMass, halfLength, dt = 9.8, 0.1, 1.1, 0.5, 0.02
	sin, cos := math.Sincos(p.angle)
	push := (10*direction(actions[0]) + poleMass*halfLength*p.spin*p.spin*sin) / totalMass
	angular := (gravity*sin - cos*push) / (halfLength * (4.0/3 - poleMass*cos*cos/totalMass))
	linear := push - poleMass*halfLength*angular*cos/totalMass
	p.x += dt * p.speed
	p.speed += dt * linear
	p.angle += dt * p.spin
	p.spin += dt * angular
	return 1 - (math.Abs(p.x)/trackLimit+math.Abs(p.angle)/angleLimit)/2, !p.Solved()
}

func (p *singlePole) Solved() bool {
	return math.Abs(p.x) <= trackLimit && math.Abs(p.angle) <= angleLimit
}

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

// jetPuck is a harder [puck]. It starts in motion and must come closer to rest. Its
// two jets push north-west and north-east, so it needs them both.
type jetPuck struct{ position, speed complex128 }

func (p *jetPuck) Reset(random *num.Rand) {
	draw := func(limit float64) complex128 {
		return complex(random.Uniform(-limit, limit), random.Uniform(-limit, limit))
	}
	*p = jetPuck{position: draw(1), speed: draw(0.3)}
}

func (p *jetPuck) Observe(observations []float32) {
	observations[0] = float32(real(p.position))
	observations[1] = float32(imag(p.position))
}

func (p *jetPuck) Step(actions []float32) (reward float64, over bool) {
	const dt = 0.1
	left, right := float64(actions[0]), float64(actions[1])
	p.speed += dt * complex(right-left, right+left)
	p.position += dt * p.speed
	return -cmplx.Abs(p.position) - cmplx.Abs(p.speed), false
}

func (p *jetPuck) Solved() bool { return cmplx.Abs(p.position) < 0.1 && cmplx.Abs(p.speed) < 0.1 }
