// Package evolve holds searches over vectors of fixed length. They know nothing
// of networks, nor of who scores their proposals.
package evolve

import (
	"cmp"
	"slices"

	"engram/engine/num"
)

// A Search proposes vectors and is told their merits, one generation at a time.
type Search interface {
	// Ask returns the generation, which is valid until Tell.
	Ask() [][]float64
	// Tell takes the generation's merits, which are finite. Higher is better.
	Tell(merits []float64)
}

// Ranking returns the indices of merits, best first. Equals keep their order.
func Ranking(merits []float64) []int {
	order := make([]int, len(merits))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(merits[b], merits[a]), a-b) })
	return order
}

// ranked returns the rows in order of merit.
func ranked[T any](rows []T, merits []float64) []T {
	sorted := make([]T, len(rows))
	for rank, i := range Ranking(merits) {
		sorted[rank] = rows[i]
	}
	return sorted
}

func matrix(rows, columns int) [][]float64 {
	return slices.Collect(slices.Chunk(make([]float64, rows*columns), columns))
}

// scatter returns a matrix of numbers drawn uniformly from ±spread.
func scatter(r *num.Rand, rows, columns int, spread float64) [][]float64 {
	m := matrix(rows, columns)
	for _, row := range m {
		for i := range row {
			row[i] = r.Uniform(-spread, spread)
		}
	}
	return m
}

// cauchy returns Cauchy noise, half of which lies within ±scale. It is the slope
// of a random point in a disc, which needs no tangent.
func cauchy(r *num.Rand, scale float64) float64 {
	const steepest = 100
	for {
		u, v := r.Uniform(-1, 1), r.Float64()
		if float64(u*u)+float64(v*v) < 1 && max(u, -u) < steepest*v {
			return float64(scale*u) / v
		}
	}
}

// cross makes a and b the two children of a one-point crossover.
func cross[T any](r *num.Rand, a, b, mother, father []T) {
	cut := r.IntN(len(a))
	copy(a, mother[:cut])
	copy(a[cut:], father[cut:])
	copy(b, father[:cut])
	copy(b[cut:], mother[cut:])
}
