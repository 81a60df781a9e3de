package sequencefile

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"engram/engine/input"
	"engram/engine/tasks/internal/table"
)

var limits = table.Limits{Bytes: 4 << 20, Rows: MaxRows}

// Reader reads a table of labelled sequences.
type Reader struct{}

// file is a user's file while it is being read.
type file struct {
	text    string
	layout  layout
	body    []table.Row // the rows of data
	cells   []string    // the sequence in each of them, folded and unwrapped
	symbols Symbols
	decimal string // of numbers: "point" or "comma"

	notes   []string
	choices []input.Choice
}

// ReadData implements [input.Reader].
func (Reader) ReadData(text string, options input.Options) (input.Reading, error) {
	f := &file{text: text}
	data, err := f.read(options)
	if err != nil {
		return input.Reading{Choices: f.choices}, err
	}
	keys := map[string]string{SymbolsParam.Key: string(data.Symbols)}
	return input.Reading{Data: data.Text(), Keys: keys, Notes: f.notes, Choices: f.choices}, nil
}

func (f *file) read(options input.Options) (Data, error) {
	whole, err := table.Read(f.text, limits)
	if err != nil {
		return Data{}, err
	}
	if err := f.findLayout(whole.Rows); err != nil {
		return Data{}, err
	}
	if len(f.body) > MaxRows {
		return Data{}, limits.TooManyRows()
	}
	for _, row := range f.body {
		if err := f.checkCells(row); err != nil {
			return Data{}, err
		}
		f.cells = append(f.cells, Fold(row.Cell(f.layout.sequence)))
	}
	f.unwrapCells(`="`, `"`)
	f.unwrapCells("'", "'")
	if err := f.chooseSymbols(options); err != nil {
		return Data{}, err
	}

	found := newCollection(f.symbols)
	for i, cells := range f.body {
		row, err := f.readRow(cells, f.cells[i])
		if err != nil {
			return Data{}, err
		}
		if err := found.add(row, cells.Line); err != nil {
			return Data{}, err
		}
	}
	data, err := found.data()
	if err != nil {
		return Data{}, err
	}
	if err := checkLookalikes(data.Labels, found); err != nil {
		return Data{}, err
	}
	f.noteMergedLabels()
	f.noteContents(data, found)
	return data, nil
}

// checkCells refuses a row that lacks a cell, has too many, or was not decoded.
func (f *file) checkCells(row table.Row) error {
	for _, column := range []int{f.layout.sequence, f.layout.label} {
		if strings.ContainsRune(row.Cell(column), utf8.RuneError) {
			return f.badCell(row, column, string(utf8.RuneError),
				`the file is not UTF-8 text; in a spreadsheet, save it as "CSV UTF-8"`)
		}
	}
	switch sequence := row.Cell(f.layout.sequence); {
	case len(row.Cells) > f.layout.width:
		return f.badCell(row, f.layout.width, "", "%d cells where %d were expected; keep a sequence in one cell, "+
			"and name the columns sequence and label if there are others", len(row.Cells), f.layout.width)
	case sequence == "":
		return input.LineErrorf(row.Line, "the sequence is missing")
	case row.Cell(f.layout.label) == "":
		return input.LineErrorf(row.Line, "%s has no label; write each row as sequence,label", input.Quote(sequence))
	}
	return nil
}

// readRow reads a row whose sequence is in cell.
func (f *file) readRow(cells table.Row, cell string) (Row, error) {
	sequence, fault := f.readSequence(cell)
	if fault != nil {
		return Row{}, f.badCell(cells, f.layout.sequence, fault.part, "%s", fault.message)
	}
	if sequence == "" {
		return Row{}, input.LineErrorf(cells.Line, "the sequence is missing")
	}
	row := Row{Sequence: sequence, Label: f.layout.labelOf(cells)}
	if strings.ContainsAny(row.Label, ";|") {
		return Row{}, f.badCell(cells, f.layout.label, "", "the label %s has a separator in it", input.Quote(row.Label))
	}
	if f.layout.split == noColumn {
		return row, nil
	}
	row.Split = readSplit(cells.Cell(f.layout.split))
	if row.Split == Unsplit {
		return Row{}, f.badCell(cells, f.layout.split, "", "the split is %s, and must be train or test",
			input.Quote(cells.Cell(f.layout.split)))
	}
	return row, nil
}

// readSplit returns the side that a cell names, or Unsplit.
func readSplit(cell string) Split {
	switch strings.ToLower(cell) {
	case "train", "training":
		return Train
	case "test", "testing":
		return Test
	}
	if isValidation(cell) {
		return Train
	}
	return Unsplit
}

// isValidation is true of the third side that many data sets have. A search may learn from its rows.
func isValidation(cell string) bool {
	return slices.Contains([]string{"val", "valid", "validation", "dev"}, strings.ToLower(cell))
}

// Fold gives one spelling to texts that differ only in letter case, or in how
// Unicode spells an accent.
func Fold(text string) string { return norm.NFC.String(strings.ToLower(text)) }

// unwrapCells removes the marks that make a spreadsheet keep leading zeros, as in '0011
// or ="0011". They stay if the closing mark also stands elsewhere, since it is then a symbol.
func (f *file) unwrapCells(opening, closing string) {
	unwrapped := slices.Clone(f.cells)
	for i, cell := range f.cells {
		if inner, wrapped := strings.CutPrefix(cell, opening); wrapped {
			unwrapped[i] = strings.TrimSuffix(inner, closing)
		}
		if strings.Contains(unwrapped[i], closing) {
			return
		}
	}
	if !slices.Equal(unwrapped, f.cells) {
		f.note("Left out the %s that a spreadsheet puts before a sequence to keep it as text.", opening)
		f.cells = unwrapped
	}
}

// tidyLabel gives one spelling to "Yes" and "yes", and to 1 and the 1.0 that
// programs write for it. Other numbers stay as written: 1.1 and 1.10 may be two versions.
func tidyLabel(cell string) string {
	label := Fold(strings.Join(strings.Fields(cell), " "))
	whole, zeros, found := strings.Cut(strings.ReplaceAll(label, ",", "."), ".")
	if found && isDigits(strings.TrimPrefix(whole, "-")) && (zeros == "0" || zeros == "00") {
		return whole
	}
	return label
}

// checkLookalikes refuses two labels that differ only by a final full stop or by
// full-width letters. That is most likely a slip, but only the user can tell.
func checkLookalikes(labels []string, found *collection) error {
	byLook := map[string]string{}
	for _, label := range labels {
		look := strings.TrimSuffix(width.Fold.String(label), ".")
		if other := byLook[look]; other != "" {
			row := found.rows[slices.IndexFunc(found.rows, func(row Row) bool { return row.Label == label })]
			return input.LineErrorf(found.seen[row.Sequence].line, "the labels %s and %s look like one; spell them alike, "+
				"or rename one", input.Quote(label), input.Quote(other))
		}
		byLook[look] = label
	}
	return nil
}

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// badCell returns an error that points at a cell, and within it at part if that is there.
func (f *file) badCell(row table.Row, column int, part, format string, args ...any) error {
	fault := &input.Error{Line: row.Line, Message: fmt.Sprintf(format, args...)}
	if row.Cell(column) == "" {
		return fault
	}
	line := f.line(row.Line)
	rest := line
	for _, cell := range row.Cells[:column] {
		_, rest, _ = strings.Cut(rest, cell)
	}
	start := strings.Index(rest, row.Cells[column])
	if start < 0 {
		return fault // The cell has doubled quotes, or is on a later line.
	}
	start += len(line) - len(rest) + max(0, strings.Index(row.Cells[column], part))
	fault.Column = utf8.RuneCountInString(line[:start]) + 1
	return fault
}

// line returns a line of the file, counted from 1.
func (f *file) line(number int) string {
	rest := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(f.text)
	for range number - 1 {
		_, rest, _ = strings.Cut(rest, "\n")
	}
	line, _, _ := strings.Cut(rest, "\n")
	return line
}
