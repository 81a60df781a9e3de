package course

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"

	"engram/engine/display"
)

// Marks returns the table of a class, in which each mark names its file and that file's copies.
func Marks(files []string, findings []Finding) []Mark {
	holders := map[string][]string{}
	for i, found := range findings {
		if found.ModelHash != "" {
			holders[found.ModelHash] = append(holders[found.ModelHash], files[i])
		}
	}
	marks := make([]Mark, len(findings))
	for i, found := range findings {
		mark := found.Mark
		mark.File = files[i]
		mark.SameAs = []string{}
		for _, other := range holders[found.ModelHash] {
			if other != mark.File {
				mark.SameAs = append(mark.SameAs, other)
			}
		}
		if mark.Status == "" {
			mark.Reason = "It has not been marked to the end."
		}
		marks[i] = mark
	}
	return marks
}

// Tally counts the marks of each status, and the copies, as in "28 verified, 2 mismatch".
func Tally(marks []Mark) string {
	counts := map[Status]int{}
	copies := 0
	for _, mark := range marks {
		counts[mark.Status]++
		if len(mark.SameAs) > 0 {
			copies++
		}
	}
	var parts []string
	for _, status := range Statuses {
		if counts[status] > 0 {
			parts = append(parts, display.Count(counts[status])+" "+string(status))
		}
	}
	if counts[""] > 0 {
		parts = append(parts, display.Count(counts[""])+" not yet marked")
	}
	text := display.Counted(len(marks), "file") + ": " + strings.Join(parts, ", ") + "."
	if copies > 0 {
		text += " " + display.Count(copies) + " share their model with another."
	}
	return text
}

// CSVOpening is how the text of [WriteCSV] begins.
const CSVOpening = "file,student,status,reason,"

// WriteCSV writes marks for a gradebook, with a column for each field.
func WriteCSV(w io.Writer, marks []Mark) error {
	rows := [][]string{
		strings.Split(CSVOpening+"fitness,solved,evaluations,sameAs,optimal,test,solvedAt,settings", ","),
	}
	for _, m := range marks {
		rows = append(rows, []string{
			textCell(m.File), textCell(m.Student), string(m.Status), textCell(m.Reason),
			optional(m.Fitness, display.Number), optional(m.Solved, strconv.FormatBool),
			optional(m.Evaluations, strconv.Itoa), textCell(strings.Join(m.SameAs, " | ")),
			optional(m.Optimal, strconv.FormatBool), m.TestScore(), optional(m.SolvedAt, strconv.Itoa), textCell(m.Settings),
		})
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// textCell keeps a student's text from becoming a formula. A spreadsheet may be set to
// start a new cell at a semicolon, a tab or a line break, so each piece is guarded.
func textCell(text string) string {
	var cell strings.Builder
	for text != "" {
		end := len(text)
		if at := strings.IndexAny(text, ";\t\r\n"); at >= 0 {
			end = at + 1
		}
		piece := text[:end]
		if cell.Len() > 0 && strings.HasPrefix(piece, `"`) {
			cell.WriteString("'") // It would open a quoted cell, whose text could be a formula.
		}
		cell.WriteString(display.Cell(piece))
		text = text[end:]
	}
	return cell.String()
}

// optional writes a figure, or nothing if it is nil.
func optional[T any](figure *T, write func(T) string) string {
	if figure == nil {
		return ""
	}
	return write(*figure)
}
