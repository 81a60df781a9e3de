package task

import "encoding/json"

// An Encoded task works out from the user's data how to feed a network: the symbol
// behind each input and the label behind each output, or the scale of a series.
// The engine saves that encoding with each model, so that the model means the same
// on a second file.
type Encoded interface {
	Task
	// Encoding returns the encoding in use, as a value that marshals to a JSON object.
	Encoding() any
	// UseEncoding replaces it with a saved one, which anyone may have written.
	// It is called before any network runs, and refuses data that does not fit.
	// It ignores fields that it does not know, since the engine adds "foreign" and "moved".
	//
	// "moved" is true if the model was trained on other data, or on another split of
	// this data. A task that calls its test held out must then stop doing so, and
	// keep the field as the last of its encoding.
	UseEncoding(saved json.RawMessage) error
}
