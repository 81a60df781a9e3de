package study

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"engram/engine"
	"engram/engine/input"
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

// Damage is what [Read] left out of a study's file.
type Damage struct {
	Title int   // how many lines of other text stand above the first result
	Lines []int // the lines with a result that breaks off, counting from 1
	Tail  int   // the length in UTF-8 bytes of such a result at the very end, or 0
}

// Note tells a reader of the damage, and is empty if there is none.
func (d Damage) Note() string {
	var notes []string
	if d.Title > 0 {
		notes = append(notes, fmt.Sprintf("Lines of text above the first result, left out: %d.", d.Title))
	}
	if len(d.Lines) > 0 {
		notes = append(notes,
			fmt.Sprintf("Results that break off, left out: %d, the first on line %d.", len(d.Lines), d.Lines[0]))
	}
	return strings.Join(notes, " ")
}

// Read passes each result of a study's file to use. The file is in UTF-8, or in
// the encoding that its byte-order mark names, and a result may be indented over
// many lines. Read skips a title, and any result that breaks off, even where
// another file was joined on after it.
//
// Any other text is an [engine.InputError] with its Line. An error of use that
// blames the input gets a Line too, and other errors of use come back as they are.
func Read(file io.Reader, use func(engine.Result) error) (Damage, error) {
	return ReadIn(engine.Builtin(), file, use)
}

// ReadIn is [Read] for the tasks and methods of any catalogue.
func ReadIn(catalogue *engine.Catalogue, file io.Reader, use func(engine.Result) error) (Damage, error) {
	decoded := transform.NewReader(file, unicode.BOMOverride(transform.Nop))
	records := bufio.NewScanner(fullReader{decoded})
	records.Buffer(nil, engine.MaxFileBytes)
	records.Split(scanRecords)

	reader := recordReader{catalogue: catalogue, use: use, line: 1}
	for records.Scan() {
		if err := reader.read(records.Bytes()); err != nil {
			return reader.damage, err
		}
		reader.line += bytes.Count(records.Bytes(), []byte("\n"))
	}
	err := records.Err()
	switch {
	case errors.Is(err, bufio.ErrTooLong):
		err = input.LineErrorf(reader.line, "it is longer than the limit of %d MB", engine.MaxFileBytes>>20)
	case err == nil && !reader.foundResult:
		err = reader.titleErr
	}
	return reader.damage, err
}

// recordReader is the state of [Read] between one record and the next. A record
// is a piece of the file that should hold one result.
type recordReader struct {
	catalogue   *engine.Catalogue
	use         func(engine.Result) error
	line        int // where the current record starts
	damage      Damage
	foundResult bool
	titleErr    error // why the title is no result, in case the file has nothing else
}

// padding may surround a result. Joined files leave byte-order marks, and a
// power cut can leave zeros.
const padding = "\ufeff\x00 \t\r\n"

func (r *recordReader) read(record []byte) error {
	r.damage.Tail = 0
	text := bytes.Trim(record, padding)
	if len(text) == 0 {
		return nil
	}
	result, err := r.catalogue.ParseRecord(text)
	switch {
	case err == nil:
		r.foundResult = true
		return r.locate(r.use(result))
	case breaksOff(text):
		r.damage.Lines = append(r.damage.Lines, r.line)
		if !bytes.HasSuffix(record, []byte("\n")) {
			r.damage.Tail = len(record)
		}
		return nil
	case r.foundResult || text[0] == '{' || string(text) == "[": // None of these is a title.
		return r.locate(err)
	}
	if r.titleErr == nil {
		r.titleErr = r.locate(err)
	}
	r.damage.Title++
	if r.damage.Title > engine.MaxTitleLines {
		return r.titleErr
	}
	return nil
}

// locate gives an error about the current record its line in the file.
func (r *recordReader) locate(err error) error {
	inputErr, blamesInput := errors.AsType[*engine.InputError](err)
	switch {
	case !blamesInput:
		return err
	case inputErr.Key == "" && inputErr.Line > 0: // It counts the lines of an indented result.
		return input.LineErrorf(r.line+inputErr.Line-1, "%s", inputErr.Message)
	default:
		return input.LineErrorf(r.line, "%v", err)
	}
}

// breaksOff reports whether text is only the start of a result.
func breaksOff(text []byte) bool {
	if !bytes.HasPrefix(text, opening) {
		return bytes.HasPrefix(opening, text)
	}
	err := json.NewDecoder(bytes.NewReader(text)).Decode(new(json.RawMessage))
	return errors.Is(err, io.ErrUnexpectedEOF)
}

// scanRecords is a [bufio.SplitFunc] that gives one record at a time.
func scanRecords(data []byte, atEOF bool) (advance int, token []byte, err error) {
	end := recordEnd(data)
	if end == 0 && atEOF {
		end = len(data)
	}
	if end == 0 {
		return 0, nil, nil
	}
	return end, data[:end], nil
}

// recordEnd returns the length of the first record, or 0 if its end is not in
// sight. A record ends with its line, or where another result opens. An indented
// result, as jq and Python print it, runs from a lone { to a } that starts a line.
func recordEnd(data []byte) int {
	for i, c := range data {
		if c == '{' && i > 0 && bytes.HasPrefix(data[i:], opening) {
			return i
		}
		if c != '\n' {
			continue
		}
		if string(bytes.Trim(data[:i], padding)) != "{" {
			return i + 1
		}
		return indentedEnd(data, i+1)
	}
	return 0
}

// indentedEnd is [recordEnd] for an indented result whose second line is at start.
func indentedEnd(data []byte, start int) int {
	end := start
	for line := range bytes.Lines(data[start:]) {
		switch {
		case line[0] == '}':
			return end + 1
		case bytes.HasPrefix(line, opening): // The result broke off, and another follows.
			return end
		}
		end += len(line)
	}
	return 0
}

// fullReader fills every buffer that it is given. A scanner searches its whole
// buffer after each read, so short reads would make a long line take quadratic time.
type fullReader struct{ io.Reader }

func (r fullReader) Read(buffer []byte) (int, error) {
	count, err := io.ReadFull(r.Reader, buffer)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = io.EOF
	}
	return count, err
}
