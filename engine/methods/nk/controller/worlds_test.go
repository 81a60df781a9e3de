package controller_test

import (
	"math"
	"math/cmplx"

	"engram/engine"
	"engram/engine/num"
	"engram/engine/param"
	"engram/engine/task"
	"engram/engine/tasks/environment"
)

// catalogue has some tasks for which the controller has no recipe.
var catalogue = engine.Builtin().WithTasks(
	define[recall]("recall", 11, []string{"cue", "answer now"}, []string{"answer"}),
	define[mountainCar]("mountain-car", 200, []string{"position"}, []string{"push"}),
	define[singlePole]("single-pole", 500, []string{"x", "θ"}, []string{"push"}),
	define[puck]("puck", 100, []string{"east", "north"}, []string{"left jet", "right jet"}),
	define[brittle]("brittle", 11, []string{"cue", "answer now"}, []string{"answer"}),
)

// define makes a task of an environment whose zero value is ready to be reset.
func define[E any, P interface {
	*E
	environment.Environment
}](name string, steps int, observations, actions []string) task.Definition {
	return environment.Define(environment.Description{
		Name: name, Steps: steps, Observations: observations, Actions: actions,
		New: func(param.Values) environment.Environment { return P(new(E)) },
	})
}

// direction returns 1 for an action above 0, and otherwise −1.
func direction(action float32) float64 {
	if action > 0 {
		return 1
	}
	return -1
}

// recall shows a cue of ±1 on the first step only. From 5 to 10 steps later, it asks
// for an action of the same sign.
type recall struct {
	cue, answer float32
	step, delay int
}

func (r *recall) Reset(random *num.Rand) {
	*r = recall{cue: float32(2*random.IntN(2) - 1), delay: 5 + random.IntN(6)}
}

func (r *recall) Observe(observations []float32) {
	clear(observations)
	switch r.step {
	case 0:
		observations[0] = r.cue
	case r.delay:
		observations[1] = 1
	}
}

func (r *recall) Step(actions []float32) (reward float64, over bool) {
	if r.step < r.delay {
		r.step++
		return 0, false
	}
	r.answer = actions[0]
	return float64(r.cue * r.answer), true
}

func (r *recall) Solved() bool { return r.cue*r.answer > 0 }

// brittle is recall, but its observations turn to NaN after a strong first action.
type brittle struct {
	recall
	broken bool
}

func (b *brittle) Reset(random *num.Rand) {
	b.recall.Reset(random)
	b.broken = false
}

func (b *brittle) Observe(observations []float32) {
	b.recall.Observe(observations)
	if b.broken {
		observations[0] = float32(math.NaN())
	}
}

func (b *brittle) Step(actions []float32) (reward float64, over bool) {
	if b.step == 0 && math.Abs(float64(actions[0])) > 0.9 {
		b.broken = true
	}
	return b.recall.Step(actions)
}

// mountainCar is Gymnasium's MountainCar-v0, with the speed hidden and a reward for speed.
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

// puck slides without friction, and must be brought to rest at the origin. Its speed
// is hidden. Its two jets push north-west and north-east, so it needs them both.
type puck struct{ position, speed complex128 }

func (p *puck) Reset(random *num.Rand) {
	draw := func(limit float64) complex128 {
		return complex(random.Uniform(-limit, limit), random.Uniform(-limit, limit))
	}
	*p = puck{position: draw(1), speed: draw(0.3)}
}

func (p *puck) Observe(observations []float32) {
	observations[0] = float32(real(p.position))
	observations[1] = float32(imag(p.position))
}

func (p *puck) Step(actions []float32) (reward float64, over bool) {
	const dt = 0.1
	left, right := float64(actions[0]), float64(actions[1])
	p.speed += dt * complex(right-left, right+left)
	p.position += dt * p.speed
	return -cmplx.Abs(p.position) - cmplx.Abs(p.speed), false
}

func (p *puck) Solved() bool { return cmplx.Abs(p.position) < 0.1 && cmplx.Abs(p.speed) < 0.1 }
