package seriesfile

// This file reads one cell as a number.

import (
	"errors"
	"slices"
	"strconv"
	"strings"
)

// parseNumber reads a cell whose decimal mark is a point or a comma. The other of
// the two, a space or an apostrophe may group thousands.
func parseNumber(cell string, mark byte) (float64, bool) {
	if !strings.ContainsAny(cell, digits) {
		return 0, false
	}
	if mark != '.' || strings.ContainsFunc(cell, isForeign) {
		cell = respell(withoutFlag(cell), mark)
	}
	value, err := strconv.ParseFloat(cell, 64)
	return value, err == nil || errors.Is(err, strconv.ErrRange)
}

const digits = "0123456789"

func isDigits(text string) bool { return text != "" && strings.TrimLeft(text, digits) == "" }

// isForeign is true of what a plain number lacks. ParseFloat would also take
// "0x1p3" and "1_000".
func isForeign(r rune) bool { return (r < '0' || r > '9') && !strings.ContainsRune("+-.eE", r) }

// withoutFlag removes what statistics offices put after a value, such as " p" for
// provisional or " b" for a break. Letters such as k and m could scale the value, so they stay.
func withoutFlag(cell string) string {
	value, flag, found := strings.Cut(cell, " ")
	if found && len(flag) <= 3 && strings.Trim(flag, "bcdeprsu") == "" {
		return value
	}
	return strings.TrimRight(cell, "*")
}

// plainTypography gives the minus sign and the marks between thousands one spelling each.
func plainTypography(r rune) rune {
	switch r {
	case '−':
		return '-'
	case '\u00a0', '\u202f', '\u2009', '\'', '’':
		return ' '
	}
	return r
}

// respell writes a number as ParseFloat takes it, or returns "".
func respell(cell string, mark byte) string {
	cell = strings.Map(plainTypography, cell)
	sign := ""
	if strings.HasPrefix(cell, "-") || strings.HasPrefix(cell, "+") {
		sign, cell = cell[:1], cell[1:]
	}
	whole, fraction, marked := strings.Cut(strings.Trim(cell, "$€£¥% "), string(mark))
	if at := strings.IndexAny(whole, "., "); at >= 0 {
		first, rest := whole[:at], strings.Split(whole[at+1:], whole[at:at+1])
		uneven := slices.ContainsFunc(rest, func(group string) bool { return len(group) != 3 || !isDigits(group) })
		leading := strings.TrimPrefix(first, "-") // The sign may follow a currency, as in $-1,200.
		if uneven || len(leading) > 3 || !isDigits(leading) || leading[0] == '0' {
			return ""
		}
		whole = first + strings.Join(rest, "")
	}
	if marked {
		whole += "." + fraction
	}
	if strings.ContainsFunc(whole, isForeign) {
		return ""
	}
	return sign + whole
}

// anyNumber reads a cell with whichever decimal mark fits.
func anyNumber(cell string) (float64, bool) {
	if value, ok := parseNumber(cell, '.'); ok {
		return value, true
	}
	return parseNumber(cell, ',')
}

func isNumber(cell string) bool {
	_, ok := anyNumber(cell)
	return ok
}

// numbersAmong returns those cells that are numbers.
func numbersAmong(cells []string) []float64 {
	values := make([]float64, 0, len(cells))
	for _, cell := range cells {
		if value, ok := anyNumber(cell); ok {
			values = append(values, value)
		}
	}
	return values
}

// missingWords are the ways in which programs write that there is no value.
var missingWords = []string{
	"", "na", "n/a", "n.a.", "#n/a", "#nv", "<na>", "nan", "-nan", "null", "none", "nil", "missing",
	"?", ".", "..", "...", "…", ":", `\n`,
}

func isMissing(cell string) bool {
	isSpreadsheetError := strings.HasPrefix(cell, "#") && strings.HasSuffix(cell, "!")
	return isSpreadsheetError || slices.Contains(missingWords, strings.ToLower(withoutFlag(cell)))
}

// isDash is true of a cell that accountants write for zero, and others for a missing value.
func isDash(cell string) bool { return cell != "" && strings.Trim(cell, "-–—$€£¥ ") == "" }

// isBound is true of the likes of "<1", which a laboratory writes for a value too small to measure.
func isBound(cell string) bool {
	number := strings.TrimLeft(cell, "<>≤≥= ")
	return number != cell && isNumber(number)
}
