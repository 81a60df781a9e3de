package seriesfile

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"engram/engine/tasks/internal/table"
)

// A sheet is a table divided into its parts, from top to bottom.
type sheet struct {
	above     []table.Row // the title and the header
	rows      []table.Row // the data
	footnotes []table.Row

	header  table.Row // the row of above that names the columns; it may have no cells
	columns []column
}

// kind is what most cells of a column hold.
type kind int

const (
	words kind = iota
	numbers
	dates // also times of day, and months with no year
)

type column struct {
	name     string
	headings []string // its cell in each row of the header
	kind     kind
	role     role
	inUse    bool // it selects the rows or gives their times
}

// fits reports whether a cell is a number or a date like the rest of the column.
func (c column) fits(cell string) bool {
	return c.kind == dates && isDate(cell) || c.kind == numbers && isNumber(cell)
}

func newSheet(rows []table.Row) sheet {
	s := sheet{columns: classify(rows)}
	start := s.firstDataRow(rows)
	end := len(rows)
	for end > start+1 && s.isFootnote(rows[end-1]) {
		end--
	}
	s.above, s.rows, s.footnotes = rows[:start], rows[start:end], rows[end:]
	s.nameColumns()
	return s
}

// sample yields a few hundred items, spread evenly over the list.
func sample[T any](items []T) iter.Seq[T] {
	const size = 200
	return func(yield func(T) bool) {
		taken := min(len(items), size)
		for i := range taken {
			if !yield(items[i*len(items)/taken]) {
				return
			}
		}
	}
}

// shareOf estimates the share of the items that pass a test.
func shareOf[T any](items []T, test func(T) bool) float64 {
	passed, all := 0, 0
	for item := range sample(items) {
		all++
		if test(item) {
			passed++
		}
	}
	return float64(passed) / float64(max(all, 1))
}

// classify finds the kind of each column by a vote of its cells.
func classify(rows []table.Row) []column {
	var votes [][dates + 1]int
	for row := range sample(rows) {
		for at, cell := range row.Cells {
			if at == len(votes) {
				votes = append(votes, [dates + 1]int{})
			}
			switch {
			case isMissing(cell), isDash(cell):
			case isNumber(cell), isBound(cell):
				votes[at][numbers]++
			case isDate(cell):
				votes[at][dates]++
			default:
				votes[at][words]++
			}
		}
	}
	columns := make([]column, len(votes))
	for at, tally := range votes {
		columns[at].kind = kind(slices.Index(tally[:], slices.Max(tally[:])))
	}
	return columns
}

// tally counts the cells of a row that fit their columns, and those that do not.
func (s *sheet) tally(row table.Row) (fit, unfit int) {
	for at, cell := range row.Cells[:min(len(row.Cells), len(s.columns))] {
		switch c := s.columns[at]; {
		case c.fits(cell):
			fit++
		case c.kind != words && (at == 0 || !isMissing(cell)):
			unfit++
		}
	}
	return fit, unfit
}

// firstDataRow finds the first row in which every cell fits its column. It then
// takes in the damaged rows of data just above, so that none is lost as a title.
func (s *sheet) firstDataRow(rows []table.Row) int {
	start := slices.IndexFunc(rows, func(row table.Row) bool {
		fit, unfit := s.tally(row)
		return fit > 0 && unfit == 0 && (len(row.Cells) > 1 || len(s.columns) <= 2)
	})
	start = max(start, 0)
	for start > 0 && s.isDamagedData(rows[:start]) {
		start--
	}
	return start
}

// isDamagedData reports whether the last of the rows belongs to the data below it.
func (s *sheet) isDamagedData(rows []table.Row) bool {
	row := rows[len(rows)-1]
	first := row.Cell(0)
	if !slices.ContainsFunc(row.Cells, func(cell string) bool { return !isMissing(cell) }) {
		return true
	}
	if len(s.columns) == 1 {
		return strings.ContainsFunc(first, unicode.IsDigit) && !strings.ContainsFunc(first, unicode.IsLetter)
	}
	// A header may name columns by numbers, as pandas does with ",0".
	couldBeHeading := !s.columns[0].fits(first) && (first == "" || !isMissing(first))
	topOfTable := len(rows) == 1 || len(rows[len(rows)-2].Cells) < len(row.Cells)
	fit, _ := s.tally(row)
	return fit > 0 && (!couldBeHeading || !topOfTable)
}

// isFootnote reports whether a row at the foot of the table is a remark. In a
// single column it could be a damaged value, so there it has to stand apart.
func (s *sheet) isFootnote(row table.Row) bool {
	first := row.Cell(0)
	if fit, _ := s.tally(row); fit > 0 || isMissing(first) || isBound(first) {
		return false
	}
	if len(s.columns) > 1 {
		return len(row.Cells) == 1 || s.columns[0].kind != words
	}
	return row.BlankAbove > 0 || first == "```" || strings.Contains(first, ": ")
}

// noteMargins says what was left out above and below the data.
func (r *reader) noteMargins() {
	others := slices.DeleteFunc(slices.Clone(r.above), func(row table.Row) bool { return row.Line == r.header.Line })
	if len(others) > 0 {
		r.note("Left out %s above the data, starting with %s.", linesOf(others), quoteRow(others[0]))
	}
	// Such a row may also be a damaged first step.
	if slices.ContainsFunc(r.header.Cells, func(cell string) bool { return strings.ContainsFunc(cell, unicode.IsDigit) }) {
		r.note("Took line %d, %s, for the header.", r.header.Line, quoteRow(r.header))
	}
	if len(r.footnotes) > 0 {
		r.note("Left out %s below the data, starting with %s.", linesOf(r.footnotes), quoteRow(r.footnotes[0]))
	}
}

// checkWidths refuses a row in which a number has spilled into the next cell.
func (r *reader) checkWidths() error {
	width := len(r.header.Cells)
	for i, row := range r.rows {
		if width > 1 && isNumber(row.Cell(width)) {
			const message = "%d cells under a header of %d; a number with a comma in it needs quotes around it"
			return r.badCell(&r.rows[i], width, message, len(row.Cells), width)
		}
	}
	return nil
}
