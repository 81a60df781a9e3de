package sequencefile

// This file decides what a symbol is, and cuts a cell into symbols.

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"engram/engine/input"
	"engram/engine/param"
)

// cellFault is what is wrong with a sequence.
type cellFault struct {
	part    string // the text at fault
	message string
}

// chooseSymbols takes the kind of symbol from the options, the header or the sequences, in that order.
func (f *file) chooseSymbols(options input.Options) error {
	f.symbols = f.pickSymbols()
	if options.Symbols != "" {
		given, err := param.Canonical(SymbolsParam, options.Symbols)
		if err != nil {
			return err
		}
		f.symbols = Symbols(given)
	}
	if options.Symbols != "" || f.symbols != Characters || slices.ContainsFunc(f.cells, mayBeWordsOrNumbers) {
		f.choices = []input.Choice{{Option: SymbolsParam.Key, Values: SymbolsParam.Choices, Value: string(f.symbols)}}
	}
	if f.symbols == Numbers {
		return f.chooseDecimal(options.Decimal)
	}
	if options.Decimal != "" {
		return input.KeyErrorf("decimal", "applies only to numbers, and these symbols are %s", f.symbols)
	}
	if f.symbols == Characters {
		return f.checkNotNumbers()
	}
	return nil
}

// mayBeWordsOrNumbers is false of a bare run of letters and digits, such as 0110 or
// acgt. As a word or a number that would be a sequence of one step.
func mayBeWordsOrNumbers(cell string) bool {
	return strings.ContainsFunc(cell, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func (f *file) pickSymbols() Symbols {
	for _, symbols := range []Symbols{Words, Numbers} {
		if findColumn(f.layout.header, []string{symbols.columnName()}) == f.layout.sequence {
			return symbols
		}
	}
	groups := countGroups(f.cells)
	switch {
	case groups.spacedCells == 0:
		return Characters
	case groups.areNumbers():
		return Numbers
	case groups.areWords(len(f.cells)):
		return Words
	}
	return Characters
}

// groupsOf cuts a cell at its spaces. It drops the brackets and commas of a list such as [0.5, 1].
func groupsOf(cell string) []string {
	inner, opened := strings.CutPrefix(cell, "[")
	inner, closed := strings.CutSuffix(inner, "]")
	// NumPy pads its numbers. Otherwise a bracket with a space beside it is a symbol.
	hasDecimals := strings.Contains(inner, ".") && strings.ContainsFunc(inner, unicode.IsDigit)
	isList := inner == strings.TrimSpace(inner) || hasDecimals
	if opened && closed && isList && !strings.ContainsAny(inner, "[]") {
		cell = inner
	}
	groups := strings.Fields(cell)
	for i, group := range groups {
		if group != "," {
			groups[i] = strings.TrimSuffix(group, ",")
		}
	}
	return groups
}

// groups describes the runs of characters between spaces, in all the sequences.
type groups struct {
	counts      map[string]int
	total       int
	spacedCells int          // cells with more than one group
	widths      map[int]bool // of the groups, apart from the last of each cell
}

func countGroups(cells []string) groups {
	g := groups{counts: map[string]int{}, widths: map[int]bool{}}
	for _, cell := range cells {
		parts := groupsOf(cell)
		g.total += len(parts)
		if len(parts) > 1 {
			g.spacedCells++
		}
		for i, part := range parts {
			g.counts[part]++
			if i < len(parts)-1 {
				g.widths[utf8.RuneCountInString(part)] = true
			}
		}
		if g.total > maxSymbols {
			break // That is enough to tell, and bounds the memory.
		}
	}
	return g
}

// areNumbers reports whether most groups are numbers, and not digits that are
// spaced for the eye, as in 0 1 2 or 001 101.
func (g groups) areNumbers() bool {
	numbers := 0
	var signedOrFractional, leadingZero, long, beyondBinary bool
	for group, count := range g.counts {
		if !looksLikeNumber(group) {
			continue
		}
		numbers += count
		signedOrFractional = signedOrFractional || !isDigits(group)
		leadingZero = leadingZero || len(group) > 1 && group[0] == '0'
		long = long || len(group) > 1
		beyondBinary = beyondBinary || strings.ContainsAny(group, "23456789")
	}
	return 2*numbers > g.total && (signedOrFractional || long && beyondBinary && !leadingZero)
}

// areWords reports whether the groups of so many cells are words, and not
// characters that are spaced for the eye, as in acg tta.
func (g groups) areWords(cells int) bool {
	// DNA with its wildcard has five letters. Real words soon have more.
	const fewLetters = 5

	characters := map[rune]bool{}
	var long, lettered bool
	for group := range g.counts {
		long = long || utf8.RuneCountInString(group) > 1
		for _, r := range group {
			characters[r] = true
			lettered = lettered || unicode.IsLetter(r)
		}
	}
	vocabulary := len(g.counts)
	// A list of names has a space here and there, and seldom the same group twice.
	spaced := 2*g.spacedCells >= cells || g.total >= 2*vocabulary
	blocks := len(g.widths) == 1 && vocabulary > MaxAlphabet
	return long && lettered && spaced && (vocabulary < len(characters) || len(characters) > fewLetters && !blocks)
}

// checkNotNumbers refuses a sequence of digits that a spreadsheet has rewritten as 1.01E+11
// or 101.0. A point is a symbol only in a file that has one outside a number.
func (f *file) checkNotNumbers() error {
	pointIsSymbol := slices.ContainsFunc(f.cells, func(cell string) bool {
		return strings.Contains(cell, ".") && !looksLikeNumber(cell)
	})
	for i, cell := range f.cells {
		rewritten := strings.Contains(cell, "e+") || strings.ContainsAny(cell, ".,") && !pointIsSymbol
		if rewritten && looksLikeNumber(cell) {
			return f.badCell(f.body[i], f.layout.sequence, "", "%s looks like a sequence that a spreadsheet turned into "+
				"a number; format the column as text or, if each symbol is a number, set symbols to numbers",
				input.Quote(f.body[i].Cell(f.layout.sequence)))
		}
	}
	return nil
}

// readSequence returns a cell's sequence in canonical form.
func (f *file) readSequence(cell string) (string, *cellFault) {
	var sequence, advice string
	switch f.symbols {
	case Numbers:
		return readNumbers(cell, f.decimal)
	case Words:
		sequence, advice = Words.Join(groupsOf(cell)), "put spaces between the words"
	case Characters:
		sequence = Characters.Join(strings.Fields(cell))
		advice = "write one character for each symbol, with nothing between them, " +
			"or put spaces between words or numbers"
	}
	for _, r := range sequence {
		if invisible(r) || strings.ContainsRune(`,;|"`, r) {
			return "", &cellFault{string(r), fmt.Sprintf("%s cannot be a symbol; %s", input.Quote(string(r)), advice)}
		}
	}
	return sequence, nil
}

// ReadTyped returns the symbols of a sequence that a viewer typed. Letter case and
// spaces do not count, and neither do commas between characters or words.
func (s Symbols) ReadTyped(typed string) ([]string, error) {
	if s == Numbers {
		sequence, fault := readNumbers(strings.ToLower(typed), decimalPoint)
		if fault != nil {
			return nil, input.KeyErrorf("sequence", "%s", fault.message)
		}
		return strings.Fields(sequence), nil
	}
	groups := strings.Fields(strings.ReplaceAll(strings.ToLower(typed), ",", " "))
	if s == Words {
		return groups, nil
	}
	return strings.Split(s.Join(groups), ""), nil
}
