package sketch

// This file turns the text of a maze into grids, and back. The text has a line for each
// row, and a blank line between grids. Unlike the engine it refuses nothing, since the
// editor must show a maze that is not yet valid.

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// textRow is a row of a grid, and its place in the text.
type textRow struct {
	squares string
	line    int // from 1
	indent  int // the spaces before the first square
}

// splitGrids returns the rows of each grid in a text. It leaves out the rows and the
// grids that are beyond the limits.
func splitGrids(text string) (grids [][]textRow) {
	text = strings.TrimPrefix(text, "\ufeff")
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	var rows []textRow
	number := 0
	for line := range strings.SplitSeq(text+"\n", "\n") {
		number++
		squares := strings.TrimSpace(line)
		switch {
		case squares != "" && len(rows) < MostSide:
			indent, _, _ := strings.Cut(line, squares)
			rows = append(rows, textRow{squares: squares, line: number, indent: utf8.RuneCountInString(indent)})
		case squares == "" && rows != nil:
			grids = append(grids, rows)
			rows = nil
		}
		if len(grids) == MostGrids {
			break
		}
	}
	return grids
}

// parse makes grids of any text. Short rows are filled out with wall, and an empty text
// gives one grid that is all wall.
func parse(text string) (grids []Grid) {
	for _, rows := range splitGrids(text) {
		var g Grid
		width := 0
		for _, row := range rows {
			squares := []rune(strings.Map(usualSymbol, row.squares))
			g = append(g, squares)
			width = max(width, len(squares))
		}
		grids = append(grids, g.resized(min(width, MostSide), len(g)))
	}
	if grids == nil {
		return []Grid{Grid{}.resized(13, 9)}
	}
	return grids
}

// usualSymbol returns the spelling that a grid has for a typed character.
func usualSymbol(typed rune) rune {
	switch {
	case typed == 'c':
		return rune(Cheese)
	case typed == 'V':
		return 'v'
	case unicode.IsSpace(typed):
		return '?' // A space would vanish if it came to stand at the end of a row.
	}
	return typed
}

// write is the reverse of parse.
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

// squareAt finds the square at a line and a column of a text. Both count from 1, as in an error's message.
func squareAt(text string, line, column int) (square Square, found bool) {
	for grid, rows := range splitGrids(text) {
		if y := line - rows[0].line; y >= 0 && y < len(rows) {
			return Square{Grid: grid, X: max(0, column-1-rows[y].indent), Y: y}, true
		}
	}
	return Square{}, false
}

// placeOf is the reverse of squareAt.
func placeOf(text string, square Square) (line, column int) {
	row := splitGrids(text)[square.Grid][square.Y]
	return row.line, row.indent + square.X + 1
}

// LooksLikeMaze reports whether most of a text's first characters are the symbols of a maze.
func LooksLikeMaze(text string) bool {
	const sampleBytes = 1000
	var symbols, others int
	for _, character := range text[:min(len(text), sampleBytes)] {
		if strings.ContainsRune("#.Cc"+Arrows, character) {
			symbols++
		} else if !unicode.IsSpace(character) {
			others++
		}
	}
	return symbols > 3*others
}
