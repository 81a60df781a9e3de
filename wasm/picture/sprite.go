package picture

import (
	"math"

	"engram/chart"
)

// DrawMouse adds the mouse to a figure, on a square of a size with its middle at (x, y).
func DrawMouse(s *chart.SVG, x, y, size float64, heading int) {
	draw(s, placed(mouse, x, y, float64(heading-1)*math.Pi/2, size))
}

// DrawCheese is as [DrawMouse].
func DrawCheese(s *chart.SVG, x, y, size float64) { draw(s, placed(cheese, x, y, 0, size)) }

func draw(svg *chart.SVG, shapes []Shape) {
	for _, s := range shapes {
		if s.Length == 0 {
			svg.Circle(s.X, s.Y, s.Radius, chart.Style{Fill: s.Colour})
			continue
		}
		// Twice round, so that every corner is a join and is rounded.
		var path chart.Path
		corners := s.corners()
		for i := range 2 * len(corners) {
			path.LineTo(corners[i%len(corners)].X, corners[i%len(corners)].Y)
		}
		svg.Path(path, chart.Style{Fill: s.Colour, Stroke: s.Colour, Width: 2 * s.Radius})
	}
}

// corners returns the trapezoid, before it is grown.
func (s Shape) corners() (corners [4]chart.Point) {
	sin, cos := math.Sincos(s.Angle)
	for i, c := range [4][2]float64{{-s.Length, -s.Back}, {s.Length, -s.Front}, {s.Length, s.Front}, {-s.Length, s.Back}} {
		corners[i] = chart.Point{X: s.X + c[0]*cos - c[1]*sin, Y: s.Y + c[0]*sin + c[1]*cos}
	}
	return corners
}
