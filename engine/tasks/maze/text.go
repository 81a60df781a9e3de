package maze

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"engram/engine/display"
	"engram/engine/input"
)

// The limits of a user's maze.
const (
	maxSide      = 64
	maxCases     = 32 // a set of cases is a uint32
	maxTextBytes = 1 << 20
)

// arrows are the start's symbols, by heading.
const arrows = "^>v<"

// A line is one row of a grid, and where the user's text has it.
type line struct {
	squares        string
	number, indent int
}

// normalise checks a maze as it was typed, and returns it in canonical form.
func normalise(text string) (string, error) {
	grids, err := parse(text)
	return write(grids), err
}

// fileReader reads a file that draws a maze.
type fileReader struct{}

// ReadData implements [input.Reader]. The maze goes into the spec itself.
func (fileReader) ReadData(text string, _ input.Options) (input.Reading, error) {
	canonical, err := normalise(text)
	reading := input.Reading{Keys: map[string]string{textKey: canonical}}
	if err != nil {
		return reading, err
	}
	for row := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		if isTitle(row) {
			title := input.Quote(strings.TrimSpace(row))
			reading.Notes = append(reading.Notes, fmt.Sprintf("Left out the title %s.", title))
		}
	}
	return reading, nil
}

// isTitle reports whether a line is words. A row with a slip in it, or with
// another symbol for its walls, has too few different letters to pass for one.
func isTitle(row string) bool {
	const fewestLetters = 3
	var letters []rune
	for _, symbol := range strings.ToUpper(row) {
		isSquare := symbol == cheese || strings.ContainsRune(arrows, unicode.ToLower(symbol))
		if !isSquare && unicode.IsLetter(symbol) && !slices.Contains(letters, symbol) {
			letters = append(letters, symbol)
		}
		if len(letters) == fewestLetters {
			return true
		}
	}
	return false
}

// parse reads the notation: rows of squares, with blank lines between grids.
// A grid may have a title above it.
func parse(text string) ([]*grid, error) {
	if len(text) > maxTextBytes {
		return nil, input.KeyErrorf(textKey, "the text is larger than the limit of %d MB", maxTextBytes>>20)
	}
	if !utf8.ValidString(text) || strings.Contains(text, "\x00") {
		return nil, input.KeyErrorf(textKey, "the file is not plain text in UTF-8; save it as that")
	}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(text, "\ufeff"))

	var grids []*grid
	var block []line
	number, cases := 0, 0
	for row := range strings.SplitSeq(text+"\n", "\n") {
		number++
		if len(block) == 0 && isTitle(row) {
			continue
		}
		if squares := strings.TrimSpace(row); squares != "" {
			if len(block) == maxSide {
				return nil, badPlace(number, 0, "a grid has at most %d rows", maxSide)
			}
			indent := utf8.RuneCountInString(row[:len(row)-len(strings.TrimLeftFunc(row, unicode.IsSpace))])
			block = append(block, line{squares, number, indent})
		} else if len(block) > 0 {
			g, err := parseGrid(block, maxCases-cases)
			if err != nil {
				return nil, err
			}
			grids, block, cases = append(grids, g), nil, cases+len(g.cheeses)
		}
	}
	if len(grids) == 0 {
		return nil, input.KeyErrorf(textKey, "the text is empty; draw rows of # and . with a start (^) and a cheese (C)")
	}
	return grids, nil
}

// badPlace blames a line of the text, and a character of it unless column is 0.
func badPlace(line, column int, format string, args ...any) error {
	return &input.Error{Key: textKey, Line: line, Column: column, Message: fmt.Sprintf(format, args...)}
}

// parseGrid reads one grid, which may hold up to room cheeses.
func parseGrid(lines []line, room int) (*grid, error) {
	blame := func(p point, format string, args ...any) error {
		return badPlace(lines[p.y].number, lines[p.y].indent+p.x+1, format, args...)
	}
	g, started := new(grid), false
	for y, l := range lines {
		var row []byte
		for x, symbol := range l.squares {
			here, square := point{x, y}, byte(floor)
			switch heading := strings.IndexRune(arrows, unicode.ToLower(symbol)); {
			case symbol == wall || symbol == floor:
				square = byte(symbol)
			case unicode.ToUpper(symbol) == cheese:
				if g.cheeses = append(g.cheeses, here); len(g.cheeses) > room {
					return nil, blame(here, "one cheese too many; the limit is %d in all", maxCases)
				}
			case heading < 0:
				return nil, blame(here, "unknown character %q; use # for wall, . for floor, C for cheese and one of ^ > v < for the start", symbol)
			case started:
				first := lines[g.start.y]
				return nil, blame(here, "a second start; the first is at line %d, column %d", first.number, first.indent+g.start.x+1)
			default:
				g.start, started = pose{here, heading}, true
			}
			if row = append(row, square); len(row) > maxSide {
				return nil, blame(here, "a row has at most %d squares", maxSide)
			}
		}
		if g.rows = append(g.rows, string(row)); len(row) != len(g.rows[0]) {
			return nil, blame(point{min(len(row), len(g.rows[0])), y},
				"this row has %s, and the one at line %d has %d", display.Counted(len(row), "square"), lines[0].number, len(g.rows[0]))
		}
	}

	if !started {
		return nil, badPlace(lines[0].number, 0, "the grid has no start; mark one square with ^, >, v or <")
	}
	if len(g.cheeses) == 0 {
		return nil, badPlace(lines[0].number, 0, "the grid has no cheese; mark a square with C")
	}
	fromStart := newCourse("", g, g.start.point, nil).distance
	for _, goal := range g.cheeses {
		if fromStart[g.index(goal)] == 0 {
			return nil, blame(goal, "the cheese cannot be reached from the start")
		}
	}
	return g, nil
}

// marked returns rows with one square replaced.
func marked(rows []string, p point, symbol byte) []string {
	rows = slices.Clone(rows)
	rows[p.y] = rows[p.y][:p.x] + string(symbol) + rows[p.y][p.x+1:]
	return rows
}

// write returns grids in the notation's canonical form.
func write(grids []*grid) string {
	blocks := make([]string, len(grids))
	for i, g := range grids {
		rows := marked(g.rows, g.start.point, arrows[g.start.heading])
		for _, goal := range g.cheeses {
			rows = marked(rows, goal, cheese)
		}
		blocks[i] = strings.Join(rows, "\n") + "\n"
	}
	return strings.Join(blocks, "\n")
}

// Text returns the mazes in the notation of task=maze, with the step limit of
// each attempt. Where the cases' limits differ, it gives the most generous. ok
// is false if a grid is too large for the notation.
func (t *Trial) Text() (text string, attempts []int, ok bool) {
	var grids []*grid
	for _, c := range t.courses {
		if len(c.rows) > maxSide {
			return "", nil, false
		}
		if !slices.Contains(grids, c.grid) {
			grids = append(grids, c.grid)
		}
		if slices.Compare(c.limits, attempts) > 0 {
			attempts = slices.Clone(c.limits)
		}
	}
	return write(grids), attempts, true
}
