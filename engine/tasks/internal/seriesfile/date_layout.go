package seriesfile

// This file has the orders in which the fields of a date are written.

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

// A layout is one way to read the fields of a [stamp].
type layout struct {
	// pattern is a layout for time.Parse, unless there is a function to rewrite.
	pattern string
	// order is dayFirst, monthFirst or yearFirst where the same text could have another.
	order string
	// rewrite turns what time.Parse cannot read into the pattern, or returns "".
	rewrite func(fields string) string
	// inWeeks is true if the text numbers the weeks of a year.
	inWeeks bool
}

const yearFirst = "ymd"

var layouts = []layout{
	{pattern: "2006 1 2"},
	{pattern: "2 1 2006", order: dayFirst},
	{pattern: "1 2 2006", order: monthFirst},
	{pattern: "2 1 06", order: dayFirst},
	{pattern: "1 2 06", order: monthFirst},
	{pattern: "06 1 2", order: yearFirst},
	{pattern: "2006 Jan 2"},
	{pattern: "2 Jan 2006"},
	{pattern: "Jan 2 2006"},
	{pattern: "2 Jan 06"},
	{pattern: "Jan 2 06"},
	{pattern: "06 Jan 2", order: yearFirst},

	{pattern: "2006 1"},
	{pattern: "1 2006"},
	{pattern: "2006 Jan"},
	{pattern: "Jan 2006"},
	{pattern: "Jan 06"},
	{pattern: "06 Jan"},
	{pattern: "1 06"},
	{pattern: "06 1"},
	{pattern: "2006 Jan", rewrite: firstMonthOfQuarter},
	{pattern: "Jan 2006", rewrite: lastOfTwoMonths},
	{pattern: "2006"},
	{pattern: "06"},
	{pattern: "2006", rewrite: firstOfTwoYears},

	{pattern: "200601"},
	{pattern: "2006002"},
	{pattern: "20060102"},
	{pattern: "2006010215"},
	{pattern: "200601021504"},
	{pattern: "20060102150405"},
	{pattern: "20060102 150405"},
	{pattern: "060102"},
	{pattern: "02012006", order: dayFirst, rewrite: withLeadingZero},
	{pattern: "01022006", order: monthFirst, rewrite: withLeadingZero},
	{pattern: time.DateOnly, rewrite: mondayOfWeek, inWeeks: true},

	// These have no year. The last is a time of day alone.
	{pattern: "Jan 2"},
	{pattern: "2 Jan"},
	{pattern: "2 1", order: dayFirst},
	{pattern: "1 2", order: monthFirst},
	{pattern: "Jan"},
	{pattern: ""},
}

func (l layout) hasYear() bool { return strings.Contains(l.pattern, "06") }

func (l layout) hasShortYear() bool { return l.hasYear() && !strings.Contains(l.pattern, "2006") }

// Four digits outside these bounds are more likely a count or a code than a year.
const (
	firstYear = 1500
	lastYear  = 2300
)

func (l layout) parse(s stamp) (time.Time, bool) {
	fields := s.fields
	if l.rewrite != nil {
		fields = l.rewrite(fields)
	}
	if !s.valid || strings.Count(fields, " ") != strings.Count(l.pattern, " ") {
		return time.Time{}, false
	}
	date, err := time.Parse(l.pattern, fields)
	if err != nil || l.hasYear() && (date.Year() < firstYear || date.Year() > lastYear) {
		return time.Time{}, false
	}
	date = date.Add(s.clock)
	if s.offset != 0 {
		date = date.Add(-time.Duration(s.offset) * time.Second).In(time.FixedZone("", s.offset))
	}
	return date, true
}

// firstOfTwoYears takes a fiscal year, "2018 19" or "2018 2019", for the year in which it starts.
func firstOfTwoYears(fields string) string {
	first, second, _ := strings.Cut(fields, " ")
	year, err := strconv.Atoi(first)
	if err != nil || len(second) < 2 || !strings.HasSuffix(strconv.Itoa(year+1), second) {
		return ""
	}
	return first
}

// firstMonthOfQuarter reads a year beside a number from 1 to 4. Each language has its own
// letters for a quarter, as in 2018K3 and the Dutch 2018KW03, which looks like a week.
func firstMonthOfQuarter(fields string) string {
	year, quarter, _ := strings.Cut(fields, " ")
	if len(year) < len(quarter) {
		year, quarter = quarter, year
	}
	month := slices.Index([]string{"1", "2", "3", "4"}, strings.TrimPrefix(quarter, "W"))*3 + 1
	if month < 1 {
		return ""
	}
	return year + " " + time.Month(month).String()[:3]
}

// lastOfTwoMonths takes a range such as "Nov Jan 2019" for its last month, to which the year belongs.
func lastOfTwoMonths(fields string) string {
	first, rest, _ := strings.Cut(fields, " ")
	if monthNamed(strings.ToLower(first)) == "" {
		return ""
	}
	return rest
}

// withLeadingZero restores the 0 that a spreadsheet drops from 05032024.
func withLeadingZero(fields string) string {
	if len(fields) == len("5032024") {
		return "0" + fields
	}
	return fields
}

// mondayOfWeek dates a week of ISO 8601, written as "2018 W5", "W5 2018", "2018 05" or "201805".
func mondayOfWeek(fields string) string {
	yearText, weekText, spaced := strings.Cut(fields, " ")
	switch {
	case !spaced && len(fields) == len("201805"):
		yearText, weekText = fields[:4], fields[4:]
	case strings.HasPrefix(yearText, "W"):
		yearText, weekText = weekText, yearText
	}
	weekText = strings.TrimPrefix(weekText, "W")
	if len(yearText) != 4 || !isDigits(yearText) || !isDigits(weekText) {
		return ""
	}
	year, _ := strconv.Atoi(yearText)
	week, err := strconv.Atoi(weekText)
	if err != nil || week > 53 {
		return ""
	}

	fourth := time.Date(year, time.January, 4, 0, 0, 0, 0, time.UTC) // It is always in week 1.
	sinceMonday := (int(fourth.Weekday()) + 6) % 7
	date := fourth.AddDate(0, 0, 7*(week-1)-sinceMonday)
	// Other calendars have a week 0, or a week 53 in any year. Such a part of a
	// week is dated between its neighbours, so that it repeats neither.
	if isoYear, _ := date.ISOWeek(); isoYear > year {
		date = date.AddDate(0, 0, -4)
	} else if isoYear < year {
		date = date.AddDate(0, 0, 4)
	}
	return date.Format(time.DateOnly)
}
