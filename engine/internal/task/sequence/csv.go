package sequence

import (
	"cmp"
	"encoding/csv"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"engram/engine/internal/core"
	"engram/engine/internal/sheet"
)

// The limits of a user's file.
const (
	maxRows     = 10_000
	maxLength   = 5_000   // symbols in a sequence
	maxSymbols  = 500_000 // in the whole file
	maxAlphabet = 26
	maxLabels   = 8 // the bits of an entry in core.Tape.Wants
	maxLabel    = 40
)

var limits = sheet.Limits{Bytes: 4 << 20, Rows: maxRows}

// row is a labelled sequence, in lower case and with no spaces in the sequence.
type row struct {
	sequence, label string
	line            int
}

// fileReader reads a table of labelled sequences.
type fileReader struct{}

// ReadData implements [core.DataReader].
func (fileReader) ReadData(text string, _ core.ReadOptions) (core.Reading, error) {
	data, err := canonical(text)
	return core.Reading{Data: data}, err
}

// canonical rewrites a user's file with a header, in order and with no repeats.
func canonical(text string) (string, error) {
	rows, err := readRows(text)
	if err != nil {
		return "", err
	}
	records := [][]string{{"sequence", "label"}}
	for _, row := range rows {
		records = append(records, []string{row.sequence, row.label})
	}
	var clean strings.Builder
	err = csv.NewWriter(&clean).WriteAll(records)
	return clean.String(), err
}

// readRows returns the distinct rows of a user's file, shortest first.
func readRows(text string) ([]row, error) {
	table, err := sheet.Read(text, limits)
	if err != nil {
		return nil, err
	}
	layout, body := findLayout(table)
	if last := len(body) - 1; last >= 0 && slices.Equal(body[last].Cells, []string{"```"}) { // pasted with its code fence
		body = body[:last]
	}
	if len(body) > maxRows {
		return nil, limits.TooManyRows()
	}
	var found collection
	for _, cells := range body {
		next, err := layout.read(cells)
		if err == nil {
			err = found.add(next)
		}
		if err != nil {
			return nil, core.BadInput("line %d: %v", cells.Line, err)
		}
	}
	switch len(found.labels) {
	case 0:
		return nil, core.BadInput("the file has a header and no sequences")
	case 1:
		return nil, core.BadInput("every sequence has the label %s; there must be at least two labels to tell apart", core.Quote(found.labels[0]))
	}
	slices.SortFunc(found.rows, func(a, b row) int {
		return cmp.Or(cmp.Compare(len(a.sequence), len(b.sequence)), cmp.Compare(a.sequence, b.sequence))
	})
	return found.rows, nil
}

// layout says where a file keeps its sequences and labels.
type layout struct {
	sequence, label int // columns
	width           int
}

var (
	sequenceNames = []string{"sequence", "sequences", "seq", "string", "input", "word", "text", "pattern"}
	labelNames    = []string{"label", "labels", "class", "target", "output", "answer", "category"}
)

// findLayout reads the header, if there is one, and returns the rows of data.
func findLayout(table sheet.Sheet) (layout, []sheet.Row) {
	first, rest := table.Rows[0], table.Rows[1:]
	column := func(names []string) int {
		for _, name := range names {
			if at := slices.IndexFunc(first.Cells, func(cell string) bool { return strings.EqualFold(cell, name) }); at >= 0 {
				return at
			}
		}
		return -1
	}
	sequence, label := column(sequenceNames), column(labelNames)
	if sequence >= 0 && label >= 0 {
		return layout{sequence, label, len(first.Cells)}, rest
	}

	// A header of other words has a label, and a letter, that no row of data has.
	plain := layout{0, 1, 2}
	if len(first.Cells) == 2 && (sequence == 1 || label == 0) && !sharesCell(first, rest, 0) && !sharesCell(first, rest, 1) {
		return layout{1, 0, 2}, rest
	}
	if len(first.Cells) == 2 && len(rest) > 1 && !sharesCell(first, rest, 1) && (label == 1 || foreign(first.Cell(0), rest)) {
		return plain, rest
	}
	// What looked like a title may be a sequence that lacks its label.
	for _, title := range table.Title {
		if !foreign(title.Cell(0), table.Rows) {
			return plain, append([]sheet.Row{title}, table.Rows...)
		}
	}
	return plain, table.Rows
}

// sharesCell reports whether any of rows has what a row has in a column.
func sharesCell(first sheet.Row, rows []sheet.Row, column int) bool {
	label := tidyLabel(first.Cell(column))
	return slices.ContainsFunc(rows, func(r sheet.Row) bool { return tidyLabel(r.Cell(column)) == label })
}

// foreign reports whether text has a letter that no row's sequence has.
func foreign(text string, rows []sheet.Row) bool {
	used := map[rune]bool{}
	for _, r := range rows {
		for _, symbol := range strings.ToLower(r.Cell(0)) {
			used[symbol] = true
		}
	}
	return strings.ContainsFunc(strings.ToLower(text), func(r rune) bool { return (unicode.IsLetter(r) || r == '#') && !used[r] })
}

func (l layout) read(cells sheet.Row) (row, error) {
	typed := cells.Cell(l.sequence)
	// Spreadsheets keep leading zeros behind an apostrophe, or as ="0011".
	sequence := strings.Trim(strings.ToLower(strings.Join(strings.Fields(typed), "")), `'="`)
	label := tidyLabel(cells.Cell(l.label))
	_, notNumber := strconv.ParseFloat(strings.ReplaceAll(sequence, ",", "."), 64)
	bad := strings.IndexFunc(sequence, func(r rune) bool { return !unicode.IsGraphic(r) || strings.ContainsRune(",;|\"'=#\ufffd", r) })

	switch {
	case len(cells.Cells) > l.width:
		return row{}, core.BadInput("%d cells where %d were expected; keep a sequence in one cell, and name the columns sequence and label if there are others", len(cells.Cells), l.width)
	case sequence == "":
		return row{}, core.BadInput("the sequence is missing")
	case label == "":
		return row{}, core.BadInput("%s has no label; write each row as sequence,label", core.Quote(typed))
	case notNumber == nil && (strings.ContainsAny(sequence, ".,") || strings.Contains(sequence, "e+")):
		return row{}, core.BadInput("%s looks like a sequence that a spreadsheet turned into a number; format the column as text", core.Quote(typed))
	case bad >= 0:
		return row{}, core.BadInput("%s cannot be a symbol; write one character for each symbol, with nothing between them", core.Quote(string([]rune(sequence[bad:])[:1])))
	case length(sequence) > maxLength:
		return row{}, core.BadInput("the sequence is longer than the limit of %s symbols", core.Thousands(maxLength))
	case length(label) > maxLabel:
		return row{}, core.BadInput("the label is longer than the limit of %d characters", maxLabel)
	case strings.ContainsFunc(label, func(r rune) bool { return !unicode.IsGraphic(r) || r == ';' || r == '|' }):
		return row{}, core.BadInput("the label %s has a separator or a control character in it", core.Quote(label))
	}
	return row{sequence, label, cells.Line}, nil
}

// tidyLabel gives one spelling to "Yes" and "yes", and to 1 and 1.0.
func tidyLabel(label string) string {
	label = strings.ToLower(strings.Join(strings.Fields(label), " "))
	if x, err := strconv.ParseFloat(strings.ReplaceAll(label, ",", "."), 64); err == nil && math.Abs(x) < 1e9 && strings.ContainsAny(label, ".,") {
		return core.FormatNumber(x)
	}
	return label
}

// collection gathers rows, and checks what holds across them.
type collection struct {
	rows     []row
	index    map[string]int // of each sequence in rows
	labels   []string
	alphabet []rune
	symbols  int
}

func (c *collection) add(next row) error {
	if at, seen := c.index[next.sequence]; seen {
		if earlier := c.rows[at]; earlier.label != next.label {
			return core.BadInput("%s has the label %s here and %s on line %d",
				core.Quote(next.sequence), core.Quote(next.label), core.Quote(earlier.label), earlier.line)
		}
		return nil
	}
	if !slices.Contains(c.labels, next.label) {
		if c.labels = append(c.labels, next.label); len(c.labels) > maxLabels {
			return core.BadInput("%s is one label more than the limit of %d; each row must be sequence,label in that order", core.Quote(next.label), maxLabels)
		}
	}
	for _, symbol := range next.sequence {
		if !slices.Contains(c.alphabet, symbol) {
			if c.alphabet = append(c.alphabet, symbol); len(c.alphabet) > maxAlphabet {
				return core.BadInput("%s is one symbol more than the limit of %d different ones", core.Quote(string(symbol)), maxAlphabet)
			}
		}
	}
	if c.symbols += length(next.sequence); c.symbols > maxSymbols {
		return core.BadInput("the sequences pass the limit of %s symbols in all", core.Thousands(maxSymbols))
	}
	if c.index == nil {
		c.index = map[string]int{}
	}
	c.index[next.sequence], c.rows = len(c.rows), append(c.rows, next)
	return nil
}
