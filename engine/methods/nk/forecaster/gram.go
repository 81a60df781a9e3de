package forecaster

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/lapack/gonum"
)

// gram is Σ z zᵀ over the steps of a stretch, where z is the features and then
// the target. So it holds both HᵀH and Hᵀy of the paper's Eq. 4, and its size
// does not depend on the length of the series.
type gram struct {
	size int
	sums []float64 // the upper triangle, row by row
}

func newGram(size int) gram { return gram{size, make([]float64, size*(size+1)/2)} }

// index finds row i and column j, for i ≤ j.
func (g gram) index(i, j int) int { return i*(2*g.size-i-1)/2 + j }

// sumProductsPlain fills an empty matrix from rows of z.
func sumProductsPlain(g gram, rows []float32) {
	for z := range slices.Chunk(rows, g.size) {
		for i, x := range z {
			sums := g.sums[g.index(i, i):][:len(z)-i]
			for j, y := range z[i:] {
				sums[j] += float64(float64(x) * float64(y))
			}
		}
	}
}

func (g gram) add(sums []float64) {
	for i, sum := range sums {
		g.sums[i] += sum
	}
}

// only returns the matrix of some features, in rising order, and the target.
func (g gram) only(features []int) gram {
	kept := append(slices.Clip(features), g.size-1)
	part := gram{len(kept), make([]float64, 0, len(kept)*(len(kept)+1)/2)}
	for at, i := range kept {
		for _, j := range kept[at:] {
			part.sums = append(part.sums, g.sums[g.index(i, j)])
		}
	}
	return part
}

// maxWeight keeps every prediction finite.
const maxWeight = 1e12

// solve returns w = (HᵀH + ridge·I)⁻¹ Hᵀy. Where rounding leaves the matrix
// singular, it raises the ridge tenfold until there is a solution.
func (g gram) solve(ridge float64) []float64 {
	var lapack gonum.Implementation
	n := g.size - 1
	matrix, weights := make([]float64, n*n), make([]float64, n)
	for ; ; ridge = max(10*ridge, 1e-12) {
		for i := range n {
			copy(matrix[i*n+i:(i+1)*n], g.sums[g.index(i, i):])
			matrix[i*n+i] += ridge
			weights[i] = g.sums[g.index(i, n)]
		}
		if !lapack.Dpotrf(blas.Upper, n, matrix, n) {
			continue
		}
		lapack.Dpotrs(blas.Upper, n, 1, matrix, n, weights, 1)
		if !slices.ContainsFunc(weights, outOfRange) {
			return weights
		}
	}
}

// outOfRange is also true of NaN.
func outOfRange[T float32 | float64](weight T) bool { return !(math.Abs(float64(weight)) <= maxWeight) }

// squaredError returns Σ (w·features − target)² over the stretch.
func (g gram) squaredError(readout []float32) float64 {
	w := append(slices.Clip(readout), -1)
	total := 0.0
	for i := range w {
		row := g.sums[g.index(i, i):]
		sum := float64(0.5 * row[0] * float64(w[i]))
		for j, weight := range w[i+1:] {
			sum += float64(row[1+j] * float64(weight))
		}
		total += float64(2 * sum * float64(w[i]))
	}
	return max(total, 0)
}
