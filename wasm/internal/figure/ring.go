package figure

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"engram/chart"
	"engram/engine/methods/nk"
)

// Ring draws an NK ensemble as rings. Its probes are outermost, then come the outputs
// that read them, and their weighted mean is in the middle.
type Ring struct {
	*nk.Selection
	Mean  string // what the ensemble gives: "force" or "forecast"
	Focus int    // the probe that the keyboard would flip
}

const largestRing = 264 // pixels

// ringLayout places the parts of a [Ring]. Its lengths are in pixels.
type ringLayout struct {
	x, y         float64 // the centre
	outer, inner float64 // the radii at which the probes and the outputs stand
	dot          float64 // the radius of a probe, and the side of an output
	slots        float64 // the places around the ring
	k            int
}

func (r Ring) layout(width float64) ringLayout {
	size := min(width, largestRing)
	l := ringLayout{x: width / 2, y: size / 2, outer: size/2 - 15, slots: float64(r.N), k: r.K}
	if !r.Wrap {
		l.slots *= 1.12 // A row has a gap between its ends.
	}
	l.inner = 0.72 * l.outer
	l.dot = clamp(2.7*l.outer/l.slots, 1, 11)
	return l
}

// at returns a point on a circle. Slots count clockwise from the top.
func (l ringLayout) at(slot, radius float64) (x, y float64) {
	sin, cos := math.Sincos(2 * math.Pi * slot / l.slots)
	return l.x + radius*sin, l.y - radius*cos
}

func (l ringLayout) probe(i int) (x, y float64) { return l.at(float64(i), l.outer) }

// output returns the place of an output, which is midway along the probes that it reads.
func (l ringLayout) output(i int) (x, y float64) { return l.at(float64(i)+float64(l.k)/2, l.inner) }

// Draw draws the ring.
func (r Ring) Draw(width float64) *chart.SVG {
	l := r.layout(width)
	on := 0
	for _, bit := range r.Chosen.Bits {
		on += bit
	}
	title := fmt.Sprintf("%d probes, of which %d are on, feed %d outputs. The best %d give the %s.",
		r.N, on, len(r.Tables), r.Top, r.Mean)
	svg := chart.New(width, 2*l.y, title)

	r.drawLinks(svg, l)
	r.drawOutputs(svg, l)
	svg.Circle(l.x, l.y, 28, chart.Style{Fill: chart.Surface, Stroke: chart.Green, Width: 2})
	svg.Text(l.x, l.y, r.Mean, chart.Style{Fill: chart.Ink, Anchor: "middle"})
	for i, bit := range r.Chosen.Bits {
		x, y := l.probe(i)
		drawProbe(svg, x, y, l.dot, i, bit)
	}
	x, y := l.probe(r.Focus)
	svg.Circle(x, y, l.dot+3, chart.Style{Stroke: chart.Orange, Width: 2})
	return svg
}

// drawLinks joins each output to those of its probes that are on.
func (r Ring) drawLinks(svg *chart.SVG, l ringLayout) {
	var ofDropped, ofKept chart.Path
	for i, entry := range r.Entries {
		path := &ofDropped
		if r.Alphas[i] > 0 {
			path = &ofKept
		}
		for j := range r.K + 1 {
			if entry>>j&1 == 1 {
				path.MoveTo(l.output(i))
				path.LineTo(l.probe(i + j))
			}
		}
	}
	svg.Path(ofDropped, chart.Style{Stroke: chart.Muted, Opacity: 0.3, Width: min(l.dot/4, 1)})
	svg.Path(ofKept, chart.Style{Stroke: chart.Blue, Opacity: 0.8, Width: min(l.dot/4, 1.5)})
}

// drawOutputs draws the outputs. Each that the ensemble keeps has a spoke as thick as its weight.
func (r Ring) drawOutputs(svg *chart.SVG, l ringLayout) {
	greatest := slices.Max(r.Alphas)
	thickest := min(l.dot, 30/float64(r.Top), 5)
	for i, alpha := range r.Alphas {
		x, y := l.output(i)
		style := chart.Style{Fill: chart.Surface, Stroke: chart.Muted, Width: min(l.dot/4, 1)}
		if alpha > 0 {
			style.Fill = chart.Green
			style.Stroke = chart.Green
			spoke := chart.Style{Stroke: chart.Green, Opacity: 0.6, Width: max(0.3, thickest*alpha/greatest)}
			svg.Line(x, y, l.x, l.y, spoke)
		}
		style.Tip = fmt.Sprintf("Output %d: score %s, α %.3f", i+1, ScoreText(r.Tables[i][r.Entries[i]]), alpha)
		svg.Rect(x-l.dot/2, y-l.dot/2, l.dot, l.dot, l.dot/5, style)
	}
}

// drawProbe draws a probe, with its number if there is room.
func drawProbe(svg *chart.SVG, x, y, radius float64, probe, bit int) {
	svg.Circle(x, y, radius, probeStyle(bit, radius))
	if radius < 8 {
		return
	}
	text := chart.Style{Fill: chart.Muted, Anchor: "middle", Size: min(radius+1, 11)}
	if bit == 1 {
		text.Fill = chart.Surface
	}
	svg.Text(x, y, strconv.Itoa(probe+1), text)
}

func probeStyle(bit int, radius float64) chart.Style {
	if bit == 1 {
		return chart.Style{Fill: chart.Blue}
	}
	return chart.Style{Fill: chart.Surface, Stroke: chart.Muted, Width: min(radius/4, 1)}
}

// ProbeAt returns the probe nearest to a point on the rim of the ring, or −1.
func (r Ring) ProbeAt(width, x, y float64) int {
	const reach = 22 // pixels to either side of the rim
	l := r.layout(width)
	right, up := x-l.x, l.y-y
	turns := math.Atan2(right, up) / (2 * math.Pi)
	probe := int(math.Mod((turns+1)*l.slots+0.5, l.slots))
	if math.Abs(math.Hypot(right, up)-l.outer) > reach || probe >= r.N {
		return -1
	}
	return probe
}
