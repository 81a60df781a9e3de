package sequencefile

// The canonical form is CSV with a header and one row for each sequence. Stored
// results and the hashes in links depend on it, so it must not change.

import (
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"

	"engram/engine/input"
)

var allSymbols = []Symbols{Characters, Words, Numbers}

// columnName is the canonical name of the column of sequences. It says what a symbol is.
func (s Symbols) columnName() string {
	if s == Characters {
		return "sequence"
	}
	return "sequence (" + string(s) + ")"
}

// Text returns the data in canonical form.
func (d Data) Text() string {
	width := 2
	if d.Rows[0].Split != Unsplit {
		width = 3
	}
	records := [][]string{canonicalHeader(d.Symbols)[:width]}
	for _, row := range d.Rows {
		records = append(records, []string{row.Sequence, row.Label, string(row.Split)}[:width])
	}
	var text strings.Builder
	_ = csv.NewWriter(&text).WriteAll(records) // A strings.Builder never fails.
	return text.String()
}

func canonicalHeader(symbols Symbols) []string {
	return []string{symbols.columnName(), "label", "split"}
}

// Parse reads data in canonical form, which anyone may have written. It takes
// every symbol and label exactly as it stands.
func Parse(text string) (Data, error) {
	data, err := parse(text)
	if err != nil {
		return Data{}, input.KeyErrorf("data", "the stored sequences are damaged: %v", err)
	}
	return data, nil
}

func parse(text string) (Data, error) {
	reader := csv.NewReader(strings.NewReader(text))
	header, err := reader.Read()
	if err != nil {
		return Data{}, err
	}
	kind := slices.IndexFunc(allSymbols, func(symbols Symbols) bool {
		whole := canonicalHeader(symbols)
		return slices.Equal(header, whole) || slices.Equal(header, whole[:2])
	})
	if kind < 0 {
		return Data{}, input.LineErrorf(1, "this is not their header")
	}

	found := newCollection(allSymbols[kind])
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return found.data()
		}
		if err != nil {
			return Data{}, err
		}
		line, _ := reader.FieldPos(0)
		row := Row{Sequence: cells[0], Label: cells[1]}
		if len(cells) > 2 {
			row.Split = Split(cells[2])
		}
		switch {
		case row.Sequence == "" || len(cells) > 2 && row.Split != Train && row.Split != Test:
			return Data{}, input.LineErrorf(line, "the sequence or its split is missing")
		case len(found.rows) == MaxRows:
			return Data{}, limits.TooManyRows()
		}
		if err := found.add(row, line); err != nil {
			return Data{}, err
		}
	}
}
