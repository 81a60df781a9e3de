// Package display writes numbers and users' text for people to read.
package display

import (
	"math"
	"strconv"
	"strings"
)

// Count writes a whole number with thousands marks, as in 18,432.
//
// The libraries that do this would link regexp, math/big or locale tables into
// the web worker, which every visitor downloads.
func Count(n int) string {
	text := strconv.Itoa(n)
	firstDigit := 0
	if n < 0 {
		firstDigit = len("-")
	}
	for mark := len(text) - 3; mark > firstDigit; mark -= 3 {
		text = text[:mark] + "," + text[mark:]
	}
	return text
}

// Counted writes a number of things, such as "1 step" or "1,200 steps".
func Counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Count(n) + " " + noun
}

// Number writes the shortest text that reads back as x. It uses an exponent only
// where x is very large or very small.
func Number(x float64) string {
	if x == 0 {
		return "0"
	}
	if size := math.Abs(x); size < 1e-5 || size >= 1e15 {
		return strconv.FormatFloat(x, 'g', -1, 64)
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}

// Rounded writes a number to so many significant digits, as a plain decimal such as
// 0.000025. Errors of very different sizes can then be compared at a glance. Only a
// number below a billionth or from 10¹⁵ up gets an exponent.
func Rounded(x float64, digits int) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', digits-1, 64), 64)
	if size := math.Abs(rounded); size >= 1e-9 && size < 1e15 {
		return strconv.FormatFloat(rounded, 'f', -1, 64)
	}
	return Number(rounded)
}

// Float32s writes each number as the shortest text that reads back as the same float32.
func Float32s(numbers ...float32) []string {
	texts := make([]string, len(numbers))
	for i, x := range numbers {
		texts[i] = strconv.FormatFloat(float64(x), 'g', -1, 32)
	}
	return texts
}

// Cell readies a user's text for a cell of a CSV file. It puts an apostrophe
// before anything that a spreadsheet would take for a formula.
func Cell(text string) string {
	start := strings.TrimLeft(text, " \t\r\n")
	startsFormula := start != "" && strings.ContainsRune("=+-@", rune(start[0]))
	if startsFormula || strings.HasPrefix(text, "\t") || strings.HasPrefix(text, "\r") {
		return "'" + text
	}
	return text
}
