// Package seriesfile reads a time series from a table, as spreadsheets, loggers
// and data portals save it.
//
// It never changes or drops a value in silence. Where the file settles a doubt,
// a note says what was assumed. Where it does not, the error names the cause and
// the option that settles it. [reader.read] lists the stages in order.
//
// The page links this package but never calls it. So that the linker can drop
// it, package variables are plain literals: no maps and no function calls.
package seriesfile

import (
	"math"
	"strings"
	"time"

	"engram/engine/display"
	"engram/engine/input"
	"engram/engine/tasks/internal/table"
)

// The limits of a file. The limit on rows also holds once gaps are filled.
const (
	MaxBytes = 20 << 20
	MaxRows  = 200_000
)

var limits = table.Limits{Bytes: MaxBytes, Rows: MaxRows}

// Series is one column of a file, oldest first and without gaps.
type Series struct {
	Name   string // the column's heading, or the likes of "column 2"
	Values []float64
	// Dates has the time of each value, or is nil if the file gives no full dates.
	// A week, month, quarter or year is its first day. A time with no offset from
	// UTC is held as UTC, so an hour may repeat when the clocks change.
	Dates  []time.Time
	Filled []int // the positions in Values that were interpolated, from 0
	// Lines has the line of the file for each value. A value that was added for a
	// skipped time has the line of the next one.
	Lines []int

	Notes   []string       // what was assumed, left out or filled in
	Choices []input.Choice // the options that matter for this file
}

// Text writes the values in canonical form, with one number on each line.
func (s Series) Text() string {
	var text strings.Builder
	for _, value := range s.Values {
		text.WriteString(display.Number(value))
		text.WriteByte('\n')
	}
	return text.String()
}

// Read reads a series from decoded text. An error is a [input.Error], and
// comes with the choices that could put it right.
func Read(text string, options input.Options) (Series, error) {
	r := &reader{text: text, options: options}
	series, err := r.read()
	if err != nil {
		return Series{Choices: r.choices}, err
	}
	series.Notes = r.notes
	series.Choices = r.choices
	return series, nil
}

// A reader holds what the stages have learnt about one file.
type reader struct {
	text    string
	options input.Options

	separator rune
	sheet
	valueColumn int
	timeColumn  int // the leftmost column that the times come from
	axis        axis
	inWeeks     bool // the times are numbered weeks

	notes   []string
	choices []input.Choice
}

// A point is one step of the series.
type point struct {
	row   *table.Row
	label string    // its time as the file writes it, if it has one
	date  time.Time // set on an axis of dates
	// position is its place on the axis: a step number, or seconds since 1970.
	position float64
	value    float64 // NaN while it is missing
	skipped  bool    // the file has no row for it, and row is that of the next point
	// secondPass is true if the clocks went back, and the point is the later of two with its time.
	secondPass bool
}

func (p point) missing() bool { return math.IsNaN(p.value) }

func (r *reader) read() (Series, error) {
	if err := checkOptions(r.options); err != nil {
		return Series{}, err
	}
	if err := r.findData(); err != nil {
		return Series{}, err
	}
	if err := r.keepRowsWhere(); err != nil {
		return Series{}, err
	}
	r.findTimeColumns()
	if err := r.chooseValueColumn(); err != nil {
		return Series{}, err
	}
	points, err := r.readTimes()
	if err != nil {
		return Series{}, err
	}
	if err := r.putInOrder(points); err != nil {
		return Series{}, err
	}
	points, err = r.readValues(points)
	if err != nil {
		return Series{}, err
	}
	points, err = r.addSkippedPoints(points)
	if err != nil {
		return Series{}, err
	}
	filled, err := r.fillGaps(points)
	if err != nil {
		return Series{}, err
	}

	series := Series{Name: r.columns[r.valueColumn].name, Filled: filled}
	for _, p := range points {
		series.Values = append(series.Values, p.value)
		series.Lines = append(series.Lines, p.row.Line)
		if r.axis == dateAxis {
			series.Dates = append(series.Dates, p.date)
		}
	}
	return series, nil
}

// findData splits the text, and finds the header and the rows of data in it.
func (r *reader) findData() error {
	file, err := table.Read(r.text, limits)
	if err != nil {
		return err
	}
	r.separator = file.Separator
	r.sheet = newSheet(r.splitAtSpaces(file.Rows))
	if err := r.joinAtCommas(); err != nil {
		return err
	}
	if err := r.refuseTimesAcross(file.Rows); err != nil {
		return err
	}
	r.noteMargins()
	r.leaveOutExtraRows()
	switch {
	case len(r.rows) > MaxRows:
		return limits.TooManyRows()
	case len(r.rows) == 0:
		return input.Errorf("the file has no rows of numbers")
	}
	return r.checkWidths()
}
