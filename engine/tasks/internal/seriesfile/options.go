package seriesfile

import (
	"slices"
	"strings"

	"engram/engine/display"
	"engram/engine/input"
	"engram/engine/tasks/internal/table"
)

// The values of the options.
const (
	decimalPoint = "point"
	decimalComma = "comma"
	dayFirst     = "dmy"
	monthFirst   = "mdy"
	gapsFill     = "fill"
	gapsRefuse   = "refuse"
)

// checkOptions refuses options that no file could satisfy.
func checkOptions(options input.Options) error {
	for _, option := range []struct{ key, value, first, second string }{
		{"decimal", options.Decimal, decimalPoint, decimalComma},
		{"dates", options.Dates, dayFirst, monthFirst},
		{"gaps", options.Gaps, gapsFill, gapsRefuse},
	} {
		if !slices.Contains([]string{"", option.first, option.second}, option.value) {
			return input.KeyErrorf(option.key, "%s is neither %s nor %s",
				input.Quote(option.value), option.first, option.second)
		}
	}
	for _, condition := range options.Where {
		if name, _, found := strings.Cut(condition, "="); !found || tidy(name) == "" {
			return input.KeyErrorf("where", "%s should be a column and a value, as in Store=North", input.Quote(condition))
		}
	}
	return nil
}

// keepRowsWhere applies the option where. A row must meet every condition.
func (r *reader) keepRowsWhere() error {
	before := len(r.rows)
	for _, condition := range r.options.Where {
		name, value, _ := strings.Cut(condition, "=")
		at := r.findColumn(name)
		if at < 0 {
			names := r.namesOf(func(column) bool { return true })
			return input.KeyErrorf("where", "there is no column %s; choose one of %s", input.Quote(name), quoteAll(names))
		}
		r.columns[at].inUse = true
		value = tidy(value)
		values := r.valuesIn(at)
		// Letter case counts only where the file has the value exactly as it was typed.
		exact := slices.ContainsFunc(r.rows, func(row table.Row) bool { return tidy(row.Cell(at)) == value })
		r.rows = slices.DeleteFunc(r.rows, func(row table.Row) bool {
			cell := tidy(row.Cell(at))
			return cell != value && (exact || !strings.EqualFold(cell, value))
		})
		if len(r.rows) == 0 {
			r.offerRows(at, values, "")
			const message = "no row has %s in the column %s; choose one of %s"
			return input.KeyErrorf("where", message, input.Quote(value), input.Quote(r.columns[at].name), quoteAll(values))
		}
		r.offerRows(at, values, r.columns[at].name+"="+tidy(r.rows[0].Cell(at)))
	}
	if len(r.rows) < before {
		const note = "Kept the %s of %s with %s."
		r.note(note, count(len(r.rows), "row"), display.Count(before), strings.Join(r.options.Where, " and "))
	}
	return nil
}

// maxOffered bounds the values of one column that are offered for where.
const maxOffered = 500

// valuesIn lists the different cells of a column, in the order of the file.
func (s *sheet) valuesIn(at int) []string {
	var values []string
	seen := map[string]bool{}
	for _, row := range s.rows {
		cell := tidy(row.Cell(at))
		if !seen[cell] && len(values) < maxOffered {
			seen[cell] = true
			values = append(values, cell)
		}
	}
	return values
}

// offerRows offers the values of a column as conditions for where.
func (r *reader) offerRows(at int, values []string, chosen string) {
	conditions := make([]string, len(values))
	for i, value := range values {
		conditions[i] = r.columns[at].name + "=" + value
	}
	r.offer("where", chosen, conditions...)
}
