package seriesfile

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"engram/engine/input"
	"engram/engine/tasks/internal/table"
)

// maxHeaderRows allows for rows of units or codes below the names.
const maxHeaderRows = 4

// nameColumns picks the header, and gives each column a name of its own.
func (s *sheet) nameColumns() {
	headerRows := slices.Clone(s.above[max(len(s.above)-maxHeaderRows, 0):])
	slices.Reverse(headerRows) // The row nearest to the data comes first.
	if best := slices.IndexFunc(headerRows, s.namesEveryColumn); best >= 0 {
		s.header = headerRows[best]
	} else if len(headerRows) > 0 {
		s.header = headerRows[0]
	}
	for len(s.columns) < len(s.header.Cells) {
		s.columns = append(s.columns, column{})
	}

	isTitle := len(s.header.Cells) == 1 && len(s.columns) > 1
	taken := map[string]bool{}
	for at := range s.columns {
		name := tidy(s.header.Cell(at))
		if name == "" || isTitle || taken[strings.ToLower(name)] {
			name = fmt.Sprint("column ", at+1)
		}
		taken[strings.ToLower(name)] = true
		s.columns[at].name = name
		for _, row := range headerRows {
			s.columns[at].headings = append(s.columns[at].headings, tidy(row.Cell(at)))
		}
	}
}

// namesEveryColumn reports whether a row has a different name for each column of
// numbers. A unit such as "(mm)" is no name, and the first column needs none.
func (s *sheet) namesEveryColumn(row table.Row) bool {
	seen := map[string]bool{}
	for at, c := range s.columns {
		if c.kind != numbers || at == 0 && len(s.columns) > 1 {
			continue
		}
		name := row.Cell(at)
		if name == "" || seen[name] || strings.IndexAny(name, "([") == 0 {
			return false
		}
		seen[name] = true
	}
	return true
}

// findColumn returns the column with a name or a number from 1, or −1. A heading
// from another row of the header will do, if only one column has it.
func (s *sheet) findColumn(name string) int {
	name = tidy(name)
	isName := func(text string) bool { return strings.EqualFold(text, name) }
	var headed []int
	for at, c := range s.columns {
		if isName(c.name) {
			return at
		}
		if slices.ContainsFunc(c.headings, isName) {
			headed = append(headed, at)
		}
	}
	number, err := strconv.Atoi(strings.TrimPrefix(strings.ToLower(name), "column "))
	switch {
	case err == nil && number >= 1 && number <= len(s.columns):
		return number - 1
	case len(headed) == 1:
		return headed[0]
	}
	return -1
}

func (s *sheet) namesOf(test func(column) bool) []string {
	var names []string
	for _, c := range s.columns {
		if test(c) {
			names = append(names, c.name)
		}
	}
	return names
}

func (c column) holdsValues() bool { return c.kind == numbers && c.role == noRole && !c.inUse }

// chooseValueColumn takes the column that the user named, or else the only one
// that holds values.
func (r *reader) chooseValueColumn() error {
	names := r.namesOf(column.holdsValues)
	if len(names) > 0 {
		// The user may well want such a column, so another must not be taken in its place.
		names = append(names, r.namesOfColumnsWithUnits()...)
	}
	asked := tidy(r.options.Column)
	r.valueColumn = -1
	if asked != "" {
		r.valueColumn = r.findColumn(asked)
	} else if len(names) == 1 {
		r.valueColumn = slices.IndexFunc(r.columns, column.holdsValues)
	}

	switch {
	case r.valueColumn >= 0:
		r.columns[r.valueColumn].role = noRole
		if index := r.columnWith(indexRole); index > 0 && asked == "" {
			r.note("Took %s for an index, since it counts in even steps.", input.Quote(r.columns[index].name))
		}
		if len(names) > 1 {
			r.offer("column", r.columns[r.valueColumn].name, names...)
		}
		return nil
	case len(names) == 0:
		return r.noNumbers()
	case asked != "":
		return r.askForColumn("there is no column "+input.Quote(asked), names)
	}
	return r.askForColumn("the file has several columns of numbers", names)
}

// namesOfColumnsWithUnits finds the columns that would hold values, but for a unit in each cell.
func (s *sheet) namesOfColumnsWithUnits() []string {
	const fewestValues = 10 // Fewer are more likely labels, such as 3A.
	var names []string
	for at, c := range s.columns {
		if c.kind != words || c.inUse {
			continue
		}
		var values []float64
		for _, row := range s.rows {
			if value, ok := numberBeforeUnit(row.Cell(at)); ok {
				values = append(values, value)
			}
		}
		if 2*len(values) > len(s.rows) && !isIndex(values) && len(s.valuesIn(at)) >= fewestValues {
			names = append(names, c.name)
		}
	}
	return names
}

func (r *reader) askForColumn(cause string, names []string) error {
	r.offer("column", "", names...)
	return input.KeyErrorf("column", "%s; choose one of %s", cause, quoteAll(names))
}

// noNumbers refuses a table without values, and shows a row that has none.
func (r *reader) noNumbers() error {
	rows := r.rows[min(1, len(r.rows)-1):] // The first may be a header.
	at := slices.IndexFunc(rows, func(row table.Row) bool { return !slices.ContainsFunc(row.Cells, isNumber) })
	row := rows[max(at, 0)]
	if undecoded := slices.IndexFunc(row.Cells, isUndecoded); undecoded >= 0 {
		return r.badCell(&row, undecoded, "%s %s", input.Quote(row.Cells[undecoded]), notUTF8)
	}
	return input.LineErrorf(row.Line, "no column holds numbers to forecast; this row reads %s", quoteRow(row))
}
