package seriesfile

// This file reads one cell as a number.

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// parseNumber reads a cell whose decimal mark is a point or a comma. The other of
// the two, a space or an apostrophe may group thousands.
func parseNumber(cell string, mark byte) (float64, bool) {
	if !strings.ContainsAny(cell, digits) {
		return 0, false
	}
	if mark != '.' || strings.ContainsFunc(cell, isForeign) || strings.HasSuffix(cell, "-") {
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
	case '−', '–':
		return '-'
	case '\u00a0', '\u202f', '\u2009', '\'', '’':
		return ' '
	}
	return r
}

// respell writes a number as ParseFloat takes it, or returns "".
func respell(cell string, mark byte) string {
	sign, cell := cutSign(withoutCurrency(strings.Map(plainTypography, cell)))
	whole, fraction, marked := strings.Cut(withoutCurrency(cell), string(mark))
	if at := strings.IndexAny(whole, "., "); at >= 0 {
		first, rest := whole[:at], strings.Split(whole[at+1:], whole[at:at+1])
		if !areGroups(rest, whole[at]) || len(first) > 3 || !isDigits(first) || first[0] == '0' {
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

// currencyCodes are the usual ways to write a currency in letters.
var currencyCodes = []string{"US$", "R$", "A$", "C$", "USD", "EUR", "GBP", "CHF", "JPY", "CAD", "AUD", "kr", "zł", "Kč"}

// withoutCurrency removes a currency or a per cent sign from either end of a cell.
func withoutCurrency(cell string) string {
	if strings.ContainsFunc(cell, unicode.IsLetter) {
		for _, code := range currencyCodes {
			cell = strings.TrimSuffix(strings.TrimPrefix(cell, code), code)
		}
	}
	return strings.TrimFunc(cell, func(r rune) bool { return r == ' ' || r == '%' || unicode.Is(unicode.Sc, r) })
}

// cutSign takes the sign off a number. Accountants write −12.5 as (12.5) or as 12.5-.
func cutSign(cell string) (sign, rest string) {
	switch {
	case strings.HasPrefix(cell, "-"), strings.HasPrefix(cell, "+"):
		return cell[:1], cell[1:]
	case strings.HasSuffix(cell, "-"):
		return "-", cell[:len(cell)-1]
	case strings.HasPrefix(cell, "(") && strings.HasSuffix(cell, ")"):
		inner := withoutCurrency(cell[1 : len(cell)-1])
		if !strings.HasPrefix(inner, "000") { // Under a heading, (£000) is a unit.
			return "-", inner
		}
	}
	return "", cell
}

// areGroups reports whether the digits that follow each thousands mark come in threes.
// In India all but the last come in twos, between commas, as in 12,34,567.
func areGroups(groups []string, thousandsMark byte) bool {
	last := len(groups) - 1
	for i, group := range groups {
		isIndian := thousandsMark == ',' && i < last && len(group) == 2
		if !isDigits(group) || len(group) != 3 && !isIndian {
			return false
		}
	}
	return true
}

// numberBeforeUnit reads the likes of "21.5 °C" and "1.2K", which are not values as they stand.
func numberBeforeUnit(cell string) (float64, bool) {
	number := strings.TrimRightFunc(cell, func(r rune) bool { return !unicode.IsDigit(r) })
	value, ok := anyNumber(number)
	return value, ok && number != cell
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
