package sequence

import (
	"encoding/json"
	"slices"
	"strings"

	"engram/engine/input"
	"engram/engine/tasks/internal/sequencefile"
)

// encoding says what a network's inputs and outputs stand for. A model saves it,
// so that it reads a second file as it read the first.
type encoding struct {
	Symbols  sequencefile.Symbols `json:"symbols"`            // what a symbol is
	Alphabet []string             `json:"alphabet,omitempty"` // the symbols, in the order of the inputs; none for numbers
	Labels   []string             `json:"labels"`             // in the order of the outputs
	// Moved says that the model was trained on another file, or on another split of this one.
	Moved bool `json:"moved,omitempty"`
}

// Encoding returns the symbols and labels in use.
func (t *ownTask) Encoding() any { return t.encoding }

// UseEncoding gives the inputs and outputs the meanings that a saved model expects.
// It refuses sequences with symbols or labels that the model does not know.
func (t *ownTask) UseEncoding(text json.RawMessage) error {
	var saved encoding
	if json.Unmarshal(text, &saved) != nil || !saved.valid() {
		return input.KeyErrorf("model", `its "encoding" is not a list of symbols and labels`)
	}
	if saved.Symbols != t.encoding.Symbols {
		return input.KeyErrorf("symbols", "the model reads %s, and the data was read as %s",
			saved.Symbols, t.encoding.Symbols)
	}
	var faults []string
	if fault := describeUnknown("symbol", t.encoding.Alphabet, saved.Alphabet); fault != "" {
		faults = append(faults, fault)
	}
	if fault := describeUnknown("label", t.encoding.Labels, saved.Labels); fault != "" {
		faults = append(faults, fault)
	}
	if faults != nil {
		return input.KeyErrorf("data", "the model does not know %s", strings.Join(faults, ", nor "))
	}
	t.build(saved)
	return nil
}

// valid reports whether training could have made the encoding.
func (e encoding) valid() bool {
	return slices.Contains(sequencefile.SymbolsParam.Choices, string(e.Symbols)) &&
		(e.Symbols == sequencefile.Numbers) == (len(e.Alphabet) == 0) && len(e.Labels) >= 2 &&
		validNames(e.Alphabet, sequencefile.MaxAlphabet) && validNames(e.Labels, sequencefile.MaxLabels)
}

// validNames reports whether there are at most so many names, each valid and none twice.
func validNames(names []string, most int) bool {
	for i, name := range names {
		if i >= most || !sequencefile.ValidName(name) || slices.Contains(names[:i], name) {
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
		quoted[i] = input.Quote(name)
	}
	return strings.Join(quoted, ", ")
}
