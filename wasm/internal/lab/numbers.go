package lab

import (
	"strconv"
	"strings"

	"engram/wasm/internal/words"
)

// These write numbers for the components.
var (
	Score     = words.Score
	NRMSE     = words.NRMSE
	TestScore = words.TestScore
	Duration  = words.Duration
)

func raised(power int) string {
	return strings.Map(func(digit rune) rune { return []rune("⁰¹²³⁴⁵⁶⁷⁸⁹")[digit-'0'] }, strconv.Itoa(power))
}
