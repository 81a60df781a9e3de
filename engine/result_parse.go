package engine

import (
	"bytes"
	"encoding/json"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"engram/engine/input"
	"engram/engine/method"
)

// MaxTitleLines limits the lines of other text that may stand above a saved
// result or a study. Empty lines do not count.
const MaxTitleLines = 10

// ErrFileTooLarge refuses a file of more than [MaxFileBytes].
var ErrFileTooLarge = input.Errorf("the file is larger than the limit of %d MB", MaxFileBytes>>20)

// ParseResult reads a saved file, in UTF-8 or in the encoding that its byte-order
// mark names, and skips a title above the result. Only format, spec and model are
// required, and its scores are as the file claims: [Result.Rescore] checks them.
func (c *Catalogue) ParseResult(text []byte) (Result, error) {
	result, err := c.ParseRecord(text)
	if err != nil {
		return Result{}, err
	}
	if result.Model == nil {
		return Result{}, input.Errorf(
			`"model" is missing: a run on your own data is shared without its model, so run its settings again`)
	}
	return result, nil
}

// ParseRecord is [Catalogue.ParseResult] for a line of a study. The record of a run on the
// user's own series or sequences may have no model, and its Model is then nil.
func (c *Catalogue) ParseRecord(text []byte) (Result, error) {
	text, err := resultJSON(text)
	if err != nil {
		return Result{}, err
	}
	if err := checkFormat(text); err != nil {
		return Result{}, err
	}

	result := Result{Spec: Spec{catalogue: c}}
	if err := json.Unmarshal(text, &result); err != nil {
		return Result{}, explainJSON(text, err)
	}
	if result.Spec.task == nil {
		return Result{}, input.Errorf(`not an Engram result: "spec" is missing`)
	}
	if string(result.Model) == "null" {
		result.Model = nil
	}
	if result.Model == nil && result.Spec.Get(dataHashKey) == "" {
		return Result{}, input.Errorf(`not an Engram result: "model" is missing`)
	}
	// An editor may have changed the case of the whole file.
	result.Stop = method.Stop(strings.ToLower(string(result.Stop)))
	result.Digest = strings.ToLower(result.Digest)
	result.Version = strings.ToLower(result.Version)
	result.Spec, err = result.Spec.withText(result.PackedData(), result.Spec.Get(symbolsKey))
	if err != nil {
		return Result{}, err
	}
	return result, nil
}

// ResultFields returns the names of the fields that a saved result has, in lower case. They
// tell a score of 0 from one that the file does not claim.
func ResultFields(text []byte) (map[string]bool, error) {
	text, err := resultJSON(text)
	if err != nil {
		return nil, err
	}
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(text, &fields); err != nil {
		return nil, explainJSON(text, err)
	}
	names := map[string]bool{}
	for name := range fields {
		names[strings.ToLower(name)] = true
	}
	return names, nil
}

// resultJSON returns the text of a saved file in UTF-8, and without any title.
func resultJSON(file []byte) ([]byte, error) {
	if len(file) > MaxFileBytes {
		return nil, ErrFileTooLarge
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), file)
	if err != nil {
		return nil, input.Errorf("not an Engram result: its text cannot be decoded")
	}
	blankTitle(text) // transform.Bytes made a copy, so the caller's file is unchanged.
	return text, nil
}

// blankTitle turns any lines of text above a JSON object into spaces, so that the
// object keeps its place for the sake of messages.
func blankTitle(text []byte) {
	title, _, found := bytes.Cut(text, []byte("{"))
	title = bytes.TrimRight(title, " \t")
	isLineEnd := func(c rune) bool { return c == '\n' || c == '\r' }
	if !found || len(title) == 0 || !isLineEnd(rune(title[len(title)-1])) {
		return
	}
	lines := 0
	for line := range bytes.FieldsFuncSeq(title, isLineEnd) {
		line = bytes.TrimSpace(line)
		if len(line) > 0 {
			lines++
		}
		if lines > MaxTitleLines || string(line) == "[" { // A lone [ opens a list of results.
			return
		}
	}
	for i, c := range title {
		if c != '\n' {
			title[i] = ' '
		}
	}
}
