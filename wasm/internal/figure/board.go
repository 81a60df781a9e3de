package figure

import (
	"fmt"
	"math"
	"strings"

	"engram/chart"
	"engram/wasm/internal/sketch"
	"engram/wasm/picture"
)

// Sizes of the editor, in pixels.
const (
	boardHeight  = 240
	mostSquare   = 36
	leastSquare  = 7 // the board grows taller rather than go below this
	zoomedSquare = 24
)

// Board is one grid in the maze editor.
type Board struct {
	Grid          sketch.Grid
	Cursor, Fault *sketch.Square // either may be nil
	Zoom          *sketch.Square // the middle of a close-up, or nil for the whole grid
}

// layout places the squares from (x, y), columns across and rows down, at (left, top).
type layout struct {
	x, y, columns, rows     int
	left, top, size, height float64
}

func (b Board) layout(width float64) layout {
	l := layout{columns: b.Grid.Width(), rows: len(b.Grid)}
	l.size = min(mostSquare, (width-2)/float64(l.columns), max(leastSquare, (boardHeight-2)/float64(l.rows)))
	l.height = max(boardHeight, l.size*float64(l.rows)+2)
	if b.Zoom != nil && l.size < zoomedSquare {
		columns, rows := min(l.columns, int(width/zoomedSquare)), min(l.rows, int(l.height/zoomedSquare))
		l.x, l.y = min(max(b.Zoom.X-columns/2, 0), l.columns-columns), min(max(b.Zoom.Y-rows/2, 0), l.rows-rows)
		l.columns, l.rows, l.size = columns, rows, zoomedSquare
	}
	l.left, l.top = (width-l.size*float64(l.columns))/2, (l.height-l.size*float64(l.rows))/2
	return l
}

func (l layout) corner(x, y int) (left, top float64) {
	return l.left + l.size*float64(x-l.x), l.top + l.size*float64(y-l.y)
}

func (l layout) holds(x, y int) bool {
	return x >= l.x && x < l.x+l.columns && y >= l.y && y < l.y+l.rows
}

// Cramped reports whether the whole grid's squares are too small for a finger.
func (b Board) Cramped(width float64) bool {
	return Board{Grid: b.Grid}.layout(width).size < 0.75*zoomedSquare
}

// Panned returns the middle of the view after it has moved by so many halves of itself.
func (b Board) Panned(width float64, across, down int) (x, y int) {
	l := b.layout(width)
	return l.x + (1+across)*(l.columns/2), l.y + (1+down)*(l.rows/2)
}

// SquareAt returns the square in view that is nearest to a pointer, and whether the pointer is on it.
func (b Board) SquareAt(width, left, top float64) (x, y int, inside bool) {
	l := b.layout(width)
	x, y = l.x+int(math.Floor((left-l.left)/l.size)), l.y+int(math.Floor((top-l.top)/l.size))
	return min(max(x, l.x), l.x+l.columns-1), min(max(y, l.y), l.y+l.rows-1), l.holds(x, y)
}

// Draw draws the board.
func (b Board) Draw(width float64) *chart.SVG {
	l := b.layout(width)
	s, marks := chart.New(width, l.height, fmt.Sprintf("A maze of %d columns and %d rows", b.Grid.Width(), len(b.Grid))), chart.New(0, 0, "")
	across, down := l.size*float64(l.columns), l.size*float64(l.rows)
	var floor, lines chart.Path
	for y := l.y; y < l.y+l.rows; y++ {
		for x := l.x; x < l.x+l.columns; x++ {
			symbol := b.Grid[y][x]
			if symbol == rune(sketch.Wall) {
				continue
			}
			left, top := l.corner(x, y)
			floor.Rect(left, top, l.size, l.size)
			drawSymbol(marks, symbol, left+l.size/2, top+l.size/2, l.size)
		}
	}
	for i := range l.rows + 1 {
		lines.Rect(l.left, l.top+l.size*float64(i), across, 0)
	}
	for i := range l.columns + 1 {
		lines.Rect(l.left+l.size*float64(i), l.top, 0, down)
	}
	s.Rect(l.left, l.top, across, down, 0, chart.Style{Fill: picture.Wall})
	s.Path(floor, chart.Style{Fill: picture.Floor})
	s.Path(lines, chart.Style{Stroke: chart.Muted, Opacity: 0.3, Width: min(1, l.size/16)})
	s.Place(0, 0, marks)

	ring := func(at *sketch.Square, size float64, colour chart.Colour) {
		if at != nil && l.holds(at.X, at.Y) {
			left, top := l.corner(at.X, at.Y)
			s.Rect(left+(l.size-size)/2, top+(l.size-size)/2, size, size, 3, chart.Style{Stroke: colour, Width: 2.5})
		}
	}
	ring(b.Fault, max(16, l.size+5), chart.Red)
	ring(b.Cursor, l.size, chart.Blue)
	return s
}

// drawSymbol draws what stands on a square, never too small to be found.
func drawSymbol(s *chart.SVG, symbol rune, x, y, size float64) {
	switch heading := strings.IndexRune(sketch.Arrows, symbol); {
	case heading >= 0:
		picture.DrawMouse(s, x, y, max(0.8*size, 12), heading)
	case symbol == rune(sketch.Cheese):
		picture.DrawCheese(s, x, y, max(size, 12))
	case symbol != rune(sketch.Floor):
		s.Text(x, y, "?", chart.Style{Fill: chart.Red, Anchor: "middle", Size: 0.7 * size, Bold: true})
	}
}

// SquareName says what a symbol of the notation stands for.
func SquareName(symbol rune) string {
	if heading := strings.IndexRune(sketch.Arrows, symbol); heading >= 0 {
		return "the start, facing " + [...]string{"up", "right", "down", "left"}[heading]
	}
	if name, known := map[sketch.Brush]string{sketch.Wall: "wall", sketch.Floor: "floor", sketch.Cheese: "cheese"}[sketch.Brush(symbol)]; known {
		return name
	}
	return "an unknown character"
}
