// Package sequencefile reads a user's labelled sequences.
//
// [Reader] takes a file as people save or type it, and writes it in a canonical
// form, which saved results hold. [Parse] reads that form alone and guesses nothing,
// so a change to the reader cannot change what a stored result means.
package sequencefile

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"engram/engine/display"
	"engram/engine/input"
	"engram/engine/param"
)

// The limits of a user's sequences. They also hold for stored data, so none may be lowered.
const (
	MaxRows     = 10_000
	MaxAlphabet = 26  // different characters or words
	MaxLabels   = 8   // the bits of an entry in task.Tape.Wants
	maxName     = 40  // characters in a label or a word
	maxNumber   = 1e6 // the size of a number; a network's states go no further
	maxLength   = 5_000
	maxSymbols  = 500_000 // in all the sequences
)

// Symbols says what one symbol of a sequence is. A network reads one symbol a step.
type Symbols string

// The kinds of symbol.
const (
	Characters Symbols = "characters"
	Words      Symbols = "words"
	Numbers    Symbols = "numbers"
)

// SymbolsParam is the key that holds a spec's kind of symbol.
var SymbolsParam = param.Param{
	Key: "symbols", Label: "Symbols", Kind: param.Choice,
	Choices: []string{string(Characters), string(Words), string(Numbers)}, Default: string(Characters),
	Splits: true, // It decides which rows are repeats of each other, and so which rows are drawn for the test.
	Help:   "What the network reads in one step. Unless you give it, it is picked to suit your file.",
}

// separator stands between two symbols of a sequence in canonical form.
func (s Symbols) separator() string {
	if s == Characters {
		return ""
	}
	return " "
}

// Join writes symbols as a sequence in canonical form.
func (s Symbols) Join(symbols []string) string { return strings.Join(symbols, s.separator()) }

// Split yields the symbols of a sequence in canonical form.
func (s Symbols) Split(sequence string) iter.Seq[string] {
	return strings.SplitSeq(sequence, s.separator())
}

// Length counts the symbols of a sequence in canonical form.
func (s Symbols) Length(sequence string) int {
	if s == Characters {
		return utf8.RuneCountInString(sequence)
	}
	return strings.Count(sequence, " ") + 1
}

// Split is the side on which the user put a row.
type Split string

// The sides of a split.
const (
	Unsplit Split = "" // the file has no column split
	Train   Split = "train"
	Test    Split = "test"
)

// Row is one labelled sequence.
type Row struct {
	Sequence string // in canonical form
	Label    string
	Split    Split
}

// Data is a user's sequences. No sequence is in it twice, and it has at least two labels.
type Data struct {
	Symbols  Symbols
	Rows     []Row
	Alphabet []string // the different symbols, sorted; nil for numbers
	Labels   []string // sorted
}

// ValidName reports whether a text can be a label or a word: it is short, and all of it is visible.
func ValidName(name string) bool {
	return name != "" && utf8.RuneCountInString(name) <= maxName && !strings.ContainsFunc(name, invisible)
}

func invisible(r rune) bool { return !unicode.IsGraphic(r) }

// collection gathers rows, and checks the limits and all that must hold between rows.
type collection struct {
	symbols Symbols
	rows    []Row
	seen    map[string]sighting // by sequence
	repeats int                 // rows left out because they were seen before

	labelCounts  map[string]int
	symbolCounts map[string]int // empty for numbers
	length       int            // symbols in all
}

// sighting is the first row that had a sequence.
type sighting struct {
	Row
	line int
}

func newCollection(symbols Symbols) *collection {
	return &collection{
		symbols: symbols, seen: map[string]sighting{}, labelCounts: map[string]int{}, symbolCounts: map[string]int{},
	}
}

// add takes the row that stands on a line.
func (c *collection) add(row Row, line int) error {
	if earlier, seen := c.seen[row.Sequence]; seen {
		c.repeats++
		return checkRepeat(sighting{row, line}, earlier)
	}
	length := c.symbols.Length(row.Sequence)
	c.length += length
	c.labelCounts[row.Label]++
	switch {
	case length > maxLength:
		return input.LineErrorf(line, "the sequence is longer than the limit of %s symbols", display.Count(maxLength))
	case c.length > maxSymbols:
		return input.LineErrorf(line, "the sequences pass the limit of %s symbols in all", display.Count(maxSymbols))
	case !ValidName(row.Label):
		return input.LineErrorf(line, "the label %s is longer than the limit of %d characters, or has an invisible one",
			input.Quote(row.Label), maxName)
	case len(c.labelCounts) > MaxLabels:
		return input.LineErrorf(line,
			"%s is one label more than the limit of %d; each row must be sequence,label in that order",
			input.Quote(row.Label), MaxLabels)
	}
	for symbol := range c.symbols.Split(row.Sequence) {
		if err := c.addSymbol(symbol); err != nil {
			return input.LineErrorf(line, "%v", err)
		}
	}
	c.seen[row.Sequence] = sighting{row, line}
	c.rows = append(c.rows, row)
	return nil
}

func checkRepeat(again, first sighting) error {
	switch {
	case again.Label != first.Label:
		return input.LineErrorf(again.line, "%s has the label %s here and %s on line %d",
			input.Quote(again.Sequence), input.Quote(again.Label), input.Quote(first.Label), first.line)
	case again.Split != first.Split:
		return input.LineErrorf(again.line,
			"%s is marked %s here and %s on line %d; a test must not repeat a training sequence",
			input.Quote(again.Sequence), again.Split, first.Split, first.line)
	}
	return nil
}

func (c *collection) addSymbol(symbol string) error {
	if c.symbols == Numbers {
		_, err := parseNumber(symbol)
		return err
	}
	c.symbolCounts[symbol]++
	switch {
	case c.symbolCounts[symbol] > 1:
		return nil
	case !ValidName(symbol):
		return fmt.Errorf("the symbol %s is longer than the limit of %d characters, or has an invisible one",
			input.Quote(symbol), maxName)
	case len(c.symbolCounts) <= MaxAlphabet:
		return nil
	case c.symbols == Words:
		return fmt.Errorf("%s is one word more than the limit of %d different ones; to read letter by letter, "+
			"set symbols to characters", input.Quote(symbol), MaxAlphabet)
	}
	return fmt.Errorf("%s is one symbol more than the limit of %d different ones", input.Quote(symbol), MaxAlphabet)
}

// data returns the rows, shortest first, if a network can be trained on them.
func (c *collection) data() (Data, error) {
	labels := slices.Sorted(maps.Keys(c.labelCounts))
	switch len(labels) {
	case 0:
		return Data{}, input.Errorf("the file has a header and no sequences")
	case 1:
		return Data{}, input.Errorf("every sequence has the label %s; there must be at least two labels to tell apart",
			input.Quote(labels[0]))
	}
	for _, label := range labels {
		if !slices.ContainsFunc(c.rows, func(row Row) bool { return row.Label == label && row.Split != Test }) {
			return Data{}, input.Errorf("every sequence with the label %s is marked test; mark at least one as train",
				input.Quote(label))
		}
	}
	slices.SortFunc(c.rows, func(a, b Row) int {
		return cmp.Or(cmp.Compare(len(a.Sequence), len(b.Sequence)), cmp.Compare(a.Sequence, b.Sequence))
	})
	return Data{Symbols: c.symbols, Rows: c.rows, Alphabet: slices.Sorted(maps.Keys(c.symbolCounts)), Labels: labels}, nil
}
