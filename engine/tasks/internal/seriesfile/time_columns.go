package seriesfile

// This file finds the columns that tell the time, so that none is taken for values.

import (
	"math"
	"slices"
	"strings"
)

// role is what a column says about the time of its row.
type role int

const (
	noRole    role = iota
	indexRole      // it counts the rows
	timeRole       // numbers under a name such as "time", or dates packed as 20180131
	dateRole       // dates, months or times of day, as text
	yearRole
	// The rest are parts of a date, which wrap round.
	periodRole // a part of a year, of a length that only its values tell
	quarterRole
	monthRole
	weekRole
	dayRole
	hourRole
	minuteRole
	secondRole
)

var roleNames = [...][]string{
	timeRole: {"t", "time", "timestamp", "date", "datetime", "ds", "epoch", "step", "datum", "zeit", "fecha"},
	yearRole: {
		"year", "yr", "yyyy", "fy", "fiscal year", "financial year",
		"jahr", "année", "annee", "año", "ano", "anno", "jaar",
	},
	periodRole:  {"period", "periode", "période", "semester", "halbjahr"},
	quarterRole: {"quarter", "qtr", "quartal", "trimestre"},
	monthRole:   {"month", "mo", "mon", "monat", "mois", "mes", "mês", "mese", "maand"},
	weekRole:    {"week", "wk", "woche", "semaine", "semana"},
	dayRole:     {"day", "dy", "doy", "tag", "jour", "día", "giorno", "dag"},
	hourRole:    {"hour", "stunde", "heure", "hora"},
	minuteRole:  {"minute"},
	secondRole:  {"second"},
}

// roleNamed returns the role that a heading suggests. A time or a year may have
// more words after it, as in "Time (s)".
func roleNamed(heading string) role {
	heading = strings.ToLower(heading)
	firstWord, _, _ := strings.Cut(strings.ReplaceAll(heading, "(", " "), " ")
	for i, names := range roleNames {
		named := role(i)
		if slices.Contains(names, heading) || named <= periodRole && slices.Contains(names, firstWord) {
			return named
		}
	}
	return noRole
}

// findTimeColumns gives each column its role.
func (s *sheet) findTimeColumns() {
	if len(s.columns) == 1 {
		return
	}
	for at := range s.columns {
		c := &s.columns[at]
		switch c.kind {
		case dates:
			c.role = dateRole
		case numbers:
			c.role = s.roleOfNumbers(at)
		}
	}
}

// roleOfNumbers goes by a column's name where its values bear that out, and else by the values alone.
func (s *sheet) roleOfNumbers(at int) role {
	values := s.numbersIn(at)
	named := roleNamed(s.columns[at].name)
	isOnlyCandidate := !slices.ContainsFunc(s.columns[:at], column.holdsValues) &&
		!slices.ContainsFunc(s.columns[at+1:], column.holdsValues)
	ups, downs := countDirections(values)
	isNearlySorted := ups+downs > 0 && min(ups, downs) <= len(values)/20
	distinct := slices.Compact(slices.Sorted(slices.Values(values)))
	isShuffledIndex := !isOnlyCandidate && isIndex(distinct) && len(distinct) > len(values)*9/10
	isPart := named > periodRole || named == periodRole && s.columnWith(yearRole) >= 0
	// Tables often start with the year, the month, the day and the hour, with no header or with
	// names that could mean something else: mm may be millimetres, and HR a heart rate.
	counts := func(first, last int, after role, names ...string) bool {
		nameFits := len(s.header.Cells) <= 1 || slices.Contains(names, strings.ToLower(s.columns[at].name))
		return at > 0 && s.columns[at-1].role == after && nameFits &&
			len(distinct) == last-first+1 && distinct[0] == float64(first) && distinct[last-first] == float64(last)
	}
	// Each time that pandas saves a table and reads it back, it adds an index.
	isOldIndex := strings.HasPrefix(s.columns[at].name, "Unnamed: ")

	switch {
	case !isOnlyCandidate && s.holdsPackedDates(at):
		return timeRole
	case (isPart || named == yearRole) && shareOf(values, isDateField) >= mostRows:
		return named
	case named != noRole && (isNearlySorted || isShuffledIndex):
		return named
	case isOnlyCandidate:
		return noRole
	case at == 0 && isIndex(distinct) && shareOf(values, isDateField) == 1 && distinct[0] >= firstYear:
		return yearRole
	case counts(1, 12, yearRole, "mm"):
		return monthRole
	case counts(1, 31, monthRole, "dd"):
		return dayRole
	case counts(0, 23, dayRole, "hh", "hr"):
		return hourRole
	case isIndex(values) && (s.columnWith(indexRole) < 0 || isOldIndex):
		return indexRole
	}
	return noRole
}

// isDateField is true of a number that could be a year, or any smaller part of a date.
func isDateField(value float64) bool {
	return value == math.Trunc(value) && value >= 0 && value <= lastYear
}

// holdsPackedDates reports whether a column's numbers are dates such as 201801, 20180131 or 01.2018.
func (s *sheet) holdsPackedDates(at int) bool {
	cells := slices.Collect(sample(s.cellsIn(at)))
	isPacked := func(cell string) bool {
		month, year, _ := strings.Cut(cell, ".")
		return len(cell) >= len("201801") && isDigits(month+year) && (year == "" || len(year) == len("2018"))
	}
	if shareOf(cells, isPacked) < mostRows {
		return false
	}
	// Any large number could be a week or a day of some year, so those need a name that says so.
	found := datingsOf(cells, "")
	return slices.ContainsFunc(found, func(d dating) bool {
		isPlain := strings.HasPrefix(d.layout.pattern, "200601")
		return d.misses <= len(cells)/50 && (isPlain || roleNamed(s.columns[at].name) != noRole)
	})
}

// columnWith returns the first column that has a role, or −1.
func (s *sheet) columnWith(wanted role) int {
	return slices.IndexFunc(s.columns, func(c column) bool { return c.role == wanted })
}

func (s *sheet) cellsIn(at int) []string {
	cells := make([]string, len(s.rows))
	for i, row := range s.rows {
		cells[i] = row.Cell(at)
	}
	return cells
}

func (s *sheet) numbersIn(at int) []float64 { return numbersAmong(s.cellsIn(at)) }

// greatestIn returns the largest number of a column, or 0 if none is larger.
func (s *sheet) greatestIn(at int) float64 { return slices.Max(append(s.numbersIn(at), 0)) }
