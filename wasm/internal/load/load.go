// Package load estimates what a search asks of a device, so that a link cannot
// start more than the device can bear.
package load

import (
	"strconv"

	"engram/engine"
)

// Bytes estimates the memory that one search of a spec needs.
func Bytes(spec engine.Spec) int64 {
	population, _ := strconv.ParseInt(spec.Get("population"), 10, 64)
	return population << 10
}
