//go:build go1.27 && goexperiment.simd && (amd64 || arm64 || wasm)

package senn

import (
	"simd/archsimd"
	"unsafe"
)

func splat(x float32) vector { return archsimd.BroadcastFloat32x4(x) }

// clamp brings x within ±limit by comparing bits as integers: signed for the
// positive numbers, then unsigned for the negative. Float32x4.Min is slower, and
// differs by platform.
func clamp(x, limit, negated vector) vector {
	return x.ToBits().BitsToInt32().Min(limit.ToBits().BitsToInt32()).ToBits().Min(negated.ToBits()).BitsToFloat32()
}

// Step implements [task.Network]. In Go's WebAssembly a call is dear, so it is
// one function.
//
//nolint:gocognit // as above
func (k *kernel) Step(inputs []float32) []float32 {
	if len(inputs) != len(k.padded) {
		copy(k.padded, inputs)
		inputs = k.padded
	}
	for b := &k.blocks[0]; b != nil; b = b.next {
		var low, high vector
		for i := range b.in {
			in, w := (*[kernelLanes]float32)(inputs[i*kernelLanes:]), &b.in[i]
			x0, x1, x2, x3 := splat(in[0]), splat(in[1]), splat(in[2]), splat(in[3])
			low = low.Add(w[0].low.Mul(x0)).Add(w[1].low.Mul(x1)).Add(w[2].low.Mul(x2)).Add(w[3].low.Mul(x3))
			high = high.Add(w[0].high.Mul(x0)).Add(w[1].high.Mul(x1)).Add(w[2].high.Mul(x2)).Add(w[3].high.Mul(x3))
		}
		b.drive.low, b.drive.high = low.Sub(k.one), high.Sub(k.one)
	}
	if k.directWeights != nil {
		var sum vector
		for i, w := range k.directWeights {
			sum = sum.Add(w.Mul(splat(inputs[i])))
		}
		k.direct = sum
	}

	for p := k.passes; ; p = p.next {
		from, to, b, drive := p.from, p.to, p.block, k.direct
		for f := p.feeders; f != nil; f = f.next {
			h, w := (*[blockHidden]float32)(unsafe.Pointer(&f.sheet.activity)), &f.out
			drive = drive.Add(w[0].Mul(splat(h[0]))).Add(w[1].Mul(splat(h[1]))).Add(w[2].Mul(splat(h[2]))).Add(w[3].Mul(splat(h[3]))).
				Add(w[4].Mul(splat(h[4]))).Add(w[5].Mul(splat(h[5]))).Add(w[6].Mul(splat(h[6]))).Add(w[7].Mul(splat(h[7])))
		}
		from.states[0].low, from.states[0].high, from.states[0].out = b.drive.low, b.drive.high, drive.Sub(k.one)

		var s0, s1, s2 vector
		var active0, active1, active2 mask
		for t, x := &k.program.terms[0], &k.program.extras[0]; ; t = after(t) {
			r := from.at(t.factor)
			t0, t1, t2 := t.coefficient.Mul(r.low), t.coefficient.Mul(r.high), t.coefficient.Mul(r.out)
			if !t.plain {
				m0 := t.coefficient.Equal(t.coefficient) //nolint:gocritic // the cheapest mask of all kernelLanes
				m1, m2 := m0, m0
				for more := true; more; more, x = !x.last, after(x) {
					switch r := from.at(x.operand); x.kind {
					case condition:
						low, high := splat(x.min), splat(x.max)
						m0 = m0.And(low.Less(r.low)).And(r.low.Less(high))
						m1 = m1.And(low.Less(r.high)).And(r.high.Less(high))
						m2 = m2.And(low.Less(r.out)).And(r.out.Less(high))
					case multiply:
						t0, t1, t2 = t0.Mul(r.low), t1.Mul(r.high), t2.Mul(r.out)
					default:
						var zero vector
						t0 = t0.Div(r.low).Masked(r.low.NotEqual(zero))
						t1 = t1.Div(r.high).Masked(r.high.NotEqual(zero))
						t2 = t2.Div(r.out).Masked(r.out.NotEqual(zero))
					}
				}
				t0, t1, t2 = t0.Masked(m0), t1.Masked(m1), t2.Masked(m2)
				active0, active1, active2 = active0.Or(m0), active1.Or(m1), active2.Or(m2)
			}
			s0, s1, s2 = s0.Add(t0), s1.Add(t1), s2.Add(t2)
			if t.ending == carryOn {
				continue
			}
			if t.ending != replace {
				if r := from.at(t.state); t.ending == ifActive {
					s0, s1, s2 = s0.IfElse(active0, r.low), s1.IfElse(active1, r.high), s2.IfElse(active2, r.out)
				} else {
					s0, s1, s2 = s0.Add(r.low), s1.Add(r.high), s2.Add(r.out)
				}
			}
			// This is tame.
			high, low := k.limit, k.negatedLimit
			s0 = clamp(s0, high, low).Masked(s0.Abs().GreaterEqual(b.floor.low))
			s1 = clamp(s1, high, low).Masked(s1.Abs().GreaterEqual(b.floor.high))
			s2 = clamp(s2, high, low).Masked(s2.Abs().GreaterEqual(b.floor.out))
			r = to.at(t.state)
			r.low, r.high, r.out = s0, s1, s2
			if t.last {
				break
			}
			s0, s1, s2, active0, active1, active2 = vector{}, vector{}, vector{}, mask{}, mask{}, mask{}
		}

		// This is num.Logistic.
		x := clamp(k.half.Mul(to.states[0].low), k.tanhLimit, k.negatedTanhLimit)
		y := clamp(k.half.Mul(to.states[0].high), k.tanhLimit, k.negatedTanhLimit)
		xx, yy := x.Mul(x), y.Mul(y)
		x = x.Mul(xx.Mul(k.p3).Add(k.p2).Mul(xx).Add(k.p1).Mul(xx).Add(k.one)).Div(xx.Mul(k.q3).Add(k.q2).Mul(xx).Add(k.q1).Mul(xx).Add(k.one))
		y = y.Mul(yy.Mul(k.p3).Add(k.p2).Mul(yy).Add(k.p1).Mul(yy).Add(k.one)).Div(yy.Mul(k.q3).Add(k.q2).Mul(yy).Add(k.q1).Mul(yy).Add(k.one))
		b.sheet.activity.low, b.sheet.activity.high = k.half.Mul(x).Add(k.half), k.half.Mul(y).Add(k.half)
		if p.next == nil {
			return k.outputs
		}
	}
}
