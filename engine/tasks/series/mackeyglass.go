package series

import "engram/engine/num"

// The stretches of the paper's section 4.1.
const (
	mackeyGlassWashout    = 1000
	mackeyGlassTraining   = 1800
	mackeyGlassValidation = 200
	mackeyGlassTest       = 1000
)

func newMackeyGlass(seed uint64, horizon int) *forecasting {
	const transient, starts = 1000, 6000
	t := &forecasting{scale: 1, horizon: horizon, training: mackeyGlassWashout}
	t.validation = t.training + mackeyGlassTraining
	t.test = t.validation + mackeyGlassValidation
	start := transient + num.NewRand(seed, "mackey-glass", 0).IntN(starts)
	t.target = mackeyGlass(start + t.test + mackeyGlassTest)[start:]
	for i, y := range t.target {
		t.target[i] = 1 - 2/(num.Exp(float64(2*(y-1)))+1) // tanh(y − 1)
	}
	t.rescale()
	return t
}

// mackeyGlass integrates ẏ = 0.2 y(t−17) / (1 + y(t−17)¹⁰) − 0.1 y by RK4 from
// a history of 1.2, and returns y at t = 0, 1, 2 and so on.
func mackeyGlass(length int) []float64 {
	const (
		perUnit = 10
		h       = 1.0 / perUnit
		delay   = 17 * perUnit
		history = 1.2
	)
	slope := func(y, delayed float64) float64 {
		square := float64(delayed * delayed)
		fourth := float64(square * square)
		return 0.2*delayed/(1+float64(fourth*fourth*square)) - float64(0.1*y)
	}
	type point struct{ y, slope float64 }
	var past [delay + 1]point // a ring

	samples := make([]float64, 0, length)
	for step, y := 0, history; len(samples) < length; step++ {
		if step%perUnit == 0 {
			samples = append(samples, y)
		}
		before, midway, after := history, history, history
		if step >= delay {
			a, b := past[(step-delay)%len(past)], past[(step-delay+1)%len(past)]
			before, after = a.y, b.y
			midway = float64(0.5*(a.y+b.y)) + float64(h/8*(a.slope-b.slope)) // cubic Hermite
		}
		k1 := slope(y, before)
		k2 := slope(y+float64(h/2*k1), midway)
		k3 := slope(y+float64(h/2*k2), midway)
		k4 := slope(y+float64(h*k3), after)
		past[step%len(past)] = point{y, k1}
		y += float64(h / 6 * (k1 + float64(2*(k2+k3)) + k4))
	}
	return samples
}
