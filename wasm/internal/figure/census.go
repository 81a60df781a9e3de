package figure

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"engram/chart"
	"engram/engine/display"
	"engram/wasm/internal/lab"
)

const censusHeight = 230

// Behaviours draws how many different behaviours the population held as the search went on.
func Behaviours(width float64, samples []lab.Sample) *chart.SVG {
	points := make([]chart.Point, len(samples))
	most := 0
	for i, sample := range samples {
		points[i], most = chart.Point{X: float64(sample.Evaluations), Y: float64(sample.Behaviours)}, max(most, sample.Behaviours)
	}
	last := points[len(points)-1]
	p := chart.NewPlot(width, censusHeight, fmt.Sprintf("The population holds %.0f behaviours after %.0f evaluations, and held at most %d", last.Y, last.X, most),
		chart.Axis{Label: "evaluations", Log: true, Min: min(max(1, points[0].X), last.X/10) / 1.2, Max: 1.3 * last.X},
		chart.Axis{Label: "Different behaviours", Max: 1.1 * float64(most), Whole: true})
	p.Band([]chart.Point{{X: points[0].X}, {X: last.X}}, points, chart.Style{Fill: chart.Purple, Opacity: 0.12})
	p.Curve(points, chart.Style{Stroke: chart.Purple, Width: 2})
	p.Dot(last, 3, chart.Style{Fill: chart.Purple})
	return p.SVG
}

// Gains draws a bar for each operator: those of its children that beat their parent.
func Gains(width float64, search *lab.Search) *chart.SVG {
	const row = 19
	gains := search.Progress.Snapshot.Gains
	order := make([]int, len(gains))
	left, right, most := 0.0, 0.0, 1
	counts := func(i int) string { return display.Count(gains[i].Improved) + " of " + display.Count(gains[i].Tried) }
	title := []string{"Children that beat their parent, by operator."}
	for i, gain := range gains {
		order[i], most = i, max(most, gain.Improved)
		left, right = max(left, 1.1*chart.TextWidth(gain.Operator)+8), max(right, chart.TextWidth(counts(i))+8)
		title = append(title, gain.Operator+": "+counts(i)+".")
	}
	if !search.Busy() { // rows that change places are hard to follow
		slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(gains[b].Improved, gains[a].Improved) })
	}
	s := chart.New(width, row*float64(len(gains)+1), strings.Join(title, " "))
	for place, i := range order {
		y, length := row*(float64(place)+0.5), max(0, width-left-right)*float64(gains[i].Improved)/float64(most)
		s.Text(left-8, y, gains[i].Operator, chart.Style{Fill: chart.Ink, Anchor: "end"})
		s.Rect(left, y-6, max(1, length), 12, 2, chart.Style{Fill: chart.Green})
		s.Text(left+length+6, y, counts(i), chart.Style{})
	}
	return s
}
