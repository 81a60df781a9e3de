// Package figure draws the page's charts and diagrams. Each is a plain function
// of data and a width in pixels.
package figure

import (
	"fmt"
	"math"
	"slices"

	"engram/chart"
	"engram/engine/task"
	"engram/wasm/internal/lab"
)

// Learning is a search's record.
type Learning struct {
	Task     task.Info
	Best     []chart.Point // evaluations and fitness, at each gain
	Median   []chart.Point
	End      int // evaluations so far
	SolvedAt int // or 0
	Paper    int // the paper's evaluations, or 0
	Picked   int // the index into Best of the champion on show, or −1
	Playable bool
}

// NewLearning returns the record of the search that a lab shows.
func NewLearning(of *lab.Lab) Learning {
	l := Learning{Task: of.Spec.Task(), End: of.Progress.Evaluations, Picked: of.Champion(), Playable: len(of.Champions) > 0}
	for _, champion := range of.Champions {
		l.Best = append(l.Best, chart.Point{X: float64(champion.Evaluations), Y: champion.Fitness})
	}
	for _, sample := range of.Samples {
		l.Median = append(l.Median, chart.Point{X: float64(sample.Evaluations), Y: sample.Median})
	}
	spec := of.Spec
	if of.Busy() {
		spec = of.Searched.Spec
	}
	if record := of.Record(); record != nil {
		spec, l.End = record.Spec, record.Evaluations
		if record.SolvedAt != nil {
			l.SolvedAt = *record.SolvedAt
		}
		for _, gain := range record.History {
			if !l.Playable {
				l.Best = append(l.Best, chart.Point{X: gain[0], Y: gain[1]})
			}
		}
	}
	l.Paper = spec.Notes().Evaluations
	return l
}

// Curve draws the best fitness against evaluations.
func (l Learning) Curve(width float64) *chart.Plot {
	x := chart.Axis{Label: "evaluations", Log: true, Min: 10, Max: 1.3 * float64(max(l.End, l.Paper, 100))}
	var scores []float64
	low, high := math.Inf(1), 0.0
	for _, point := range slices.Concat(l.Best, l.Median) {
		scores, low, high = append(scores, point.Y), min(low, point.Y), max(high, point.Y)
	}
	if len(l.Best) > 0 {
		x.Min = min(max(1, l.Best[0].X), x.Max/10) / 1.2
	}
	direction := " (lower is better)"
	if l.Task.Higher {
		direction = " (higher is better)"
	}
	y := chart.Span(l.Task.Measure+direction, scores...)
	if low > 0 && high > 20*low {
		y.Log, y.Min, y.Max = true, low/1.3, high*1.3
	}

	best, median := chart.Style{Stroke: chart.Blue, Width: 2}, chart.Style{Stroke: chart.Orange, Width: 1.5}
	legend := []chart.Key{{Label: "best", Style: best}}
	if len(l.Median) > 0 {
		legend = append(legend, chart.Key{Label: "median", Style: median})
	}
	p := chart.NewPlot(width, 230, l.title(), x, y, legend...)
	if l.Paper > 0 {
		p.MarkX(float64(l.Paper), "the paper", chart.Style{Stroke: chart.Muted, Dashed: true})
	}
	if l.SolvedAt > 0 {
		at := p.PixelX(float64(l.SolvedAt))
		p.Line(at, p.Top+18, at, p.Bottom, chart.Style{Stroke: chart.Green, Dashed: true})
		p.Text(at-5, p.Top+26, "solved", chart.Style{Fill: chart.Green, Anchor: "end"})
	}
	p.Curve(l.Median, median)
	p.Curve(chart.Steps(l.Best, float64(l.End)), best)
	for i, point := range l.Best {
		if i == l.Picked {
			p.Dot(point, 7, chart.Style{Stroke: chart.Ink, Width: 2, Fill: chart.Surface})
		}
		if l.Playable || len(l.Best) == 1 {
			p.Dot(point, 3, chart.Style{Fill: chart.Blue})
		}
	}
	return p
}

func (l Learning) title() string {
	if len(l.Best) == 0 {
		return "Learning curve, still empty"
	}
	return fmt.Sprintf("Learning curve: the best score goes from %.4g to %.4g in %d evaluations", l.Best[0].Y, l.Best[len(l.Best)-1].Y, l.End)
}

// Nearest returns the index of the gain that is nearest to a click on the curve.
func (l Learning) Nearest(width, x, y float64) int {
	p := l.Curve(width)
	return nearest(len(l.Best), math.Inf(1), func(i int) float64 {
		return math.Hypot(p.PixelX(l.Best[i].X)-x, p.PixelY(l.Best[i].Y)-y)
	})
}
