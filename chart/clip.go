package chart

import "math"

// OffChart is the tip of the arrowheads that stand for values beyond the vertical axis.
const OffChart = "Off the chart"

// ClippedCurves draws lines whose values may lie beyond the vertical axis, which must be
// linear. [Plot.Curve] would draw those flat along the edge, as if they were there. Here
// a line is cut where it leaves, and arrowheads along the edge show which way it went.
// It reports whether any of the lines left.
func (p *Plot) ClippedCurves(lines [][]Point, style Style) (leaves bool) {
	const arrowSpacing = 20 // pixels
	var path Path
	lastArrow := map[float64]float64{} // by edge, the pixel across of its latest arrowhead
	markOutside := func(x, y float64) {
		edge := p.clampY(y)
		if edge == y {
			return
		}
		leaves = true
		if last, drawn := lastArrow[edge]; !drawn || p.PixelX(x)-last >= arrowSpacing {
			lastArrow[edge] = p.PixelX(x)
			p.arrowhead(Point{x, y}, 3.5, Style{Fill: style.Stroke, Opacity: style.Opacity})
		}
	}
	for _, line := range lines {
		for i, to := range line {
			from := line[max(i-1, 0)]
			start, end, visible := p.clip(from, to)
			if !visible {
				markOutside(to.X, to.Y)
				continue
			}
			if i == 0 || start != from {
				path.MoveTo(p.PixelX(start.X), p.PixelY(start.Y))
			}
			path.LineTo(p.PixelX(end.X), p.PixelY(end.Y))
			markOutside(end.X, to.Y)
		}
	}
	p.Path(path, style)
	return leaves
}

// ClippedDot is [Plot.Dot], except that a point beyond the vertical axis becomes an arrowhead.
func (p *Plot) ClippedDot(point Point, radius float64, style Style) {
	if p.clampY(point.Y) == point.Y {
		p.Dot(point, radius, style)
	} else {
		p.arrowhead(point, 1.5*radius, style)
	}
}

func (p *Plot) clampY(y float64) float64 { return min(max(y, p.Y.Min), p.Y.Max) }

// clip returns the part of a segment that lies within the vertical axis, if any does.
func (p *Plot) clip(from, to Point) (start, end Point, visible bool) {
	if !(max(from.Y, to.Y) >= p.Y.Min && min(from.Y, to.Y) <= p.Y.Max) {
		return Point{}, Point{}, false
	}
	moveInside := func(point Point) Point {
		y := p.clampY(point.Y)
		if y == point.Y {
			return point
		}
		along := (y - from.Y) / (to.Y - from.Y)
		return Point{from.X + along*(to.X-from.X), y}
	}
	return moveInside(from), moveInside(to), true
}

// arrowhead draws a triangle at the edge of the plot, which points to a value beyond it.
func (p *Plot) arrowhead(beyond Point, size float64, style Style) {
	x, tip := p.PixelX(beyond.X), p.PixelY(beyond.Y)
	base := tip + math.Copysign(1.7*size, beyond.Y-p.Y.Max)
	var triangle Path
	triangle.MoveTo(x, tip)
	triangle.LineTo(x-size, base)
	triangle.LineTo(x+size, base)
	style.Tip = OffChart
	p.Path(triangle, style)
}
