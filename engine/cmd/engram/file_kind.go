package main

import (
	"bytes"
	"io"
	"slices"

	"engram/engine"
	"engram/engine/course"
	"engram/engine/study"
)

// fileKind is a kind of file that a command writes. A command replaces a file only
// with another of its kind, so that a slip in a name cannot destroy anything else.
type fileKind struct {
	name    string // for messages, as in "is not a trace"
	matches func(file io.Reader) bool
}

var (
	resultFile  = fileKind{"a saved result", isSavedResult}
	lineageFile = fileKind{"a line of descent", beginsWith(`{"evaluation":`)}
	traceFile   = fileKind{"a trace", isTrace}
	forecastCSV = fileKind{"a forecast", beginsWith("date,forecast,low80,", "step,forecast,low80,")}
	settingsCSV = fileKind{"a report's table of settings", beginsWith(study.CSVOpening + "seeds,")}
	runsCSV     = fileKind{"a report's table of runs", beginsWith(study.CSVOpening + "seed,")}
	marksCSV    = fileKind{"a table of marks", beginsWith(course.CSVOpening, byteOrderMark+course.CSVOpening)}
	svgFile     = fileKind{"an SVG picture", beginsWith("<svg ")}
)

// isSavedResult reports whether a file holds one result that no study wrote.
func isSavedResult(file io.Reader) bool {
	text, err := io.ReadAll(io.LimitReader(file, engine.MaxFileBytes+1))
	if err != nil {
		return false
	}
	result, err := engine.Builtin().ParseRecord(text)
	return err == nil && result.PlannedSeeds == ""
}

// isTrace reports whether a file begins as the traces of some task do.
func isTrace(file io.Reader) bool {
	var openings []string
	for _, info := range engine.Builtin().Tasks() {
		if info.TraceOpening != "" {
			openings = append(openings, info.TraceOpening)
		}
	}
	return beginsWith(openings...)(file)
}

// beginsWith returns a test of whether a file has one of some short openings.
func beginsWith(openings ...string) func(io.Reader) bool {
	return func(file io.Reader) bool {
		head, _ := io.ReadAll(io.LimitReader(file, 256)) // What cannot be read does not match.
		return slices.ContainsFunc(openings, func(opening string) bool { return bytes.HasPrefix(head, []byte(opening)) })
	}
}
