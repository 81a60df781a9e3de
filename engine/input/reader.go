package input

import "slices"

// A Reader reads the file that a user brings to a task.
type Reader interface {
	// ReadData takes the file's text, already decoded. Bytes that could not be
	// decoded have become U+FFFD.
	ReadData(text string, options Options) (Reading, error)
}

// Options override what a reader would assume. With the zero value, the
// reader decides everything that the file settles, and refuses the rest.
type Options struct {
	Column  string   `json:"column,omitempty"`  // the name or number of a series' column
	Where   []string `json:"where,omitempty"`   // the rows to keep, each as "Store=North"
	Decimal string   `json:"decimal,omitempty"` // "point" or "comma"
	Dates   string   `json:"dates,omitempty"`   // "dmy" or "mdy"
	Gaps    string   `json:"gaps,omitempty"`    // "fill" or "refuse"
	Symbols string   `json:"symbols,omitempty"` // "characters", "words" or "numbers"
}

// Flag is an option with its value, as the command line spells it.
type Flag struct {
	Name  string // in lower case, such as "column"
	Value string
}

// Flags lists the options that are set. It leaves out Symbols, which is a key of a spec.
func (o Options) Flags() []Flag {
	flags := []Flag{{"column", o.Column}}
	for _, condition := range o.Where {
		flags = append(flags, Flag{"where", condition})
	}
	flags = append(flags, Flag{"decimal", o.Decimal}, Flag{"dates", o.Dates}, Flag{"gaps", o.Gaps})
	return slices.DeleteFunc(flags, func(flag Flag) bool { return flag.Value == "" })
}

// Reading is what a reader found in a file.
type Reading struct {
	// Data is the user's series or sequences in canonical form, which is the same
	// text for all files that mean the same. Saved results hold it.
	Data string `json:"data,omitempty"`
	// Keys are the keys of a spec that follow from the file, such as data-hash.
	Keys map[string]string `json:"keys,omitempty"`
	// Notes has a sentence for each thing that the reader assumed, left out or
	// filled in. They may quote the file, so they are as private as it is.
	Notes []string `json:"notes,omitempty"`
	// Choices are the options that matter for this file. A reader returns them
	// with an error too, since one of them may put it right.
	Choices []Choice `json:"choices,omitempty"`
}

// Choice is one of the [Options] that would change how a file is read.
type Choice struct {
	Option string   `json:"option"`          // its name in lower case, such as "column"
	Values []string `json:"values"`          // what it could be set to
	Value  string   `json:"value,omitempty"` // what was given or assumed; empty if the user must choose
}
