package study

import (
	"math"
	"slices"

	"engram/chart"
	"engram/engine/method"
)

// SolvedChart draws the share of runs solved against evaluations, with Wilson's
// interval at each point as a band.
func (r Race) SolvedChart(width float64) *chart.SVG {
	x := r.evaluationsAxis()
	percent := func(share float64) string { return chart.Short(share) + "%" }
	y := chart.Axis{Label: "Runs solved", Max: 100, Format: percent}
	plot := r.plot(width, "The share of runs solved against evaluations, on "+r.Title, x, y)

	curves := make([][]chart.Point, len(r.Rows))
	for i, row := range r.Rows {
		var middle, low, high []chart.Point
		for solved, at := range row.solvingTimes(x.Min) {
			share := wilson(solved, row.Count)
			middle = append(middle, chart.Point{X: at, Y: 100 * float64(share.Value)})
			low = append(low, chart.Point{X: at, Y: 100 * float64(share.Low)})
			high = append(high, chart.Point{X: at, Y: 100 * float64(share.High)})
		}
		// If an unsolved run was cut short, the curve is unknown beyond the longest run.
		end := x.Max
		if slices.ContainsFunc(row.Runs, wasCutShort) {
			end = row.longestRun()
		}
		plot.Band(chart.Steps(low, end), chart.Steps(high, end), bandStyle(i))
		curves[i] = chart.Steps(middle, end)
	}
	// The curves come last, so that no band covers one.
	for i, curve := range curves {
		plot.Curve(curve, chart.Style{Stroke: chart.Series(i), Width: 2, Tip: r.Rows[i].Label})
	}
	return plot.SVG
}

func wasCutShort(run Run) bool { return !run.Solved && run.Stop != method.StopComplete }

// evaluationsAxis reaches from before the first solution to past the longest run.
func (r Race) evaluationsAxis() chart.Axis {
	axis := chart.Axis{Label: "Evaluations", Min: math.Inf(1), Log: true, Whole: true}
	for _, row := range r.Rows {
		axis.Min = min(axis.Min, float64(row.Scores["solvedAt"].Min)/2, row.longestRun()/10)
		axis.Max = max(axis.Max, row.longestRun())
	}
	axis.Min = max(axis.Min, 0.5)
	axis.Max *= 1.2 // This leaves room for a last step to show.
	return axis
}

// longestRun returns the most evaluations that a run took, and at least 1.
func (r Row) longestRun() float64 { return max(1, float64(r.Scores["evaluations"].Max)) }

// solvingTimes returns, at index k, the evaluations by which k runs had been solved.
func (r Row) solvingTimes(start float64) []float64 {
	times := []float64{start}
	for _, run := range r.Runs {
		if run.Solved {
			times = append(times, float64(run.SolvedAt))
		}
	}
	slices.Sort(times)
	return times
}
