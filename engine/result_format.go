package engine

import (
	"bytes"
	"encoding/json"
	"engram/engine/input"
	"errors"
)

// This file tells a user why a text is not a result that this release can read.

// checkFormat refuses text that is not one JSON object in a format that this
// release reads. It comes first, since a newer file may break any other rule.
func checkFormat(text []byte) error {
	start := bytes.TrimSpace(text)
	switch {
	case len(start) == 0:
		return input.Errorf("not an Engram result: it is empty")
	case start[0] == '[':
		return input.Errorf("not an Engram result: it must be one JSON object, and is a list; give each result a line")
	case start[0] != '{':
		line, _, _ := bytes.Cut(start, []byte("\n"))
		return input.Errorf("not an Engram result: it must be one JSON object, and begins with %s",
			input.Quote(string(bytes.TrimSpace(line))))
	}

	var head struct {
		Format int `json:"format"`
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	if err := decoder.Decode(&head); err != nil {
		// Unlike the decoder's error, that of Unmarshal always has the offset.
		located := json.Unmarshal(text, &head)
		return explainJSON(text, located)
	}
	rest := bytes.TrimSpace(text[decoder.InputOffset():])
	switch {
	case head.Format > Format:
		return input.Errorf("the file has format %d, from a newer Engram; this release reads format %d",
			head.Format, Format)
	case head.Format < 1:
		return input.Errorf(`not an Engram result: "format" is missing`)
	case bytes.HasPrefix(rest, []byte("{")):
		return input.Errorf("this is a study of several runs, and one result is needed; take one of its lines")
	case len(rest) > 0:
		return input.Errorf("the result is followed by other text: %s", input.Quote(string(rest)))
	}
	return nil
}

// explainJSON words a JSON error for someone who may never have seen JSON.
func explainJSON(text []byte, err error) error {
	if inputErr, ok := errors.AsType[*InputError](err); ok {
		return inputErr
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		before := bytes.TrimRight(text[:min(int(syntax.Offset), len(text))], "\r\n")
		return input.LineErrorf(1+bytes.Count(before, []byte("\n")),
			"not an Engram result, or a damaged one: the JSON breaks off at byte %d", syntax.Offset)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return input.Errorf("the file is damaged: %s cannot be a JSON %s", input.Quote(wrong.Field), wrong.Value)
	}
	return input.Errorf("not an Engram result: it must be one JSON object")
}
