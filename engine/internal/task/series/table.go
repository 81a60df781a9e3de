package series

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"engram/engine/internal/core"
	"engram/engine/internal/sheet"
)

// kind is what a column holds. Of those that tell the time, a later one is
// trusted more.
type kind int

const (
	words   kind = iota
	numbers      // values to forecast
	cycles       // months, days or hours, which wrap round
	counts       // evenly spaced numbers: an index
	times        // years or other times, by their name
	dates
)

type column struct {
	name string
	kind kind
}

func (c column) tellsTime() bool { return c.kind > numbers }

// fits reports whether a cell is of the column's kind.
func (c column) fits(cell string) bool {
	if c.kind == dates {
		return isDate(cell)
	}
	return c.kind != words && isNumber(cell)
}

// table is a sheet's rows of data, without what stands above and below them.
type table struct {
	columns []column
	header  sheet.Row // has no cells if there is none
	rows    []sheet.Row
}

func newTable(rows []sheet.Row) *table {
	t := &table{columns: classify(rows)}
	start := t.firstRow(rows)
	t.rows = rows[start:]
	for len(t.rows) > 0 && t.isFootnote(t.rows[len(t.rows)-1]) {
		t.rows = t.rows[:len(t.rows)-1]
	}
	if start > 0 {
		t.header = rows[start-1]
		if start > 1 && isUnits(t.header) && len(rows[start-2].Cells) >= len(t.columns) {
			t.header = rows[start-2]
		}
	}
	t.nameColumns()
	return t
}

// classify tells dates, numbers and words apart by a vote of evenly spread rows.
func classify(rows []sheet.Row) []column {
	const voters = 200
	var votes [][dates + 1]int
	for i := 0; i < len(rows); i += 1 + len(rows)/voters {
		for at, cell := range rows[i].Cells {
			if at == len(votes) {
				votes = append(votes, [dates + 1]int{})
			}
			switch {
			case isMissing(cell):
			case isNumber(cell):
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

// firstRow finds the first row in which every cell fits its column, and then
// takes in the damaged rows of data just above it, so that they get a message.
func (t *table) firstRow(rows []sheet.Row) int {
	tally := func(row sheet.Row) (fit, unfit int) {
		for at, column := range t.columns {
			if column.fits(row.Cell(at)) {
				fit++
			} else if column.kind != words && (at == 0 || !isMissing(row.Cell(at))) {
				unfit++
			}
		}
		return fit, unfit
	}
	start := slices.IndexFunc(rows, func(row sheet.Row) bool {
		fit, unfit := tally(row)
		return fit > 0 && unfit == 0
	})
	for start = max(start, 0); start > 0; start-- {
		row := rows[start-1]
		if len(t.columns) == 1 && isStray(rows[:start]) {
			continue
		}
		fit, _ := tally(row)
		// A header may name columns by numbers, as pandas does with ",0".
		numbered := !t.columns[0].fits(row.Cell(0)) && (row.Cell(0) == "" || !isMissing(row.Cell(0))) &&
			(start == 1 || len(rows[start-2].Cells) < len(row.Cells))
		if (fit == 0 || numbered) && slices.ContainsFunc(row.Cells, func(cell string) bool { return !isMissing(cell) }) {
			break
		}
	}
	return start
}

// isStray reports whether the last of the rows above a single column of numbers
// may be a damaged value, such as "about 5.8", rather than its name.
func isStray(above []sheet.Row) bool {
	row := above[len(above)-1]
	cell, words := row.Cell(0), strings.Fields(row.Cell(0))
	switch {
	case !strings.ContainsFunc(cell, unicode.IsLetter) && strings.ContainsFunc(cell, unicode.IsDigit),
		slices.ContainsFunc(words, func(word string) bool { return isNumber(word) && !isDigits(word) }):
		return true
	case len(above) == 1 || above[len(above)-2].Line != row.Line-1:
		return false
	}
	// One word on the line above is more likely the name than a title.
	previous := above[len(above)-2].Cell(0)
	if previous == "" { // an empty row, as a file of one column writes it
		previous = above[0].Cell(0)
	}
	return !strings.ContainsAny(previous, " `#") || slices.ContainsFunc(words, isNumber)
}

// isFootnote is true of a remark below the data, or a closing code fence.
func (t *table) isFootnote(row sheet.Row) bool {
	first := row.Cell(0)
	return first == "```" || len(row.Cells) == 1 && t.columns[0].kind == dates && !isDate(first) && !isNumber(first)
}

// isUnits is true of a second row of the header, such as "(mm)" or "[°C]".
func isUnits(row sheet.Row) bool {
	return row.Cell(0) == "" || slices.ContainsFunc(row.Cells, func(cell string) bool { return strings.IndexAny(cell, "([") == 0 })
}

var (
	timeNames  = strings.Fields("t time timestamp date datetime year yr period epoch step jahr année año datum fecha")
	cycleNames = strings.Fields("quarter month week day hour minute second monat tag mois jour mes día")
)

// nameColumns gives each column a name of its own, and finds those whose
// numbers tell the time.
func (t *table) nameColumns() {
	for len(t.columns) < len(t.header.Cells) {
		t.columns = append(t.columns, column{})
	}
	taken, counted := map[string]bool{}, false
	for at := range t.columns {
		c := &t.columns[at]
		c.name = strings.Join(strings.Fields(t.header.Cell(at)), " ")
		if len(t.header.Cells) == 1 && len(t.columns) > 1 { // a title
			c.name = ""
		}
		lower := strings.ToLower(c.name)
		if c.name == "" || taken[lower] {
			c.name = fmt.Sprintf("column %d", at+1)
		}
		taken[lower] = true
		if c.kind != numbers || len(t.columns) == 1 {
			continue
		}

		order := numberedChronology(t.numbersIn(at))
		usual, share := usualStep(order.scales[0])
		sorted := order.ups+order.downs > 0 && order.disorder() <= len(t.rows)/20
		word, _, _ := strings.Cut(strings.ReplaceAll(lower, "(", " "), " ")
		switch {
		case slices.Contains(timeNames, word) && (sorted || word == "year"):
			c.kind = times
		case slices.Contains(cycleNames, lower):
			c.kind = cycles
		case usual != 0 && share >= regular && !counted && (at < len(t.columns)-1 || t.hasValues(at)):
			c.kind, counted = counts, true
		}
	}
}

// hasValues reports whether a column left of end holds values to forecast.
func (t *table) hasValues(end int) bool {
	return slices.ContainsFunc(t.columns[:end], func(c column) bool { return c.kind == numbers })
}

// numbersIn returns those of a column's cells that are numbers.
func (t *table) numbersIn(column int) []float64 {
	values := make([]float64, 0, len(t.rows))
	for _, row := range t.rows {
		if value, ok := anyNumber(row.Cell(column)); ok {
			values = append(values, value)
		}
	}
	return values
}

// choose returns the column of that name or number, or with no name the only
// column of values.
func (t *table) choose(name string) (int, error) {
	var names []string
	only := -1
	for at, c := range t.columns {
		if name != "" && strings.EqualFold(c.name, name) {
			return at, nil
		}
		if c.kind == numbers {
			names, only = append(names, c.name), at
		}
	}
	for at := range t.columns {
		if strings.TrimPrefix(strings.ToLower(name), "column ") == fmt.Sprint(at+1) {
			return at, nil
		}
	}
	switch {
	case len(names) == 0:
		rows := t.rows[min(1, len(t.rows)-1):] // the first may be a header
		row := rows[max(0, slices.IndexFunc(rows, func(row sheet.Row) bool { return !slices.ContainsFunc(row.Cells, isNumber) }))]
		return 0, core.BadInput("no column holds numbers to forecast: line %d reads %s", row.Line, core.Quote(strings.Join(row.Cells, ", ")))
	case name != "":
		return 0, mustChoose("there is no column "+core.Quote(name), names)
	case len(names) > 1:
		return 0, mustChoose("the file has several columns of numbers", names)
	}
	return only, nil
}

func mustChoose(cause string, names []string) error {
	const most = 12
	var quoted []string
	for _, name := range names[:min(len(names), most)] {
		quoted = append(quoted, core.Quote(name))
	}
	if len(names) > most {
		quoted = append(quoted, "…")
	}
	return &columnError{core.BadKey("column", "%s; choose one of %s", cause, strings.Join(quoted, ", ")), names}
}

// checkShape refuses a row with more cells than the header, and a row of totals.
func (t *table) checkShape() error {
	for _, row := range t.rows {
		if width := len(t.header.Cells); width > 1 && len(row.Cells) > width && isNumber(row.Cells[width]) {
			return core.BadInput("line %d: %d cells under a header of %d; a number with a comma in it needs quotes around it", row.Line, len(row.Cells), width)
		}
	}
	last := t.rows[len(t.rows)-1]
	for _, cell := range last.Cells {
		word := strings.ToLower(strings.TrimFunc(cell, unicode.IsPunct))
		if slices.Contains([]string{"total", "totals", "grand total", "sum", "average", "mean"}, word) && !slices.Contains(t.rows[0].Cells, cell) {
			return core.BadInput("line %d: the row %s is not a step of the series; remove it", last.Line, core.Quote(cell))
		}
	}
	return nil
}
