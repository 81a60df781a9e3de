package seriesfile

import (
	"math"
	"strconv"
	"strings"
	"time"
)

// This file converts between dates and the plain numbers that stand for them.

// serialDate reads the numbers that stand for dates: the days of a spreadsheet,
// and the seconds or milliseconds of Unix. heading is that of their column.
func serialDate(text, heading string) (time.Time, bool) {
	value, err := strconv.ParseFloat(text, 64)
	const spreadsheetDaysTo1970 = 25569
	switch {
	case err != nil:
	case value > 2e4 && value < 7e4 && strings.HasPrefix(strings.ToLower(heading), "dat"):
		return dateAt((value - spreadsheetDaysTo1970) * day).Round(time.Second), true
	case value > 1e8 && value < 5e9:
		return dateAt(value), true
	case value > 1e11 && value < 5e12:
		return dateAt(value / 1000), true
	}
	return time.Time{}, false
}

// dateAt undoes [secondsOf], to the microsecond.
func dateAt(seconds float64) time.Time { return time.UnixMicro(int64(math.Round(seconds * 1e6))).UTC() }

// secondsOf counts from 1970.
func secondsOf(date time.Time) float64 { return float64(date.Unix()) + float64(date.Nanosecond())/1e9 }
