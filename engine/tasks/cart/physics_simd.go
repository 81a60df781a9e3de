//go:build go1.27 && goexperiment.simd

package cart

import (
	"simd"

	"engram/engine/internal/lanes"
)

// carts has a cart in each lane of one vector. ahead and change are as in [physics.apply].
// Between steps, ahead equals state and change is 0.
type carts struct {
	state, ahead, change [len(state{})]simd.Float32s
	force                simd.Float32s

	// These pass from the first half of a stage to the second.
	pulls [2]pull
}

// A pull is what one pole adds to the equations.
type pull struct {
	a, cosine   simd.Float32s
	force, mass simd.Float32s // its terms in the numerator and the denominator of ẍ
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
// The vectors are the inner loop, so that the processor can overlap their long chains of
// dependent operations. Each stage has two such loops, and in each the first store needs
// the last product. Go loads all that it can before a store, and would run out of registers.
func (p *vectorPhysics) apply(all *[lanes.Vectors]carts) {
	for left := p.substeps; left > 0; left-- { // Go 1.27 cannot compile a bare range among vectors
		for stage := range rungeKutta {
			for v := range all {
				c := &all[v]
				theta, omega := c.ahead[angle1], c.ahead[spin1]
				sin := p.sin(theta, theta.Mul(theta))
				cosine := p.cos(theta.Mul(theta))
				a := p.pole1.friction.Mul(omega).Add(p.gravity.Mul(sin))
				massCos := p.pole1.mass.Mul(cosine)
				c.pulls[0].force = p.pole1.moment.Mul(omega).Mul(omega).Mul(sin).Add(massCos.Mul(a))
				c.pulls[0].mass, c.pulls[0].a, c.pulls[0].cosine = massCos.Mul(cosine), a, cosine

				theta, omega = c.ahead[angle2], c.ahead[spin2]
				sin = p.sin(theta, theta.Mul(theta))
				cosine = p.cos(theta.Mul(theta))
				a = p.pole2.friction.Mul(omega).Add(p.gravity.Mul(sin))
				massCos = p.pole2.mass.Mul(cosine)
				c.pulls[1].force = p.pole2.moment.Mul(omega).Mul(omega).Mul(sin).Add(massCos.Mul(a))
				c.pulls[1].mass, c.pulls[1].a, c.pulls[1].cosine = massCos.Mul(cosine), a, cosine
			}

			weight := p.weights[stage]
			lookAhead := p.lookAheads[stage]
			for v := range all {
				c := &all[v]
				speed := c.ahead[velocity]
				force := c.force.Sub(p.trackFriction.Masked(speed.Greater(p.zero)))
				force = force.Add(p.trackFriction.Masked(speed.Less(p.zero)))
				force = force.Add(c.pulls[0].force).Add(c.pulls[1].force)
				acceleration := force.Div(p.totalMass.Sub(c.pulls[0].mass).Sub(c.pulls[1].mass))

				c.addStage(velocity, acceleration, weight, lookAhead)
				c.change[position] = c.change[position].Add(weight.Mul(speed)) // No rate depends on it.
				c.addStage(angle1, c.ahead[spin1], weight, lookAhead)
				c.addStage(angle2, c.ahead[spin2], weight, lookAhead)
				c.addStage(spin1, acceleration.Mul(c.pulls[0].cosine).Add(c.pulls[0].a).Mul(p.pole1.swing), weight, lookAhead)
				c.addStage(spin2, acceleration.Mul(c.pulls[1].cosine).Add(c.pulls[1].a).Mul(p.pole2.swing), weight, lookAhead)
			}
		}
		for v := range all {
			c := &all[v]
			c.endStep(position, p.zero)
			c.endStep(velocity, p.zero)
			c.endStep(angle1, p.zero)
			c.endStep(spin1, p.zero)
			c.endStep(angle2, p.zero)
			c.endStep(spin2, p.zero)
		}
	}
}

// addStage takes one Runge-Kutta stage's rate of variable i.
func (c *carts) addStage(i int, rate, weight, lookAhead simd.Float32s) {
	c.change[i] = c.change[i].Add(weight.Mul(rate))
	c.ahead[i] = c.state[i].Add(lookAhead.Mul(rate))
}

// endStep gives variable i the change that the stages have summed.
func (c *carts) endStep(i int, zero simd.Float32s) {
	next := c.state[i].Add(c.change[i])
	c.state[i], c.ahead[i], c.change[i] = next, next, zero
}
