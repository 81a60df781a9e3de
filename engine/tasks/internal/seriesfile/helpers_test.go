package seriesfile_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"engram/engine/display"
	"engram/engine/input"
	"engram/engine/tasks/internal/seriesfile"
)

type options = input.Options

const testRows = 80

// value is the i-th of a series that crosses 1,000 and has up to two decimals.
func value(i int) float64 { return float64(i*i*7919%200_000) / 100 }

func point(i int) string { return display.Number(value(i)) }
func comma(i int) string { return strings.Replace(point(i), ".", ",", 1) }

func grouped(i int, thousands, mark string) string {
	whole, fraction, _ := strings.Cut(fmt.Sprintf("%.2f", value(i)), ".")
	if len(whole) > 3 {
		whole = whole[:1] + thousands + whole[1:]
	}
	return whole + mark + fraction
}

// day counts from a Saturday, 20 November 1999.
func day(i int, layout string) string {
	return time.Date(1999, 11, 20+i, 0, 0, 0, 0, time.UTC).Format(layout)
}

func month(i int, layout string) string {
	return time.Date(1996, time.Month(1+i), 1, 0, 0, 0, 0, time.UTC).Format(layout)
}

func hour(i int, layout string) string {
	return time.Date(2024, 1, 13, i, 0, 0, 0, time.UTC).Format(layout)
}

// A row writes the i-th row of a file.
type row = func(i int) string

func file(head string, write row) string {
	var text strings.Builder
	text.WriteString(head)
	for i := range testRows {
		text.WriteString(write(i) + "\n")
	}
	return text.String()
}

// timed writes rows of a time and a value.
func timed(when func(int, string) string, layout string) row {
	return func(i int) string { return when(i, layout) + "," + point(i) }
}

func dated(i int) string { return timed(day, time.DateOnly)(i) }

func backwards(write row) row { return func(i int) string { return write(testRows - 1 - i) } }

// shuffled visits every row once, since 37 and testRows have no common factor.
func shuffled(write row) row { return func(i int) string { return write(i * 37 % testRows) } }

// except replaces one row.
func except(write row, at int, text string) row {
	return func(i int) string {
		if i == at {
			return text
		}
		return write(i)
	}
}

func mustRead(t *testing.T, text string, given options) seriesfile.Series {
	t.Helper()
	series, err := seriesfile.Read(text, given)
	if err != nil {
		t.Fatal(err)
	}
	return series
}

// wantValues checks that a series has the values that [value] gives, apart from those filled in.
func wantValues(t *testing.T, series seriesfile.Series, filled ...int) {
	t.Helper()
	if len(series.Values) != testRows || !slices.Equal(series.Filled, filled) {
		t.Fatalf("got %d values with %v filled, want %v: %q", len(series.Values), series.Filled, filled, series.Notes)
	}
	for i, got := range series.Values {
		if got != value(i) && !slices.Contains(filled, i) {
			t.Fatalf("value %d is %v, want %v: %q", i, got, value(i), series.Notes)
		}
	}
}

func wantNote(t *testing.T, series seriesfile.Series, want string) {
	t.Helper()
	if !strings.Contains(strings.Join(series.Notes, "\n"), want) {
		t.Errorf("the notes are %q, want %q", series.Notes, want)
	}
}

func wantRefusal(t *testing.T, err error, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
