package figure

import (
	"fmt"

	"engram/chart"
)

// Rounds charts the objective of NK selection in the rounds before one, which counts from 1.
// The objective is the sum of the scores that a round selected.
func Rounds(objectives []float32, round int, width float64) *chart.SVG {
	first := round - len(objectives)
	greatest := 0.0
	for _, objective := range objectives {
		greatest = max(greatest, float64(objective))
	}
	title := fmt.Sprintf("The objective in each of %d rounds, up to %.3g", len(objectives), greatest)
	x := chart.Axis{Min: float64(first - 1), Max: float64(max(round, 20)), Whole: true}
	y := chart.Axis{Label: "Σ f by round, each from new starts", Max: 1.05 * greatest}
	p := chart.NewPlot(width, 112, title, x, y)
	objective := func(i int) float64 { return float64(objectives[i]) }
	p.Samples(float64(first), len(objectives), objective, chart.Style{Stroke: chart.Blue, Width: 1.5})
	return p.SVG
}
