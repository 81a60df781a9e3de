package settings

import (
	"math"
	"strconv"

	"engram/engine/param"
)

// SliderStops is the last position of a key's slider; the first is 0.
const SliderStops = 100

// sliderScale maps a key's range to the slider's and back. A range that spans
// orders of magnitude gets a logarithmic scale.
func sliderScale(p param.Param) (there, back func(float64) float64) {
	shift := 0.0
	if p.Kind == param.Integer && p.Min == 0 {
		shift = 1
	}
	if low := p.Min + shift; low > 0 && p.Max > 64*low {
		return func(x float64) float64 { return math.Log(x + shift) }, func(x float64) float64 { return math.Exp(x) - shift }
	}
	same := func(x float64) float64 { return x }
	return same, same
}

// SliderValue returns the round value at a position of a key's slider.
func SliderValue(p param.Param, stop int) string {
	there, back := sliderScale(p)
	x := back(there(p.Min) + (there(p.Max)-there(p.Min))*float64(stop)/SliderStops)
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'e', 1, 64), 64)
	if p.Kind == param.Integer {
		return strconv.Itoa(int(min(max(math.Round(x), p.Min), p.Max)))
	}
	return strconv.FormatFloat(min(max(x, p.Min), p.Max), 'g', -1, 64)
}

// SliderStop returns the position of a key's slider that is nearest to a value.
func SliderStop(p param.Param, x float64) int {
	there, _ := sliderScale(p)
	if p.Max == p.Min {
		return 0
	}
	return int(math.Round(SliderStops * (there(x) - there(p.Min)) / (there(p.Max) - there(p.Min))))
}
