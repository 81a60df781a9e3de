//go:build go1.27 && goexperiment.simd

package cart

import (
	"simd"

	"engram/engine/internal/lanes"
)

// carts is a cart in each lane, with room for the Runge-Kutta method.
type carts struct {
	state, ahead, change [len(state{})]row
	force                row
}

// vectorPlant is a plant and the task's constants, each broadcast to a vector.
// Its methods repeat those of physics.go, operation for operation.
type vectorPlant struct {
	gravity, drag, mass simd.Float32s
	long, short         vectorPole
	substeps            int
	weights, reaches    [len(stages)]simd.Float32s

	zero, one, maxForce                         simd.Float32s
	sin3, sin5, sin7, cos2, cos4, cos6          simd.Float32s
	trackLimit, angleLimit, perMetre, perRadian simd.Float32s
}

type vectorPole struct{ friction, moment, share, swing simd.Float32s }

func all(x float32) simd.Float32s { return simd.BroadcastFloat32s(x) }

func newVectorPole(p pole) vectorPole {
	return vectorPole{all(p.friction), all(p.moment), all(p.share), all(p.swing)}
}

func newVectorPlant(p *plant) vectorPlant {
	v := vectorPlant{
		gravity: all(p.gravity), drag: all(p.drag), mass: all(p.mass), substeps: p.substeps,
		long: newVectorPole(p.poles[0]), short: newVectorPole(p.poles[1]),
		one: all(1), maxForce: all(MaxForce),
		sin3: all(sin3), sin5: all(sin5), sin7: all(sin7), cos2: all(cos2), cos4: all(cos4), cos6: all(cos6),
		trackLimit: all(trackLimit), angleLimit: all(angleLimit), perMetre: all(perMetre), perRadian: all(perRadian),
	}
	for i, stage := range stages {
		v.weights[i], v.reaches[i] = all(stage.weight), all(stage.reach)
	}
	return v
}

func (p *vectorPlant) sin(x, xx simd.Float32s) simd.Float32s {
	return xx.Mul(p.sin7).Add(p.sin5).Mul(xx).Add(p.sin3).Mul(xx).Add(p.one).Mul(x)
}

func (p *vectorPlant) cos(xx simd.Float32s) simd.Float32s {
	return xx.Mul(p.cos6).Add(p.cos4).Mul(xx).Add(p.cos2).Mul(xx).Add(p.one)
}

// act is written out flat, since a call or a short loop costs more in
// WebAssembly than the arithmetic in it. The vectors are the inner loop, so that
// the processor overlaps their long chains of dependent operations.
func (p *vectorPlant) act(c *carts) {
	for left := p.substeps; left > 0; left-- { // Go 1.27 cannot compile a bare range among vectors
		at := &c.state
		for stage := range stages {
			weight, reach := p.weights[stage], p.reaches[stage]
			for v := range lanes.Vectors {
				speed, longSpin, shortSpin := at[velocity][v], at[spin1][v], at[spin2][v]
				force := c.force[v].Sub(p.drag.Masked(speed.Greater(p.zero))).Add(p.drag.Masked(speed.Less(p.zero)))

				angle := at[angle1][v]
				sin, longCos := p.sin(angle, angle.Mul(angle)), p.cos(angle.Mul(angle))
				longA, share := p.long.friction.Mul(longSpin).Add(p.gravity.Mul(sin)), p.long.share.Mul(longCos)
				force = force.Add(p.long.moment.Mul(longSpin).Mul(longSpin).Mul(sin).Add(share.Mul(longA)))
				mass := p.mass.Sub(share.Mul(longCos))

				angle = at[angle2][v]
				sin, shortCos := p.sin(angle, angle.Mul(angle)), p.cos(angle.Mul(angle))
				shortA, share := p.short.friction.Mul(shortSpin).Add(p.gravity.Mul(sin)), p.short.share.Mul(shortCos)
				force = force.Add(p.short.moment.Mul(shortSpin).Mul(shortSpin).Mul(sin).Add(share.Mul(shortA)))
				acceleration := force.Div(mass.Sub(share.Mul(shortCos)))

				c.follow(position, v, speed, weight, reach)
				c.follow(angle1, v, longSpin, weight, reach)
				c.follow(angle2, v, shortSpin, weight, reach)
				c.follow(velocity, v, acceleration, weight, reach)
				c.follow(spin1, v, acceleration.Mul(longCos).Add(longA).Mul(p.long.swing), weight, reach)
				c.follow(spin2, v, acceleration.Mul(shortCos).Add(shortA).Mul(p.short.swing), weight, reach)
			}
			at = &c.ahead
		}
		for i := range c.state {
			s, change := &c.state[i], &c.change[i]
			s[0], change[0] = s[0].Add(change[0]), p.zero
			s[1], change[1] = s[1].Add(change[1]), p.zero
			s[2], change[2] = s[2].Add(change[2]), p.zero
			s[3], change[3] = s[3].Add(change[3]), p.zero
		}
	}
}

// follow takes one stage's rate of one variable.
func (c *carts) follow(i, v int, rate, weight, reach simd.Float32s) {
	c.change[i][v] = c.change[i][v].Add(weight.Mul(rate))
	c.ahead[i][v] = c.state[i][v].Add(reach.Mul(rate))
}
