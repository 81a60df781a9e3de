package seriesfile

// This file places each row on the axis of time.

import (
	"slices"
	"strings"
	"time"

	"engram/engine/input"
	"engram/engine/tasks/internal/table"
)

// axis is what the positions of the points mean.
type axis int

const (
	noAxis     axis = iota // nothing: the file's order is all there is
	cycleAxis              // they wrap round, like months with no year, and show only the direction
	numberAxis             // step numbers
	dateAxis
)

// readTimes makes a point of each row, and sets the axis.
func (r *reader) readTimes() ([]point, error) {
	source := r.findTimeSource()
	if len(source.columns) > 0 {
		r.timeColumn = slices.Min(source.columns)
		source.texts = r.leaveOutUndatedEnds(source.texts)
	}
	points := make([]point, len(r.rows))
	for i := range points {
		points[i].row = &r.rows[i]
	}

	if len(source.columns) > 0 && shareOf(source.texts, func(text string) bool { return text != "" }) >= mostRows {
		for i, text := range source.texts {
			points[i].label = text
		}
		if err := r.place(points, source); err != nil {
			return nil, err
		}
	}
	for _, at := range source.columns {
		r.columns[at].inUse = true
	}
	if r.axis == noAxis && len(r.columns) > 1 {
		r.note("Found no column of times that could be understood, so the order of the rows was not checked.")
	}
	return points, nil
}

// leaveOutUndatedEnds drops the first and last rows while they have no time, as
// a total often has none. It returns the texts of the other rows.
func (r *reader) leaveOutUndatedEnds(texts []string) []string {
	start := slices.IndexFunc(texts, func(text string) bool { return text != "" })
	if start < 0 || shareOf(texts, func(text string) bool { return text != "" }) < mostRows {
		return texts
	}
	end := len(texts)
	for texts[end-1] == "" {
		end--
	}
	first, last := r.rows[start].Line, r.rows[end-1].Line
	r.leaveOut("as a total or a remark, since no time is given", func(row table.Row) bool {
		return row.Line < first || row.Line > last
	})
	return texts[start:end]
}

// place reads the labels of the points as dates if it can, and else as numbers.
func (r *reader) place(points []point, source timeSource) error {
	c := r.columns[source.columns[0]]
	isNumeric := len(source.columns) == 1 && c.kind == numbers
	if isNumeric && c.role != yearRole && !r.holdsPackedDates(source.columns[0]) {
		return r.placeNumbers(points, c)
	}

	found := datingsOf(source.texts, r.options.Dates)
	switch {
	case isNumeric && (len(found) == 0 || found[0].misses > len(points)/50):
		return r.placeNumbers(points, c)
	case len(found) == 0 && r.options.Dates != "":
		return r.refuseDateOrder(points, source.texts)
	case len(found) == 0:
		return r.refuseUndecoded(points)
	}
	best := found[0]
	if best.layout.order != "" && r.options.Dates != "" {
		r.offer("dates", r.options.Dates, dayFirst, monthFirst)
	}
	if miss := slices.IndexFunc(best.dates, time.Time.IsZero); miss >= 0 {
		return r.badTime(points[miss])
	}
	if err := r.settleDoubt(found, points); err != nil {
		return err
	}
	if source.byPeriod {
		if start := settleFiscalYears(best.dates); start != 0 {
			r.note("Took each year for a fiscal year that starts in the %s before it.", start)
			best.sorted = true
		}
	}
	if source.carried && !best.sorted {
		return nil // A year may have been carried onto rows that it does not belong to.
	}

	r.axis = dateAxis
	r.inWeeks = best.layout.inWeeks
	if !best.layout.hasYear() {
		r.axis = cycleAxis
	}
	for i, date := range best.dates {
		points[i].date = date
		points[i].position = secondsOf(date)
	}
	return nil
}

// settleDoubt says which layout was taken where several fit. It refuses the file
// if another is as likely, and would put the rows in another order.
func (r *reader) settleDoubt(found []dating, points []point) error {
	best := found[0]
	rivals := slices.DeleteFunc(slices.Clone(found[1:]), func(d dating) bool {
		return slices.EqualFunc(d.dates, best.dates, time.Time.Equal)
	})
	if len(rivals) == 0 {
		return nil
	}
	rival := rivals[0]
	at := 0
	for best.dates[at].Equal(rival.dates[at]) {
		at++
	}
	row, example, taken := points[at].row, input.Quote(points[at].label), longDate(best.dates[at])
	hasOption := best.layout.order != "" && rival.layout.order != ""
	if !best.layout.hasYear() {
		return nil // Such times show only the direction, so no row is sorted by them.
	}

	if rival.likelihood() == best.likelihood() && !best.sameOrder(rival) {
		advice := "write the dates as year-month-day, with four digits for the year"
		if hasOption {
			r.offer("dates", "", dayFirst, monthFirst)
			advice = "give --dates dmy or --dates mdy, or " + advice
		}
		const message = "%s could be %s or %s, and the order of the rows depends on which; %s"
		return r.badCell(row, r.timeColumn, message, example, taken, longDate(rival.dates[at]), advice)
	}
	if hasOption {
		if best.layout.order != yearFirst {
			r.offer("dates", best.layout.order, dayFirst, monthFirst)
		}
		r.note("Assumed that %s on line %d is %s. --dates changes that.", example, row.Line, taken)
	}
	return nil
}

func longDate(date time.Time) string { return date.Format("2 January 2006") }

// refuseDateOrder refuses dates that could be read, but not in the order that the user gave.
func (r *reader) refuseDateOrder(points []point, texts []string) error {
	if len(datingsOf(texts, "")) == 0 {
		return r.refuseUndecoded(points)
	}
	r.offer("dates", r.options.Dates, dayFirst, monthFirst)
	at := slices.IndexFunc(texts, func(text string) bool { return len(datingsOf([]string{text}, r.options.Dates)) == 0 })
	p := points[max(at, 0)]
	return r.badCell(p.row, r.timeColumn, "%s is not a date in the order %s", input.Quote(p.label), r.options.Dates)
}

// refuseUndecoded refuses times that may be unreadable only because of their encoding.
func (r *reader) refuseUndecoded(points []point) error {
	if at := slices.IndexFunc(points, func(p point) bool { return isUndecoded(p.label) }); at >= 0 {
		return r.badTime(points[at])
	}
	return nil
}

func (r *reader) badTime(p point) error {
	fault := "is not a date or a step number like the rest of its column; correct or remove that row"
	switch {
	case p.label == "":
		return input.LineErrorf(p.row.Line, "the row has no date or step number; give it one, or remove it")
	case isUndecoded(p.label):
		fault = notUTF8
	case len(datingsOf([]string{p.label}, "")) > 0:
		fault = "is not a date of the same form as the rest of its column; " +
			"if the table mixes years, quarters or months, keep the rows of one kind"
	}
	return r.badCell(p.row, r.timeColumn, "%s %s", input.Quote(p.label), fault)
}

// placeNumbers reads the labels of a column of numbers.
func (r *reader) placeNumbers(points []point, c column) error {
	r.axis = numberAxis
	if c.role >= periodRole && r.findCounter() != r.timeColumn {
		r.axis = cycleAxis
	}
	serial := c.role == timeRole
	for i, p := range points {
		position, ok := anyNumber(withoutFootnote(p.label))
		if !ok {
			return r.badTime(p)
		}
		points[i].position = position
		if serial {
			points[i].date, serial = serialDate(p.label, c.name)
		}
	}
	if serial {
		r.axis = dateAxis
		for i, p := range points {
			points[i].position = secondsOf(p.date)
		}
	}
	return nil
}

// notUTF8 is said of a cell for which [isUndecoded] is true.
const notUTF8 = `is not UTF-8 text; in a spreadsheet, save the file as "CSV UTF-8"`

func isUndecoded(cell string) bool { return strings.ContainsRune(cell, '\ufffd') }
