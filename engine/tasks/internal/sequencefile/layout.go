package sequencefile

// This file tells the rows of data from titles, comments and headers, and finds
// the columns. Every row that it leaves out gets a note.

import (
	"slices"
	"strings"
	"unicode"

	"engram/engine/input"
	"engram/engine/tasks/internal/table"
)

const (
	noColumn = -1
	// maxTitleRows is how far down the file its data may start.
	maxTitleRows = 100
)

// The names that a header may give to a column, the most telling first.
var (
	sequenceNames = []string{
		"sequence", "sequence (words)", "sequence (numbers)",
		"sequences", "seq", "string", "input", "word", "text", "pattern",
	}
	labelNames = []string{"label", "labels", "class", "target", "output", "answer", "category"}
	splitNames = []string{"split"}
)

// layout says in which columns a file keeps what.
type layout struct {
	sequence, label, split int
	width                  int      // the most cells that a row may have
	header                 []string // the columns' names, or nil
}

func (l layout) labelOf(row table.Row) string { return tidyLabel(row.Cell(l.label)) }

// swapped returns the layout with the sequences and the labels in each other's columns.
func (l layout) swapped() layout {
	l.sequence, l.label = l.label, l.sequence
	return l
}

// findLayout sets the file's layout and body.
func (f *file) findLayout(rows []table.Row) error {
	rows = f.dropComments(rows)
	named := slices.IndexFunc(rows[:min(len(rows), maxTitleRows)], func(row table.Row) bool {
		return findColumn(row.Cells, sequenceNames) != noColumn && findColumn(row.Cells, labelNames) != noColumn
	})
	if named < 0 {
		f.guessLayout(rows)
	} else if err := f.useNamedHeader(rows, named); err != nil {
		return err
	}
	f.dropFooter()
	return nil
}

// dropFooter leaves out the remarks and totals that stand apart below the data.
func (f *file) dropFooter() {
	const longestFooter = 10
	for start := max(len(f.body)-longestFooter, 1); start < len(f.body); start++ {
		if f.body[start].BlankAbove <= f.body[start-1].BlankAbove {
			continue
		}
		typical := surveyRows(f.body[:start], f.layout)
		isData := func(row table.Row) bool {
			if len(row.Cells) == 1 {
				return !strings.Contains(row.Cell(0), ": ") && typical.couldBeSequence(row)
			}
			return !strings.EqualFold(row.Cell(0), "total") || typical.labels[typical.labelOf(row)] > 0
		}
		if !slices.ContainsFunc(f.body[start:], isData) {
			f.noteLeftOut(f.body[start:], "a total or a remark")
			f.body = f.body[:start]
			return
		}
	}
}

// findColumn returns the column that has the first of some names, or noColumn.
func findColumn(header, names []string) int {
	for _, name := range names {
		if column := slices.IndexFunc(header, func(cell string) bool { return columnName(cell) == name }); column >= 0 {
			return column
		}
	}
	return noColumn
}

// columnName tidies a cell of a header, which some programs write as a comment.
func columnName(cell string) string { return strings.ToLower(strings.TrimLeft(cell, "# ")) }

// dropComments leaves out the rows of one cell that are comments or fence off pasted
// code. A row such as #.# stays if # is a symbol: it is a sequence that lacks its label.
func (f *file) dropComments(rows []table.Row) []table.Row {
	hashIsSymbol := slices.ContainsFunc(rows, func(row table.Row) bool {
		return len(row.Cells) > 1 && strings.Contains(row.Cells[0], "#") && !startsLikeComment(row)
	})
	var kept, comments []table.Row
	for _, row := range rows {
		first := row.Cells[0]
		isFence := strings.HasPrefix(first, "```")
		isComment := startsLikeComment(row) || strings.HasPrefix(first, "#") && !hashIsSymbol
		if (isFence || isComment) && len(row.Cells) == 1 {
			comments = append(comments, row)
		} else {
			kept = append(kept, row)
		}
	}
	f.noteLeftOut(comments, "a comment")
	return kept
}

func startsLikeComment(row table.Row) bool {
	return strings.HasPrefix(row.Cell(0), "# ") && strings.ContainsFunc(row.Cell(0), unicode.IsLetter)
}

// useNamedHeader reads the layout from a row that names the columns of sequences and labels.
func (f *file) useNamedHeader(rows []table.Row, at int) error {
	header := rows[at].Cells
	f.layout = layout{
		sequence: findColumn(header, sequenceNames), label: findColumn(header, labelNames),
		split: findColumn(header, splitNames), width: len(header), header: header,
	}
	// A column of that name may also hold something else, such as the number of a fold.
	namesSide := func(row table.Row) bool { return readSplit(row.Cell(f.layout.split)) != Unsplit }
	if f.layout.split != noColumn && !slices.ContainsFunc(rows, namesSide) {
		f.layout.split = noColumn
	}
	used := []int{f.layout.sequence, f.layout.label, f.layout.split}
	unused := 0
	for column, cell := range header {
		if slices.Contains(used, column) {
			continue
		}
		sameName := func(other int) bool { return other != noColumn && columnName(header[other]) == columnName(cell) }
		if slices.ContainsFunc(used, sameName) {
			return f.badCell(rows[at], column, "", "two columns are named %s; rename one", input.Quote(cell))
		}
		unused++
	}

	// Sorting a table can move its header down, and joining two tables repeats it.
	labels := countLabels(rows[at+1:], f.layout)
	var titles, repeats []table.Row
	for i, row := range rows {
		switch {
		case i == at:
		case slices.EqualFunc(row.Cells, header, strings.EqualFold):
			repeats = append(repeats, row)
		case i < at && labels[f.layout.labelOf(row)] == 0 && !isSortedAboveHeader(rows[:at], row, f.layout):
			titles = append(titles, row)
		default:
			f.body = append(f.body, row)
		}
	}
	f.noteLeftOut(titles, "a title")
	f.noteLeftOut(repeats, "a repeat of the header")
	f.noteUnusedColumns(unused)
	return nil
}

// isSortedAboveHeader reports whether a row above the header is one of several whole rows with its label.
func isSortedAboveHeader(above []table.Row, row table.Row, l layout) bool {
	return len(row.Cells) == l.width && countLabels(above, l)[l.labelOf(row)] > 1
}

// countLabels counts the rows with each label.
func countLabels(rows []table.Row, l layout) map[string]int {
	counts := map[string]int{}
	for _, row := range rows {
		if label := l.labelOf(row); label != "" {
			counts[label]++
		}
	}
	return counts
}

// guessLayout reads a table whose header, if it has one, is in the user's own words.
// Its columns are the sequence and the label, and perhaps the split.
func (f *file) guessLayout(rows []table.Row) {
	f.layout = layout{sequence: 0, label: 1, split: noColumn, width: 2}
	f.body = rows
	if len(rows) == 0 {
		return
	}
	if first := rows[0]; len(first.Cells) == 3 && first.Cell(0) == "" {
		// pandas and R write an index first, and give it no name.
		f.layout = layout{sequence: 1, label: 2, split: noColumn, width: 3}
		f.note("Took the first column for an index, since it has no name.")
	} else if last := rows[len(rows)-1]; len(last.Cells) == 3 {
		f.placeSplit(slices.IndexFunc(last.Cells, func(cell string) bool { return readSplit(cell) != Unsplit }))
	}

	if labelsComeFirst(rows, f.layout) {
		f.layout = f.layout.swapped()
		f.note("Took the labels to come before the sequences, since that column has few different values.")
	}

	typical := surveyRows(rows, f.layout)
	top := 0
	for top < min(len(rows)-1, maxTitleRows) && typical.couldBeTitle(rows[top], rows[top+1]) {
		top++
	}
	titles, first, rest := rows[:top], rows[top], rows[top+1:]
	switch {
	case namesAColumn(first, rest, f.layout.swapped()):
		f.layout = f.layout.swapped()
	case namesAColumn(first, rest, f.layout) || typical.isHeader(first, rest):
	default:
		// With no header to end them, what looked like titles may be sequences that lack a label.
		if !slices.ContainsFunc(titles, typical.couldBeSequence) {
			f.noteLeftOut(titles, "a title")
			f.body = rows[top:]
		}
		return
	}
	f.layout.header = first.Cells
	f.body = rest
	f.noteLeftOut(titles, "a title")
	f.note("Took line %d, %s, for a header. If it is data, add the header sequence,label above it.",
		first.Line, quoteRow(first))
}

// placeSplit lays out three columns, one of which is the split. The others keep their order.
func (f *file) placeSplit(split int) {
	if split == noColumn {
		return
	}
	others := slices.Delete([]int{0, 1, 2}, split, split+1)
	f.layout = layout{sequence: others[0], label: others[1], split: split, width: 3}
}

// labelsComeFirst reports whether a layout would give far more labels than sequences. No
// file can be read that way, since a sequence has one label.
func labelsComeFirst(rows []table.Row, l layout) bool {
	whole := slices.DeleteFunc(slices.Clone(rows), func(row table.Row) bool { return len(row.Cells) != l.width })
	sequences := len(countLabels(whole, l.swapped()))
	return sequences >= 2 && 2*sequences <= len(countLabels(whole, l))
}

// namesAColumn reports whether a row has a known name above the sequences or the labels of a layout.
func namesAColumn(row table.Row, rest []table.Row, l layout) bool {
	known := slices.Contains(sequenceNames, columnName(row.Cell(l.sequence))) ||
		slices.Contains(labelNames, columnName(row.Cell(l.label)))
	sharesCell := func(other table.Row) bool {
		return strings.EqualFold(other.Cell(l.sequence), row.Cell(l.sequence)) || l.labelOf(other) == l.labelOf(row)
	}
	return known && len(row.Cells) == l.width && !slices.ContainsFunc(rest, sharesCell)
}

// survey is what a table's rows of data are like, to judge its first rows by.
type survey struct {
	layout
	labels  map[string]int // the rows with each label, in the whole table
	letters map[rune]bool  // the letters in the sequences
}

// surveyRows takes the data to start no later than the first row whose label comes again.
func surveyRows(rows []table.Row, l layout) survey {
	s := survey{layout: l, labels: countLabels(rows, l), letters: map[rune]bool{}}
	start := slices.IndexFunc(rows, func(row table.Row) bool { return s.labels[l.labelOf(row)] > 1 })
	if start < 0 {
		start = 1 + slices.IndexFunc(rows, func(row table.Row) bool { return l.labelOf(row) != "" })
	}
	for _, row := range rows[start:] {
		for _, r := range Fold(row.Cell(l.sequence)) {
			if unicode.IsLetter(r) {
				s.letters[r] = true
			}
		}
	}
	return s
}

// couldBeSequence reports whether a row's sequence has only letters that the data has.
func (s survey) couldBeSequence(row table.Row) bool {
	foreign := func(r rune) bool { return unicode.IsLetter(r) && !s.letters[r] }
	return !strings.ContainsFunc(Fold(row.Cell(s.sequence)), foreign) && !startsLikeComment(row)
}

// couldBeTitle reports whether a row has no label or, with a label of its own, is set off from the data.
func (s survey) couldBeTitle(row, next table.Row) bool {
	if len(row.Cells) == 1 {
		return true
	}
	setOff := startsLikeComment(row) || next.BlankAbove > 0 && s.labels[s.labelOf(next)] == 1
	return setOff && s.labels[s.labelOf(row)] <= 1 && !s.couldBeSequence(row)
}

// isHeader reports whether a row of unknown words is so unlike the rest that it must name the columns.
func (s survey) isHeader(row table.Row, rest []table.Row) bool {
	// With a larger alphabet than that of DNA, the sequences are likely words themselves.
	const fewLetters = 4

	labels := countLabels(rest, s.layout)
	switch {
	case len(row.Cells) != s.width:
		return false
	case s.split != noColumn:
		return readSplit(row.Cell(s.split)) == Unsplit && labels[s.labelOf(row)] == 0
	case s.width == 3 && row.Cell(0) == "", s.numbersColumns(row, rest):
		return true
	case labels[s.labelOf(row)] > 0 || len(labels) < 2:
		return false
	case len(s.letters) == 0:
		return !s.couldBeSequence(row)
	}
	labelsRepeat := len(labels) < len(rest)
	isWord := strings.ContainsFunc(row.Cell(s.sequence), unicode.IsLetter)
	return labelsRepeat && (!s.couldBeSequence(row) || isWord && len(s.letters) > fewLetters)
}

// numbersColumns reports whether a row is the 0,1 that pandas writes above columns
// with no names. As data it would have a symbol or a label that no other row has.
func (s survey) numbersColumns(row table.Row, rest []table.Row) bool {
	if row.Cell(s.sequence) != "0" || row.Cell(s.label) != "1" {
		return false
	}
	hasZero := slices.ContainsFunc(rest, func(other table.Row) bool {
		return strings.Contains(other.Cell(s.sequence), "0")
	})
	others := countLabels(rest, s.layout)
	return len(others) >= 2 && (!hasZero || others["1"] == 0)
}
