package num

// [Tanh] computes x·P(x²)/Q(x²), which is a minimax fit from 0 to 7. P and Q are cubics
// whose constant terms are 1, and these are their other coefficients. Saved models
// depend on them, so they must never change. They are exported for the SIMD kernels
// and the exported programs, which repeat the function.
const (
	TanhP1 = float32(1.232169139e-01)
	TanhP2 = float32(2.292662883e-03)
	TanhP3 = float32(3.993689445e-06)
	TanhQ1 = float32(4.565435343e-01)
	TanhQ2 = float32(2.114982285e-02)
	TanhQ3 = float32(1.439354505e-04)

	// TanhLimit is an argument at which the fit gives exactly 1.
	TanhLimit = float32(7.03515625)
)

// Tanh returns tanh x to within 2·10⁻⁶, and exactly ±1 beyond ±[TanhLimit].
func Tanh(x float32) float32 {
	if x > TanhLimit {
		x = TanhLimit
	}
	if x < -TanhLimit {
		x = -TanhLimit
	}
	xx := float32(x * x)
	p := float32(xx*TanhP3) + TanhP2
	p = float32(xx*p) + TanhP1
	p = float32(xx*p) + 1
	q := float32(xx*TanhQ3) + TanhQ2
	q = float32(xx*q) + TanhQ1
	q = float32(xx*q) + 1
	return float32(x*p) / q
}

// Logistic returns 1/(1 + e⁻ˣ) to within 10⁻⁶.
func Logistic(x float32) float32 {
	return float32(0.5*Tanh(float32(0.5*x))) + 0.5
}
