//go:build go1.27 && goexperiment.simd && (amd64 || arm64 || wasm)

package kernel

import (
	"simd/archsimd"
	"unsafe"
)

func splat(x float32) vector { return archsimd.BroadcastFloat32x4(x) }

// clampVector brings x within ±limit by comparing bits as integers: as signed ones
// for the positive numbers, and then as unsigned ones for the negative.
// Float32x4.Min is slower, and differs by platform.
func clampVector(x, limit, negatedLimit vector) vector {
	return x.ToBits().BitsToInt32().Min(limit.ToBits().BitsToInt32()).
		ToBits().Min(negatedLimit.ToBits()).BitsToFloat32()
}

// Step implements [Network]. Variables that end in 0, 1 and 2 belong to the three
// vectors of a block.
//
//nolint:gocognit // A call is slow in Go's WebAssembly, so the step is one function.
func (k *nodeKernel) Step(inputs []float32) []float32 {
	if len(inputs) != len(k.paddedInputs) {
		copy(k.paddedInputs, inputs)
		inputs = k.paddedInputs
	}

	// The inputs are the same in every cycle, so they are weighted once.
	for b := &k.blocks[0]; b != nil; b = b.next {
		var low, high vector
		for i := range b.inputWeights {
			four := (*[vectorLanes]float32)(inputs[i*vectorLanes:])
			w := &b.inputWeights[i]
			x0, x1, x2, x3 := splat(four[0]), splat(four[1]), splat(four[2]), splat(four[3])
			low = low.Add(w[0].low.Mul(x0)).Add(w[1].low.Mul(x1)).Add(w[2].low.Mul(x2)).Add(w[3].low.Mul(x3))
			high = high.Add(w[0].high.Mul(x0)).Add(w[1].high.Mul(x1)).Add(w[2].high.Mul(x2)).Add(w[3].high.Mul(x3))
		}
		b.netInput.low, b.netInput.high = low.Sub(k.one), high.Sub(k.one)
	}
	if k.directWeights != nil {
		var sum vector
		for i, w := range k.directWeights {
			sum = sum.Add(w.Mul(splat(inputs[i])))
		}
		k.directSum = sum
	}

	for p := k.passes; ; p = p.next {
		from, to := p.from, p.to
		b := p.block

		// Set each node's state 0 to its net input.
		outputSum := k.directSum
		for source := p.sources; source != nil; source = source.next {
			h := (*[blockHidden]float32)(unsafe.Pointer(&source.values.activity))
			w := &source.outputWeights
			outputSum = outputSum.
				Add(w[0].Mul(splat(h[0]))).Add(w[1].Mul(splat(h[1]))).
				Add(w[2].Mul(splat(h[2]))).Add(w[3].Mul(splat(h[3]))).
				Add(w[4].Mul(splat(h[4]))).Add(w[5].Mul(splat(h[5]))).
				Add(w[6].Mul(splat(h[6]))).Add(w[7].Mul(splat(h[7])))
		}
		from.states[0].low, from.states[0].high = b.netInput.low, b.netInput.high
		from.states[0].out = outputSum.Sub(k.one)

		// Run the genes.
		var sum0, sum1, sum2 vector
		var active0, active1, active2 mask // the lanes in which some gene with operations was active
		op := &k.program.operations[0]
		for t := &k.program.terms[0]; ; t = after(t) {
			x := from.at(t.factor)
			term0, term1, term2 := t.coefficient.Mul(x.low), t.coefficient.Mul(x.high), t.coefficient.Mul(x.out)
			if !t.simple {
				holds0 := t.coefficient.Equal(t.coefficient) //nolint:gocritic // This is the cheapest mask of all lanes.
				holds1, holds2 := holds0, holds0
				for more := true; more; op = after(op) {
					x := from.at(op.operand)
					switch op.kind {
					case testCondition:
						low, high := op.min, op.max
						holds0 = holds0.And(low.Less(x.low)).And(x.low.Less(high))
						holds1 = holds1.And(low.Less(x.high)).And(x.high.Less(high))
						holds2 = holds2.And(low.Less(x.out)).And(x.out.Less(high))
					case testRole:
						role := op.min
						holds0 = holds0.And(role.Equal(x.low))
						holds1 = holds1.And(role.Equal(x.high))
						holds2 = holds2.And(role.Equal(x.out))
					case multiply:
						term0, term1, term2 = term0.Mul(x.low), term1.Mul(x.high), term2.Mul(x.out)
					default: // divide
						var zero vector
						term0 = term0.Div(x.low).Masked(x.low.NotEqual(zero))
						term1 = term1.Div(x.high).Masked(x.high.NotEqual(zero))
						term2 = term2.Div(x.out).Masked(x.out.NotEqual(zero))
					}
					more = !op.last
				}
				term0, term1, term2 = term0.Masked(holds0), term1.Masked(holds1), term2.Masked(holds2)
				active0, active1, active2 = active0.Or(holds0), active1.Or(holds1), active2.Or(holds2)
			}
			sum0, sum1, sum2 = sum0.Add(term0), sum1.Add(term1), sum2.Add(term2)
			if t.ending == keepSumming {
				continue
			}

			// That was the state's last gene, so make the sum its new value.
			if t.ending != replace {
				old := from.at(t.state)
				if t.ending == replaceIfActive {
					sum0 = sum0.IfElse(active0, old.low)
					sum1 = sum1.IfElse(active1, old.high)
					sum2 = sum2.IfElse(active2, old.out)
				} else {
					sum0, sum1, sum2 = sum0.Add(old.low), sum1.Add(old.high), sum2.Add(old.out)
				}
			}
			// This is senn.Clamp.
			limit, negatedLimit := k.limit, k.negatedLimit
			sum0 = clampVector(sum0, limit, negatedLimit).Masked(sum0.Abs().GreaterEqual(b.floor.low))
			sum1 = clampVector(sum1, limit, negatedLimit).Masked(sum1.Abs().GreaterEqual(b.floor.high))
			sum2 = clampVector(sum2, limit, negatedLimit).Masked(sum2.Abs().GreaterEqual(b.floor.out))
			state := to.at(t.state)
			state.low, state.high, state.out = sum0, sum1, sum2
			if t.last {
				break
			}
			sum0, sum1, sum2 = vector{}, vector{}, vector{}
			active0, active1, active2 = mask{}, mask{}, mask{}
		}

		// The hidden nodes put out num.Logistic of state 0, which is ½·tanh(½·s) + ½.
		x := clampVector(k.half.Mul(to.states[0].low), k.tanhLimit, k.negatedTanhLimit)
		y := clampVector(k.half.Mul(to.states[0].high), k.tanhLimit, k.negatedTanhLimit)
		xx, yy := x.Mul(x), y.Mul(y)
		x = x.Mul(xx.Mul(k.p3).Add(k.p2).Mul(xx).Add(k.p1).Mul(xx).Add(k.one)).
			Div(xx.Mul(k.q3).Add(k.q2).Mul(xx).Add(k.q1).Mul(xx).Add(k.one))
		y = y.Mul(yy.Mul(k.p3).Add(k.p2).Mul(yy).Add(k.p1).Mul(yy).Add(k.one)).
			Div(yy.Mul(k.q3).Add(k.q2).Mul(yy).Add(k.q1).Mul(yy).Add(k.one))
		b.values.activity.low, b.values.activity.high = k.half.Mul(x).Add(k.half), k.half.Mul(y).Add(k.half)
		if p.next == nil {
			return k.outputs
		}
	}
}
