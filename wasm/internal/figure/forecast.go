package figure

import (
	"fmt"
	"math"
	"slices"

	"engram/chart"
	"engram/engine/tasks/series"
)

// Forecaster is one model's forecasts.
type Forecaster struct {
	Method string
	chart.Key
	*series.Replay
}

// Forecasts are several models' forecasts of one series, at a playhead.
type Forecasts struct {
	All     []Forecaster // the first is the model on show, and has the series
	OneStep bool         // or else the free runs
	Frame   int
}

var (
	targetStyle   = chart.Style{Stroke: chart.Muted, Width: 4, Opacity: 0.35}
	playheadStyle = chart.Style{Stroke: chart.Ink}
)

// prediction is one line of a chart: a value for each frame.
type prediction struct {
	chart.Key
	at func(frame int) float64
}

// layered returns the forecasters from back to front: a dashed line lets the other show through.
func (f Forecasts) layered() []Forecaster {
	all := slices.Clone(f.All)
	if all[0].Style.Dashed {
		slices.Reverse(all)
	}
	return all
}

// predictions lists persistence and then the models, from back to front.
func (f Forecasts) predictions() []prediction {
	series, run := f.All[0], f.run()
	lines := []prediction{{
		chart.Key{Label: "persistence", Style: chart.Style{Stroke: chart.Green, Opacity: 0.8}},
		func(frame int) float64 { return series.Target[series.Test+frame/run*run-1] },
	}}
	for _, one := range f.layered() {
		values := one.Free
		if f.OneStep {
			values = one.OneStep
		}
		lines = append(lines, prediction{one.Key, func(frame int) float64 { return values[frame] }})
	}
	return lines
}

func legend(lines []prediction) (keys []chart.Key) {
	for _, line := range lines[1:] {
		keys = append(keys, line.Key)
	}
	return append(keys, lines[0].Key)
}

// run returns how many steps pass before a forecaster next sees the true series.
func (f Forecasts) run() int {
	if f.OneStep {
		return 1
	}
	return f.All[0].Horizon
}

func (f Forecasts) kind() string {
	if f.OneStep {
		return "one step ahead"
	}
	return "running free"
}

// page returns the frames in view. The test is cut into equal pages, so that
// the chart stands still while the playhead crosses it.
func (f Forecasts) page(width float64) (first, end int) {
	frames := len(f.All[0].Free)
	pages := math.Ceil(float64(frames) / max(50, 0.6*width))
	length := int(math.Ceil(float64(frames) / pages))
	first = f.Frame / length * length
	return first, min(first+length, frames)
}

// Chart draws the target and the forecasts around the playhead. What is still
// to come is faint.
func (f Forecasts) Chart(width float64) *chart.Plot {
	series, lines := f.All[0], f.predictions()
	first, end := f.page(width)
	from, to := max(0, series.Test+first-max(2, (end-first)/8)), series.Test+end
	p := chart.NewPlot(width, 215, fmt.Sprintf("The series and its forecasts, %s, from step %d to %d", f.kind(), from, to-1),
		stepAxis(from, to), roomy(series.Target[from:to]),
		append([]chart.Key{{Label: "target", Style: targetStyle}}, legend(lines)...)...)
	p.Samples(float64(from), to-from, func(i int) float64 { return series.Target[from+i] }, targetStyle)
	for _, line := range lines {
		faint := line.Style
		faint.Opacity = 0.25
		p.Path(f.outline(p, line, f.Frame, end), faint)
		p.Path(f.outline(p, line, first, f.Frame+1), line.Style)
	}
	now := float64(series.Test + f.Frame)
	p.MarkX(now, "", playheadStyle)
	for _, line := range lines[1:] {
		p.Dot(chart.Point{X: now, Y: line.at(f.Frame)}, 3.5, chart.Style{Fill: line.Style.Stroke})
	}
	return p
}

// outline joins a line's frames. Each free run sets out from the last true value.
func (f Forecasts) outline(p *chart.Plot, line prediction, first, end int) (path chart.Path) {
	series := f.All[0]
	for frame := first; frame < end; frame++ {
		step := series.Test + frame
		if !f.OneStep && frame%series.Horizon == 0 {
			path.MoveTo(p.PixelX(float64(step-1)), p.PixelY(series.Target[step-1]))
		}
		path.LineTo(p.PixelX(float64(step)), p.PixelY(line.at(frame)))
	}
	return path
}

// stepAxis writes its ticks in full, since a view may be a few steps of a long series.
func stepAxis(from, end int) chart.Axis {
	return chart.Axis{
		Label: "step", Min: float64(from), Max: float64(end - 1), Whole: true,
		Format: func(step float64) string { return fmt.Sprint(int(step)) },
	}
}

// roomy returns an axis with room for forecasts that overshoot the values.
func roomy(values []float64) chart.Axis {
	low, high := slices.Min(values), slices.Max(values)
	return chart.Axis{Label: "value", Min: low - (high-low)/8, Max: high + (high-low)/8}
}

// Timeline draws the whole series with its four stretches, and frames what
// [Forecasts.Chart] shows at the same width.
func (f Forecasts) Timeline(width float64) *chart.Plot {
	const height, label = 58, 15
	series := f.All[0]
	length := len(series.Target)
	title := fmt.Sprintf("The whole series: washout from step 0, training from %d, validation from %d, and the test from %d to %d",
		series.Training, series.Validation, series.Test, length-1)
	p := &chart.Plot{
		SVG: chart.New(width, height, title), X: chart.Axis{Max: float64(length)}, Y: roomy(series.Target),
		Left: 1, Right: width - 1, Top: label, Bottom: height - label,
	}
	starts := []int{0, series.Training, series.Validation, series.Test, length}
	for i, stretch := range []struct {
		name, tip string
		colour    chart.Colour
	}{
		{"washout", "The reservoir forgets how it started. Nothing is learned here.", chart.Muted},
		{"training", "The read-outs are fitted here.", chart.Sky},
		{"validation", "The ensemble chooses its probes here.", chart.Purple},
		{"test", "No method learns from this.", chart.Green},
	} {
		left, right := p.PixelX(float64(starts[i])), p.PixelX(float64(starts[i+1]))
		p.Rect(left, p.Top, right-left-1, p.Bottom-p.Top, 2, chart.Style{Fill: stretch.colour, Opacity: 0.25, Tip: stretch.tip})
		// Above and below by turns, since a stretch may be narrower than its name.
		p.Text(max((left+right)/2, chart.TextWidth(stretch.name)/2), [2]float64{6, height - 7}[i%2], stretch.name, chart.Style{Anchor: "middle"})
	}
	p.Samples(0, length, func(i int) float64 { return series.Target[i] }, chart.Style{Stroke: chart.Muted, Width: 0.6})
	first, end := f.page(width)
	left, right := p.PixelX(float64(series.Test+first)), p.PixelX(float64(series.Test+end))
	p.Rect(left, p.Top-1, max(1, right-left), p.Bottom-p.Top+2, 2, chart.Style{Stroke: chart.Ink, Width: 1.5})
	return p
}

// Errors draws each forecast's error through the test, as the NRMSE of a few
// steps at a time.
func (f Forecasts) Errors(width float64) *chart.Plot {
	const spans, least = 80, 1e-9
	series, lines := f.All[0], f.predictions()
	target := series.Target[series.Test:]
	spread, span := deviation(target), 1+len(target)/spans

	curves, y := make([][]chart.Point, len(lines)), chart.Axis{Label: "error (NRMSE)", Log: true, Min: 0.1, Max: 1}
	for i, line := range lines {
		for first := 0; first < len(target); first += span {
			end, sum := min(first+span, len(target)), 0.0
			for frame := first; frame < end; frame++ {
				miss := (line.at(frame) - target[frame]) / spread
				sum += miss * miss
			}
			size := math.Sqrt(sum / float64(end-first))
			curves[i] = append(curves[i], chart.Point{X: float64(series.Test) + float64(first+end-1)/2, Y: size})
			if y.Max = max(y.Max, 1.3*size); size > least {
				y.Min = min(y.Min, size/1.3)
			}
		}
	}
	p := chart.NewPlot(width, 200, "The error of each forecast through the test, "+f.kind(),
		stepAxis(series.Test, len(series.Target)), y, legend(lines)...)
	for i, line := range lines {
		p.Curve(curves[i], line.Style)
	}
	p.MarkX(float64(series.Test+f.Frame), "", playheadStyle)
	return p
}

// deviation returns the standard deviation of some values, or 1 if they are all alike.
func deviation(values []float64) float64 {
	if slices.Min(values) == slices.Max(values) {
		return 1
	}
	mean, sum := 0.0, 0.0
	for _, value := range values {
		mean += value / float64(len(values))
	}
	for _, value := range values {
		sum += (value - mean) * (value - mean)
	}
	return math.Sqrt(sum / float64(len(values)))
}

// FrameAt returns the frame under a click on one of the charts.
func (f Forecasts) FrameAt(p *chart.Plot, x float64) int {
	return int(math.Round(p.ValueX(x))) - f.All[0].Test
}

// Future draws the end of the series, and the forecasts past it.
func (f Forecasts) Future(width float64) *chart.Plot {
	series := f.All[0]
	end, ahead := len(series.Target), len(series.Future)
	from := max(0, end-min(max(4*ahead, 60), 300))
	known := chart.Style{Stroke: chart.Muted, Width: 1.6}
	keys := []chart.Key{{Label: "the series", Style: known}}
	for _, one := range f.All {
		keys = append(keys, one.Key)
	}
	p := chart.NewPlot(width, 200, fmt.Sprintf("The end of the series, and its forecast for %d more steps", ahead),
		stepAxis(from, end+ahead),
		roomy(slices.Concat(series.Target[from:], series.Future)), keys...)
	p.Samples(float64(from), end-from, func(i int) float64 { return series.Target[from+i] }, known)
	p.MarkX(float64(end-1), "", chart.Style{Stroke: chart.Muted, Dashed: true})
	for _, one := range f.layered() {
		values := slices.Concat(series.Target[end-1:], one.Future)
		p.Samples(float64(end-1), len(values), func(i int) float64 { return values[i] }, one.Style)
	}
	return p
}

// Series draws a series that has no forecast yet.
func Series(values []float64, width float64) *chart.SVG {
	p := chart.NewPlot(width, 300, fmt.Sprintf("Your series of %d values, oldest first", len(values)),
		stepAxis(0, len(values)), chart.Span("value", values...))
	p.Samples(0, len(values), func(i int) float64 { return values[i] }, chart.Style{Stroke: chart.Muted, Width: 1.2})
	return p.SVG
}
