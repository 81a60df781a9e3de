package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"engram/engine"
	"engram/engine/input"
)

// inFile names the file that an error is about.
func inFile(path string, err error) error {
	if err == nil {
		return nil
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err // The error's own path may be that of a draft.
	}
	return fmt.Errorf("%s: %w", path, err)
}

// badFile blames the user for a file that cannot be opened.
func badFile(path string, err error) error { return input.Errorf("%v", inFile(path, err)) }

// readFile reads a file, or a pipe, of at most [engine.MaxFileBytes].
func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, badFile(path, err)
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, engine.MaxFileBytes+1))
	if err != nil {
		return nil, badFile(path, err)
	}
	if len(text) > engine.MaxFileBytes {
		return nil, badFile(path, engine.ErrFileTooLarge)
	}
	return text, nil
}

func readResult(path string) (engine.Result, error) {
	text, err := readFile(path)
	if err != nil {
		return engine.Result{}, err
	}
	result, err := engine.ParseResult(text)
	return result, inFile(path, err)
}

// compactJSON returns a model without white space, as the key ancestor holds it.
func compactJSON(model json.RawMessage) (string, error) {
	var text bytes.Buffer
	err := json.Compact(&text, model)
	return text.String(), err
}

// writeJSON writes a value on one line, so that saved results concatenate into a study.
func writeJSON(w io.Writer, value any) error { return json.NewEncoder(w).Encode(value) }
