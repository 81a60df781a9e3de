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
	var block []line // the rows of the grid that is being read
	number := 0
	cases := 0
	// The added line ending closes the last grid.
	for row := range strings.SplitSeq(text+"\n", "\n") {
		number++
		squares := strings.TrimSpace(row)
		switch {
		case len(block) == 0 && (squares == "" || isTitle(row)):
			continue
		case squares == "":
			g, err := parseGrid(block, maxCases-cases)
			if err != nil {
				return nil, err
			}
			grids = append(grids, g)
			cases += len(g.cheeses)
			block = nil
		case len(block) == maxSide:
			return nil, badPlace(number, 0, "a grid has at most %d rows", maxSide)
		default:
			margin, _, _ := strings.Cut(row, squares)
			block = append(block, line{squares: squares, number: number, indent: utf8.RuneCountInString(margin)})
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

// A gridParser builds one grid from its lines.
type gridParser struct {
	lines      []line
	maxCheeses int
	grid       *grid
	hasStart   bool
}

// parseGrid reads one grid, which may hold up to maxCheeses cheeses.
func parseGrid(lines []line, maxCheeses int) (*grid, error) {
	parser := gridParser{lines: lines, maxCheeses: maxCheeses, grid: new(grid)}
	for y := range lines {
		if err := parser.addRow(y); err != nil {
			return nil, err
		}
	}
	if err := parser.checkSolvable(); err != nil {
		return nil, err
	}
	return parser.grid, nil
}

// place returns the line and the column at which the user's text has a square.
func (p *gridParser) place(square point) (line, column int) {
	row := p.lines[square.y]
	return row.number, row.indent + square.x + 1
}

// badSquare blames one square of the grid.
func (p *gridParser) badSquare(square point, format string, args ...any) error {
	line, column := p.place(square)
	return badPlace(line, column, format, args...)
}

// addRow reads the line at y, which must be as wide as the first.
func (p *gridParser) addRow(y int) error {
	var row []byte
	for x, symbol := range p.lines[y].squares {
		square, err := p.readSquare(symbol, point{x, y})
		if err != nil {
			return err
		}
		if len(row) == maxSide {
			return p.badSquare(point{x, y}, "a row has at most %d squares", maxSide)
		}
		row = append(row, square)
	}
	p.grid.rows = append(p.grid.rows, string(row))

	width := len(p.grid.rows[0])
	if len(row) != width {
		return p.badSquare(point{min(len(row), width), y}, "this row has %s, and the one at line %d has %d",
			display.Counted(len(row), "square"), p.lines[0].number, width)
	}
	return nil
}

// readSquare returns wall or floor. It records a cheese or the start, which stand on floor.
func (p *gridParser) readSquare(symbol rune, here point) (byte, error) {
	heading := strings.IndexRune(arrows, unicode.ToLower(symbol))
	switch {
	case symbol == wall || symbol == floor:
		return byte(symbol), nil
	case unicode.ToUpper(symbol) == cheese:
		if len(p.grid.cheeses) == p.maxCheeses {
			return 0, p.badSquare(here, "one cheese too many; the limit is %d in all", maxCases)
		}
		p.grid.cheeses = append(p.grid.cheeses, here)
	case heading < 0:
		const message = "unknown character %q; use # for wall, . for floor, C for cheese and one of ^ > v < for the start"
		return 0, p.badSquare(here, message, symbol)
	case p.hasStart:
		line, column := p.place(p.grid.start.point)
		return 0, p.badSquare(here, "a second start; the first is at line %d, column %d", line, column)
	default:
		p.grid.start = pose{here, heading}
		p.hasStart = true
	}
	return floor, nil
}

// checkSolvable refuses a grid that lacks a start or a cheese, or has no way between them.
func (p *gridParser) checkSolvable() error {
	g := p.grid
	if !p.hasStart {
		return badPlace(p.lines[0].number, 0, "the grid has no start; mark one square with ^, >, v or <")
	}
	if len(g.cheeses) == 0 {
		return badPlace(p.lines[0].number, 0, "the grid has no cheese; mark a square with C")
	}
	fromStart := newCourse("", g, g.start.point, nil).distance
	for _, goal := range g.cheeses {
		if fromStart[g.index(goal)] == 0 {
			return p.badSquare(goal, "the cheese cannot be reached from the start")
		}
	}
	return nil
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
