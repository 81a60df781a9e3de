package forecast

import (
	"math"
	"slices"
)

// A gram is the Gram matrix Σ z zᵀ over the steps of a stretch, where z is a step's
// features followed by its target. If H has a row of features for each step and y
// holds the targets, then it is HᵀH with Hᵀy as its last column. That is all that
// Eq. 4 needs, and its size does not depend on the length of the series.
type gram struct {
	size int       // the length of z
	sums []float64 // the upper triangle, row by row; the matrix is symmetric
}

func newGram(size int) gram { return gram{size, make([]float64, size*(size+1)/2)} }

// index returns the place in sums of row i and column j, for i ≤ j.
func (g gram) index(i, j int) int { return i*(2*g.size-i-1)/2 + j }

// row returns row i from column j to its end, for i ≤ j.
func (g gram) row(i, j int) []float64 { return g.sums[g.index(i, j):][:g.size-j] }

// fillPlain fills an empty matrix from the z of some steps, which lie end to end.
func (g gram) fillPlain(steps []float32) {
	for z := range slices.Chunk(steps, g.size) {
		for i, x := range z {
			sums := g.row(i, i)
			for j, y := range z[i:] {
				sums[j] += float64(float64(x) * float64(y))
			}
		}
	}
}

// add takes in the sums of another stretch.
func (g gram) add(sums []float64) {
	for i, sum := range sums {
		g.sums[i] += sum
	}
}

// only returns the matrix of some of the features, which must be in rising order, and the target.
func (g gram) only(features []int) gram {
	kept := append(slices.Clip(features), g.size-1)
	sums := make([]float64, 0, len(kept)*(len(kept)+1)/2)
	for at, i := range kept {
		for _, j := range kept[at:] {
			sums = append(sums, g.sums[g.index(i, j)])
		}
	}
	return gram{len(kept), sums}
}

// solve does a ridge regression. It returns w = (HᵀH + ridge·I)⁻¹ Hᵀy, which is Eq. 4
// with its regularisation term. Where rounding leaves the matrix singular, it raises
// the ridge tenfold until there is a solution. The sums must be finite.
func (g gram) solve(ridge float64) []float64 {
	system := newGram(g.size)
	for {
		copy(system.sums, g.sums)
		for i := range g.size - 1 {
			system.sums[g.index(i, i)] += ridge
		}
		weights, ok := solveByCholesky(system)
		if ok && !slices.ContainsFunc(weights, outOfRange) {
			return weights
		}
		ridge = max(10*ridge, 1e-12)
	}
}

// maxWeight limits the weights of a read-out, so that every forecast is finite.
const maxWeight = 1e12

// outOfRange reports whether a weight is too large, or NaN.
func outOfRange[T float32 | float64](weight T) bool {
	return math.IsNaN(float64(weight)) || math.Abs(float64(weight)) > maxWeight
}

// squaredError returns a read-out's sum of squared errors over the stretch, one step
// ahead. With w as its weights followed by −1, an error is w·z, so the sum is wᵀGw.
func (g gram) squaredError(readout []float32) float64 {
	w := append(slices.Clip(readout), -1)
	total := 0.0
	for i := range w {
		// Each entry off the diagonal counts twice, since the lower triangle is not stored.
		row := g.row(i, i)
		sum := float64(0.5 * row[0] * float64(w[i]))
		for j, weight := range w[i+1:] {
			sum += float64(row[1+j] * float64(weight))
		}
		total += float64(2 * sum * float64(w[i]))
	}
	return max(total, 0) // rounding can take a perfect fit below 0
}
