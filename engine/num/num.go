// Package num holds maths and random streams that give the same bits on every platform.
//
// Evolution magnifies a difference in the last bit into a different outcome, and
// the standard library's Exp, Tanh, Pow and NormFloat64 differ between amd64, arm64
// and WebAssembly. Code that feeds a result therefore keeps to three rules:
//
//   - Take every random number from a [Rand].
//   - Use only + − × ÷, functions that are exact or exactly rounded, such as
//     math.Abs, math.Floor and math.Sqrt, and the functions of this package.
//   - Wrap a product that feeds a sum in a conversion, as in float64(a*b) + c. On
//     some processors the compiler would otherwise fuse the two into one operation,
//     which rounds once instead of twice.
package num

import "math"

// ln 2 is split in two. The first part has so few bits that its multiples are exact.
const (
	ln2High = 0.693145751953125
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
	// Write x as k·ln 2 + r with r small, so that eˣ = 2ᵏ·eʳ. Then sum the Taylor series of eʳ.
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
	// Write x as m·2ᵏ with m near 1, so that ln x = k·ln 2 + ln m.
	m, k := math.Frexp(x)
	if m < math.Sqrt2/2 {
		m += m
		k--
	}
	// Then sum the series ln m = 2·(z + z³/3 + z⁵/5 + …).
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
