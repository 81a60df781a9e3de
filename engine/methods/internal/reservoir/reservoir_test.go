package reservoir

import (
	"math"
	"math/cmplx"
	"testing"

	"gonum.org/v1/gonum/mat"
)

func TestReservoirHasItsSpectralRadius(t *testing.T) {
	for _, design := range []Design{
		{Units: 1, Links: 3, Radius: 0.5},
		{Units: 20, Links: 3, Radius: 0.25},
		{Units: 60, Density: 0.1, Radius: 0.6},
		{Units: 80, Links: 10, Radius: 1.25},
		{Units: 20, Links: 3},
		{Units: 20},
	} {
		for seed := range uint64(6) {
			weights := mat.NewDense(design.Units, design.Units, nil)
			for i, unit := range New(design, seed).Units {
				for _, link := range unit.Links {
					weights.Set(i, int(link.From), float64(link.Weight))
				}
			}
			var eigen mat.Eigen
			eigen.Factorize(weights, mat.EigenNone)
			radius := 0.0
			for _, value := range eigen.Values(nil) {
				radius = max(radius, cmplx.Abs(value))
			}
			if !(math.Abs(radius-design.Radius) <= 0.005*design.Radius) {
				t.Errorf("%+v, seed %d: radius %v", design, seed, radius)
			}
		}
	}
}

func TestReservoirStep(t *testing.T) {
	r := Reservoir{Inputs: 1, Leaks: []float32{1, 0.25}, Units: []Unit{
		{Bias: 0.1, Inputs: []float32{2}, Links: []Link{{1, -1}}},
		{Inputs: []float32{0}, Links: []Link{{0, 3}}},
	}}
	next := make([]float32, 2)
	r.Step(next, []float32{0.2, 0.4}, []float32{0.5})
	for i, want := range []float64{math.Tanh(0.7), 0.3 + 0.25*math.Tanh(0.6)} {
		if math.Abs(float64(next[i])-want) > 1e-5 {
			t.Errorf("unit %d: got %v, want %v", i, next[i], want)
		}
	}
}

func TestGainsScaleEachUnit(t *testing.T) {
	design := Design{Units: 2, Inputs: 3, Input: 1, Bias: 1}
	plain := New(design, 1)
	design.InputGains = []float64{0.25, 2}
	design.BiasGains = []float64{0, 0.5}
	for i, unit := range New(design, 1).Units {
		if want := plain.Units[i].Bias * float32(design.BiasGains[i]); unit.Bias != want {
			t.Errorf("unit %d: the bias is %v, want %v", i, unit.Bias, want)
		}
		for j, weight := range unit.Inputs {
			if want := plain.Units[i].Inputs[j] * float32(design.InputGains[i]); weight != want {
				t.Errorf("unit %d: input weight %d is %v, want %v", i, j, weight, want)
			}
		}
	}
}
