package figure

import (
	"fmt"
	"math"

	"engram/chart"
	"engram/engine/methods/nk"
)

// Ring is an NK ensemble from outside in: its probes, its outputs and their mean.
type Ring struct {
	*nk.Selection
	Mean  string // what the ensemble gives: "force" or "forecast"
	Focus int    // the probe that the keyboard would flip
}

const ringSize = 264 // pixels, at most

// slots is the number of places around the ring. A row has a gap between its ends.
func (r Ring) slots() float64 {
	if r.Wrap {
		return float64(r.N)
	}
	return float64(r.N) * 1.12
}

// Draw draws the ring.
func (r Ring) Draw(width float64) *chart.SVG {
	size, on := min(width, ringSize), 0
	for _, bit := range r.Chosen.Bits {
		on += bit
	}
	svg := chart.New(width, size, fmt.Sprintf("%d probes, of which %d are on, feed %d outputs. The best %d give the %s.", r.N, on, len(r.Tables), r.Top, r.Mean))
	outer := size/2 - 15
	inner, dot := 0.72*outer, min(max(2.7*outer/r.slots(), 1), 11)
	at := func(slot, radius float64) (x, y float64) {
		sin, cos := math.Sincos(2 * math.Pi * slot / r.slots())
		return width/2 + radius*sin, size/2 - radius*cos
	}
	output := func(i int, radius float64) (x, y float64) { return at(float64(i)+float64(r.K)/2, radius) }

	var links, kept chart.Path
	greatest := 0.0
	for i, entry := range r.Entries {
		path := &links
		if greatest = max(greatest, r.Alphas[i]); r.Alphas[i] > 0 {
			path = &kept
		}
		for j := range r.K + 1 {
			if entry>>j&1 == 1 {
				path.MoveTo(output(i, inner))
				path.LineTo(at(float64(i+j), outer))
			}
		}
	}
	svg.Path(links, chart.Style{Stroke: chart.Muted, Opacity: 0.3, Width: min(dot/4, 1)})
	svg.Path(kept, chart.Style{Stroke: chart.Blue, Opacity: 0.8, Width: min(dot/4, 1.5)})

	for i, alpha := range r.Alphas {
		x, y := output(i, inner)
		style := chart.Style{Fill: chart.Surface, Stroke: chart.Muted, Width: min(dot/4, 1)}
		if alpha > 0 {
			style.Fill, style.Stroke = chart.Green, chart.Green
			svg.Line(x, y, width/2, size/2, chart.Style{Stroke: chart.Green, Opacity: 0.6, Width: max(0.3, min(dot, 30/float64(r.Top), 5)*alpha/greatest)})
		}
		style.Tip = fmt.Sprintf("Output %d: score %s, α %.3f", i+1, ScoreText(r.Tables[i][r.Entries[i]]), alpha)
		svg.Rect(x-dot/2, y-dot/2, dot, dot, dot/5, style)
	}
	svg.Circle(width/2, size/2, 28, chart.Style{Fill: chart.Surface, Stroke: chart.Green, Width: 2})
	svg.Text(width/2, size/2, r.Mean, chart.Style{Fill: chart.Ink, Anchor: "middle"})

	for i, bit := range r.Chosen.Bits {
		x, y := at(float64(i), outer)
		drawProbe(svg, x, y, dot, i, bit)
	}
	x, y := at(float64(r.Focus), outer)
	svg.Circle(x, y, dot+3, chart.Style{Stroke: chart.Orange, Width: 2})
	return svg
}

// drawProbe draws a probe, with its number if there is room.
func drawProbe(svg *chart.SVG, x, y, radius float64, probe, bit int) {
	svg.Circle(x, y, radius, probeStyle(bit, radius))
	if radius >= 8 {
		svg.Text(x, y, fmt.Sprint(probe+1), chart.Style{Fill: [...]chart.Colour{chart.Muted, chart.Surface}[bit], Anchor: "middle", Size: min(radius+1, 11)})
	}
}

func probeStyle(bit int, radius float64) chart.Style {
	if bit == 1 {
		return chart.Style{Fill: chart.Blue}
	}
	return chart.Style{Fill: chart.Surface, Stroke: chart.Muted, Width: min(radius/4, 1)}
}

// ProbeAt returns the probe nearest to a point on the rim of the ring, or −1.
func (r Ring) ProbeAt(width, x, y float64) int {
	size := min(width, ringSize)
	x, y = x-width/2, size/2-y
	turns := math.Atan2(x, y) / (2 * math.Pi)
	probe := int(math.Mod((turns+1)*r.slots()+0.5, r.slots()))
	if math.Abs(math.Hypot(x, y)-(size/2-15)) > 22 || probe >= r.N {
		return -1
	}
	return probe
}

// Rounds charts the objective of the selections up to a round, which counts from 1.
func Rounds(objectives []float32, round int, width float64) *chart.SVG {
	first, most := round-len(objectives), 0.0
	for _, objective := range objectives {
		most = max(most, float64(objective))
	}
	p := chart.NewPlot(width, 112, fmt.Sprintf("The objective in each of %d rounds, up to %.3g", len(objectives), most),
		chart.Axis{Min: float64(first - 1), Max: float64(max(round, 20)), Whole: true}, chart.Axis{Label: "Σ f by round, each from new starts", Max: 1.05 * most})
	p.Samples(float64(first), len(objectives), func(i int) float64 { return float64(objectives[i]) }, chart.Style{Stroke: chart.Blue, Width: 1.5})
	return p.SVG
}
