package num_test

import (
	"math"
	"testing"

	"engram/engine/num"
)

func TestExpAndLogFollowTheLibrary(t *testing.T) {
	r := num.NewRand(1, "test", 0)
	for range 20000 {
		x := r.Uniform(-300, 300)
		if got, want := num.Exp(x), math.Exp(x); math.Abs(got-want) > 1e-15*want {
			t.Fatalf("Exp(%v) = %v, want %v", x, got, want)
		}
		y := math.Exp(x / 10)
		if got, want := num.Log(y), math.Log(y); math.Abs(got-want) > 1e-15*math.Abs(want) {
			t.Fatalf("Log(%v) = %v, want %v", y, got, want)
		}
	}
}

func TestTanhAndLogisticKeepTheirBounds(t *testing.T) {
	for x := float32(-20); x < 20; x += 1.0 / 8192 {
		if e := math.Abs(float64(num.Tanh(x)) - math.Tanh(float64(x))); e > 2e-6 {
			t.Fatalf("Tanh(%v) is off by %v", x, e)
		}
		if e := math.Abs(float64(num.Logistic(x)) - 1/(1+math.Exp(-float64(x)))); e > 1e-6 {
			t.Fatalf("Logistic(%v) is off by %v", x, e)
		}
	}
	for x, want := range map[float32]float32{-1e6: 0, 0: 0.5, 1e6: 1} {
		if got := num.Logistic(x); got != want {
			t.Errorf("Logistic(%v) = %v, want %v", x, got, want)
		}
	}
}

func TestNormalHasUnitVariance(t *testing.T) {
	const n = 100000
	r := num.NewRand(1, "test", 0)
	var sum, squares float64
	for range n {
		x := r.Normal()
		sum += x
		squares += x * x
	}
	mean := sum / n
	variance := squares / n
	if math.Abs(mean) > 0.01 || math.Abs(variance-1) > 0.02 {
		t.Errorf("mean %v, variance %v", mean, variance)
	}
}

func TestStreamsDifferByEveryArgument(t *testing.T) {
	seen := map[uint64]bool{}
	for seed := range uint64(20) {
		for _, purpose := range []string{"", "a", "b", "ab"} {
			for index := range 20 {
				first := num.NewRand(seed, purpose, index).Uint64()
				if seen[first] {
					t.Fatalf("stream (%d, %q, %d) repeats another", seed, purpose, index)
				}
				seen[first] = true
			}
		}
	}
}
