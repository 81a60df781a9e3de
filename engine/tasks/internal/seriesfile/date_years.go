package seriesfile

import (
	"slices"
	"time"
)

// This file corrects years that only the whole column can settle.

// settleCenturies moves dates with two-digit years into one unbroken run of years.
// time.Parse alone would put 68 a century after 69. A zero date stays as it is.
func settleCenturies(dates []time.Time) {
	var years []int
	for _, date := range dates {
		if !date.IsZero() {
			years = append(years, date.Year()%100)
		}
	}
	slices.Sort(years)
	years = slices.Compact(years)
	if len(years) == 0 {
		return
	}

	// The series starts after the longest stretch of years that it does not have.
	start, end := years[0], years[len(years)-1]
	longest := start + 100 - end
	for i := 1; i < len(years); i++ {
		if years[i]-years[i-1] > longest {
			longest = years[i] - years[i-1]
			start, end = years[i], years[i-1]
		}
	}
	const latestEnd = 50 // A series that ends in 51 is taken to end in 1951.
	first := 1900 + start
	if start <= end && end <= latestEnd {
		first = 2000 + start
	}
	for i, date := range dates {
		if !date.IsZero() {
			year := first + (date.Year()%100-start+100)%100
			dates[i] = date.AddDate(year-date.Year(), 0, 0)
		}
	}
}

// settleFiscalYears corrects dates whose column of years changes in a month other
// than January, as when 2018 stands beside July to June. It returns that month, or 0.
func settleFiscalYears(dates []time.Time) time.Month {
	var start time.Month
	for i := 1; i < len(dates); i++ {
		earlier, later := dates[i-1], dates[i]
		if earlier.Year() == later.Year() {
			continue
		}
		if earlier.Year() > later.Year() {
			earlier, later = later, earlier
		}
		if later.Month() != earlier.Month()+1 || start != 0 && later.Month() != start {
			return 0
		}
		start = later.Month()
	}
	for i, date := range dates {
		if start != 0 && date.Month() >= start {
			dates[i] = date.AddDate(-1, 0, 0)
		}
	}
	return start
}
