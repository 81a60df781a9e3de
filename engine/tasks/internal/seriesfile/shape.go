package seriesfile

// This file deals with tables whose separators do not mark their real columns.

import (
	"slices"
	"strings"

	"engram/engine/input"
	"engram/engine/tasks/internal/table"
)

// mostRows is the share of rows that stands for the whole table, since a title,
// a header or a damaged row may differ.
const mostRows = 0.8

// wholeLine undoes the splitting of a row at commas.
func wholeLine(row table.Row) string { return strings.Join(row.Cells, ",") }

// splitAtSpaces divides the rows of a file whose columns stand between spaces.
func (r *reader) splitAtSpaces(rows []table.Row) []table.Row {
	if r.separator != ',' || !hasSpacedColumns(rows) {
		return rows
	}
	r.separator = ' '
	r.note("Took spaces to separate the columns.")
	width := len(strings.Fields(wholeLine(rows[len(rows)/2])))
	divided := make([]table.Row, len(rows))
	for i, row := range rows {
		cells := strings.Fields(wholeLine(row))
		if len(cells) != width && !isNumber(cells[0]) && !isDate(cells[0]) {
			cells = []string{wholeLine(row)} // It is a title or a remark.
		}
		divided[i] = table.Row{Line: row.Line, BlankAbove: row.BlankAbove, Cells: cells}
	}
	return divided
}

// hasSpacedColumns tells "1 515", an index and a value, from 1,515 with a space
// between its thousands, and "1 51,5" from "Jan 2018,515".
func hasSpacedColumns(rows []table.Row) bool {
	spaced := func(row table.Row) bool {
		fields := strings.Fields(wholeLine(row))
		return strings.Contains(row.Cell(0), " ") && !row.Quoted(0) && slices.ContainsFunc(fields[1:], isNumber)
	}
	if shareOf(rows, spaced) < mostRows {
		return false
	}
	if shareOf(rows, func(row table.Row) bool { return len(row.Cells) == 1 }) >= mostRows {
		grouped := shareOf(rows, func(row table.Row) bool { return isNumber(row.Cell(0)) })
		return grouped < mostRows || startsWithIndex(rows)
	}

	// The commas are decimal marks only if no header has them, and a time stands before the space.
	hasCommaHeader := len(rows[0].Cells) > 1 && !slices.ContainsFunc(rows[0].Cells, isNumber)
	isPair := func(row table.Row) bool { return len(strings.Fields(wholeLine(row))) == 2 }
	isDated := func(row table.Row) bool {
		first, _, _ := strings.Cut(row.Cell(0), " ")
		return len(first) >= len("2018-01") && isDate(first)
	}
	return !hasCommaHeader && shareOf(rows, isPair) >= mostRows &&
		(startsWithIndex(rows) || shareOf(rows, isDated) >= mostRows)
}

// startsWithIndex reports whether the first words of the rows count in even steps.
func startsWithIndex(rows []table.Row) bool {
	var firsts []float64
	for _, row := range rows {
		first, _, _ := strings.Cut(row.Cell(0), " ")
		if value, ok := anyNumber(first); ok {
			firsts = append(firsts, value)
		}
	}
	return isIndex(firsts)
}

// bothColumns is the choice of column that reads "58,5" as one number.
const bothColumns = "both, as one number"

// joinAtCommas rejoins one column of numbers that was split at its decimal commas
// or thousands marks. Where the file could as well have two columns, the user chooses.
func (r *reader) joinAtCommas() error {
	if r.separator != ',' || len(r.columns) < 2 || len(r.header.Cells) > 1 || isIndex(r.numbersIn(0)) {
		return nil
	}
	asked := tidy(r.options.Column)
	names := []string{r.columns[0].name, r.columns[1].name, bothColumns}
	if shareOf(r.rows, func(row table.Row) bool { return isNumber(wholeLine(row)) || isMissing(wholeLine(row)) }) < 0.9 {
		return nil
	}
	if at := r.findColumn(asked); at >= 0 && !strings.EqualFold(asked, tidy(r.header.Cell(0))) && asked != "" {
		return nil
	}

	// No column of whole numbers has 05 in it.
	leadingZero := slices.ContainsFunc(r.rows, func(row table.Row) bool {
		return len(row.Cell(1)) > 1 && row.Cell(1)[0] == '0' && isDigits(row.Cell(1))
	})
	fewCommas := shareOf(r.rows, func(row table.Row) bool { return len(row.Cells) > 1 }) <= 0.5
	told := asked == bothColumns || r.options.Decimal == decimalComma
	if !leadingZero && !fewCommas && !told && len(r.header.Cells) == 0 {
		return r.askForColumn("each line could be two columns, or one number with a comma in it", names)
	}
	if asked == bothColumns {
		r.options.Column = ""
		r.offer("column", bothColumns, names...)
	}

	r.note("Took each line for one number with a comma in it.")
	for i, row := range r.rows {
		r.rows[i] = table.Row{Line: row.Line, BlankAbove: row.BlankAbove, Cells: []string{wholeLine(row)}}
	}
	r.columns = []column{{kind: numbers}}
	r.nameColumns()
	return nil
}

// refuseTimesAcross refuses a table whose steps run along its rows, unless the
// user has asked for one of its columns.
func (r *reader) refuseTimesAcross(rows []table.Row) error {
	const (
		monthsInYear = 12
		searched     = 20 // rows, to get past a title
	)
	if r.options.Column != "" {
		return nil
	}
	for _, row := range rows[:min(len(rows), searched)] {
		var months, times int
		for _, cell := range row.Cells {
			switch {
			case monthNamed(strings.ToLower(cell)) != "":
				months++
			case isDate(cell):
				times++
			}
		}
		values := numbersAmong(row.Cells)
		isWide := len(values) > max(len(rows), monthsInYear)
		switch {
		case months >= monthsInYear:
			return input.LineErrorf(row.Line, "the months run across the columns, with a row for each year; "+
				"rearrange the table so that each month has a row of its own, with its date and its value")
		case times >= monthsInYear || isWide && isIndex(values):
			return input.LineErrorf(row.Line, "the dates run across the columns; "+
				"transpose the table, so that each date has a row of its own")
		case isWide && len(rows) == 1:
			return input.LineErrorf(row.Line, "the values run across one row; give each a row of its own")
		}
	}
	return nil
}
