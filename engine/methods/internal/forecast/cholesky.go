package forecast

import "math"

// solveByCholesky solves A w = b, where b is the last column of g and A is the square
// to its left. It overwrites g. ok is false if A is not positive definite.
//
// It factors A as UᵀU with U upper triangular, solves Uᵀv = b, and then solves U w = v.
// A library would do the same, but its assembly gives other last bits on each kind of
// processor. The digests of saved runs depend on the order of the operations here,
// which is that of Dpotrf and Dpotrs in gonum's pure Go code.
func solveByCholesky(g gram) (w []float64, ok bool) {
	n := g.size - 1

	// Row i of A becomes row i of U. The same steps turn b, at the end of the rows, into v.
	for i := range n {
		pivot := pivotOf(g, i)
		if pivot <= 0 || math.IsNaN(pivot) {
			return nil, false
		}
		subtractRowsAbove(g, i)
		row := g.row(i, i)
		row[0] = math.Sqrt(pivot)
		reciprocal := 1 / row[0]
		for j := 1; j < len(row); j++ {
			row[j] *= reciprocal
		}
	}

	w = make([]float64, n)
	for i := n - 1; i >= 0; i-- {
		row := g.row(i, i)
		sum := row[n-i]
		for j := i + 1; j < n; j++ {
			sum -= float64(row[j-i] * w[j])
		}
		w[i] = sum * (1 / row[0])
	}
	return w, true
}

// pivotOf returns Aᵢᵢ − Σ Uₖᵢ², over the rows k above i. As in LAPACK, the rows are in
// blocks, and the squares from the block of row i are added up before they are subtracted.
func pivotOf(g gram, i int) float64 {
	const blockSize = 64
	blockStart := i / blockSize * blockSize
	pivot := g.sums[g.index(i, i)]
	inBlock := 0.0
	for k := range i {
		u := g.sums[g.index(k, i)]
		if k < blockStart {
			pivot -= float64(u * u)
		} else {
			inBlock += float64(u * u)
		}
	}
	return pivot - inBlock
}

// subtractRowsAbove subtracts Σ Uₖᵢ Uₖⱼ, over the rows k above i, from each Aᵢⱼ to the
// right of the diagonal. Nearly all the time goes here. It takes four rows in one pass,
// which saves loads and stores and leaves the order of the subtractions alone.
func subtractRowsAbove(g gram, i int) {
	row := g.row(i, i+1)
	above := func(k int) (float64, []float64) { return g.sums[g.index(k, i)], g.row(k, i+1)[:len(row)] }
	k := 0
	for ; k+4 <= i; k += 4 {
		u0, row0 := above(k)
		u1, row1 := above(k + 1)
		u2, row2 := above(k + 2)
		u3, row3 := above(k + 3)
		for j, a := range row {
			row[j] = a - float64(u0*row0[j]) - float64(u1*row1[j]) - float64(u2*row2[j]) - float64(u3*row3[j])
		}
	}
	for ; k < i; k++ {
		u, other := above(k)
		for j := range row {
			row[j] -= float64(u * other[j])
		}
	}
}
