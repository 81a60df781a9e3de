package lab

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"engram/engine/task"
)

// Score writes a fitness to four digits.
func Score(x float64) string {
	if math.Abs(x) >= 1000 {
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	return strconv.FormatFloat(x, 'g', 4, 64)
}

// NRMSE writes a forecast's error to three digits.
func NRMSE(x float64) string { return strconv.FormatFloat(x, 'g', 3, 64) }

// TestScore writes the starts that a controller survives, or a forecast's NRMSE.
func TestScore(test *task.Test) string {
	if test.Errors != nil {
		return NRMSE(test.NRMSE)
	}
	return strconv.Itoa(test.Passed)
}

// Duration writes seconds roughly.
func Duration(seconds float64) string {
	switch {
	case seconds < 1:
		return fmt.Sprintf("%.2f s", seconds)
	case seconds < 10:
		return fmt.Sprintf("%.1f s", seconds)
	case seconds < 120:
		return fmt.Sprintf("%.0f s", seconds)
	case seconds < 7200:
		return fmt.Sprintf("%.0f min", seconds/60)
	default:
		return fmt.Sprintf("%.1f h", seconds/3600)
	}
}

func raised(power int) string {
	return strings.Map(func(digit rune) rune { return []rune("⁰¹²³⁴⁵⁶⁷⁸⁹")[digit-'0'] }, strconv.Itoa(power))
}
