package forecast

import (
	"math"
	"slices"
	"testing"

	"engram/engine/num"
)

// noise returns numbers that are uniform within ±limit.
func noise(random *num.Rand, count int, limit float64) []float32 {
	values := make([]float32, count)
	for i := range values {
		values[i] = float32(random.Uniform(-limit, limit))
	}
	return values
}

func near(got, want float64) bool { return math.Abs(got-want) < 1e-6 }

func TestRegression(t *testing.T) {
	// The features are a, b and c, and the target is 2a − 3c. Since b repeats a, the
	// matrix of all three is singular.
	var steps []float32
	for pair := range slices.Chunk(noise(num.NewRand(1, "test", 0), 200, 1), 2) {
		a, c := pair[0], pair[1]
		steps = append(steps, a, a, c, 2*a-3*c)
	}
	g := newGram(4)
	g.fill(steps)

	if w := g.only([]int{0, 2}).solve(1e-9); !near(w[0], 2) || !near(w[1], -3) {
		t.Errorf("without b: got %v, want 2 and −3", w)
	}
	if w := g.solve(1e-300); !near(w[0]+w[1], 2) || !near(w[2], -3) {
		t.Errorf("with b: got %v, want a and b to share 2, and then −3", w)
	}
	// This read-out misses by c at each step.
	got := g.squaredError([]float32{2, 0, -2})
	if want := g.sums[g.index(2, 2)]; !near(got/want, 1) {
		t.Errorf("the squared error is %v, want %v", got, want)
	}
}
