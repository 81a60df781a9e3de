package sketch

import (
	"cmp"
	"slices"
	"strings"
)

// These are the engine's limits on a maze. Each grid needs a cheese of its own.
const (
	MostSide  = 64 // squares across or down
	MostGrids = 32
)

// Brush is what a stroke paints. Its value is the symbol that a maze's text has for that.
type Brush rune

// The brushes.
const (
	Floor  Brush = '.'
	Wall   Brush = '#'
	Start  Brush = '^'
	Cheese Brush = 'C'
)

// Arrows are the symbols of the start, by the way that the mouse faces, clockwise from north.
const Arrows = "^>v<"

// Grid is a rectangle of symbols, row by row. It also keeps any that were typed and mean nothing.
type Grid [][]rune

// Square is a place in one of a maze's grids. All three numbers count from 0.
type Square struct{ Grid, X, Y int }

// Width returns the number of squares in a row.
func (g Grid) Width() int { return len(g[0]) }

// resized returns a copy of another size. Any new squares are wall.
func (g Grid) resized(width, height int) Grid {
	grid := make(Grid, height)
	for y := range grid {
		grid[y] = slices.Repeat([]rune{rune(Wall)}, width)
		if y < len(g) {
			copy(grid[y], g[y])
		}
	}
	return grid
}

func (g Grid) clone() Grid { return g.resized(g.Width(), len(g)) }

// room returns an open floor within walls, with the start and a cheese in opposite corners.
func room(width, height int) Grid {
	width, height = max(width, 4), max(height, 3)
	g := Grid{}.resized(width, height)
	for _, row := range g[1 : height-1] {
		copy(row[1:], slices.Repeat([]rune{rune(Floor)}, width-2))
	}
	g[height-2][1] = rune(Start)
	g[1][width-2] = rune(Cheese)
	return g
}

// paint changes one square. The start's brush moves the start there, or turns it if it
// is there already. The cheese's brush takes away a cheese that is there already.
func (g Grid) paint(x, y int, brush Brush) {
	heading := strings.IndexRune(Arrows, g[y][x])
	switch {
	case brush == Cheese && g[y][x] == rune(Cheese):
		g[y][x] = rune(Floor)
	case brush == Start && heading >= 0:
		g.removeStarts()
		g[y][x] = rune(Arrows[(heading+1)%len(Arrows)])
	case brush == Start:
		g[y][x] = g.removeStarts()
	default:
		g[y][x] = rune(brush)
	}
}

// removeStarts turns every start into floor. It returns the symbol of the last, so that
// a start can keep its heading when it moves.
func (g Grid) removeStarts() rune {
	last := rune(Start)
	for _, row := range g {
		for x, symbol := range row {
			if strings.ContainsRune(Arrows, symbol) {
				last = symbol
				row[x] = rune(Floor)
			}
		}
	}
	return last
}

// between returns the squares of a straight stroke, without its first. Each shares a
// side with the one before, since a mouse cannot pass between corners.
func between(from, to Square) (squares []Square) {
	stepX, stepY := cmp.Compare(to.X, from.X), cmp.Compare(to.Y, from.Y)
	across, down := (to.X-from.X)*stepX, (to.Y-from.Y)*stepY
	at := from
	for at != to {
		// Go whichever way the stroke next crosses the edge of a square.
		doneAcross, doneDown := (at.X-from.X)*stepX, (at.Y-from.Y)*stepY
		if (2*doneAcross+1)*down < (2*doneDown+1)*across {
			at.X += stepX
		} else {
			at.Y += stepY
		}
		squares = append(squares, at)
	}
	return squares
}
