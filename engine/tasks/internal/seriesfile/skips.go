package seriesfile

// This file finds the steps for which the file has no row.

import (
	"math"
	"slices"
	"time"

	"engram/engine/display"
	"engram/engine/input"
)

// A spacing is the usual distance between the points of a series.
type spacing struct {
	step     float64
	inMonths bool     // step is in months, which differ in length
	calendar calendar // zero unless the points have dates a fixed time apart
}

func (r *reader) findSpacing(points []point) spacing {
	steps := slices.DeleteFunc(stepsOf(positionsOf(points)), func(step float64) bool { return step <= 0 })
	step, _ := usualStep(steps, 0)
	if r.axis != dateAxis || step == 0 {
		return spacing{step: step}
	}
	const averageMonth = 365.25 / 12 * day
	months := math.Round(step / averageMonth)
	inMonths := months >= 1 && math.Abs(step/(months*averageMonth)-1) <= monthTolerance
	for i := 1; i < len(points) && inMonths; i++ {
		inMonths = monthsBetween(points[i-1].date, points[i].date) > 0
	}
	if inMonths {
		return spacing{step: months, inMonths: true}
	}
	return spacing{step: step, calendar: newCalendar(points, step)}
}

func monthsBetween(a, b time.Time) int { return 12*(b.Year()-a.Year()) + int(b.Month()-a.Month()) }

// stepsBetween measures the distance between two points.
func (s spacing) stepsBetween(a, b point) float64 {
	if s.inMonths {
		return float64(monthsBetween(a.date, b.date)) / s.step
	}
	return (b.position - a.position) / s.step
}

// dateAfter returns the date some steps after a point. The end of a month leads to the end of another.
func (s spacing) dateAfter(p point, steps int) time.Time {
	if !s.inMonths {
		return p.later(float64(float64(steps) * s.step))
	}
	first := p.date.AddDate(0, 0, 1-p.date.Day()).AddDate(0, steps*int(s.step), 0)
	last := first.AddDate(0, 1, -1)
	if p.date.AddDate(0, 0, 1).Day() == 1 || p.date.Day() > last.Day() {
		return last
	}
	return first.AddDate(0, 0, p.date.Day()-1)
}

// A survey sorts the distances between neighbouring points.
type survey struct {
	single int   // the number that are one step
	uneven int   // the number that are no whole number of steps
	breaks []int // the points that follow an ordinary break
	gaps   []int // the points that follow a gap
}

func (s spacing) survey(points []point) survey {
	var found survey
	for i := 1; i < len(points); i++ {
		steps := s.stepsBetween(points[i-1], points[i])
		isLong := steps > 1.5
		if points[i].secondPass && !points[i-1].secondPass || isLong && s.calendar.isBreak(points[i-1], points[i]) {
			found.breaks = append(found.breaks, i)
			continue
		}
		if isLong {
			found.gaps = append(found.gaps, i)
		}
		if steps < 0.5 || math.Abs(steps-math.Round(steps)) > 0.25 {
			found.uneven++
		} else if !isLong {
			found.single++
		}
	}
	return found
}

// addSkippedPoints returns the points with a missing one for each step that the file skips.
func (r *reader) addSkippedPoints(points []point) ([]point, error) {
	if len(r.columns) == 1 {
		return addBlankLines(points)
	}
	if r.axis != numberAxis && r.axis != dateAxis || len(points) < 2 {
		return points, nil
	}
	s := r.findSpacing(points)
	found := s.survey(points)
	measured := len(points) - 1 - len(found.breaks)
	isRegular := 2*found.single > measured && 10*found.uneven <= measured
	// Bare numbers may follow a calendar that cannot be seen, so they must be more even.
	if !isRegular || r.axis == numberAxis && !isIndex(positionsOf(points)) {
		r.note("The times are unevenly spaced. Took each row for one step, and did not look for gaps.")
		return points, nil
	}
	if found.uneven > 0 {
		r.note("Found %s of uneven length between the times.", count(found.uneven, "step"))
	}
	if len(found.breaks) > 0 {
		const note = "Took %s for nights, weekends, holidays or changes of the clocks, and not for gaps. " +
			"The first is after %s."
		r.note(note, count(len(found.breaks), "break"), input.Quote(points[found.breaks[0]-1].label))
	}
	return r.addGapPoints(points, s, found.gaps)
}

// addGapPoints puts missing points before each of the points that gaps lists.
func (r *reader) addGapPoints(points []point, s spacing, gaps []int) ([]point, error) {
	all := make([]point, 0, len(points))
	copied := 0
	// Closed times add no points, but must not take for ever to pass over.
	budget := 10.0 * MaxRows
	for _, next := range gaps {
		all = append(all, points[copied:next]...)
		copied = next
		a, b := points[next-1], points[next]
		steps := math.Round(s.stepsBetween(a, b))
		budget -= steps
		for step := 1; step < int(steps) && budget >= 0 && len(all) <= MaxRows; step++ {
			p := point{row: b.row, value: math.NaN(), skipped: true}
			if r.axis == dateAxis {
				p.date = s.dateAfter(a, step)
			}
			// Many calendars give every year 52 weeks.
			_, week := p.date.ISOWeek()
			isSpareWeek := r.inWeeks && week == 53
			if !s.calendar.isClosed(p.date) && !isSpareWeek {
				all = append(all, p)
			}
		}
		if budget < 0 || len(all)+len(points)-next > MaxRows {
			const message = "%s follows %s, and filling the gaps would pass the limit of %s rows; " +
				"correct the time, or keep only the rows on one side of it"
			limit := display.Count(MaxRows)
			return nil, r.badCell(b.row, r.timeColumn, message, input.Quote(b.label), input.Quote(a.label), limit)
		}
	}
	return append(all, points[copied:]...), nil
}

// addBlankLines takes a blank line in a single column for an empty cell, since
// that is how a spreadsheet saves one. Blank lines between most rows are only spacing.
func addBlankLines(points []point) ([]point, error) {
	var blanks []float64
	for _, p := range points[1:] {
		blanks = append(blanks, float64(p.row.BlankAbove))
	}
	usual, _ := usualStep(blanks, 0)
	spacing := int(usual)

	all := append(make([]point, 0, len(points)), points[0])
	for _, p := range points[1:] {
		empty := (p.row.BlankAbove - spacing) / (spacing + 1)
		if len(all)+empty >= MaxRows {
			return nil, limits.TooManyRows()
		}
		for range empty {
			all = append(all, point{row: p.row, value: math.NaN(), skipped: true})
		}
		all = append(all, p)
	}
	return all, nil
}
