// Package evolvetest helps tests to run an [evolve.Search] on a plain function.
package evolvetest

import (
	"slices"

	"engram/engine/methods/internal/evolve"
)

// Minimise runs a search until some vector's cost is below target, or until it has
// spent limit evaluations. It returns the evaluations that it spent.
func Minimise(search evolve.Search, cost func([]float64) float64, target float64, limit int) (spent int, reached bool) {
	for spent < limit {
		var fitness []float64
		for _, x := range search.Ask() {
			fitness = append(fitness, -cost(x))
		}
		spent += len(fitness)
		if -slices.Max(fitness) < target {
			return spent, true
		}
		search.Tell(fitness)
	}
	return spent, false
}

// Sphere is the squared distance from the point whose coordinates are all 0.6. In
// 12 dimensions, blind sampling within ±1 needs about 10⁹ draws to bring it below 0.1.
func Sphere(x []float64) float64 {
	sum := 0.0
	for _, xi := range x {
		sum += float64((xi - 0.6) * (xi - 0.6))
	}
	return sum
}
