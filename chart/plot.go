package chart

import "slices"

// Key is an entry of a legend.
type Key struct {
	Label string
	Style Style
}

// Plot is a figure with two labelled axes. Its own methods take the axes'
// units and hold what they draw within the axes; those of its [SVG] take pixels.
type Plot struct {
	*SVG
	X, Y                     Axis
	Left, Top, Right, Bottom float64 // the plotting area, in pixels

	markLabels []box // where the labels of MarkX stand, so that a later one can avoid them
}

// box is the room that a label takes, in pixels.
type box struct{ left, right, middle float64 }

const (
	lineHeight = 14  // the least distance between the middles of two lines of text
	lowPlot    = 180 // a plot lower than this has tighter margins and ticks
)

// NewPlot draws the axes, the grid and the legend of a plot.
func NewPlot(width, height float64, title string, x, y Axis, legend ...Key) *Plot {
	p := &Plot{SVG: New(width, height, title), X: x.usable(), Y: y.usable(), Left: 40, Right: width - 14}
	belowHeading, labelRow := 18.0, 16.0
	if height < lowPlot {
		belowHeading, labelRow = 14, 12
	}
	p.Top = p.heading(y.Label, legend) + belowHeading
	p.Bottom = height - 22
	if x.Label != "" {
		p.Bottom -= labelRow
	}
	p.drawYTicks()
	p.drawXTicks()
	p.Text((p.Left+p.Right)/2, height-labelRow/2-1, x.Label, Style{Anchor: "middle"})
	return p
}

// drawYTicks draws the grid and its labels, and widens the left margin to hold them.
func (p *Plot) drawYTicks() {
	spacing := 36.0
	if p.Height < lowPlot {
		spacing = 20
	}
	ticks := p.Y.legibleTicks(p.Bottom-p.Top, spacing, func(float64) float64 { return lineHeight })
	for _, tick := range ticks {
		p.Left = max(p.Left, TextWidth(p.Y.Format(tick))+10)
	}
	for _, tick := range ticks {
		p.Line(p.Left, p.PixelY(tick), p.Right, p.PixelY(tick), Style{Stroke: Rule})
		p.Text(p.Left-6, p.PixelY(tick), p.Y.Format(tick), Style{Anchor: "end"})
	}
}

func (p *Plot) drawXTicks() {
	p.Line(p.Left, p.Bottom, p.Right, p.Bottom, Style{Stroke: Muted})
	room := func(tick float64) float64 { return TextWidth(p.X.Format(tick)) + 8 }
	for _, tick := range p.X.legibleTicks(p.Right-p.Left, 70, room) {
		at := p.PixelX(tick)
		p.Line(at, p.Bottom, at, p.Bottom+4, Style{Stroke: Muted})
		p.Text(min(at, p.Width-room(tick)/2), p.Bottom+13, p.X.Format(tick), Style{Anchor: "middle"})
	}
}

// heading writes the vertical axis's label and then the legend, wrapping them,
// and returns the height of the last line's middle.
func (p *Plot) heading(label string, legend []Key) float64 {
	x, y := 0.0, 8.0
	if label != "" {
		p.Text(0, y, label, Style{Fill: Ink})
		x = TextWidth(label) + 18
	}
	for _, key := range legend {
		width := 22 + TextWidth(key.Label)
		if x > 0 && x+width > p.Width {
			x, y = 0, y+17
		}
		if key.Style.Fill == "" {
			p.Line(x, y, x+16, y, key.Style)
		} else {
			p.Rect(x+4, y-5, 11, 11, 3, key.Style)
		}
		p.Text(x+21, y, key.Label, Style{})
		x += width + 12
	}
	return y
}

// PixelX returns where a value lies across the figure.
func (p *Plot) PixelX(x float64) float64 { return p.Left + p.X.share(x)*(p.Right-p.Left) }

// PixelY returns where a value lies down the figure.
func (p *Plot) PixelY(y float64) float64 { return p.Bottom - p.Y.share(y)*(p.Bottom-p.Top) }

// ValueX is the reverse of PixelX, for clicks.
func (p *Plot) ValueX(pixel float64) float64 { return p.X.value((pixel - p.Left) / (p.Right - p.Left)) }

// Curve joins points, which are in order of X.
func (p *Plot) Curve(points []Point, style Style) { p.Path(p.outline(nil, points), style) }

// Samples draws the curve of [Plot.Thinned].
func (p *Plot) Samples(first float64, n int, at func(i int) float64, style Style) {
	p.Curve(p.Thinned(first, n, at), style)
}

// Thinned returns the points (first+i, at(i)) for i below n. Where many share a
// column of pixels it keeps their extremes, so the figure's size is bounded.
func (p *Plot) Thinned(first float64, n int, at func(i int) float64) []Point {
	columns := max(1, p.PixelX(first+float64(n))-p.PixelX(first))
	stride := max(1, int(float64(n)/columns))
	var points []Point
	for start := 0; start < n; start += stride {
		low, high := start, start
		for i := start + 1; i < min(n, start+stride); i++ {
			if y := at(i); y < at(low) {
				low = i
			} else if y > at(high) {
				high = i
			}
		}
		for _, i := range slices.Compact([]int{min(low, high), max(low, high)}) {
			points = append(points, Point{first + float64(i), at(i)})
		}
	}
	return points
}

// Steps returns the corners of a staircase that holds each Y until the next X,
// and the last until end.
func Steps(points []Point, end float64) []Point {
	corners := make([]Point, 0, 2*len(points))
	for i, point := range points {
		next := end
		if i+1 < len(points) {
			next = points[i+1].X
		}
		corners = append(corners, point, Point{next, point.Y})
	}
	return corners
}

// Band fills the area between two curves.
func (p *Plot) Band(low, high []Point, style Style) {
	back := slices.Clone(high)
	slices.Reverse(back)
	p.Path(p.outline(p.outline(nil, low), back), style)
}

// Dot marks a point.
func (p *Plot) Dot(point Point, radius float64, style Style) {
	p.Circle(p.PixelX(point.X), p.PixelY(point.Y), radius, style)
}

// MarkX draws a vertical line, with a label at its top on the side that has room.
// The label stays within the figure, and goes below an earlier one that is in its way.
func (p *Plot) MarkX(x float64, label string, style Style) {
	at := p.PixelX(x)
	p.Line(at, p.Top, at, p.Bottom, style)
	if label == "" {
		return
	}
	const gap = 6
	width := 1.1 * TextWidth(label) // Some fonts are wider than the estimate.
	room := box{left: at + gap, middle: p.Top + 8}
	text := Style{Fill: style.Stroke}
	if room.left+width > p.Width {
		room.left = max(0, at-gap-width)
		text.Anchor = "end"
	}
	room.right = room.left + width
	for slices.ContainsFunc(p.markLabels, room.overlaps) {
		room.middle += lineHeight
	}
	p.markLabels = append(p.markLabels, room)
	if text.Anchor == "end" {
		p.Text(room.right, room.middle, label, text)
	} else {
		p.Text(room.left, room.middle, label, text)
	}
}

func (b box) overlaps(other box) bool {
	return b.middle == other.middle && b.left < other.right && other.left < b.right
}

// MarkY draws a horizontal line, with a label above its left end.
func (p *Plot) MarkY(y float64, label string, style Style) {
	p.Line(p.Left, p.PixelY(y), p.Right, p.PixelY(y), style)
	if label != "" {
		p.Text(p.Left+6, p.PixelY(y)-9, label, Style{})
	}
}

func (p *Plot) outline(path Path, points []Point) Path {
	for _, point := range points {
		path.LineTo(p.PixelX(point.X), p.PixelY(point.Y))
	}
	return path
}
