package study

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"engram/engine"
	"engram/engine/internal/core"
)

// opening begins every result that Engram writes. It cannot occur inside a JSON
// string, where quotes are escaped.
var opening = []byte(`{"format":`)

// Line returns a result as a line of a study, which holds nothing private: see
// [engine.Result.Public].
func Line(result engine.Result) ([]byte, error) {
	line, err := json.Marshal(result.Public(engine.InStudy))
	return append(line, '\n'), err
}

// Damage is what killed writers left in a study's file.
type Damage struct {
	Lines []int // the lines with a result that breaks off, counting from 1
	Tail  int   // the length in bytes of such a result at the very end, or 0
}

// Note tells a reader of the damage, and is empty if there is none.
func (d Damage) Note() string {
	if len(d.Lines) == 0 {
		return ""
	}
	return fmt.Sprintf("Results that break off, left out: %d, the first on line %d.", len(d.Lines), d.Lines[0])
}

// Read passes each result of a study's file to use. It skips a result that
// breaks off, even where another file was joined on after it, and takes one
// saved result that is spread over many lines. Anything else is an error.
func Read(file io.Reader, use func(engine.Result) error) (Damage, error) {
	lines := bufio.NewScanner(file)
	lines.Buffer(nil, engine.MaxFileBytes)
	lines.Split(scanRecords)
	var damage Damage
	number := 1
	for lines.Scan() {
		record := lines.Bytes()
		text := bytes.Trim(record, "\ufeff\x00 \t\r\n") // a power cut can leave zeros
		result, err := engine.ParseRecord(text)
		switch {
		case len(text) == 0:
			err = nil
		case err == nil:
			err = use(result)
		case breaksOff(text):
			err, damage.Lines = nil, append(damage.Lines, number)
			damage.Tail = len(record)
		}
		if err != nil {
			return damage, fmt.Errorf("line %d: %w", number, err)
		}
		if bytes.HasSuffix(record, []byte("\n")) || result.Format != 0 {
			damage.Tail = 0
		}
		number += bytes.Count(record, []byte("\n"))
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return damage, core.BadInput("line %d is longer than the limit of %d MB", number, engine.MaxFileBytes>>20)
	}
	return damage, lines.Err()
}

// scanRecords splits a file after each line and before each result. An indented
// result, as jq and Python print it, runs from a lone { to a lone }.
func scanRecords(data []byte, atEOF bool) (advance int, token []byte, err error) {
	end := bytes.IndexByte(data, '\n') + 1
	if end > 0 && string(bytes.Trim(data[:end], "\ufeff\r\n")) == "{" {
		if end = bytes.Index(data, []byte("\n}")); end >= 0 {
			return end + 2, data[:end+2], nil
		}
		end = 0
	}
	if end == 0 {
		end = len(data)
		if at := bytes.Index(data[min(1, end):], opening); at < 0 && (!atEOF || end == 0) {
			return 0, nil, nil
		}
	}
	if at := bytes.Index(data[1:end], opening); at >= 0 {
		end = at + 1
	}
	return end, data[:end], nil
}

// breaksOff reports whether text is only the start of a result.
func breaksOff(text []byte) bool {
	if !bytes.HasPrefix(text, opening) {
		return bytes.HasPrefix(opening, text)
	}
	return errors.Is(json.NewDecoder(bytes.NewReader(text)).Decode(new(json.RawMessage)), io.ErrUnexpectedEOF)
}
