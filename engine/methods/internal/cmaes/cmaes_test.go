package cmaes_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/optimize"
	"gonum.org/v1/gonum/optimize/functions"

	"engram/engine/methods/internal/cmaes"
	"engram/engine/methods/internal/evolve/evolvetest"
	"engram/engine/num"
)

const dimensions = 6

var settings = cmaes.Settings{Lambda: 10, Sigma: 0.5}

// ridge is a bowl whose axes are oblique, and of very unequal lengths.
func ridge(x []float64) float64 {
	var sum, along float64
	for i, xi := range x {
		along += xi - 1
		sum += math.Pow(10, float64(i)) * along * along
	}
	return sum
}

// gonumMinimise returns the evaluations that gonum's CMA-ES needs to bring cost
// below target, or limit if it does not.
func gonumMinimise(t *testing.T, seed uint64, cost func([]float64) float64, target float64, limit int) int {
	t.Helper()
	spent := 0
	reachedAt := limit
	problem := optimize.Problem{Func: func(x []float64) float64 {
		spent++
		if cost(x) < target {
			reachedAt = min(reachedAt, spent)
		}
		return cost(x)
	}}
	method := &optimize.CmaEsChol{InitStepSize: settings.Sigma, Population: settings.Lambda, Src: rand.NewPCG(seed, 0)}
	limits := &optimize.Settings{FuncEvaluations: limit, Converger: optimize.NeverTerminate{}}
	if _, err := optimize.Minimize(problem, make([]float64, dimensions), limits, method); err != nil {
		t.Fatal(err)
	}
	return reachedAt
}

func TestKeepsUpWithGonum(t *testing.T) {
	const target, limit, seeds = 1e-3, 20_000, 3
	for name, cost := range map[string]func([]float64) float64{
		"sphere":     evolvetest.Sphere,
		"ridge":      ridge,
		"rosenbrock": functions.ExtendedRosenbrock{}.Func,
	} {
		var ours, theirs []int
		for seed := range uint64(seeds) {
			search := cmaes.New(num.NewRand(seed, name, 0), dimensions, settings)
			spent, _ := evolvetest.Minimise(search, cost, target, limit)
			ours = append(ours, spent)
			theirs = append(theirs, gonumMinimise(t, seed, cost, target, limit))
		}
		slices.Sort(ours)
		slices.Sort(theirs)
		const median = seeds / 2
		if theirs[median] == limit || ours[median] > theirs[median] {
			t.Errorf("%s: took %v evaluations, and gonum %v", name, ours, theirs)
		}
	}
}

// Only a search that learns the ridge's shape can go on gaining at a steady rate.
func TestLearnsTheShapeOfARidge(t *testing.T) {
	search := cmaes.New(num.NewRand(1, "ridge", 0), dimensions, settings)
	if _, reached := evolvetest.Minimise(search, ridge, 1e-12, 5_000); !reached {
		t.Error("did not reach the bottom")
	}
}

func TestStaysFiniteWhereThereIsNoMinimum(t *testing.T) {
	noise := num.NewRand(1, "noise", 0)
	for name, cost := range map[string]func([]float64) float64{
		"flat":     func([]float64) float64 { return 1 },
		"noise":    func([]float64) float64 { return noise.Float64() },
		"slope":    func(x []float64) float64 { return x[0] },
		"one axis": func(x []float64) float64 { return math.Abs(x[0] - x[1]) },
	} {
		for _, minStep := range []float64{0, 0.1} {
			search := cmaes.New(num.NewRand(1, name, 0), 4, cmaes.Settings{Lambda: 8, Sigma: 1, MinStep: minStep})
			evolvetest.Minimise(search, cost, math.Inf(-1), 40_000)
			x := search.Ask()[0]
			if size := evolvetest.Sphere(x); math.IsNaN(size) || math.IsInf(size, 0) {
				t.Errorf("%s with a least step of %v: proposes %v", name, minStep, x)
			}
		}
	}
}
