//go:build go1.27 && goexperiment.simd

package senn

import (
	"simd"

	"engram/engine/num"
)

// A tile is the tape kernel's unit of work. WebAssembly pays dearly for every
// turn of a loop, so each turn handles a whole tile, written out in full to keep
// it in registers.
type tile [tileVectors]simd.Float32s

const tileVectors = 8

// A slate is a tile for each slot.
type slate [slots]tile

// updateTile is [Network.update] for a tile of nodes.
func updateTile(rules []tapeRule, old, next *slate) {
	for r := range rules {
		rule := &rules[r]
		var s0, s1, s2, s3, s4, s5, s6, s7 simd.Float32s
		if rule.mayIdle {
			copyTile(&next[idleSlot], &next[onesSlot])
		}
		for g := range rule.terms {
			term := &rule.terms[g]
			c, x := simd.BroadcastFloat32s(term.coefficient), &old[term.first]
			t0, t1, t2, t3 := c.Mul(x[0]), c.Mul(x[1]), c.Mul(x[2]), c.Mul(x[3])
			t4, t5, t6, t7 := c.Mul(x[4]), c.Mul(x[5]), c.Mul(x[6]), c.Mul(x[7])
			for _, factor := range term.factors {
				if factor.divides {
					x = &old[factor.slot]
					t0, t1, t2, t3 = quotient(t0, x[0]), quotient(t1, x[1]), quotient(t2, x[2]), quotient(t3, x[3])
					t4, t5, t6, t7 = quotient(t4, x[4]), quotient(t5, x[5]), quotient(t6, x[6]), quotient(t7, x[7])
				} else {
					x = &old[factor.slot]
					t0, t1, t2, t3 = t0.Mul(x[0]), t1.Mul(x[1]), t2.Mul(x[2]), t3.Mul(x[3])
					t4, t5, t6, t7 = t4.Mul(x[4]), t5.Mul(x[5]), t6.Mul(x[6]), t7.Mul(x[7])
				}
			}
			if len(term.when) > 0 {
				open := &old[onesSlot]
				for _, when := range term.when {
					low, high, x, gate := simd.BroadcastFloat32s(when.Min), simd.BroadcastFloat32s(when.Max), &old[when.State], &next[gateSlot]
					gate[0], gate[1] = within(open[0], x[0], low, high), within(open[1], x[1], low, high)
					gate[2], gate[3] = within(open[2], x[2], low, high), within(open[3], x[3], low, high)
					gate[4], gate[5] = within(open[4], x[4], low, high), within(open[5], x[5], low, high)
					gate[6], gate[7] = within(open[6], x[6], low, high), within(open[7], x[7], low, high)
					open = gate
				}
				t0, t1, t2, t3 = gated(t0, open[0]), gated(t1, open[1]), gated(t2, open[2]), gated(t3, open[3])
				t4, t5, t6, t7 = gated(t4, open[4]), gated(t5, open[5]), gated(t6, open[6]), gated(t7, open[7])
				if idle := &next[idleSlot]; rule.mayIdle {
					idle[0], idle[1] = barred(idle[0], open[0]), barred(idle[1], open[1])
					idle[2], idle[3] = barred(idle[2], open[2]), barred(idle[3], open[3])
					idle[4], idle[5] = barred(idle[4], open[4]), barred(idle[5], open[5])
					idle[6], idle[7] = barred(idle[6], open[6]), barred(idle[7], open[7])
				}
			}
			s0, s1, s2, s3 = s0.Add(t0), s1.Add(t1), s2.Add(t2), s3.Add(t3)
			s4, s5, s6, s7 = s4.Add(t4), s5.Add(t5), s6.Add(t6), s7.Add(t7)
		}
		if x, idle := &old[rule.state], &next[idleSlot]; rule.adds {
			s0, s1, s2, s3 = x[0].Add(s0), x[1].Add(s1), x[2].Add(s2), x[3].Add(s3)
			s4, s5, s6, s7 = x[4].Add(s4), x[5].Add(s5), x[6].Add(s6), x[7].Add(s7)
		} else if rule.mayIdle {
			s0, s1 = s0.Add(gated(x[0], idle[0])), s1.Add(gated(x[1], idle[1]))
			s2, s3 = s2.Add(gated(x[2], idle[2])), s3.Add(gated(x[3], idle[3]))
			s4, s5 = s4.Add(gated(x[4], idle[4])), s5.Add(gated(x[5], idle[5]))
			s6, s7 = s6.Add(gated(x[6], idle[6])), s7.Add(gated(x[7], idle[7]))
		}
		tiny, top, bottom := simd.BroadcastFloat32s(Tiny), simd.BroadcastFloat32s(Limit), simd.BroadcastFloat32s(-Limit)
		y := &next[rule.slot]
		y[0], y[1] = clampLanes(flush(s0, tiny), bottom, top), clampLanes(flush(s1, tiny), bottom, top)
		y[2], y[3] = clampLanes(flush(s2, tiny), bottom, top), clampLanes(flush(s3, tiny), bottom, top)
		y[4], y[5] = clampLanes(flush(s4, tiny), bottom, top), clampLanes(flush(s5, tiny), bottom, top)
		y[6], y[7] = clampLanes(flush(s6, tiny), bottom, top), clampLanes(flush(s7, tiny), bottom, top)
	}
}

func quotient(x, y simd.Float32s) simd.Float32s { return x.Div(y).Masked(y.NotEqual(simd.Float32s{})) }

// A gate is 1 in the lanes where it is open, and 0 elsewhere. within closes it
// where x is out of bounds; gated and barred keep x where it is open, and closed.
func within(gate, x, low, high simd.Float32s) simd.Float32s {
	// Go 1.27 cannot assemble the plainer form, an And of three, for AVX-512.
	return gate.Masked(x.IfElse(low.Less(x), high).Less(high))
}
func gated(x, gate simd.Float32s) simd.Float32s  { return x.Masked(gate.NotEqual(simd.Float32s{})) }
func barred(x, gate simd.Float32s) simd.Float32s { return x.Masked(gate.Equal(simd.Float32s{})) }

// flush makes NaN, and anything smaller than tiny, 0.
func flush(x, tiny simd.Float32s) simd.Float32s { return x.Masked(x.Abs().GreaterEqual(tiny)) }

// clampLanes works on the bits, since a float minimum takes eight instructions in
// WebAssembly. As signed integers only numbers above top exceed it, and as
// unsigned ones only numbers below bottom exceed that.
func clampLanes(x, bottom, top simd.Float32s) simd.Float32s {
	return x.ToBits().BitsToInt32().Min(top.ToBits().BitsToInt32()).ToBits().Min(bottom.ToBits()).BitsToFloat32()
}

// logisticTile is [num.Logistic] for the first vectors of a tile.
func logisticTile(dst []simd.Float32s, src *tile) {
	half, one := simd.BroadcastFloat32s(0.5), simd.BroadcastFloat32s(1)
	bottom, top := simd.BroadcastFloat32s(-num.TanhLimit), simd.BroadcastFloat32s(num.TanhLimit)
	p1, p2, p3 := simd.BroadcastFloat32s(num.TanhP1), simd.BroadcastFloat32s(num.TanhP2), simd.BroadcastFloat32s(num.TanhP3)
	q1, q2, q3 := simd.BroadcastFloat32s(num.TanhQ1), simd.BroadcastFloat32s(num.TanhQ2), simd.BroadcastFloat32s(num.TanhQ3)
	for i := range min(len(dst), tileVectors) {
		x := clampLanes(src[i].Mul(half), bottom, top)
		xx := x.Mul(x)
		p := xx.Mul(xx.Mul(xx.Mul(p3).Add(p2)).Add(p1)).Add(one)
		q := xx.Mul(xx.Mul(xx.Mul(q3).Add(q2)).Add(q1)).Add(one)
		dst[i] = x.Mul(p).Div(q).Mul(half).Add(half)
	}
}

// copyTile is quicker in WebAssembly than an assignment, which calls out to copy memory.
func copyTile(dst, src *tile) {
	dst[0], dst[1], dst[2], dst[3] = src[0], src[1], src[2], src[3]
	dst[4], dst[5], dst[6], dst[7] = src[4], src[5], src[6], src[7]
}

// clear is quicker than the built-in, likewise.
func (t *tile) clear() {
	var zero simd.Float32s
	t[0], t[1], t[2], t[3], t[4], t[5], t[6], t[7] = zero, zero, zero, zero, zero, zero, zero, zero
}
