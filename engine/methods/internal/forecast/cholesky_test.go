//go:build noasm && ((amd64 && !amd64.v3) || wasm)

// In these builds gonum runs its pure Go code, and the compiler fuses no products.

package forecast

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/lapack/gonum"

	"engram/engine/num"
)

func solveByGonum(g gram) (w []float64, ok bool) {
	n := g.size - 1
	square := make([]float64, n*n)
	w = make([]float64, n)
	for i := range n {
		row := g.row(i, i)
		copy(square[i*n+i:(i+1)*n], row)
		w[i] = row[len(row)-1]
	}
	var lapack gonum.Implementation
	if !lapack.Dpotrf(blas.Upper, n, square, n) {
		return nil, false
	}
	lapack.Dpotrs(blas.Upper, n, 1, square, n, w, 1)
	return w, true
}

func TestCholeskyGivesTheBitsOfGonum(t *testing.T) {
	sameBits := func(a, b float64) bool { return math.Float64bits(a) == math.Float64bits(b) }
	random := num.NewRand(1, "test", 0)
	singular := 0
	for _, n := range []int{1, 2, 5, 63, 64, 65, 128, 129, 270} {
		// With fewer steps than features, only the ridge keeps the matrix from being singular.
		for _, steps := range []int{n / 2, 2 * n} {
			for _, ridge := range []float64{0, 1e-10, 1} {
				g := newGram(n + 1)
				g.fill(noise(random, steps*g.size, 1))
				for i := range n {
					g.sums[g.index(i, i)] += ridge
				}
				want, wantOK := solveByGonum(g)
				got, ok := solveByCholesky(g)
				if ok != wantOK || !slices.EqualFunc(got, want, sameBits) {
					t.Errorf("%d features, %d steps, ridge %g: the solutions differ", n, steps, ridge)
				}
				if !ok {
					singular++
				}
			}
		}
	}
	if singular == 0 {
		t.Error("no matrix was singular")
	}
}
