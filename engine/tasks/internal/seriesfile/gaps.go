package seriesfile

// This file fills in the missing values, or refuses them.

import (
	"cmp"
	"fmt"
	"time"

	"engram/engine/display"
	"engram/engine/input"
)

// A gap is a run of missing points, from start up to but not including end.
type gap struct{ start, end int }

// fillGaps draws a straight line across each gap, and returns the positions that
// it filled. The first point and the last must have values.
func (r *reader) fillGaps(points []point) ([]int, error) {
	var gaps []gap
	var filled []int
	for i, p := range points {
		if !p.missing() {
			continue
		}
		if !points[i-1].missing() {
			gaps = append(gaps, gap{start: i})
		}
		gaps[len(gaps)-1].end = i + 1
		filled = append(filled, i)
	}
	if len(gaps) == 0 {
		return nil, nil
	}

	tooMany := 10*len(filled) > len(points)
	if r.options.Gaps == gapsRefuse || r.options.Gaps == "" && tooMany {
		r.offer("gaps", r.options.Gaps, gapsFill, gapsRefuse)
		share := ""
		if tooMany {
			share = ", which is more than a tenth"
		}
		const message = "the series lacks %s of %s%s; the first gap is %s; give --gaps fill to interpolate"
		first := gaps[0]
		return nil, input.LineErrorf(points[first.start].row.Line, message,
			count(len(filled), "value"), display.Count(len(points)), share, r.describeGap(points, first))
	}
	r.offer("gaps", cmp.Or(r.options.Gaps, gapsFill), gapsFill, gapsRefuse)

	for _, g := range gaps {
		before, after := points[g.start-1].value, points[g.end].value
		steps := float64(g.end - g.start + 1)
		for i := g.start; i < g.end; i++ {
			points[i].value = before + (after-before)*float64(i-g.start+1)/steps
		}
	}
	places := listOf(gaps, func(g gap) string { return r.describeGap(points, g) })
	r.note("Filled in %s by interpolation: %s.", count(len(filled), "missing value"), places)
	return filled, nil
}

// describeGap writes the likes of "at 2019-09-01 (line 22)" or "from 2019-09-01 to 2019-11-01 (next to line 22)".
func (r *reader) describeGap(points []point, g gap) string {
	first, last := points[g.start], points[g.end-1]
	line := fmt.Sprint("line ", first.row.Line)
	if first.skipped {
		line = "next to " + line
	}
	switch {
	case r.axis == dateAxis && g.end-g.start == 1:
		return fmt.Sprintf("at %s (%s)", formatDate(first.date), line)
	case r.axis == dateAxis:
		return fmt.Sprintf("from %s to %s (%s)", formatDate(first.date), formatDate(last.date), line)
	case first.skipped && len(r.columns) == 1:
		return fmt.Sprintf("at the blank line above line %d", first.row.Line)
	case first.skipped:
		return fmt.Sprintf("after %s (%s)", input.Quote(points[g.start-1].label), line)
	}
	return "at " + line
}

// formatDate writes a date in ISO 8601, with as much of its time as is not zero.
func formatDate(date time.Time) string {
	switch hours, minutes, seconds := date.Clock(); {
	case seconds != 0:
		return date.Format(time.DateTime)
	case hours != 0 || minutes != 0:
		return date.Format("2006-01-02 15:04")
	}
	return date.Format(time.DateOnly)
}
