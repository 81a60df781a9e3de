package cmaes

import "engram/engine/methods/internal/evolve"

// The functions of this file round each product, as package num explains. A library
// of linear algebra would not, and its last bits would differ between platforms.

func identity(n int) [][]float64 {
	matrix := evolve.Matrix(n, n)
	for i := range n {
		matrix[i][i] = 1
	}
	return matrix
}

// dot returns the dot product of a and the first len(a) numbers of b.
func dot(a, b []float64) float64 {
	b = b[:len(a)]
	sum := 0.0
	for i, x := range a {
		sum += float64(x * b[i])
	}
	return sum
}

func scale(dst []float64, factor float64) {
	for i := range dst {
		dst[i] *= factor
	}
}

// addScaled adds to dst a multiple of the first len(dst) numbers of src.
func addScaled(dst []float64, factor float64, src []float64) {
	src = src[:len(dst)]
	for i := range dst {
		dst[i] += float64(factor * src[i])
	}
}
