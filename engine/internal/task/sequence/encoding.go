package sequence

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"unicode"

	"engram/engine/internal/core"
)

// encoding says what a network's inputs and outputs stand for. A model saves it,
// so that it reads a second file as it read the first.
type encoding struct {
	Symbols  string   `json:"symbols"`            // what a symbol is
	Alphabet []string `json:"alphabet,omitempty"` // the symbols, in the order of the inputs
	Labels   []string `json:"labels"`             // in the order of the outputs
}

// encodingOf returns the encoding that training on some rows uses: their symbols and labels, sorted.
func encodingOf(rows []row) encoding {
	symbols := map[string]bool{}
	labels := map[string]bool{}
	for _, row := range rows {
		labels[row.label] = true
		for symbol := range strings.SplitSeq(row.sequence, "") {
			symbols[symbol] = true
		}
	}
	return encoding{
		Symbols: "characters", Alphabet: slices.Sorted(maps.Keys(symbols)), Labels: slices.Sorted(maps.Keys(labels)),
	}
}

// Encoding returns the symbols and labels in use.
func (t *ownTask) Encoding() any { return t.encoding }

// UseEncoding gives the inputs and outputs the meanings that a saved model expects.
// It refuses sequences with symbols or labels that the model does not know.
func (t *ownTask) UseEncoding(text json.RawMessage) error {
	var saved encoding
	if json.Unmarshal(text, &saved) != nil || !saved.valid() {
		return core.BadKey("model", `its "encoding" is not a list of symbols and labels`)
	}
	var faults []string
	if fault := describeUnknown("symbol", t.encoding.Alphabet, saved.Alphabet); fault != "" {
		faults = append(faults, fault)
	}
	if fault := describeUnknown("label", t.encoding.Labels, saved.Labels); fault != "" {
		faults = append(faults, fault)
	}
	if faults != nil {
		return core.BadKey("data", "the model does not know %s", strings.Join(faults, ", nor "))
	}
	t.encode(saved)
	return nil
}

func (e encoding) valid() bool {
	return e.Symbols == "characters" && len(e.Labels) >= 2 &&
		validNames(e.Alphabet, maxAlphabet, 1) && validNames(e.Labels, maxLabels, maxLabel)
}

// validNames reports whether there are at most so many names, all different, visible and short enough.
func validNames(names []string, most, longest int) bool {
	invisible := func(r rune) bool { return !unicode.IsGraphic(r) }
	for i, name := range names {
		if i >= most || name == "" || length(name) > longest || strings.ContainsFunc(name, invisible) ||
			slices.Contains(names[:i], name) {
			return false
		}
	}
	return true
}

// describeUnknown names the symbols or labels that were found and are not known, or returns "".
func describeUnknown(noun string, found, known []string) string {
	strangers := slices.DeleteFunc(slices.Clone(found), func(name string) bool { return slices.Contains(known, name) })
	if len(strangers) == 0 {
		return ""
	}
	if len(strangers) > 1 {
		noun += "s"
	}
	return "the " + noun + " " + quoteAll(strangers) + " (it knows " + quoteAll(known) + ")"
}

func quoteAll(names []string) string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = core.Quote(name)
	}
	return strings.Join(quoted, ", ")
}
