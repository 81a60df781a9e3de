package seriesfile

// This file learns when a series takes ordinary breaks: at night, at weekends,
// on holidays and when the clocks change.

import (
	"math"
	"slices"
	"time"
)

// longestHoliday is the longest break that is ordinary: two weeks and their weekends.
const longestHoliday = 17 * day

// A calendar is the times at which a series has values. The zero value is always open.
type calendar struct {
	step       float64 // in seconds
	closedDays [7]bool // by weekday
	// openSlots has an entry for each step of a day, or is nil if the series runs round the clock.
	openSlots []bool
}

func newCalendar(points []point, step float64) calendar {
	c := calendar{step: step}
	if step > day {
		return c
	}
	span := points[len(points)-1].position - points[0].position
	c.findClosedDays(points, span)
	if step >= 1 && step < day/2 {
		c.findOpenSlots(points, span)
	}
	return c
}

// findClosedDays finds the weekdays that the series passes over and hardly ever has.
func (c *calendar) findClosedDays(points []point, span float64) {
	var seen, passed [7]int
	for i, p := range points {
		if i == 0 || p.date.YearDay() != points[i-1].date.YearDay() {
			seen[p.date.Weekday()]++
		}
	}
	for days := range min(int(span/day)+1, 14) {
		passed[points[0].date.AddDate(0, 0, days).Weekday()]++
	}
	busiest := slices.Max(seen[:])
	for weekday := time.Sunday; weekday <= time.Saturday; weekday++ {
		// One absent Wednesday is a gap, but one absent weekend is just a weekend.
		isWeekend := weekday == time.Saturday || weekday == time.Sunday
		isHabit := passed[weekday] >= 2 || passed[weekday] == 1 && isWeekend
		c.closedDays[weekday] = isHabit && 5*seen[weekday] < busiest
	}
}

// findOpenSlots finds the times of day that the series has, if it leaves some out every day.
func (c *calendar) findOpenSlots(points []point, span float64) {
	open := make([]bool, int(math.Round(day/c.step)))
	for _, p := range points {
		open[c.slotOf(p.date, len(open))] = true
	}
	// Over less than three days, an absent time within the hours may be chance.
	if span < 3*day {
		last := len(open) - 1
		for !open[last] {
			last--
		}
		for slot := slices.Index(open, true); slot < last; slot++ {
			open[slot] = true
		}
	}
	if slices.Contains(open, false) {
		c.openSlots = open
	}
}

func (c calendar) slotOf(date time.Time, slots int) int {
	hours, minutes, seconds := date.Clock()
	return int(math.Round(float64(3600*hours+60*minutes+seconds)/c.step)) % slots
}

func (c calendar) isClosed(date time.Time) bool {
	return c.closedDays[date.Weekday()] || c.openSlots != nil && !c.openSlots[c.slotOf(date, len(c.openSlots))]
}

// isBreak reports whether the time between two neighbouring points, which is
// longer than a step, is an ordinary break and not a gap.
func (c calendar) isBreak(a, b point) bool {
	length := b.position - a.position
	if c.step == 0 || length > longestHoliday {
		return false
	}
	skipped := length - c.step
	first := a.later(c.step)
	isClockChange := c.step <= hour && skipped == hour && nearClockChange(first)
	// Daily times are an hour off after a change of the clocks.
	isWholeDays := skipped >= day-hour && math.Abs(math.Remainder(skipped, day)) <= hour
	isHoliday := isWholeDays && slices.Contains(c.closedDays[:], true)
	return isClockChange || isHoliday || c.isClosed(first) || c.isClosed(a.later(length/2)) || c.isClosed(b.later(-c.step))
}

// later returns the date some seconds after a point's, with the same offset from UTC.
func (p point) later(seconds float64) time.Time {
	return dateAt(p.position + seconds).In(p.date.Location())
}
