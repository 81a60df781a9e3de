package figure

import (
	"engram/chart"
	"engram/wasm/internal/sketch"
	"engram/wasm/picture"
)

// Sight draws all that a mouse sees: the symbols ahead-left, ahead and ahead-right.
func Sight(symbols string, width float64) *chart.SVG {
	const size, gap = 72.0, 6.0
	s := chart.New(width, 2*size+gap+2, "The three squares ahead of the mouse")
	for i, symbol := range symbols {
		x := width/2 + float64(i-1)*(size+gap)
		tile := chart.Style{Fill: picture.Floor, Stroke: chart.Muted}
		label := chart.Style{Fill: chart.Ink, Anchor: "middle"}
		if symbol == rune(sketch.Wall) {
			tile.Fill = chart.Muted
			label.Fill = chart.Surface
		}
		s.Rect(x-size/2, 1, size, size, 10, tile)
		if symbol == rune(sketch.Cheese) {
			picture.DrawCheese(s, x, 0.42*size, 0.8*size)
		}
		s.Text(x, size-11, SquareName(symbol), label)
	}
	picture.DrawMouse(s, width/2, 1.4*size+gap, 0.68*size, 0)
	return s
}
