//go:build go1.27 && goexperiment.simd

package forecast

import (
	"slices"
	"testing"

	"engram/engine/num"
	"engram/engine/task"
)

func TestFreeRunsInLanesGiveThePlainBits(t *testing.T) {
	random := num.NewRand(1, "test", 0)
	for range 20 {
		design := General.Design
		design.Seed = random.Uint64()
		design.Units = 1 + random.IntN(40)
		design.Radius = random.Uniform(0, 3)
		design.Input = random.Uniform(0, 9)
		count := 1 + random.IntN(150)
		readouts := noise(random, count*design.Features(), 1)
		start := noise(random, design.Units, 1)
		series := noise(random, 30, 2)
		runs := []task.FreeRun{
			{Start: 1, End: 30, Low: -1e6, High: 1e6},
			{Start: 7, End: 8 + random.IntN(9), Low: -1, High: 2},
		}
		totalsBy := func(runFree freeRunner) []float64 {
			totals := make([]float64, count)
			for _, run := range runs {
				runFree(totals, readouts, start, series, run)
			}
			return totals
		}
		got := totalsBy(newFreeRunner(design.draw()))
		want := totalsBy(newPlainFreeRunner(design.draw()))
		if !slices.Equal(got, want) {
			t.Fatalf("%+v: got %v, want %v", design, got, want)
		}
	}
}

func TestAGramMatrixInTilesGivesThePlainBits(t *testing.T) {
	random := num.NewRand(1, "test", 0)
	for size := 1; size <= 40; size++ {
		steps := noise(random, (1+random.IntN(70))*size, 3)
		got := newGram(size)
		got.fill(steps)
		want := newGram(size)
		want.fillPlain(steps)
		if !slices.Equal(got.sums, want.sums) {
			t.Fatalf("the sums of %d steps of size %d differ", len(steps)/size, size)
		}
	}
}

func BenchmarkFreeRuns(b *testing.B) {
	const count, steps = 64, 100
	random := num.NewRand(1, "test", 0)
	design := Noiseless.Design
	readouts := noise(random, count*design.Features(), 0.1)
	start := noise(random, design.Units, 1)
	series := noise(random, steps+1, 1)
	runners := map[string]freeRunner{"plain": newPlainFreeRunner(design.draw()), "simd": newFreeRunner(design.draw())}
	for name, runFree := range runners {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			totals := make([]float64, count)
			for b.Loop() {
				runFree(totals, readouts, start, series, task.FreeRun{Start: 1, End: steps + 1, Low: -1, High: 1})
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*count*steps), "ns/step")
		})
	}
}

func BenchmarkGram(b *testing.B) {
	g := newGram(Noiseless.Features() + 1)
	steps := noise(num.NewRand(1, "test", 0), 256*g.size, 1)
	for name, fill := range map[string]func([]float32){"plain": g.fillPlain, "simd": g.fill} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				clear(g.sums)
				fill(steps)
			}
		})
	}
}
