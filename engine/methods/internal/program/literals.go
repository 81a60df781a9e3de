package program

import (
	"slices"
	"strconv"
	"strings"
)

// Number writes x so that f(x) gives it back, in either language.
func Number(x float32) string {
	text := strconv.FormatFloat(float64(x), 'g', -1, 32)
	// Both languages read a float64 first, and rounding twice can give a neighbour of x.
	if wide, _ := strconv.ParseFloat(text, 64); float32(wide) != x {
		return strconv.FormatFloat(float64(x), 'g', -1, 64)
	}
	return text
}

// Floats writes a list of float32 numbers as an expression of either language.
func Floats(numbers []float32) string {
	const perLine = 8
	const newLine = "\n    "
	var lines []string
	for line := range slices.Chunk(numbers, perLine) {
		var texts []string
		for _, x := range line {
			texts = append(texts, Number(x))
		}
		lines = append(lines, strings.Join(texts, ", "))
	}
	list := strings.Join(lines, ","+newLine)
	if len(lines) > 1 {
		list = newLine + list
	}
	return "floats([" + list + "])"
}

// Rows writes a matrix, which is stored row by row, as a list of [Floats].
func Rows(numbers []float32, columns int) string {
	var text strings.Builder
	for start := 0; start < len(numbers); start += columns {
		text.WriteString("  " + Floats(numbers[start:start+columns]) + ",\n")
	}
	return "[\n" + text.String() + "]"
}
