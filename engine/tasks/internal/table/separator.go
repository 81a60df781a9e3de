package table

import "strings"

// separators are in order of trust: a comma may also be a decimal mark.
const separators = "\t;|,"

// sampleRows is enough to outvote any title.
const sampleRows = 300

// findSeparator returns the separator that a first line such as "sep=;" declares,
// and the text with that line blanked. With no such line, it returns the first
// separator that splits at least half of the opening rows.
func findSeparator(text string) (rune, string) {
	first, _, _ := strings.Cut(text, "\n")
	line := strings.Trim(first, `" `)
	if len(line) >= 5 && strings.EqualFold(line[:4], "sep=") && strings.Contains(separators, line[4:5]) {
		return rune(line[4]), text[len(first):]
	}
	if _, body, _ := strings.Cut(text, "\n"); strings.HasPrefix(first, `"`) && startsWithSpacedQuote(body) {
		return ' ', text
	}
	for _, separator := range separators {
		if splitsMostRows(text, separator) {
			return separator, text
		}
	}
	return ',', text
}

// startsWithSpacedQuote reports whether a row opens with a quoted cell, a space
// and another cell, as R's write.table saves it.
func startsWithSpacedQuote(row string) bool {
	row, quoted := strings.CutPrefix(row, `"`)
	_, rest, _ := strings.Cut(row, `"`)
	return quoted && len(rest) > 1 && rest[0] == ' ' && !strings.ContainsAny(rest[1:2], separators+" \n")
}

func splitsMostRows(text string, separator rune) bool {
	reader := newReader(text, separator)
	reader.LazyQuotes = true
	divided := 0
	whole := 0
	for range sampleRows {
		cells, err := reader.Read()
		if err != nil {
			break
		}
		switch {
		case len(cells) > 1 && (separator != '\t' || tabsDivide(cells)):
			divided++
		case len(cells) == 1 && strings.TrimSpace(cells[0]) != "":
			whole++
		}
	}
	return divided > 0 && divided >= whole
}

// tabsDivide reports whether a tab stands between two cells. A tab at either end
// of a line, or after another separator as in "a,<tab>b", only lines the text up.
func tabsDivide(cells []string) bool {
	cells = trimCells(cells)
	for _, cell := range cells[:max(len(cells)-1, 0)] {
		if cell != "" && !strings.Contains(separators, cell[len(cell)-1:]) {
			return true
		}
	}
	return false
}
