//go:build go1.27 && goexperiment.simd

package kernel

import (
	"simd"

	"engram/engine/methods/senn"
	"engram/engine/num"
)

const tileVectors = 8

// A tile is the tape kernel's unit of work. Each turn of a loop handles a whole
// tile, which is written out in full to keep it in registers.
type tile [tileVectors]simd.Float32s

// tileValues holds a tile for each slot.
type tileValues [slotCount]tile

// updateTile takes a tile of nodes through one cycle of [senn.Network]. s0 to s7 are
// the sum of a state's genes in each vector of the tile, and t0 to t7 are one gene's term.
func updateTile(rules []tapeRule, old, next *tileValues) {
	for r := range rules {
		rule := &rules[r]
		var s0, s1, s2, s3, s4, s5, s6, s7 simd.Float32s
		if rule.mayIdle {
			copyTile(&next[idleSlot], &next[onesSlot])
		}
		for g := range rule.terms {
			term := &rule.terms[g]
			c := simd.BroadcastFloat32s(term.coefficient)
			x := &old[term.first]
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
			if len(term.conditions) > 0 {
				// The gate starts open, and each condition closes it in some lanes.
				open := &old[onesSlot]
				for _, condition := range term.conditions {
					low, high := simd.BroadcastFloat32s(condition.Min), simd.BroadcastFloat32s(condition.Max)
					x := &old[condition.State]
					gate := &next[gateSlot]
					gate[0], gate[1] = within(open[0], x[0], low, high), within(open[1], x[1], low, high)
					gate[2], gate[3] = within(open[2], x[2], low, high), within(open[3], x[3], low, high)
					gate[4], gate[5] = within(open[4], x[4], low, high), within(open[5], x[5], low, high)
					gate[6], gate[7] = within(open[6], x[6], low, high), within(open[7], x[7], low, high)
					open = gate
				}
				t0, t1, t2, t3 = ifOpen(t0, open[0]), ifOpen(t1, open[1]), ifOpen(t2, open[2]), ifOpen(t3, open[3])
				t4, t5, t6, t7 = ifOpen(t4, open[4]), ifOpen(t5, open[5]), ifOpen(t6, open[6]), ifOpen(t7, open[7])
				if rule.mayIdle {
					idle := &next[idleSlot]
					idle[0], idle[1] = ifClosed(idle[0], open[0]), ifClosed(idle[1], open[1])
					idle[2], idle[3] = ifClosed(idle[2], open[2]), ifClosed(idle[3], open[3])
					idle[4], idle[5] = ifClosed(idle[4], open[4]), ifClosed(idle[5], open[5])
					idle[6], idle[7] = ifClosed(idle[6], open[6]), ifClosed(idle[7], open[7])
				}
			}
			s0, s1, s2, s3 = s0.Add(t0), s1.Add(t1), s2.Add(t2), s3.Add(t3)
			s4, s5, s6, s7 = s4.Add(t4), s5.Add(t5), s6.Add(t6), s7.Add(t7)
		}

		x := &old[rule.state]
		if rule.adds {
			s0, s1, s2, s3 = x[0].Add(s0), x[1].Add(s1), x[2].Add(s2), x[3].Add(s3)
			s4, s5, s6, s7 = x[4].Add(s4), x[5].Add(s5), x[6].Add(s6), x[7].Add(s7)
		} else if rule.mayIdle {
			// Where no gene was active the sum is 0, and the old value stays.
			idle := &next[idleSlot]
			s0, s1 = s0.Add(ifOpen(x[0], idle[0])), s1.Add(ifOpen(x[1], idle[1]))
			s2, s3 = s2.Add(ifOpen(x[2], idle[2])), s3.Add(ifOpen(x[3], idle[3]))
			s4, s5 = s4.Add(ifOpen(x[4], idle[4])), s5.Add(ifOpen(x[5], idle[5]))
			s6, s7 = s6.Add(ifOpen(x[6], idle[6])), s7.Add(ifOpen(x[7], idle[7]))
		}

		// This is senn.Clamp.
		tiny := simd.BroadcastFloat32s(senn.Tiny)
		top, bottom := simd.BroadcastFloat32s(senn.Limit), simd.BroadcastFloat32s(-senn.Limit)
		y := &next[rule.slot]
		y[0], y[1] = clampLanes(flush(s0, tiny), bottom, top), clampLanes(flush(s1, tiny), bottom, top)
		y[2], y[3] = clampLanes(flush(s2, tiny), bottom, top), clampLanes(flush(s3, tiny), bottom, top)
		y[4], y[5] = clampLanes(flush(s4, tiny), bottom, top), clampLanes(flush(s5, tiny), bottom, top)
		y[6], y[7] = clampLanes(flush(s6, tiny), bottom, top), clampLanes(flush(s7, tiny), bottom, top)
	}
}

// quotient returns x/y, or 0 where y is 0.
func quotient(x, y simd.Float32s) simd.Float32s { return x.Div(y).Masked(y.NotEqual(simd.Float32s{})) }

// within closes a gate where x is not between two bounds. A gate is 1 in the lanes
// where it is open, and 0 elsewhere.
func within(gate, x, low, high simd.Float32s) simd.Float32s {
	// Go 1.27 cannot assemble the plainer form, an And of three masks, for AVX-512.
	return gate.Masked(x.IfElse(low.Less(x), high).Less(high))
}

// ifOpen returns x where a gate is open, and 0 elsewhere.
func ifOpen(x, gate simd.Float32s) simd.Float32s { return x.Masked(gate.NotEqual(simd.Float32s{})) }

// ifClosed returns x where a gate is closed, and 0 elsewhere.
func ifClosed(x, gate simd.Float32s) simd.Float32s { return x.Masked(gate.Equal(simd.Float32s{})) }

// flush turns NaN, and anything of a magnitude below tiny, into 0.
func flush(x, tiny simd.Float32s) simd.Float32s { return x.Masked(x.Abs().GreaterEqual(tiny)) }

// clampLanes brings x between a negative bottom and a positive top. It works on the
// bits, since a float minimum takes eight instructions in WebAssembly. As signed
// integers only the numbers above top exceed it, and as unsigned ones only the
// numbers below bottom exceed that.
func clampLanes(x, bottom, top simd.Float32s) simd.Float32s {
	return x.ToBits().BitsToInt32().Min(top.ToBits().BitsToInt32()).ToBits().Min(bottom.ToBits()).BitsToFloat32()
}

// logisticTile is [num.Logistic] for as many of a tile's vectors as dst has room for.
func logisticTile(dst []simd.Float32s, src *tile) {
	half, one := simd.BroadcastFloat32s(0.5), simd.BroadcastFloat32s(1)
	bottom, top := simd.BroadcastFloat32s(-num.TanhLimit), simd.BroadcastFloat32s(num.TanhLimit)
	p1, q1 := simd.BroadcastFloat32s(num.TanhP1), simd.BroadcastFloat32s(num.TanhQ1)
	p2, q2 := simd.BroadcastFloat32s(num.TanhP2), simd.BroadcastFloat32s(num.TanhQ2)
	p3, q3 := simd.BroadcastFloat32s(num.TanhP3), simd.BroadcastFloat32s(num.TanhQ3)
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

// clear is quicker in WebAssembly than the built-in function, for the same reason.
func (t *tile) clear() {
	var zero simd.Float32s
	t[0], t[1], t[2], t[3], t[4], t[5], t[6], t[7] = zero, zero, zero, zero, zero, zero, zero, zero
}
