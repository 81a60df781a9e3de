// Package table splits text into rows and cells, as spreadsheets and data portals
// write it. Cells stay text: what they mean, and which rows are titles, comments
// or headers, is for the caller to say.
package table

import (
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"engram/engine/input"
)

// Table is the rows of a file that are not blank. It has at least one.
type Table struct {
	Separator rune // a comma, if the table has only one column
	Rows      []Row
}

// Row is a row with something in it.
type Row struct {
	Line int // where it starts in the text, from 1
	// BlankAbove counts the lines between this row and the one above, or the top
	// of the file. Such a line holds only spaces, separators and empty quotes.
	BlankAbove int
	// Cells have no quotes or spaces around them, and are otherwise as written.
	// Empty cells at the end of the row are left off, so the last is never empty.
	Cells []string

	quoted []bool // by column, or nil if no cell had quotes
}

// Cell returns the cell in a column, or "" past the end of the row.
func (r Row) Cell(column int) string {
	if column < len(r.Cells) {
		return r.Cells[column]
	}
	return ""
}

// Quoted reports whether the cell in a column was written in quotation marks.
func (r Row) Quoted(column int) bool {
	return column < len(r.quoted) && r.quoted[column]
}

// Read splits decoded text into rows and cells. It takes commas, semicolons, tabs
// or bars, quotes, any line ending, Excel's "sep=" line and the output of R's write.table.
func Read(text string, limits Limits) (Table, error) {
	if len(text) > limits.Bytes {
		return Table{}, input.Errorf("the file is larger than the limit of %d MB", limits.Bytes>>20)
	}
	if strings.Contains(text, "\x00") {
		return Table{}, input.Errorf(`the file is not UTF-8 text; in a spreadsheet, save it as "CSV UTF-8"`)
	}
	text = strings.ReplaceAll(text, "\r\n", "\n")
	text = strings.ReplaceAll(text, "\r", "\n")
	if err := limits.check(text); err != nil {
		return Table{}, err
	}

	separator, text := findSeparator(text)
	rows, err := split(text, separator)
	if err != nil {
		return Table{}, err
	}
	if len(rows) == 0 {
		return Table{}, input.Errorf("the file is empty")
	}
	if hasRowNames(rows) {
		rows[0].Cells = slices.Insert(rows[0].Cells, 0, "")
		rows[0].quoted = slices.Insert(rows[0].quoted, 0, false)
	}
	return Table{Separator: separator, Rows: rows}, nil
}

// hasRowNames reports whether the rows are as R's write.table saves them. Each starts with
// its number in quotes, and the header has no cell above those, so it is one too short.
func hasRowNames(rows []Row) bool {
	header := rows[0]
	if len(rows) < 2 || !header.Quoted(0) || len(rows[1].Cells) != len(header.Cells)+1 {
		return false
	}
	return !slices.ContainsFunc(rows[1:], func(row Row) bool {
		_, err := strconv.Atoi(row.Cell(0))
		return err != nil || !row.Quoted(0) || row.Cell(0)[0] == '0'
	})
}

func newReader(text string, separator rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma = separator
	reader.FieldsPerRecord = -1
	reader.ReuseRecord = true
	reader.TrimLeadingSpace = separator != '\t' // Between tabs it would swallow empty cells.
	return reader
}

func split(text string, separator rune) ([]Row, error) {
	var rows []Row
	reader := newReader(text, separator)
	line := 1     // where the reader stands
	nextLine := 1 // the line below the latest row
	for {
		start := reader.InputOffset()
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		}
		consumed := text[start:reader.InputOffset()]
		source := strings.TrimLeft(consumed, "\n")
		first := line + len(consumed) - len(source)
		line += strings.Count(consumed, "\n")

		positions := reader
		if errors.Is(err, csv.ErrBareQuote) {
			// A mark inside a cell, as in 12" pipes, is text. Only this row is read
			// leniently, or a quote that is never closed would swallow the file.
			positions = newReader(source, separator)
			positions.LazyQuotes = true
			cells, err = positions.Read()
		}
		if err != nil {
			return nil, input.LineErrorf(first, `a quotation mark (") is out of place or never closed`)
		}
		cells = trimCells(cells)
		if len(cells) == 0 {
			continue
		}
		rows = append(rows, Row{
			Line: first, BlankAbove: first - nextLine,
			Cells: slices.Clone(cells), quoted: findQuotes(source, positions, len(cells)),
		})
		nextLine = line
	}
}

// trimCells removes the spaces around each cell, and the empty cells at the end.
func trimCells(cells []string) []string {
	filled := 0
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(cell)
		if cells[i] != "" {
			filled = i + 1
		}
	}
	return cells[:filled]
}

// findQuotes says which cells of the reader's latest row open with a quotation
// mark. source is the text of that row.
func findQuotes(source string, reader *csv.Reader, cells int) []bool {
	if !strings.Contains(source, `"`) {
		return nil
	}
	quoted := make([]bool, cells)
	sourceLine, _ := reader.FieldPos(0)
	for i := range quoted {
		line, column := reader.FieldPos(i)
		for ; sourceLine < line; sourceLine++ {
			_, source, _ = strings.Cut(source, "\n")
		}
		quoted[i] = column <= len(source) && source[column-1] == '"'
	}
	return quoted
}
