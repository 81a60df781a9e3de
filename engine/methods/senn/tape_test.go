//go:build go1.27 && goexperiment.simd

package senn

import (
	"math"
	"testing"

	"engram/engine/num"
	"engram/engine/task"
)

func randomTapes(r *num.Rand, shape Shape, count, shortest, longest int) *task.Tapes {
	tapes := &task.Tapes{Outputs: shape.Outputs}
	for symbol := range shape.Inputs + 1 {
		code := make([]float32, shape.Inputs+1)
		code[symbol] = 1
		tapes.Codes = append(tapes.Codes, code[:shape.Inputs])
	}
	for range count {
		symbols := make([]uint8, shortest+r.IntN(longest-shortest+1))
		for i := range symbols {
			symbols[i] = uint8(r.IntN(len(tapes.Codes)))
		}
		tapes.Add(task.Tape{Symbols: symbols, Wants: make([]uint8, 1+r.IntN(2)*r.IntN(len(symbols)))})
	}
	return tapes
}

func TestTapeKernelEqualsTheReadableNetwork(t *testing.T) {
	trials := 400
	if testing.Short() {
		trials = 60
	}
	for trial := range trials {
		r := num.NewRand(1, "tapes", trial)
		shape := Shape{Inputs: 1 + r.IntN(5), Hidden: r.IntN(2) * r.IntN(10), Outputs: 1 + r.IntN(4), States: 1 + r.IntN(MaxStates), Add: r.Chance(0.3)}
		tapes, kernel := randomTapes(r, shape, 1+r.IntN(1+trial%10*20), 1, 12), newTapeKernel(shape)
		got := make([]float32, len(tapes.Targets))

		// One kernel runs a line of ever wilder genomes.
		genome := new(Genome)
		b := &breeder{Rand: r, shape: shape, mate: func() *Genome { return genome }}
		b.initialise(genome, 0, 15)
		for range 5 {
			kernel.Express(genome)
			kernel.ReadTapes(tapes, got)
			var want []float32
			network := NewNetwork(shape, genome)
			for _, tape := range tapes.List {
				network.Reset()
				for step, symbol := range tape.Symbols {
					if outputs := network.Step(tapes.Codes[symbol]); step >= len(tape.Symbols)-len(tape.Wants) {
						for _, output := range outputs {
							want = append(want, task.Answer(output))
						}
					}
				}
			}
			for i := range want {
				if math.Float32bits(got[i]) != math.Float32bits(want[i]) {
					t.Fatalf("trial %d, %+v: output %d is %v, want %v", trial, shape, i, got[i], want[i])
				}
			}
			b.changeStateExps(genome)
			b.changeStateCoeffs(genome)
			b.anyGene(genome).Coefficient = float32(num.Pow(10, r.Uniform(-20, 6)))
			publishedOperators[r.IntN(len(publishedOperators))].apply(b, genome)
		}
	}
}
