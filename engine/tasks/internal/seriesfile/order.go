package seriesfile

// This file sorts the points, and refuses a time that repeats.

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"engram/engine/input"
)

// putInOrder sorts the points oldest first.
func (r *reader) putInOrder(points []point) error {
	if r.axis == noAxis {
		return nil
	}
	ups, downs := countDirections(positionsOf(points))
	reversed := downs > ups
	if r.axis == cycleAxis {
		// Scores and durations may look like such times, and fall about as often as they rise.
		reversed = downs > 2*ups
	}
	if reversed {
		slices.Reverse(points)
	}
	if r.axis == cycleAxis {
		return r.checkCycle(points, reversed)
	}

	if r.axis == dateAxis {
		r.mendTurnsOfCycle(points)
		markRepeatedHours(points)
	}
	shuffled := !slices.IsSortedFunc(points, comparePoints)
	if shuffled {
		slices.SortStableFunc(points, comparePoints)
		r.note("Sorted the rows by time.")
	} else if reversed {
		r.note("Reversed the rows, which ran newest first.")
	}
	for i := 1; i < len(points); i++ {
		if comparePoints(points[i-1], points[i]) == 0 {
			return r.checkRepeats(points, i, !shuffled && !reversed)
		}
	}
	return nil
}

// checkCycle does what it can with times that wrap round.
func (r *reader) checkCycle(points []point, reversed bool) error {
	repeats := 0
	first := 0
	for i := len(points) - 1; i > 0; i-- {
		if points[i].position == points[i-1].position {
			repeats++
			first = i
		}
	}
	if repeats > len(points)/4 && len(r.columnsThatDiffer(points)) > 0 {
		return r.checkRepeats(points, first, false)
	}
	if reversed {
		r.note("Reversed the rows, which ran newest first.")
	}
	r.note("The times in %s are not full dates, so the order of the rows was not checked, beyond its direction.",
		input.Quote(r.columns[r.timeColumn].name))
	return nil
}

// mendTurnsOfCycle corrects the times at which a day or a year turns over, if they alone
// are out of order. Meters end a day with 00:00 under its own date, and the week at New
// Year often stands beside the calendar year of its first day.
func (r *reader) mendTurnsOfCycle(points []point) {
	if slices.IsSortedFunc(points, comparePoints) {
		return
	}
	const week = 7 * day
	mended := slices.Clone(points)
	for i := 1; i < len(mended); i++ {
		previous, p := mended[i-1], &mended[i]
		step := p.position - previous.position
		endsDay := step < 0 && step > -day && p.date.Format(time.TimeOnly) == "00:00:00"
		weeksAway := math.Abs(step) / week
		nextFollows := i+1 == len(mended) || mended[i+1].position-previous.position == 2*week
		switch {
		case endsDay:
			p.date = p.later(day)
		case r.inWeeks && weeksAway >= 50 && weeksAway <= 54 && nextFollows:
			p.date = previous.later(week)
		}
		p.position = secondsOf(p.date)
	}
	// An hour may still repeat, when the clocks go back.
	markRepeatedHours(mended)
	moved := !slices.EqualFunc(mended, points, func(a, b point) bool { return a.position == b.position })
	if moved && slices.IsSortedFunc(mended, comparePoints) {
		copy(points, mended)
		r.note("Kept the file's order where a day or a year turns over, though the time there is out of step.")
	}
}

// nearClockChange reports whether a time is in the small hours of a Sunday on
// which clocks change in Europe, North America, Australia or New Zealand.
func nearClockChange(date time.Time) bool {
	if date.Weekday() != time.Sunday || date.Hour() < 1 || date.Hour() > 3 {
		return false
	}
	isFirst, isSecond, isLast := date.Day() <= 7, date.Day() > 7 && date.Day() <= 14, date.AddDate(0, 0, 7).Day() <= 7
	switch date.Month() {
	case time.March:
		return isSecond || isLast
	case time.April, time.November:
		return isFirst
	case time.September:
		return isLast
	case time.October:
		return isFirst || isLast
	}
	return false
}

// markRepeatedHours finds the times that come a second time as the clocks go back.
func markRepeatedHours(points []point) {
	seen := map[float64]bool{}
	for i, p := range points {
		if nearClockChange(p.date) {
			points[i].secondPass = seen[p.position]
			seen[p.position] = true
		}
	}
}

// comparePoints orders by time. The second pass through an hour follows the whole of the first.
func comparePoints(a, b point) int {
	sameHour := a.date.Truncate(time.Hour).Equal(b.date.Truncate(time.Hour))
	switch {
	case a.secondPass == b.secondPass || !sameHour:
		return cmp.Compare(a.position, b.position)
	case a.secondPass:
		return 1
	}
	return -1
}

// checkRepeats deals with sorted points, of which the one at first is the first
// to have the time of its neighbour. inFileOrder is true if no row has moved.
func (r *reader) checkRepeats(points []point, first int, inFileOrder bool) error {
	a, b := points[first-1], points[first]
	if a.row.Line > b.row.Line {
		a, b = b, a
	}
	cause := fmt.Sprintf("%s is also on line %d", input.Quote(b.label), a.row.Line)
	var ways []string
	example := ""
	for _, at := range r.columnsThatDiffer(points) {
		name, values := r.columns[at].name, r.valuesIn(at)
		if slices.ContainsFunc(values, isUndecoded) {
			return input.Errorf("the column %s %s", input.Quote(name), notUTF8)
		}
		r.offerRows(at, values, "")
		ways = append(ways, fmt.Sprintf("%s (%s)", input.Quote(name), quoteAll(values)))
		example = cmp.Or(example, name+"="+values[0])
	}
	if len(ways) > 0 {
		if strings.ContainsFunc(strings.ReplaceAll(example, "=", ""), isPunctuation) {
			example = input.Quote(example)
		}
		const message = "%s; the rows differ in %s, so keep one series, as with --where %s"
		return r.badCell(b.row, r.timeColumn, message, cause, strings.Join(ways, " and "), example)
	}

	// A column of years or whole seconds may be coarser than the steps of the series.
	// So may any time, where another column counts the steps.
	isYear := isDigits(b.label) && len(b.label) <= len("2018")
	isCoarse := r.axis == numberAxis || isYear || r.columnWith(indexRole) >= 0 || r.hasPeriodsInOrder(points)
	distinct := slices.Compact(positionsOf(points))
	if isCoarse && inFileOrder && len(distinct) <= len(points)/2+1 {
		r.axis = noAxis
		r.note("Several rows share each time in %s, so the order of those rows was not checked.",
			input.Quote(r.columns[r.timeColumn].name))
		return nil
	}
	const message = "%s, and no column of labels tells the two rows apart; keep one row for each time, " +
		"or remove the column of times to take the rows as they stand"
	return r.badCell(b.row, r.timeColumn, message, cause)
}

// namesPeriods is true of a column that divides the times further, such as "Settlement Period".
func (c column) namesPeriods() bool {
	if c.role >= periodRole {
		return !c.inUse
	}
	words := splitWords(strings.ToLower(c.name))
	return c.kind == numbers && slices.ContainsFunc(words, func(word string) bool {
		return slices.Contains([]string{"period", "interval", "slot", "hour", "hr"}, word)
	})
}

// hasPeriodsInOrder reports whether a column of periods counts up through the rows of each time.
func (r *reader) hasPeriodsInOrder(points []point) bool {
	at := slices.IndexFunc(r.columns, column.namesPeriods)
	if at < 0 || at == r.valueColumn {
		return false
	}
	for i := 1; i < len(points); i++ {
		before, _ := anyNumber(points[i-1].row.Cell(at))
		period, _ := anyNumber(points[i].row.Cell(at))
		if points[i].position == points[i-1].position && period <= before {
			return false
		}
	}
	return true
}

// columnsThatDiffer finds the columns of labels that tell apart rows of the same
// time. A column of numbers counts as labels if it has few different ones.
func (r *reader) columnsThatDiffer(points []point) []int {
	var found []int
	for at, c := range r.columns {
		if at == r.valueColumn || c.inUse || c.namesPeriods() {
			continue
		}
		for i := 1; i < len(points); i++ {
			if points[i-1].position != points[i].position || points[i-1].row.Cell(at) == points[i].row.Cell(at) {
				continue
			}
			if c.kind == words || len(r.valuesIn(at)) <= min(len(points)/4, maxOffered-1) {
				found = append(found, at)
			}
			break
		}
	}
	return found
}
