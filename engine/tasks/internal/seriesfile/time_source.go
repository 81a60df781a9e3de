package seriesfile

// This file gathers the time of each row into one text, from one column or several.

import (
	"fmt"
	"slices"
	"strings"
)

// A timeSource is the time of each row, as text.
type timeSource struct {
	columns []int // where it comes from; none if the table tells no time
	texts   []string
	// byPeriod is true if the texts are put together from a year and a part of it.
	byPeriod bool
	// carried is true if a year was written only where it changes.
	carried bool
}

// findTimeSource takes the columns that tell the time most fully. Dates outrank
// an index, which counts up even in a file that runs newest first.
func (s *sheet) findTimeSource() timeSource {
	date, part, clock := s.findDateColumns()
	year := s.columnWith(yearRole)
	if date >= 0 && roleNamed(s.columns[date].name) == yearRole { // It holds the likes of "2018/19".
		year = date
	}
	if year >= 0 && (date < 0 || date == year) {
		if source, ok := s.joinDateParts(year, part); ok {
			return s.withClock(source, clock)
		}
	}
	for _, at := range []int{date, s.columnWith(timeRole), year, s.findCounter(), part, clock, s.findCycle()} {
		if at < 0 {
			continue
		}
		source := timeSource{columns: []int{at}, texts: s.cellsIn(at)}
		if at == date || s.holdsPackedDates(at) {
			source = s.withClock(source, clock)
		}
		if slices.ContainsFunc(source.texts, func(text string) bool { return text != source.texts[0] }) {
			return source
		}
	}
	return timeSource{}
}

// findDateColumns sorts the columns of dates by what they hold: full dates, parts
// of a year such as "Jan" or "Q1", or times of day. Each result is −1 if there is
// none. Of several columns of full dates, it takes the one that varies most,
// and of those one that is in order.
func (s *sheet) findDateColumns() (date, part, clock int) {
	date, part, clock = -1, -1, -1
	mostValues := 1
	sorted := false
	for at, c := range s.columns {
		if c.role != dateRole {
			continue
		}
		values := s.valuesIn(at)
		found := datingsOf(values, "")
		switch {
		case len(found) == 0:
		case found[0].layout.pattern == "":
			if clock < 0 { // Of a start and an end, only the start surely belongs to the date.
				clock = at
			}
		case roleNamed(c.name) == noRole && !slices.ContainsFunc(values, isUnlikeACode):
		case !found[0].layout.hasYear():
			part = at
		case date < 0 || len(values) > mostValues || len(values) == mostValues && found[0].sorted && !sorted:
			date, mostValues, sorted = at, len(values), found[0].sorted
		}
	}
	return date, part, clock
}

// isUnlikeACode is false of the likes of S1 and T2. They may be a half-year and
// a quarter, but without a heading that says so they are as likely a store and a treatment.
func isUnlikeACode(cell string) bool { return len(cell) != 2 || !strings.ContainsAny(cell[:1], "STst") }

// findCounter returns a column that numbers the steps without wrapping round, or −1.
func (s *sheet) findCounter() int {
	for at, c := range s.columns {
		if c.role < periodRole {
			continue
		}
		// A part of a date that has more values than a cycle allows is such a column too.
		values := s.numbersIn(at)
		ups, downs := countDirections(values)
		distinct := slices.Compact(slices.Sorted(slices.Values(values)))
		if min(ups, downs) == 0 && ups+downs > len(values)/4 || len(distinct) > cycleLength(c.role) {
			return at
		}
	}
	return s.columnWith(indexRole)
}

// cycleLength is the most values that a part of a date has before it wraps round.
func cycleLength(part role) int {
	switch part {
	case quarterRole, monthRole, hourRole:
		return 25
	case dayRole:
		return 366
	}
	return 61
}

func (s *sheet) findCycle() int {
	return slices.IndexFunc(s.columns, func(c column) bool { return c.role >= periodRole })
}

// joinDateParts writes each row's year with its month and day, its quarter or
// its week. named is a column of the likes of "Jan" and "Q1", or −1.
func (s *sheet) joinDateParts(year, named int) (timeSource, bool) {
	part, prefix := s.findPartOfYear(named)
	dayColumn := s.columnWith(dayRole)
	if part < 0 && dayColumn < 0 {
		return timeSource{}, false
	}
	source := timeSource{columns: []int{year}, byPeriod: part >= 0}
	if part >= 0 {
		source.columns = append(source.columns, part)
	}
	withDay := dayColumn >= 0 && prefix == ""
	if withDay {
		source.columns = append(source.columns, dayColumn)
	}

	latestYear := ""
	for _, row := range s.rows {
		switch {
		case row.Cell(year) != "":
			latestYear = yearIn(row.Cell(year))
		case part < 0 || row.Cell(part) == "":
			source.texts = append(source.texts, "")
			continue
		default:
			source.carried = true
		}
		text := latestYear
		switch {
		case part < 0:
			text += fmt.Sprintf("%03s", row.Cell(dayColumn)) // It is the day of the year.
		case withDay:
			text += "-" + row.Cell(part) + "-" + row.Cell(dayColumn)
		default:
			text += "-" + prefix + row.Cell(part)
		}
		source.texts = append(source.texts, text)
	}
	return source, true
}

// findPartOfYear returns the column that divides the year, or −1, and the letter
// that makes its numbers a quarter or a week.
func (s *sheet) findPartOfYear(named int) (at int, prefix string) {
	if month := s.columnWith(monthRole); month >= 0 {
		week := s.columnWith(weekRole)
		const mostWeeksInMonth = 6
		if week < 0 || s.columnWith(dayRole) >= 0 || s.greatestIn(week) <= mostWeeksInMonth {
			return month, ""
		}
	}
	switch {
	case s.columnWith(weekRole) >= 0 && (named < 0 || s.columnWith(dayRole) < 0):
		return s.columnWith(weekRole), "W"
	case named >= 0:
		return named, ""
	case s.columnWith(quarterRole) >= 0:
		return s.columnWith(quarterRole), "Q"
	}
	at = s.columnWith(periodRole)
	switch {
	case at >= 0 && len(s.valuesIn(at)) == 4:
		return at, "Q"
	case at >= 0 && len(s.valuesIn(at)) == 12:
		return at, ""
	}
	return -1, ""
}

// yearIn returns the year of a cell such as "2018", "FY2018" or "2018/19".
func yearIn(cell string) string {
	year, _, _ := strings.Cut(newStamp(cell).fields, " ")
	return year
}

// withClock adds the time of day from other columns, if the dates alone repeat.
func (s *sheet) withClock(source timeSource, clock int) timeSource {
	hours, minutes, seconds := s.columnWith(hourRole), s.columnWith(minuteRole), s.columnWith(secondRole)
	if clock < 0 && hours < 0 || strings.Contains(source.texts[0], ":") {
		return source
	}
	if len(slices.Compact(slices.Sorted(slices.Values(source.texts)))) == len(source.texts) {
		return source
	}
	// Weather stations write 14:30 as 1430.
	isPacked := hours >= 0 && s.greatestIn(hours) >= 100
	// Markets number the hours of a day, and have a 25th when the clocks go back.
	if clock < 0 && s.greatestIn(hours) == 25 {
		return source
	}
	for i, row := range s.rows {
		twoDigits := func(at int) string {
			if at < 0 {
				return "00"
			}
			return fmt.Sprintf("%02s", row.Cell(at))
		}
		switch {
		case source.texts[i] == "":
		case clock >= 0:
			source.texts[i] += " " + row.Cell(clock)
		case isPacked:
			packed := fmt.Sprintf("%04s", row.Cell(hours))
			source.texts[i] += " " + packed[:2] + ":" + packed[2:]
		default:
			source.texts[i] += " " + twoDigits(hours) + ":" + twoDigits(minutes) + ":" + twoDigits(seconds)
		}
	}
	for _, at := range []int{clock, hours, minutes, seconds} {
		if at >= 0 {
			source.columns = append(source.columns, at)
		}
	}
	return source
}
