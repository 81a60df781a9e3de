package seriesfile

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"engram/engine/display"
	"engram/engine/input"
	"engram/engine/tasks/internal/table"
)

// note tells the user what was assumed, left out or filled in.
func (r *reader) note(format string, args ...any) {
	r.notes = append(r.notes, fmt.Sprintf(format, args...))
}

// offer records that an option matters. chosen is empty if the user must choose.
func (r *reader) offer(option, chosen string, values ...string) {
	r.choices = append(r.choices, input.Choice{Option: option, Values: values, Value: chosen})
}

// badCell returns an error that points at one cell.
func (r *reader) badCell(row *table.Row, at int, format string, args ...any) error {
	return &input.Error{Line: row.Line, Column: r.characterOf(row, at), Message: fmt.Sprintf(format, args...)}
}

// characterOf finds where in its line a cell starts, from 1. It returns 0 for a
// cell that is empty, or that is not in the line as it stands.
func (r *reader) characterOf(row *table.Row, at int) int {
	if row.Cell(at) == "" {
		return 0
	}
	rest := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(r.text)
	line := ""
	for range row.Line {
		line, rest, _ = strings.Cut(rest, "\n")
	}
	start, end := 0, 0
	for _, cell := range row.Cells[:at+1] {
		offset := strings.Index(line[end:], cell)
		if offset < 0 {
			return 0
		}
		start = end + offset
		end = start + len(cell)
	}
	return utf8.RuneCountInString(line[:start]) + 1
}

// count writes the likes of "1 row" and "1,200 rows".
func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return display.Count(n) + " " + noun + "s"
}

// mostListed is how many items a message lists before it trails off.
const mostListed = 12

// listOf describes the first few of some items.
func listOf[T any](items []T, describe func(T) string) string {
	var parts []string
	for _, item := range items[:min(len(items), mostListed)] {
		parts = append(parts, describe(item))
	}
	if len(items) > mostListed {
		parts = append(parts, "…")
	}
	return strings.Join(parts, ", ")
}

func quoteAll(texts []string) string { return listOf(texts, input.Quote) }

// linesOf writes the likes of "line 3" and "lines 3, 9".
func linesOf(rows []table.Row) string {
	numbers := listOf(rows, func(row table.Row) string { return fmt.Sprint(row.Line) })
	if len(rows) == 1 {
		return "line " + numbers
	}
	return "lines " + numbers
}

func quoteRow(row table.Row) string { return input.Quote(strings.Join(row.Cells, ", ")) }

// tidy leaves one space between words, and none around them.
func tidy(text string) string { return strings.Join(strings.Fields(text), " ") }
