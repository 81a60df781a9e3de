package forecaster

import (
	"math"
	"slices"
	"testing"

	"engram/engine/num"
	"engram/engine/task"
)

func noise(random *num.Rand, count int, size float64) []float32 {
	values := make([]float32, count)
	for i := range values {
		values[i] = float32(random.Uniform(-size, size))
	}
	return values
}

func TestKernelsGiveThePlainBits(t *testing.T) {
	random := num.NewRand(1, "test", 0)
	for range 20 {
		d := noisyRecipe.design
		d.Units, d.Seed, d.Radius, d.Input = 1+random.IntN(40), random.Uint64(), random.Uniform(0, 3), random.Uniform(0, 9)
		count := 1 + random.IntN(70)
		readouts, start, values := noise(random, count*features(d.Units), 1), noise(random, d.Units, 1), noise(random, 30, 2)
		got, want := make([]float64, count), make([]float64, count)
		tuned, plain := runFree(d.draw()), runFreePlain(d.draw())
		for _, run := range []task.FreeRun{{Start: 1, End: 30, Low: -1e6, High: 1e6}, {Start: 7, End: 8 + random.IntN(9), Low: -1, High: 2}} {
			tuned(got, readouts, start, values, run)
			plain(want, readouts, start, values, run)
		}
		if !slices.Equal(got, want) {
			t.Fatalf("free runs of %+v: got %v, want %v", d, got, want)
		}

		a, b := newGram(d.Units+1), newGram(d.Units+1)
		rows := noise(random, count*a.size, 3)
		sumProducts(a, rows)
		sumProductsPlain(b, rows)
		if !slices.Equal(a.sums, b.sums) {
			t.Fatalf("the sums of %d rows of %d differ", count, a.size)
		}
	}
}

func TestSolve(t *testing.T) {
	// The target is 2a − 3c. b repeats a, so with both the matrix is singular.
	var rows []float32
	for pair := range slices.Chunk(noise(num.NewRand(1, "test", 0), 200, 1), 2) {
		rows = append(rows, pair[0], pair[0], pair[1], 2*pair[0]-3*pair[1])
	}
	g := newGram(4)
	sumProducts(g, rows)
	if w := g.only([]int{0, 2}).solve(1e-9); math.Abs(w[0]-2)+math.Abs(w[1]+3) > 1e-6 {
		t.Errorf("got %v, want 2 and −3", w)
	}
	if w := g.solve(1e-300); !(math.Abs(w[0]+w[1]-2)+math.Abs(w[2]+3) < 1e-6) {
		t.Errorf("singular: got %v", w)
	}
	if got, want := g.squaredError([]float32{2, 0, -2}), g.sums[g.index(2, 2)]; math.Abs(got/want-1) > 1e-6 {
		t.Errorf("missing by c: got a squared error of %v, want %v", got, want)
	}
}

func BenchmarkFreeRuns(b *testing.B) {
	const count, steps = 64, 100
	random, d := num.NewRand(1, "test", 0), cleanRecipe.design
	readouts, start, values := noise(random, count*features(d.Units), 0.1), noise(random, d.Units, 1), noise(random, steps+1, 1)
	for name, run := range map[string]freeRunner{"plain": runFreePlain(d.draw()), "tuned": runFree(d.draw())} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			squares := make([]float64, count)
			for b.Loop() {
				run(squares, readouts, start, values, task.FreeRun{Start: 1, End: steps + 1, Low: -1, High: 1})
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*count*steps), "ns/step")
		})
	}
}

func BenchmarkGram(b *testing.B) {
	g := newGram(features(cleanRecipe.Units) + 1)
	rows := noise(num.NewRand(1, "test", 0), 256*g.size, 1)
	for name, sum := range map[string]func(gram, []float32){"plain": sumProductsPlain, "tuned": sumProducts} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				clear(g.sums)
				sum(g, rows)
			}
		})
	}
}
