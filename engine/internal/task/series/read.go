package series

import (
	"errors"
	"slices"
	"strings"

	"engram/engine/internal/core"
	"engram/engine/internal/sheet"
)

var limits = sheet.Limits{Bytes: 20 << 20, Rows: 200_000}

// minRows leaves a few steps for each of the four stretches.
const minRows = 50

// fileReader reads a series from a table.
type fileReader struct{}

// ReadData implements [core.DataReader].
func (fileReader) ReadData(text string, options core.ReadOptions) (core.Reading, error) {
	data, err := Read(text, options.Column)
	if choice, ok := errors.AsType[*columnError](err); ok {
		return core.Reading{Choices: []core.ReadChoice{{Option: "column", Values: choice.names}}}, choice.error
	}
	return core.Reading{Data: data}, err
}

// columnError asks the user to choose among some columns.
type columnError struct {
	error
	names []string
}

// Read takes a column from a user's file, and writes it oldest first with one
// number a line. name may be empty if only one column holds values.
func Read(text, name string) (string, error) {
	file, err := sheet.Read(text, limits)
	if err != nil {
		return "", err
	}
	rows := slices.Concat(file.Title, file.Rows)
	name = strings.Join(strings.Fields(name), " ")
	t := newTable(rows)
	if file.Separator == ',' {
		if t, name, err = mendCommas(t, name); err != nil {
			return "", err
		}
	}
	if len(t.rows) > limits.Rows {
		return "", limits.TooManyRows()
	}
	if len(t.rows) == 0 {
		return "", core.BadInput("the file has no rows of numbers")
	}
	if err := t.checkShape(); err != nil {
		return "", err
	}
	column, err := t.choose(name)
	if err != nil {
		return "", err
	}
	values, err := readNumbers(t.rows, column, file.Separator)
	if err != nil {
		return "", err
	}
	if len(values) < minRows {
		return "", core.BadInput("line %d: the series ends after %d values, which is too short; it needs at least %d", t.rows[len(t.rows)-1].Line, len(values), minRows)
	}
	backwards, err := t.newestFirst(column)
	if err != nil {
		return "", err
	}
	if backwards {
		slices.Reverse(values)
		slices.Reverse(t.rows)
	}
	if err := checkSpread(values, t.rows); err != nil {
		return "", err
	}

	var canonical strings.Builder
	for _, value := range values {
		canonical.WriteString(core.FormatNumber(value))
		canonical.WriteByte('\n')
	}
	return canonical.String(), nil
}

// wholeLine is the choice that reads "58,5" as one number.
const wholeLine = "both, as one number"

// mendCommas rejoins one column of numbers that was split at its decimal commas
// or thousands separators. Where the file could as well have two columns, the
// user chooses.
func mendCommas(t *table, name string) (*table, string, error) {
	if len(t.columns) < 2 || len(t.header.Cells) > 1 || t.columns[0].kind == counts {
		return t, name, nil
	}
	joined := &table{columns: []column{{kind: numbers}}, header: t.header}
	sure, whole, divided := len(t.header.Cells) == 1 || name == wholeLine, 0, 0
	for _, row := range t.rows {
		cell := strings.Join(row.Cells, ",")
		if len(row.Cells) > 1 {
			divided++
		}
		if isNumber(cell) {
			whole++
			// No column of whole numbers has 05 in it.
			sure = sure || len(row.Cell(1)) > 1 && row.Cell(1)[0] == '0' && isDigits(row.Cell(1))
		}
		joined.rows = append(joined.rows, sheet.Row{Line: row.Line, Cells: []string{cell}})
	}
	first, second := t.columns[0].name, t.columns[1].name
	switch {
	case whole <= len(t.rows)*9/10, strings.EqualFold(name, first), strings.EqualFold(name, second), name == "1", name == "2":
		return t, name, nil
	case !sure && divided > len(t.rows)/2:
		cause := "each line could be two columns, or one number with a comma in it"
		return nil, "", mustChoose(cause, []string{first, second, wholeLine})
	case name == wholeLine:
		name = ""
	}
	joined.nameColumns()
	return joined, name, nil
}

// checkSpread refuses a series that a network could learn nothing from.
func checkSpread(values []float64, rows []sheet.Row) error {
	between := func(start, end int) (int, int) {
		return min(rows[start].Line, rows[end-1].Line), max(rows[start].Line, rows[end-1].Line)
	}
	if slices.Min(values) == slices.Max(values) {
		first, last := between(0, len(values))
		return core.BadInput("lines %d to %d: every value is %s, and a constant leaves nothing to forecast", first, last, core.FormatNumber(values[0]))
	}
	start, end, _ := split(len(values))
	first, last := between(start, end)
	switch spread := slices.Max(values[start:end]) - slices.Min(values[start:end]); {
	case spread == 0:
		return core.BadInput("lines %d to %d: the series is constant throughout the part that trains the network; remove those rows", first, last)
	case spread < 1/largest:
		return core.BadInput("lines %d to %d: the values differ by less than the limit of 1e-100; give them in a smaller unit", first, last)
	}
	return nil
}
