package seriesfile

// This file finds the rows among the data that are not steps of the series.

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"engram/engine/tasks/internal/table"
)

// summaryWords label a total or a mean. Statistics offices write the mean of a
// year as its thirteenth month or fifth quarter.
var summaryWords = []string{
	"total", "totals", "subtotal", "sum", "average", "avg", "mean", "annual", "ytd",
	"summe", "gesamt", "insgesamt", "totale", "totaal", "moyenne", "m13", "q5", "q05",
}

// leaveOutExtraRows drops totals, comments and copies of the header.
func (r *reader) leaveOutExtraRows() {
	r.leaveOut("as a comment or a copy of the header", func(row table.Row) bool {
		first := row.Cell(0)
		isComment := strings.HasPrefix(first, "#") && !isMissing(first) && r.columns[0].kind != words
		numbersColumns := first == "(1)" && row.Cell(1) == "(2)"
		return isComment || numbersColumns || slices.Equal(row.Cells, r.header.Cells)
	})
	if len(r.rows) == 0 {
		return
	}

	// Among labels, "Total" may name a series. It is a summary only as the last row alone.
	last := r.rows[len(r.rows)-1]
	labelIsUnique := !slices.ContainsFunc(r.rows[:len(r.rows)-1], func(row table.Row) bool {
		return row.Cell(0) == last.Cell(0)
	})
	monthColumn := slices.IndexFunc(r.columns, func(c column) bool { return roleNamed(c.name) == monthRole })
	hasMonth13 := monthColumn >= 0 && r.greatestIn(monthColumn) == 13
	r.leaveOut("as a total or a mean", func(row table.Row) bool {
		for at, cell := range row.Cells[:min(len(row.Cells), len(r.columns))] {
			inLastRow := at == 0 && row.Line == last.Line && labelIsUnique
			if (r.columns[at].kind != words || inLastRow) && isSummaryLabel(cell) {
				return true
			}
		}
		return hasMonth13 && row.Cell(monthColumn) == "13"
	})
}

func isSummaryLabel(cell string) bool {
	if !strings.ContainsFunc(cell, unicode.IsLetter) {
		return false
	}
	for word := range strings.FieldsFuncSeq(strings.ToLower(cell), isPunctuation) {
		if slices.Contains(summaryWords, word) || strings.HasSuffix(word, "m13") {
			return true
		}
	}
	return false
}

func isPunctuation(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// leaveOut drops the rows that pass a test, and says why.
func (r *reader) leaveOut(reason string, test func(table.Row) bool) {
	var dropped []table.Row
	r.rows = slices.DeleteFunc(r.rows, func(row table.Row) bool {
		drop := test(row)
		if drop {
			dropped = append(dropped, row)
		}
		return drop
	})
	if len(dropped) > 0 {
		r.note("Left out %s %s: %s.", linesOf(dropped), reason, quoteRow(dropped[0]))
	}
}

// leaveOutUnlabelledTotal drops a last value that is the sum of all the others.
// It is for a table with no times, where nothing else marks that row.
func (r *reader) leaveOutUnlabelledTotal(points []point) []point {
	last, others := points[len(points)-1], points[:len(points)-1]
	var sum, greatest float64
	for _, p := range others {
		if !p.missing() {
			sum += p.value
			greatest = max(greatest, math.Abs(p.value))
		}
	}
	const rounding = 1e-6
	if size := math.Abs(last.value); size > 3*greatest && math.Abs(last.value-sum) <= rounding*size {
		r.note("Left out line %d as a total: it is the sum of the values above it.", last.row.Line)
		return others
	}
	return points
}
