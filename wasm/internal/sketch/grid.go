package sketch

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The most that the engine takes. Each grid needs a cheese of its own.
const (
	MostSide  = 64
	MostGrids = 32
)

// Brush is what a stroke paints, as the notation writes it.
type Brush rune

// The brushes.
const (
	Floor  Brush = '.'
	Wall   Brush = '#'
	Start  Brush = '^'
	Cheese Brush = 'C'
)

// Arrows are the start's symbols, clockwise from north.
const Arrows = "^>v<"

// Grid is a rectangle of the notation's symbols, and of any others that were typed.
type Grid [][]rune

// Square is a place in a sketch. All three count from 0.
type Square struct{ Grid, X, Y int }

// Width returns the number of squares in a row.
func (g Grid) Width() int { return len(g[0]) }

// resized returns a copy, cut or filled out with wall.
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

func room(width, height int) Grid {
	width, height = max(width, 4), max(height, 3)
	g := Grid{}.resized(width, height)
	for _, row := range g[1 : height-1] {
		copy(row[1:], slices.Repeat([]rune{rune(Floor)}, width-2))
	}
	g[height-2][1], g[1][width-2] = rune(Start), rune(Cheese)
	return g
}

// paint changes one square. On the start, its brush turns it; on a cheese, its
// brush takes it away.
func (g Grid) paint(x, y int, brush Brush) {
	symbol := rune(brush)
	switch heading := strings.IndexRune(Arrows, g[y][x]); {
	case brush == Cheese && g[y][x] == symbol:
		symbol = rune(Floor)
	case brush == Start:
		if symbol = g.liftStart(); heading >= 0 {
			symbol = rune(Arrows[(heading+1)%len(Arrows)])
		}
	}
	g[y][x] = symbol
}

// liftStart makes floor of every start, and returns the symbol of one.
func (g Grid) liftStart() rune {
	symbol := rune(Start)
	for _, row := range g {
		for x, old := range row {
			if strings.ContainsRune(Arrows, old) {
				symbol, row[x] = old, rune(Floor)
			}
		}
	}
	return symbol
}

// between returns the squares of a line after its first, each beside the last,
// since a mouse cannot pass between corners.
func between(from, to Square) (squares []Square) {
	across, down := to.X-from.X, to.Y-from.Y
	stepX, stepY := min(max(across, -1), 1), min(max(down, -1), 1)
	for at := from; at != to; squares = append(squares, at) {
		if (2*(at.X-from.X)*stepX+1)*down*stepY < (2*(at.Y-from.Y)*stepY+1)*across*stepX {
			at.X += stepX
		} else {
			at.Y += stepY
		}
	}
	return squares
}

// line is a row of a grid, and where the text has it.
type line struct {
	squares        string
	number, indent int
}

// blocks splits a text into grids as the engine does, but refuses nothing. It
// leaves out what is beyond the limits.
func blocks(text string) (grids [][]line) {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(text, "\ufeff"))
	var block []line
	number := 0
	for row := range strings.SplitSeq(text+"\n", "\n") {
		number++
		squares := strings.TrimSpace(row)
		switch {
		case squares != "" && len(block) < MostSide:
			indent, _, _ := strings.Cut(row, squares)
			block = append(block, line{squares, number, utf8.RuneCountInString(indent)})
		case squares == "" && block != nil:
			if grids, block = append(grids, block), nil; len(grids) == MostGrids {
				return grids
			}
		}
	}
	return grids
}

// parse makes squares of any text. Short rows are filled out with wall.
func parse(text string) (grids []Grid) {
	for _, block := range blocks(text) {
		var g Grid
		width := 0
		for _, l := range block {
			row := []rune(strings.Map(tidy, l.squares))
			g, width = append(g, row), max(width, len(row))
		}
		grids = append(grids, g.resized(min(width, MostSide), len(g)))
	}
	if grids == nil {
		return []Grid{Grid{}.resized(13, 9)}
	}
	return grids
}

func tidy(symbol rune) rune {
	switch {
	case symbol == 'c':
		return rune(Cheese)
	case symbol == 'V':
		return 'v'
	case unicode.IsSpace(symbol): // it would vanish from the end of a row that is cut
		return '?'
	}
	return symbol
}

func write(grids []Grid) string {
	var text strings.Builder
	for i, g := range grids {
		if i > 0 {
			text.WriteByte('\n')
		}
		for _, row := range g {
			text.WriteString(string(row) + "\n")
		}
	}
	return text.String()
}

// squareAt finds the square that a message's line and column name.
func squareAt(text string, number, column int) (square Square, found bool) {
	for grid, block := range blocks(text) {
		if y := number - block[0].number; y >= 0 && y < len(block) {
			return Square{grid, max(0, column-1-block[y].indent), y}, true
		}
	}
	return square, false
}

// placeOf is the reverse of squareAt.
func placeOf(text string, square Square) (number, column int) {
	l := blocks(text)[square.Grid][square.Y]
	return l.number, l.indent + square.X + 1
}

// LooksLikeMaze reports whether most of a text's first characters are the notation's.
func LooksLikeMaze(text string) bool {
	fitting, others := 0, 0
	for _, symbol := range text[:min(len(text), 1000)] {
		if strings.ContainsRune("#.Cc"+Arrows, symbol) {
			fitting++
		} else if !unicode.IsSpace(symbol) {
			others++
		}
	}
	return fitting > 3*others
}
