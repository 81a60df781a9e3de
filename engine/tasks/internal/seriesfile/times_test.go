package seriesfile_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"engram/engine/tasks/internal/seriesfile"
)

// ownRows writes each row's time with a function.
func ownRows(when row) row { return func(i int) string { return when(i) + "," + point(i) } }

// TestEveryFormOfTimeHasEveryCheck holds each way of writing the time to the same rules.
func TestEveryFormOfTimeHasEveryCheck(t *testing.T) {
	type form struct {
		head  string
		write row
	}
	forms := map[string]form{
		"years":               {"Year,x\n", ownRows(func(i int) string { return fmt.Sprint(1900 + i) })},
		"years, no header":    {"", ownRows(func(i int) string { return fmt.Sprint(1900 + i) })},
		"steps":               {"step,x\n", ownRows(func(i int) string { return fmt.Sprint(i) })},
		"seconds":             {"Time (s),x\n", ownRows(func(i int) string { return fmt.Sprintf("%.1f", float64(i)/10) })},
		"numbered weeks":      {"Week,x\n", ownRows(func(i int) string { return fmt.Sprint(i + 1) })},
		"fiscal years":        {head, ownRows(func(i int) string { return fmt.Sprintf("%d/%02d", 1940+i, (41+i)%100) })},
		"fiscal years, FY":    {head, ownRows(func(i int) string { return fmt.Sprint("FY", 1940+i) })},
		"fiscal years, two":   {"Year,x\n", ownRows(func(i int) string { return fmt.Sprint(1940+i, "-", 1941+i) })},
		"quarters":            {"", ownRows(func(i int) string { return fmt.Sprintf("Q%d %d", 1+i%4, 1990+i/4) })},
		"quarters, after":     {head, ownRows(func(i int) string { return fmt.Sprintf("%dQ%d", 1990+i/4, 1+i%4) })},
		"year and quarter":    {"Year,Quarter,x\n", ownRows(func(i int) string { return fmt.Sprint(1990+i/4, ",", 1+i%4) })},
		"short years":         {head, ownRows(func(i int) string { return fmt.Sprintf("Q%d-%02d", 1+i%4, 60+i/4) })},
		"year and month":      {"Year,Month,x\n", timed(month, "2006,1")},
		"the same, no header": {"", timed(month, "2006,1")},
		"year and period":     {"Year,Period,x\n", timed(month, "2006,1")},
		"month and year":      {"Month,Year,x\n", timed(month, "January,2006")},
		"year, month, day":    {"year,month,day,x\n", timed(day, "2006,1,2")},
		"day of the year":     {"year,doy,x\n", timed(day, "2006,002")},
		"date and hour":       {"Date,Hour,x\n", timed(hour, "2006-01-02,15")},
		"date and time":       {"Date,Time,x\n", timed(hour, "02.01.2006,15:04")},
		"Unix seconds":        {"timestamp,x\n", ownRows(func(i int) string { return fmt.Sprint(1_700_000_000 + 60*i) })},
		"spreadsheet days":    {head, ownRows(func(i int) string { return fmt.Sprint(43101 + i) })},
		"weeks": {head, ownRows(func(i int) string {
			year, week := time.Date(2020, 1, 6+7*i, 0, 0, 0, 0, time.UTC).ISOWeek()
			return fmt.Sprintf("%d-W%02d", year, week)
		})},
		"ends of months": {head, ownRows(func(i int) string {
			return time.Date(2001, time.Month(2+i), 0, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
		})},
	}
	for _, layout := range []string{
		time.DateOnly, "02/01/2006", "1/2/2006", "1/2/06", "02.01.06", "02-Jan-06", "2 Jan 2006", "20060102",
		`"Monday, January 2, 2006"`, time.RFC3339, "2006年1月2日",
	} {
		forms["days as "+layout] = form{head, timed(day, layout)}
		forms["months as "+layout] = form{head, timed(month, layout)}
	}
	for _, layout := range []string{"2006-01", "01/2006", "Jan-06", "06-Jan", "200601", "2006M01", "January 2006"} {
		forms["months as "+layout] = form{head, timed(month, layout)}
	}
	for _, layout := range []string{"1/2/2006 3:04 PM", "2 Jan 2006 3pm", time.DateTime, time.UnixDate, "2006010215"} {
		forms["hours as "+layout] = form{head, timed(hour, layout)}
	}

	for name, f := range forms {
		t.Run(name, func(t *testing.T) {
			for _, write := range []row{f.write, backwards(f.write), shuffled(f.write)} {
				wantValues(t, mustRead(t, file(f.head, write), options{}))
			}
			gap := mustRead(t, file(f.head, backwards(except(f.write, 30, ""))), options{})
			wantValues(t, gap, 30)
			wantNote(t, gap, "Filled in 1 missing value")
			if whole := mustRead(t, file(f.head, f.write), options{}); !slices.EqualFunc(gap.Dates, whole.Dates, time.Time.Equal) {
				t.Errorf("the dates are %v", gap.Dates)
			}
			_, err := seriesfile.Read(file(f.head, except(f.write, 30, f.write(29))), options{})
			wantRefusal(t, err, "is also on line")
		})
	}
}

func TestOtherTimesKeepTheirOrder(t *testing.T) {
	fiscal := ownRows(func(i int) string { return fmt.Sprint(1997+i/12, ",", month(i+6, "Jan")) })
	for name, c := range map[string]struct{ text, note string }{
		"dates outrank an index": {file("n,date,sales\n", indexed(",", backwards(dated))), "Reversed"},
		"one date throughout":    {file("n,date,sales\n", indexed(",2024-01-05,", point)), ""},
		"several steps a day":    {file("n,date,sales\n", indexed(",", timed(hour, time.DateOnly))), "not checked"},
		"thirteen periods": {file("Year,Period,x\n", ownRows(func(i int) string {
			return fmt.Sprint(2010+i/13, ",", 1+i%13)
		})), "not checked"},
		"no year":                {file(head, backwards(timed(month, "Jan"))), "not checked"},
		"no date":                {file(head, timed(hour, "15:04")), "not checked"},
		"unknown words":          {file(head, ownRows(func(i int) string { return fmt.Sprint("lap ", i) })), "not checked"},
		"years alone":            {file("Year,x\n", timed(month, "2006")), "not checked"},
		"months of fiscal years": {file("Year,Month,x\n", fiscal), "starts in the July"},
		"the same, newest first": {file("Year,Month,x\n", backwards(fiscal)), "starts in the July"},
		"irregular":              {file(head, shuffled(ownRows(func(i int) string { return day(i*i+i, time.DateOnly) }))), "unevenly"},
		"a year only where it changes": {file("Year,Month,x\n", func(i int) string {
			if i%12 == 0 {
				return timed(month, "2006,Jan")(i)
			}
			return timed(month, ",Jan")(i)
		}), ""},
	} {
		t.Run(name, func(t *testing.T) {
			series := mustRead(t, c.text, options{})
			wantValues(t, series)
			wantNote(t, series, c.note)
		})
	}
}

func TestOrdinaryBreaksAreNotGaps(t *testing.T) {
	const clock = "2006-01-02 15:04"
	// wallClock writes half-hours across a change of the clocks, which shifts them after the 40th.
	wallClock := func(change time.Time, shift time.Duration) row {
		return func(i int) string {
			date := change.Add(time.Duration(i-40) * 30 * time.Minute)
			if i >= 40 {
				date = date.Add(shift)
			}
			return date.Format(clock)
		}
	}
	for name, when := range map[string]row{
		"clocks go forward": wallClock(time.Date(2023, 3, 26, 2, 0, 0, 0, time.UTC), time.Hour),
		"clocks go back":    wallClock(time.Date(2023, 11, 5, 2, 0, 0, 0, time.UTC), -time.Hour),
		"working days and holidays": func(i int) string {
			i += i / 18
			return day(2+i/5*7+i%5, time.DateOnly)
		},
		"opening hours": func(i int) string {
			days := i / 14
			return time.Date(2024, 1, 8+days/5*7+days%5, 9, 30*(i%14), 0, 0, time.UTC).Format(clock)
		},
	} {
		t.Run(name, func(t *testing.T) {
			for _, write := range []row{ownRows(when), backwards(ownRows(when))} {
				series := mustRead(t, file(head, write), options{Gaps: "refuse"})
				wantValues(t, series)
				wantNote(t, series, "not for gaps")
			}
			if name != "working days and holidays" {
				wantValues(t, mustRead(t, file(head, except(ownRows(when), 20, "")), options{}), 20)
			}
		})
	}
}

func TestOffsetsFromUTCCount(t *testing.T) {
	when := func(i int) string {
		zone := time.FixedZone("", 3600*(2-i/40))
		return time.Date(2023, 10, 29, i-39, 0, 0, 0, time.UTC).In(zone).Format(time.RFC3339)
	}
	wantValues(t, mustRead(t, file(head, shuffled(ownRows(when))), options{}))
}

func TestGapsAreFilledUpToATenth(t *testing.T) {
	without := func(rows int) string {
		return file(head, func(i int) string {
			if i >= 20 && i < 20+rows {
				return ""
			}
			return dated(i)
		})
	}
	tenth := mustRead(t, without(8), options{})
	wantValues(t, tenth, 20, 21, 22, 23, 24, 25, 26, 27)
	wantNote(t, tenth, "Filled in 8 missing values by interpolation: from 1999-12-10 to 1999-12-17")

	refused, err := seriesfile.Read(without(9), options{})
	wantRefusal(t, err, "lacks 9 values of 80", "from 1999-12-10", "--gaps fill")
	if len(refused.Choices) != 1 || refused.Choices[0].Option != "gaps" {
		t.Errorf("the choices are %v", refused.Choices)
	}
	wantValues(t, mustRead(t, without(9), options{Gaps: "fill"}), 20, 21, 22, 23, 24, 25, 26, 27, 28)
	_, err = seriesfile.Read(without(1), options{Gaps: "refuse"})
	wantRefusal(t, err, "at 1999-12-10")
}

func TestAGapIsFilledWithAStraightLine(t *testing.T) {
	series := mustRead(t, "x\nNA\n1\nNA\n\n7\n5\n4\nNA\n", options{Gaps: "fill"})
	if want := []float64{1, 3, 5, 7, 5, 4}; !slices.Equal(series.Values, want) {
		t.Errorf("got %v, want %v", series.Values, want)
	}
}

func TestEachSpellingOfMissingIsAGap(t *testing.T) {
	for _, cell := range []string{"", `""`, "NaN", "n/a", "NULL", "#N/A", "#DIV/0!", "..", ":", "-999", "-99.9", "99999"} {
		t.Run(cell, func(t *testing.T) {
			wantValues(t, mustRead(t, file("x\n", except(point, 9, cell)), options{}), 9)
			wantValues(t, mustRead(t, file(head, except(dated, 9, day(9, "2006-01-02,")+cell)), options{}), 9)
		})
	}
}

func TestNinesAmongOtherValuesAreValues(t *testing.T) {
	around := func(i int) string { return fmt.Sprint(i*i%3000 - 1500) }
	for _, cell := range []string{"999", "-999", "-99"} {
		text := file("", except(around, 9, cell))
		if series := mustRead(t, text, options{}); series.Text() != text {
			t.Errorf("%s: %s", cell, strings.Join(series.Notes, " "))
		}
	}
}
