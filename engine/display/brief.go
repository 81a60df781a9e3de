package display

import (
	"math"
	"strconv"
	"strings"
)

// Brief writes a number to three digits, with a true minus sign. From a hundred to a
// billion it writes the whole number.
func Brief(x float64) string {
	if x == 0 {
		return "0" // A product can be a negative zero.
	}
	text := strconv.FormatFloat(x, 'g', 3, 64)
	if size := math.Abs(x); size >= 100 && size < 1e9 {
		text = Count(int(math.Round(x)))
	}
	return strings.ReplaceAll(strings.Replace(text, "e-0", "e-", 1), "-", "−")
}
