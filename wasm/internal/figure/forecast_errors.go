package figure

// An error here is an NRMSE: the root-mean-square error of a forecast, divided by the
// standard deviation of the test. Forecasting the mean therefore scores 1.

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"engram/chart"
	"engram/wasm/internal/words"
)

// Errors draws each forecast's error through the test, for a few steps at a time.
func (f Forecasts) Errors(width float64) *chart.Plot {
	const negligible = 1e-9 // A smaller error does not stretch the axis, which is logarithmic.
	shown := f.All[0]
	lines := f.predictions()
	y := chart.Axis{Label: "error (NRMSE)", Log: true, Min: 0.1, Max: 1, Format: words.NRMSE}
	curves := make([][]chart.Point, len(lines))
	for i, line := range lines {
		curves[i] = f.errorCurve(line)
		for _, point := range curves[i] {
			y.Max = max(y.Max, 1.3*point.Y)
			if point.Y > negligible {
				y.Min = min(y.Min, point.Y/1.3)
			}
		}
	}

	title := "The error of each forecast through the test, " + f.kind()
	x := stepAxis(shown.Test, len(shown.Target))
	p := chart.NewPlot(width, cmp.Or(f.ErrorsHeight, 200), title, x, y, legendOf(lines)...)
	for i, line := range lines {
		p.Curve(curves[i], line.Style)
	}
	p.MarkX(float64(shown.Test+f.Frame), "", playheadStyle)
	return p
}

// errorCurve cuts the test into spans, and returns a line's error in the middle of each.
func (f Forecasts) errorCurve(line prediction) (curve []chart.Point) {
	const mostSpans = 80
	shown := f.All[0]
	target := shown.Target[shown.Test:]
	spread := deviation(target)
	span := 1 + len(target)/mostSpans
	for first := 0; first < len(target); first += span {
		end := min(first+span, len(target))
		sum := 0.0
		for frame := first; frame < end; frame++ {
			miss := (line.at(frame) - target[frame]) / spread
			sum += miss * miss
		}
		middle := float64(shown.Test) + float64(first+end-1)/2
		curve = append(curve, chart.Point{X: middle, Y: math.Sqrt(sum / float64(end-first))})
	}
	return curve
}

// deviation returns the standard deviation of some values, or 1 if they are all alike.
func deviation(values []float64) float64 {
	if slices.Min(values) == slices.Max(values) {
		return 1
	}
	var mean, sum float64
	for _, value := range values {
		mean += value / float64(len(values))
	}
	for _, value := range values {
		sum += (value - mean) * (value - mean)
	}
	return math.Sqrt(sum / float64(len(values)))
}

// Winner says in one sentence which method has the least error on the whole test, for
// the kind of forecast on show. It also says if persistence beats either.
func (f Forecasts) Winner() string {
	opening, baseline := "Running free", f.All[0].Held
	errorOf := func(one Forecaster) float64 { return one.Errors.NRMSE }
	if f.OneStep {
		opening, baseline = "One step ahead", f.All[0].Errors.Persistence
		errorOf = func(one Forecaster) float64 { return one.Errors.OneStep }
	}
	ranked := slices.SortedStableFunc(slices.Values(f.All), func(a, b Forecaster) int {
		return cmp.Compare(errorOf(a), errorOf(b))
	})
	best, worst := ranked[0], ranked[len(ranked)-1]
	if len(ranked) == 1 {
		return opening + ", " + describeContest("the "+best.Label, errorOf(best), "persistence", baseline) + "."
	}

	sentence := opening + ", " + describeContest("the "+best.Label, errorOf(best), "the "+worst.Label, errorOf(worst))
	switch {
	case beats(baseline, errorOf(best)):
		return sentence + ", but persistence beats both with " + words.NRMSE(baseline) + "."
	case beats(baseline, errorOf(worst)):
		return sentence + "; persistence also beats the " + worst.Label + ", with " + words.NRMSE(baseline) + "."
	}
	return sentence + "."
}

// beats reports whether an error is less than another, by enough to show in its digits.
func beats(a, b float64) bool { return a < b && words.NRMSE(a) != words.NRMSE(b) }

// describeContest says which of two forecasts has the lesser error.
func describeContest(name string, nrmse float64, rival string, rivalNRMSE float64) string {
	switch {
	case beats(rivalNRMSE, nrmse):
		return describeContest(rival, rivalNRMSE, name, nrmse)
	case beats(nrmse, rivalNRMSE):
		return fmt.Sprintf("%s beats %s, with an error of %s against %s",
			name, rival, words.NRMSE(nrmse), words.NRMSE(rivalNRMSE))
	}
	return fmt.Sprintf("%s ties with %s, at an error of %s", name, rival, words.NRMSE(nrmse))
}
