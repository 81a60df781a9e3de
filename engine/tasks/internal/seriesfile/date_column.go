package seriesfile

// This file reads a whole column of dates in one layout. Only the column as a
// whole can tell whether 01/02/03 is in January or in February.

import (
	"cmp"
	"slices"
	"time"
)

// A dating is a column read in one layout.
type dating struct {
	layout layout
	dates  []time.Time // zero where a cell does not fit
	misses int         // the number of such cells

	evenness float64 // see [evennessOf]
	sorted   bool    // the dates run one way through the file
}

// datingsOf reads the texts in each layout that misses the fewest of them, and
// returns the likeliest first. It returns none if no layout fits half of the
// texts. order is the option dates, which rules out the layouts of other orders.
func datingsOf(texts []string, order string) []dating {
	stamps := make([]stamp, len(texts))
	for i, text := range texts {
		stamps[i] = newStamp(text)
	}
	dropEndsOfIntervals(stamps)
	var best []dating
	for _, l := range layouts {
		fits := func(s stamp) bool {
			_, ok := l.parse(s)
			return ok
		}
		ruledOut := order != "" && l.order != "" && l.order != order
		if ruledOut || shareOf(stamps, fits) < 0.5 {
			continue
		}
		d := newDating(l, stamps)
		if len(best) == 0 || d.misses < best[0].misses {
			best = []dating{d}
		} else if d.misses == best[0].misses {
			best = append(best, d)
		}
	}
	slices.SortStableFunc(best, func(a, b dating) int {
		return cmp.Or(cmp.Compare(b.likelihood(), a.likelihood()), cmp.Compare(b.evenness, a.evenness))
	})
	return best
}

// dropEndsOfIntervals tells "10:00-10:30" from a time with an offset from UTC. The
// offsets of one series lie close together, and the ends of its intervals go round the clock.
func dropEndsOfIntervals(stamps []stamp) {
	const widestSpread = 4 * hour
	least, greatest := 0.0, -day
	for _, s := range stamps {
		if s.offset < 0 {
			least = min(least, float64(s.offset))
			greatest = max(greatest, float64(s.offset))
		}
	}
	if greatest-least <= widestSpread {
		return
	}
	for i := range stamps {
		stamps[i].offset = 0
	}
}

func newDating(l layout, stamps []stamp) dating {
	d := dating{layout: l, dates: make([]time.Time, len(stamps))}
	for i, s := range stamps {
		date, fits := l.parse(s)
		d.dates[i] = date
		if !fits {
			d.misses++
		}
	}
	if l.hasShortYear() {
		settleCenturies(d.dates)
	}
	known := slices.DeleteFunc(slices.Clone(d.dates), time.Time.IsZero)
	d.sorted = slices.IsSortedFunc(known, time.Time.Compare) ||
		slices.IsSortedFunc(known, func(a, b time.Time) int { return b.Compare(a) })
	d.evenness = evennessOf(known)
	return d
}

// evennessOf sorts the dates, and returns the share of the steps between them
// that have the usual length. The step from Friday to Monday may count as a day.
func evennessOf(dates []time.Time) float64 {
	slices.SortFunc(dates, time.Time.Compare)
	dates = slices.CompactFunc(dates, time.Time.Equal)
	var steps []float64
	for i := 1; i < len(dates); i++ {
		step := secondsOf(dates[i]) - secondsOf(dates[i-1])
		if step == 3*day && dates[i].Weekday() == time.Monday {
			step = day
		}
		steps = append(steps, step)
	}
	_, share := usualStep(steps, monthTolerance)
	return share
}

// likelihood ranks the layouts of one column. Even steps count for most, since a
// file may be shuffled or sorted as text. Failing those, the file's order counts.
func (d dating) likelihood() float64 {
	const even = 0.85
	switch {
	case d.evenness >= even:
		return 1 + d.evenness
	case d.sorted:
		return 1
	}
	return 0
}

// sameOrder reports whether two datings would sort the rows alike.
func (d dating) sameOrder(other dating) bool {
	rows := make([]int, len(d.dates))
	for i := range rows {
		rows[i] = i
	}
	slices.SortFunc(rows, func(a, b int) int { return d.dates[a].Compare(d.dates[b]) })
	return slices.IsSortedFunc(rows, func(a, b int) int { return other.dates[a].Compare(other.dates[b]) })
}
