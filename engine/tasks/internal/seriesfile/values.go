package seriesfile

// This file reads the column of values, with one decimal mark throughout.

import (
	"math"
	"slices"
	"strings"

	"engram/engine/display"
	"engram/engine/input"
	"engram/engine/tasks/internal/table"
)

// MaxValue bounds the size of a value, so that squared errors stay within float64.
const MaxValue = 1e100

// readValues gives each point its value or NaN, and returns the points from the
// first value to the last.
func (r *reader) readValues(points []point) ([]point, error) {
	mark, err := r.findDecimalMark()
	if err != nil {
		return nil, err
	}
	var flagged []table.Row
	for i, p := range points {
		cell := p.row.Cell(r.valueColumn)
		if isMissing(cell) {
			points[i].value = math.NaN()
			continue
		}
		value, ok := parseNumber(cell, mark)
		if !ok || math.Abs(value) > MaxValue {
			return nil, r.badCell(p.row, r.valueColumn, "%s %s", input.Quote(cell), faultOf(cell, mark))
		}
		if withoutFlag(cell) != cell {
			flagged = append(flagged, *p.row)
		}
		points[i].value = value
	}
	if len(flagged) > 0 {
		const note = "Left out the flag after the value on %s, as in %s."
		r.note(note, linesOf(flagged), input.Quote(flagged[0].Cell(r.valueColumn)))
	}
	if r.axis == noAxis {
		points = r.leaveOutUnlabelledTotal(points)
	}
	r.markMissingCodes(points)
	return r.trimMissingEnds(points)
}

// faultOf says why a cell is not a value.
func faultOf(cell string, mark byte) string {
	_, tooLarge := parseNumber(cell, mark)
	_, hasUnit := numberBeforeUnit(cell)
	switch {
	case tooLarge:
		return "is beyond the limit of ±1e100"
	case isNumber(cell) && mark == '.':
		return "is not a number with a decimal point"
	case isNumber(cell):
		return "is not a number with a decimal comma"
	case isBound(cell):
		return "is a bound and not a value; replace it with the number that it should count as"
	case isDash(cell):
		return "could mean zero or a missing value; write 0, or leave the cell empty"
	case isUndecoded(cell):
		return notUTF8
	case hasUnit:
		return "is not a number, since text follows its digits; keep a unit in the header"
	}
	return "is not a number"
}

// markEvidence holds the first row of each kind, or nil.
type markEvidence struct {
	point    *table.Row // a number only with a decimal point, as 10.3 is
	comma    *table.Row // a number only with a decimal comma
	doubtful *table.Row // a different number with each, as 10,300 is
	// greatestDoubtful and greatestPlain are the largest values, read with a decimal
	// point, of the doubtful cells and of those that have no mark at all.
	greatestDoubtful, greatestPlain float64
}

func (r *reader) gatherMarkEvidence() markEvidence {
	var e markEvidence
	for i := range r.rows {
		row := &r.rows[i]
		withPoint, pointFits := parseNumber(row.Cell(r.valueColumn), '.')
		withComma, commaFits := parseNumber(row.Cell(r.valueColumn), ',')
		switch {
		case pointFits && !commaFits && e.point == nil:
			e.point = row
		case commaFits && !pointFits && e.comma == nil:
			e.comma = row
		case pointFits && commaFits && withPoint == withComma:
			e.greatestPlain = max(e.greatestPlain, math.Abs(withPoint))
		case pointFits && commaFits:
			e.greatestDoubtful = max(e.greatestDoubtful, math.Abs(withPoint))
			if e.doubtful == nil {
				e.doubtful = row
			}
		}
	}
	return e
}

// findDecimalMark follows the user, or else the values, or else the separator.
func (r *reader) findDecimalMark() (byte, error) {
	name := r.options.Decimal
	if name != "" {
		r.offer("decimal", name, decimalPoint, decimalComma)
		return markNamed(name), nil
	}
	e := r.gatherMarkEvidence()
	switch {
	case e.point != nil && e.comma != nil:
		const message = "%s has a decimal comma, but %s on line %d has a decimal point; use one of them throughout"
		comma, point := input.Quote(e.comma.Cell(r.valueColumn)), input.Quote(e.point.Cell(r.valueColumn))
		return 0, r.badCell(e.comma, r.valueColumn, message, comma, point, e.point.Line)
	case e.comma != nil:
		return ',', nil
	case e.point != nil || e.doubtful == nil:
		return '.', nil
	}

	cell := e.doubtful.Cell(r.valueColumn)
	name = r.markBySeparator(e)
	r.offer("decimal", name, decimalPoint, decimalComma)
	if name == "" {
		const message = "%s could have decimals or a thousands mark, and no other value tells which; " +
			"name the decimal mark with --decimal point or --decimal comma"
		return 0, r.badCell(e.doubtful, r.valueColumn, message, input.Quote(cell))
	}
	value, _ := parseNumber(cell, markNamed(name))
	const note = "Assumed a decimal %s, so %s on line %d is %s. --decimal changes that."
	r.note(note, name, input.Quote(cell), e.doubtful.Line, display.Number(value))
	return markNamed(name), nil
}

// markBySeparator settles a doubtful cell, or returns "". Spreadsheets put
// semicolons between cells where the comma is the decimal mark.
func (r *reader) markBySeparator(e markEvidence) string {
	hasComma := strings.Contains(e.doubtful.Cell(r.valueColumn), ",")
	// Beside 950, the cell 1.100 may well be eleven hundred.
	looksGrouped := e.greatestPlain >= 100 && e.greatestPlain > e.greatestDoubtful
	switch {
	case r.separator == ';':
		return decimalComma
	case hasComma && r.separator == ',' && e.doubtful.Quoted(r.valueColumn):
		return decimalPoint
	case hasComma || looksGrouped:
		return ""
	}
	return decimalPoint
}

func markNamed(name string) byte {
	if name == decimalComma {
		return ','
	}
	return '.'
}

// markMissingCodes takes the likes of −999 for missing, where they lie far from all other values.
func (r *reader) markMissingCodes(points []point) {
	low, high := math.Inf(1), math.Inf(-1)
	for _, p := range points {
		if !p.missing() && !isMissingCode(p.value) {
			low = min(low, p.value)
			high = max(high, p.value)
		}
	}
	if low >= high {
		return
	}
	var coded []table.Row
	for i, p := range points {
		farBelow := p.value < 0 && (low >= 0 || low-p.value > high-low)
		farAbove := p.value > 2*high && p.value-high > 1.5*(high-low)
		if (farBelow || farAbove) && isMissingCode(p.value) {
			points[i].value = math.NaN()
			coded = append(coded, *p.row)
		}
	}
	if len(coded) > 0 {
		const note = "Took %s on %s for a missing value: it is a usual code for one, and far from all other values."
		r.note(note, input.Quote(coded[0].Cell(r.valueColumn)), linesOf(coded))
	}
}

// isMissingCode is true of a run of nines, such as −99, −999.99 or 9999.
func isMissingCode(value float64) bool {
	return (value <= -99 || value >= 999) && strings.Trim(display.Number(value), "-.9") == ""
}

// trimMissingEnds drops the points before the first value and after the last.
func (r *reader) trimMissingEnds(points []point) ([]point, error) {
	start := slices.IndexFunc(points, func(p point) bool { return !p.missing() })
	if start < 0 {
		return nil, input.KeyErrorf("column", "%s has no values", input.Quote(r.columns[r.valueColumn].name))
	}
	end := len(points)
	for points[end-1].missing() {
		end--
	}
	if start > 0 {
		r.note("Left out %s with no value at the start of the series.", count(start, "row"))
	}
	if end < len(points) {
		r.note("Left out %s with no value at the end of the series.", count(len(points)-end, "row"))
	}
	return points[start:end], nil
}
