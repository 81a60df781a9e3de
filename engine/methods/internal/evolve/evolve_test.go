package evolve_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/optimize"
	"gonum.org/v1/gonum/optimize/functions"

	"engram/engine/methods/internal/evolve"
	"engram/engine/num"
)

// evaluationsTo returns how many evaluations a search needs to bring cost below
// a target, or limit if it does not.
func evaluationsTo(search evolve.Search, cost func([]float64) float64, target float64, limit int) int {
	for spent := 0; spent < limit; {
		var merits []float64
		for _, x := range search.Ask() {
			merits = append(merits, -cost(x))
		}
		if spent += len(merits); -slices.Max(merits) < target {
			return spent
		}
		search.Tell(merits)
	}
	return limit
}

func sphere(x []float64) (sum float64) {
	for _, xi := range x {
		sum += (xi - 0.6) * (xi - 0.6)
	}
	return sum
}

// ridge is a bowl whose axes are oblique, and of very unequal lengths.
func ridge(x []float64) (sum float64) {
	along := 0.0
	for i, xi := range x {
		along += xi - 1
		sum += math.Pow(10, float64(i)) * along * along
	}
	return sum
}

func TestCMAKeepsUpWithGonum(t *testing.T) {
	const size, lambda, target, limit, seeds = 6, 10, 1e-3, 20_000, 3
	for name, cost := range map[string]func([]float64) float64{
		"sphere": sphere, "ridge": ridge, "rosenbrock": functions.ExtendedRosenbrock{}.Func,
	} {
		var ours, theirs []int
		for seed := range uint64(seeds) {
			ours = append(ours, evaluationsTo(evolve.NewCMA(num.NewRand(seed, name, 0), size, lambda, 0.5, 0), cost, target, limit))

			spent, reached := 0, limit
			problem := optimize.Problem{Func: func(x []float64) float64 {
				if spent++; cost(x) < target {
					reached = min(reached, spent)
				}
				return cost(x)
			}}
			method := &optimize.CmaEsChol{InitStepSize: 0.5, Population: lambda, Src: rand.NewPCG(seed, 0)}
			settings := &optimize.Settings{FuncEvaluations: limit, Converger: optimize.NeverTerminate{}}
			if _, err := optimize.Minimize(problem, make([]float64, size), settings, method); err != nil {
				t.Fatal(err)
			}
			theirs = append(theirs, reached)
		}
		slices.Sort(ours)
		slices.Sort(theirs)
		a, b := ours[seeds/2], theirs[seeds/2]
		t.Logf("%s: median evaluations %d, and gonum's %d", name, a, b)
		if b == limit || a > b {
			t.Errorf("%s: took %v evaluations, and gonum %v", name, ours, theirs)
		}
	}
}

// Only a search that learns the ridge's shape can go on gaining at a steady rate.
func TestCMALearnsTheShapeOfARidge(t *testing.T) {
	const limit = 5_000
	if evaluationsTo(evolve.NewCMA(num.NewRand(1, "ridge", 0), 6, 10, 0.5, 0), ridge, 1e-12, limit) >= limit {
		t.Error("did not reach the bottom")
	}
}

func TestCMAStaysFiniteWithoutAGradient(t *testing.T) {
	noise := num.NewRand(1, "noise", 0)
	for name, cost := range map[string]func([]float64) float64{
		"flat":     func([]float64) float64 { return 1 },
		"noise":    func([]float64) float64 { return noise.Float64() },
		"slope":    func(x []float64) float64 { return x[0] },
		"one axis": func(x []float64) float64 { return math.Abs(x[0] - x[1]) },
	} {
		for _, floor := range []float64{0, 0.1} {
			search := evolve.NewCMA(num.NewRand(1, name, 0), 4, 8, 1, floor)
			evaluationsTo(search, cost, math.Inf(-1), 40_000)
			if x := search.Ask()[0]; math.IsNaN(sphere(x)) || math.IsInf(sphere(x), 0) {
				t.Errorf("%s with a floor of %v: proposes %v", name, floor, x)
			}
		}
	}
}

func TestPopulationsDescendABowl(t *testing.T) {
	// Blind sampling would need about 10⁹ draws to come this near.
	const neurons, weights, target, limit = 3, 4, 0.1, 30_000
	settings := evolve.Cooperation{Size: 20, Spread: 1, Mutation: 0.3, Noise: 0.05, Burst: 10}
	r := num.NewRand(1, "bowl", 0)
	for _, search := range []evolve.Search{
		evolve.NewCoSyNE(r, neurons, weights, settings),
		evolve.NewESP(r, neurons, weights, settings),
		evolve.NewGenetic(r, neurons*weights, 50),
	} {
		if evaluationsTo(search, sphere, target, limit) >= limit {
			t.Errorf("%T did not reach the bottom", search)
		}
	}
}
