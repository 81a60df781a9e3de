package sequencefile

// This file words what the reader found, assumed and left out.

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"engram/engine/display"
	"engram/engine/input"
	"engram/engine/tasks/internal/table"
)

func (f *file) note(format string, args ...any) {
	f.notes = append(f.notes, fmt.Sprintf(format, args...))
}

// noteLeftOut tells of rows that are not data. what is what one of them was taken for.
func (f *file) noteLeftOut(rows []table.Row, what string) {
	if len(rows) == 0 {
		return
	}
	others := ""
	if len(rows) > 1 {
		others = fmt.Sprintf(", and %s more like it", display.Count(len(rows)-1))
	}
	f.note("Left out line %d, %s, as %s%s.", rows[0].Line, quoteRow(rows[0]), what, others)
}

func quoteRow(row table.Row) string { return input.Quote(strings.Join(row.Cells, ",")) }

func (f *file) noteUnusedColumns(count int) {
	if count == 0 {
		return
	}
	f.note("Took the sequences from the column %s and the labels from %s, and left out %s.",
		input.Quote(f.layout.header[f.layout.sequence]), input.Quote(f.layout.header[f.layout.label]),
		counted(count, "other column"))
}

// noteMergedLabels tells of each label that the file spells in more than one way.
func (f *file) noteMergedLabels() {
	firstSpelling := map[string]string{}
	told := map[string]bool{}
	for _, row := range f.body {
		label, spelling := f.layout.labelOf(row), row.Cell(f.layout.label)
		if firstSpelling[label] == "" {
			firstSpelling[label] = spelling
		}
		if spelling != firstSpelling[label] && !told[label] {
			told[label] = true
			f.note("Took %s on line %d for the same label as %s.",
				input.Quote(spelling), row.Line, input.Quote(firstSpelling[label]))
		}
	}
}

// noteContents lists the labels and symbols, so that a misread file is plain to see.
func (f *file) noteContents(data Data, found *collection) {
	if found.repeats > 0 {
		f.note("Left out %s, since each sequence counts once.", counted(found.repeats, "repeated row"))
	}
	f.note("Found %s with %s: %s.", counted(len(data.Rows), "sequence"), counted(len(data.Labels), "label"),
		listCounts(data.Labels, found.labelCounts))
	if data.Symbols == Numbers {
		least, most := numberRange(data.Rows)
		f.note("Took each number as one symbol, on a single input, and found %s from %g to %g.",
			counted(found.length, "number"), least, most)
	} else {
		f.note("Took each %s as one symbol, and found %d: %s.", strings.TrimSuffix(string(data.Symbols), "s"),
			len(data.Alphabet), listCounts(data.Alphabet, found.symbolCounts))
	}
	if f.layout.split == noColumn {
		return
	}
	if slices.ContainsFunc(f.body, func(row table.Row) bool { return isValidation(row.Cell(f.layout.split)) }) {
		f.note("Took the rows marked for validation as rows to train on.")
	}
	tested := 0
	for _, row := range data.Rows {
		if row.Split == Test {
			tested++
		}
	}
	f.note("The file marks %s to train on and %s to test, so holdout is not used.",
		counted(len(data.Rows)-tested, "sequence"), display.Count(tested))
}

func numberRange(rows []Row) (least, most float32) {
	least, most = math.MaxFloat32, -math.MaxFloat32
	for _, row := range rows {
		for symbol := range Numbers.Split(row.Sequence) {
			value := Value(symbol)
			least, most = min(least, value), max(most, value)
		}
	}
	return least, most
}

// listCounts writes `"no" (12), "yes" (8)`.
func listCounts(names []string, counts map[string]int) string {
	items := make([]string, len(names))
	for i, name := range names {
		items[i] = fmt.Sprintf("%s (%s)", input.Quote(name), display.Count(counts[name]))
	}
	return strings.Join(items, ", ")
}

// counted writes "1 label" or "2 labels".
func counted(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return display.Count(count) + " " + noun
}
