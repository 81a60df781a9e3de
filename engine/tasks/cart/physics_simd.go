//go:build go1.27 && goexperiment.simd

package cart

import (
	"simd"

	"engram/engine/internal/lanes"
)

// carts has a cart in each lane. ahead and change are as in [physics.apply], and
// change is 0 between steps.
type carts struct {
	state, ahead, change [len(state{})]row
	force                row
}

// vectorPhysics is [physics] and the package's constants, each copied to every lane
// of a vector. Its methods repeat those of physics.go, operation for operation.
type vectorPhysics struct {
	gravity, trackFriction, totalMass simd.Float32s
	pole1, pole2                      vectorPole
	substeps                          int
	weights, lookAheads               [len(rungeKutta)]simd.Float32s

	zero, one, maxForce                         simd.Float32s
	sin3, sin5, sin7, cos2, cos4, cos6          simd.Float32s
	trackLimit, angleLimit, perMetre, perRadian simd.Float32s
}

type vectorPole struct{ friction, moment, mass, swing simd.Float32s }

func broadcast(x float32) simd.Float32s { return simd.BroadcastFloat32s(x) }

func newVectorPole(p pole) vectorPole {
	return vectorPole{broadcast(p.friction), broadcast(p.moment), broadcast(p.mass), broadcast(p.swing)}
}

func newVectorPhysics(p *physics) vectorPhysics {
	v := vectorPhysics{
		gravity: broadcast(p.gravity), trackFriction: broadcast(p.trackFriction), totalMass: broadcast(p.totalMass),
		pole1: newVectorPole(p.poles[0]), pole2: newVectorPole(p.poles[1]), substeps: p.substeps,
		one: broadcast(1), maxForce: broadcast(MaxForce),
		sin3: broadcast(sin3), sin5: broadcast(sin5), sin7: broadcast(sin7),
		cos2: broadcast(cos2), cos4: broadcast(cos4), cos6: broadcast(cos6),
		trackLimit: broadcast(trackLimit), angleLimit: broadcast(angleLimit),
		perMetre: broadcast(perMetre), perRadian: broadcast(perRadian),
	}
	for i, stage := range rungeKutta {
		v.weights[i] = broadcast(stage.weight)
		v.lookAheads[i] = broadcast(stage.lookAhead)
	}
	return v
}

// sin and cos are the halves of [sincos]. xx is the square of x.
func (p *vectorPhysics) sin(x, xx simd.Float32s) simd.Float32s {
	return xx.Mul(p.sin7).Add(p.sin5).Mul(xx).Add(p.sin3).Mul(xx).Add(p.one).Mul(x)
}

func (p *vectorPhysics) cos(xx simd.Float32s) simd.Float32s {
	return xx.Mul(p.cos6).Add(p.cos4).Mul(xx).Add(p.cos2).Mul(xx).Add(p.one)
}

// apply is [physics.apply] in every lane, with [physics.derivative] inside it.
//
// It is written out flat, since in WebAssembly a call or a short loop costs more
// than the arithmetic in it. The vectors are the inner loop, so that the processor
// can overlap their long chains of dependent operations.
func (p *vectorPhysics) apply(c *carts) {
	for left := p.substeps; left > 0; left-- { // Go 1.27 cannot compile a bare range among vectors
		s := &c.state
		for stage := range rungeKutta {
			weight := p.weights[stage]
			lookAhead := p.lookAheads[stage]
			for v := range lanes.Vectors {
				speed := s[velocity][v]
				omega1 := s[spin1][v]
				omega2 := s[spin2][v]
				force := c.force[v].Sub(p.trackFriction.Masked(speed.Greater(p.zero)))
				force = force.Add(p.trackFriction.Masked(speed.Less(p.zero)))

				theta := s[angle1][v]
				sin := p.sin(theta, theta.Mul(theta))
				cosine1 := p.cos(theta.Mul(theta))
				a1 := p.pole1.friction.Mul(omega1).Add(p.gravity.Mul(sin))
				massCos := p.pole1.mass.Mul(cosine1)
				force = force.Add(p.pole1.moment.Mul(omega1).Mul(omega1).Mul(sin).Add(massCos.Mul(a1)))
				mass := p.totalMass.Sub(massCos.Mul(cosine1))

				theta = s[angle2][v]
				sin = p.sin(theta, theta.Mul(theta))
				cosine2 := p.cos(theta.Mul(theta))
				a2 := p.pole2.friction.Mul(omega2).Add(p.gravity.Mul(sin))
				massCos = p.pole2.mass.Mul(cosine2)
				force = force.Add(p.pole2.moment.Mul(omega2).Mul(omega2).Mul(sin).Add(massCos.Mul(a2)))
				mass = mass.Sub(massCos.Mul(cosine2))

				acceleration := force.Div(mass)
				c.addStage(position, v, speed, weight, lookAhead)
				c.addStage(angle1, v, omega1, weight, lookAhead)
				c.addStage(angle2, v, omega2, weight, lookAhead)
				c.addStage(velocity, v, acceleration, weight, lookAhead)
				c.addStage(spin1, v, acceleration.Mul(cosine1).Add(a1).Mul(p.pole1.swing), weight, lookAhead)
				c.addStage(spin2, v, acceleration.Mul(cosine2).Add(a2).Mul(p.pole2.swing), weight, lookAhead)
			}
			s = &c.ahead
		}
		for i := range c.state {
			variable := &c.state[i]
			change := &c.change[i]
			variable[0] = variable[0].Add(change[0])
			variable[1] = variable[1].Add(change[1])
			variable[2] = variable[2].Add(change[2])
			variable[3] = variable[3].Add(change[3])
			change[0], change[1], change[2], change[3] = p.zero, p.zero, p.zero, p.zero
		}
	}
}

// addStage takes one Runge-Kutta stage's rate of variable i, in vector v.
func (c *carts) addStage(i, v int, rate, weight, lookAhead simd.Float32s) {
	c.change[i][v] = c.change[i][v].Add(weight.Mul(rate))
	c.ahead[i][v] = c.state[i][v].Add(lookAhead.Mul(rate))
}
