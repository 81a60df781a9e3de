package engine

import (
	"maps"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"engram/engine/input"
	"engram/engine/tasks/series"
)

// dataHashKey stands in a spec for the user's series or sequences.
const dataHashKey = "data-hash"

// ReadData reads a user's maze, sequences or series for a task. file holds the
// bytes as they were saved. [Spec.WithData] puts the reading into a spec.
//
// With an error, the reading still has the choices that could put it right.
func (c *Catalogue) ReadData(taskName, file string, options input.Options) (input.Reading, error) {
	kind, err := c.findTask(taskName)
	if err != nil {
		return input.Reading{}, err
	}
	if kind.Reader == nil {
		return input.Reading{}, input.KeyErrorf("data", "task %s takes no file", kind.Name)
	}
	if option := seriesOption(options); option != "" && kind.Family != series.Family {
		return input.Reading{}, input.KeyErrorf(option, "does not apply to task %s", kind.Name)
	}
	text, _, err := transform.String(unicode.BOMOverride(unicode.UTF8.NewDecoder()), file)
	if err != nil {
		return input.Reading{}, err
	}
	reading, err := kind.Reader.ReadData(text, options)
	if err == nil && reading.Data != "" {
		keys := map[string]string{dataHashKey: shortHash([]byte(reading.Data))}
		maps.Copy(keys, reading.Keys)
		reading.Keys = keys
	}
	return reading, err
}

// seriesOption names an option that is set and that only a series takes, or returns "".
func seriesOption(options input.Options) string {
	switch {
	case options.Column != "":
		return "column"
	case len(options.Where) > 0:
		return "where"
	case options.Dates != "":
		return "dates"
	case options.Gaps != "":
		return "gaps"
	}
	return ""
}

// WithData returns the spec with the data of a reading, and the keys that follow
// from it. It refuses the data if the spec has the data-hash of other data.
func (s Spec) WithData(reading input.Reading) (Spec, error) {
	if want := s.Get(dataHashKey); want != "" && want != reading.Keys[dataHashKey] {
		return Spec{}, input.KeyErrorf(dataHashKey, "these settings were made with other data")
	}
	s.data = reading.Data
	return s.With(reading.Keys)
}

// withText is [Spec.WithData] for text that may be in canonical form already.
// Text that has the spec's data-hash is taken as it stands, so that stored data
// never depends on the reader of the day. symbols is the key as the user gave it.
func (s Spec) withText(text, symbols string) (Spec, error) {
	if text == "" {
		return s, nil
	}
	if shortHash([]byte(text)) == s.Get(dataHashKey) {
		s.data = text
		return s, nil
	}
	reading, err := s.catalogue.ReadData(s.task.Name, text, input.Options{Symbols: symbols})
	if err != nil {
		return Spec{}, err
	}
	return s.WithData(reading)
}
