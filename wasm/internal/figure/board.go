package figure

import (
	"fmt"
	"math"
	"strings"

	"engram/chart"
	"engram/wasm/internal/sketch"
	"engram/wasm/picture"
)

// The sizes of the maze editor, in pixels.
const (
	boardHeight    = 240
	largestSquare  = 36
	smallestSquare = 7 // The board grows taller rather than go below this.
	zoomedSquare   = 24
)

// Board is one grid in the maze editor.
type Board struct {
	Grid          sketch.Grid
	Cursor, Fault *sketch.Square // Either may be nil.
	Zoom          *sketch.Square // the middle of a close-up, or nil for the whole grid
}

// boardLayout places the part of a grid that is in view.
type boardLayout struct {
	x, y          int // the top left square in view
	columns, rows int

	// These are in pixels.
	left, top float64 // the corner of that square
	size      float64 // the side of a square
	height    float64 // of the whole drawing
}

func (b Board) layout(width float64) boardLayout {
	l := boardLayout{columns: b.Grid.Width(), rows: len(b.Grid)}
	fitsAcross := (width - 2) / float64(l.columns)
	fitsDown := max(smallestSquare, (boardHeight-2)/float64(l.rows))
	l.size = min(largestSquare, fitsAcross, fitsDown)
	l.height = max(boardHeight, l.size*float64(l.rows)+2)
	if b.Zoom != nil && l.size < zoomedSquare {
		l.size = zoomedSquare
		l.columns = min(l.columns, int(width/zoomedSquare))
		l.rows = min(l.rows, int(l.height/zoomedSquare))
		l.x = clamp(b.Zoom.X-l.columns/2, 0, b.Grid.Width()-l.columns)
		l.y = clamp(b.Zoom.Y-l.rows/2, 0, len(b.Grid)-l.rows)
	}
	l.left = (width - l.size*float64(l.columns)) / 2
	l.top = (l.height - l.size*float64(l.rows)) / 2
	return l
}

func (l boardLayout) corner(x, y int) (left, top float64) {
	return l.left + l.size*float64(x-l.x), l.top + l.size*float64(y-l.y)
}

func (l boardLayout) inView(x, y int) bool {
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
	x = l.x + int(math.Floor((left-l.left)/l.size))
	y = l.y + int(math.Floor((top-l.top)/l.size))
	return clamp(x, l.x, l.x+l.columns-1), clamp(y, l.y, l.y+l.rows-1), l.inView(x, y)
}

// Draw draws the board.
func (b Board) Draw(width float64) *chart.SVG {
	l := b.layout(width)
	s := chart.New(width, l.height, fmt.Sprintf("A maze of %d columns and %d rows", b.Grid.Width(), len(b.Grid)))

	var floor chart.Path
	pieces := chart.New(0, 0, "") // They go on top of the floor and the lines.
	for y := l.y; y < l.y+l.rows; y++ {
		for x := l.x; x < l.x+l.columns; x++ {
			symbol := b.Grid[y][x]
			if symbol == rune(sketch.Wall) {
				continue
			}
			left, top := l.corner(x, y)
			floor.Rect(left, top, l.size, l.size)
			drawPiece(pieces, symbol, left+l.size/2, top+l.size/2, l.size)
		}
	}

	across, down := l.size*float64(l.columns), l.size*float64(l.rows)
	var lines chart.Path
	for i := range l.rows + 1 {
		lines.Rect(l.left, l.top+l.size*float64(i), across, 0)
	}
	for i := range l.columns + 1 {
		lines.Rect(l.left+l.size*float64(i), l.top, 0, down)
	}

	s.Rect(l.left, l.top, across, down, 0, chart.Style{Fill: picture.Wall})
	s.Path(floor, chart.Style{Fill: picture.Floor})
	s.Path(lines, chart.Style{Stroke: chart.Muted, Opacity: 0.3, Width: min(1, l.size/16)})
	s.Place(0, 0, pieces)
	l.outline(s, b.Fault, max(16, l.size+5), chart.Red)
	l.outline(s, b.Cursor, l.size, chart.Blue)
	return s
}

// outline draws a frame of some size around a square, unless that is nil or out of view.
func (l boardLayout) outline(s *chart.SVG, square *sketch.Square, size float64, colour chart.Colour) {
	if square == nil || !l.inView(square.X, square.Y) {
		return
	}
	left, top := l.corner(square.X, square.Y)
	inset := (l.size - size) / 2
	s.Rect(left+inset, top+inset, size, size, 3, chart.Style{Stroke: colour, Width: 2.5})
}

// drawPiece draws what stands on a square. The mouse and the cheese are never too small to be found.
func drawPiece(s *chart.SVG, symbol rune, x, y, size float64) {
	heading := strings.IndexRune(sketch.Arrows, symbol)
	switch {
	case heading >= 0:
		picture.DrawMouse(s, x, y, max(0.8*size, 12), heading)
	case symbol == rune(sketch.Cheese):
		picture.DrawCheese(s, x, y, max(size, 12))
	case symbol != rune(sketch.Floor):
		s.Text(x, y, "?", chart.Style{Fill: chart.Red, Anchor: "middle", Size: 0.7 * size, Bold: true})
	}
}

// SquareName says what a symbol of a maze's text stands for.
func SquareName(symbol rune) string {
	if heading := strings.IndexRune(sketch.Arrows, symbol); heading >= 0 {
		return "the start, facing " + [...]string{"up", "right", "down", "left"}[heading]
	}
	switch sketch.Brush(symbol) {
	case sketch.Wall:
		return "wall"
	case sketch.Floor:
		return "floor"
	case sketch.Cheese:
		return "cheese"
	default:
		return "an unknown character"
	}
}
