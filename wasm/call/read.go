package call

import (
	"slices"
	"strings"

	"engram/engine"
	"engram/engine/input"
)

// Read reads the text of a visitor's series or sequences.
var Read = Call[Source, Reading]{"read"}

// Source is a file for a task.
type Source struct {
	Task string `json:"task"`
	Text string `json:"text"`
	// Fixed holds the options that a link has settled.
	Fixed input.Options `json:"fixed"`
	// Picks are the visitor's choices. One that the file does not offer is left
	// out, since no control would show it or take it back.
	Picks []Pick `json:"picks"`
	// Hash, if not empty, asks for the options that give the data with this hash.
	// Picks count only if there are none.
	Hash string `json:"hash"`
}

// Pick is one value of an [input.Choice].
type Pick struct{ Option, Value string }

// Replaces reports whether two picks answer the same question. The option where
// asks one question for each column.
func (p Pick) Replaces(other Pick) bool {
	column, _, _ := strings.Cut(p.Value, "=")
	return p.Option == other.Option && (p.Option != "where" || strings.HasPrefix(other.Value, column+"="))
}

// AddPick returns a copy of picks with one more, in place of any that it replaces.
func AddPick(picks []Pick, pick Pick) []Pick {
	return append(slices.DeleteFunc(slices.Clone(picks), pick.Replaces), pick)
}

// Options returns the source's fixed options with some picks added.
func (s Source) Options(picks []Pick) input.Options {
	options := s.Fixed
	fields := map[string]*string{
		"column": &options.Column, "decimal": &options.Decimal, "dates": &options.Dates,
		"gaps": &options.Gaps, "symbols": &options.Symbols,
	}
	for _, pick := range picks {
		if pick.Option == "where" {
			options.Where = append(slices.Clip(options.Where), pick.Value)
		} else if field := fields[pick.Option]; field != nil && *field == "" {
			*field = pick.Value
		}
	}
	return options
}

// Reading is what a file holds, or why it was refused.
type Reading struct {
	input.Reading
	Picks   []Pick             `json:"picks"`   // those that it was read with
	Options input.Options      `json:"options"` // the picks and the fixed options together
	Fault   *engine.InputError `json:"fault"`
}

// Hash returns the hash of the data, or "" if there is none.
func (r Reading) Hash() string { return r.Keys["data-hash"] }
