// Package num holds the maths and the random streams that give the same bits
// on every platform.
//
// Evolution magnifies a last-bit difference into another outcome, and the
// standard library's Exp, Tanh, Pow and NormFloat64 differ between amd64, arm64
// and wasm. Everything here is built from + − × ÷ and square root. Each product
// is wrapped in a conversion, which forbids the compiler to fuse it with an
// addition.
package num

import "math"

const (
	ln2High = 0.693145751953125 // few enough bits that k·ln2High is exact
	ln2Low  = math.Ln2 - ln2High
)

// Exp returns eˣ to within a few units in the last place.
func Exp(x float64) float64 {
	switch {
	case x > 710:
		return math.Inf(1)
	case x < -746:
		return 0
	case math.IsNaN(x):
		return x
	}
	k := math.Floor(float64(x*math.Log2E) + 0.5)
	r := x - float64(k*ln2High) - float64(k*ln2Low)
	sum := 1.0
	for n := 13.0; n >= 1; n-- {
		sum = 1 + float64(sum*r)/n
	}
	return math.Ldexp(sum, int(k))
}

// Log returns the natural logarithm of x to within a few units in the last place.
func Log(x float64) float64 {
	switch {
	case x == 0:
		return math.Inf(-1)
	case x < 0:
		return math.NaN()
	case math.IsNaN(x), math.IsInf(x, 1):
		return x
	}
	m, k := math.Frexp(x)
	if m < math.Sqrt2/2 {
		m, k = m+m, k-1
	}
	// ln m = 2·artanh z.
	z := (m - 1) / (m + 1)
	zz := float64(z * z)
	sum := 0.0
	for n := 21.0; n >= 1; n -= 2 {
		sum = 2/n + float64(sum*zz)
	}
	return float64(float64(k)*math.Ln2) + float64(z*sum)
}

// Pow returns xʸ for x > 0.
func Pow(x, y float64) float64 { return Exp(float64(y * Log(x))) }
