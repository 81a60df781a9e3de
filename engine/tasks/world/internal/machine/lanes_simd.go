//go:build go1.27 && goexperiment.simd

package machine

import (
	"math"
	"simd"
	"unsafe"

	"engram/engine/internal/lanes"
)

// Width returns the number of lanes, which is that of a [lanes.Fleet].
func Width() int { return lanes.Vectors * simd.Float32s{}.Len() }

// row is one register, in [lanes.Vectors] vectors. Each line below is written out for all
// four, since a loop or a call would cost more than the arithmetic in WebAssembly.
type row struct{ a, b, c, d simd.Float32s }

// runLanes repeats [Program.compute] on whole vectors, for the codes that are common.
func runLanes(l *Lanes, key func(lane int) uint64) {
	p := l.program
	rows := unsafe.Slice((*row)(unsafe.Pointer(&l.registers[0])), p.firstResult()+len(p.Ops))
	results := rows[p.firstResult():]
	zero, one := simd.BroadcastFloat32s(0), simd.BroadcastFloat32s(1)
	for i := range p.Ops {
		op := &p.Ops[i]
		r, x, y := &results[i], &rows[op.A], &rows[op.B]
		switch op.Code {
		case Add:
			r.a, r.b, r.c, r.d = x.a.Add(y.a), x.b.Add(y.b), x.c.Add(y.c), x.d.Add(y.d)
		case Sub:
			r.a, r.b, r.c, r.d = x.a.Sub(y.a), x.b.Sub(y.b), x.c.Sub(y.c), x.d.Sub(y.d)
		case Mul:
			r.a, r.b, r.c, r.d = x.a.Mul(y.a), x.b.Mul(y.b), x.c.Mul(y.c), x.d.Mul(y.d)
		case Div:
			r.a, r.b, r.c, r.d = x.a.Div(y.a), x.b.Div(y.b), x.c.Div(y.c), x.d.Div(y.d)
		case Neg:
			r.a, r.b, r.c, r.d = x.a.Neg(), x.b.Neg(), x.c.Neg(), x.d.Neg()
		case Abs:
			r.a, r.b, r.c, r.d = x.a.Abs(), x.b.Abs(), x.c.Abs(), x.d.Abs()
		case Sqrt:
			r.a, r.b, r.c, r.d = x.a.Sqrt(), x.b.Sqrt(), x.c.Sqrt(), x.d.Sqrt()
		case Less:
			r.a, r.b = one.Masked(x.a.Less(y.a)), one.Masked(x.b.Less(y.b))
			r.c, r.d = one.Masked(x.c.Less(y.c)), one.Masked(x.d.Less(y.d))
		case LessEqual:
			r.a, r.b = one.Masked(x.a.LessEqual(y.a)), one.Masked(x.b.LessEqual(y.b))
			r.c, r.d = one.Masked(x.c.LessEqual(y.c)), one.Masked(x.d.LessEqual(y.d))
		case Equal:
			r.a, r.b = one.Masked(x.a.Equal(y.a)), one.Masked(x.b.Equal(y.b))
			r.c, r.d = one.Masked(x.c.Equal(y.c)), one.Masked(x.d.Equal(y.d))
		case watch:
			r.a, r.b = x.a.Add(y.a.Sub(y.a)), x.b.Add(y.b.Sub(y.b))
			r.c, r.d = x.c.Add(y.c.Sub(y.c)), x.d.Add(y.d.Sub(y.d))
		case Select:
			z := &rows[op.C]
			r.a, r.b = z.a.IfElse(x.a.Equal(zero), y.a), z.b.IfElse(x.b.Equal(zero), y.b)
			r.c, r.d = z.c.IfElse(x.c.Equal(zero), y.c), z.d.IfElse(x.d.Equal(zero), y.d)
		case Sin, Cos:
			if allReduced := waves(op.Code, r, x); !allReduced {
				l.computeEach(i, key)
			}
		default:
			l.computeEach(i, key)
		}
	}
}

// waves is [wave] on a row. It reports false if some angle is above greatestAngle, and its result is wrong.
func waves(code Code, results, angles *row) (allReduced bool) {
	series := &cosSeries
	if code == Sin {
		series = &sinSeries
	}
	out := (*[lanes.Vectors]simd.Float32s)(unsafe.Pointer(results))
	in := (*[lanes.Vectors]simd.Float32s)(unsafe.Pointer(angles))

	// Each step has a loop of its own, whose constants then fit in registers.
	var remainders, signs [lanes.Vectors]simd.Float32s
	perPi, shift := broadcast(1/math.Pi), broadcast(rounder)
	high, middle, low := broadcast(piHigh), broadcast(piMiddle), broadcast(piLow)
	for v := range lanes.Vectors {
		rounded := in[v].Mul(perPi).Add(shift)
		k := rounded.Sub(shift)
		remainders[v] = in[v].Sub(k.Mul(high)).Sub(k.Mul(middle)).Sub(k.Mul(low))
		signs[v] = rounded.ToBits().ShiftAllLeft(31).BitsToFloat32()
	}

	c0, c1, c2, c3 := broadcast(series[0]), broadcast(series[1]), broadcast(series[2]), broadcast(series[3])
	c4, c5, one := broadcast(series[4]), broadcast(series[5]), broadcast(1)
	minusOne := broadcast(-1)
	for v := range lanes.Vectors {
		r := remainders[v]
		rr := r.Mul(r)
		sum := c0.Mul(rr).Add(c1).Mul(rr).Add(c2).Mul(rr).Add(c3).Mul(rr).Add(c4).Mul(rr).Add(c5).Mul(rr).Add(one)
		if code == Sin {
			sum = sum.Mul(r)
		}
		sum = one.IfElse(sum.Greater(one), sum)
		sum = minusOne.IfElse(sum.Less(minusOne), sum)
		out[v] = sum.ToBits().Xor(signs[v].ToBits()).BitsToFloat32()
	}

	greatest := broadcast(greatestAngle)
	tooLarge := one.Masked(angles.a.Abs().Greater(greatest)).Add(one.Masked(angles.b.Abs().Greater(greatest)))
	tooLarge = tooLarge.Add(one.Masked(angles.c.Abs().Greater(greatest)))
	signs[0] = tooLarge.Add(one.Masked(angles.d.Abs().Greater(greatest)))
	var flags uint64
	for at := uintptr(0); at < uintptr(4*one.Len()); at += 8 {
		flags |= *(*uint64)(unsafe.Add(unsafe.Pointer(&signs), at))
	}
	return flags == 0
}

func broadcast(x float32) simd.Float32s { return simd.BroadcastFloat32s(x) }
