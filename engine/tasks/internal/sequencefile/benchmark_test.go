package sequencefile_test

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"engram/engine/input"
)

// drawSymbol has a source of random symbols for each kind.
var drawSymbol = map[string]func(*rand.Rand) string{
	"characters": func(r *rand.Rand) string { return []string{"a", "c", "g", "t"}[r.IntN(4)] },
	"words":      func(r *rand.Rand) string { return []string{"red ", "green ", "blue "}[r.IntN(3)] },
	"numbers":    func(r *rand.Rand) string { return strconv.FormatFloat(r.NormFloat64(), 'f', 3, 64) + " " },
}

// randomFile has no header, so that the reader must guess all that it can.
func randomFile(symbols string, rows, length int) string {
	random := rand.New(rand.NewPCG(1, 2))
	var file strings.Builder
	for row := range rows {
		for range length {
			file.WriteString(drawSymbol[symbols](random))
		}
		fmt.Fprintf(&file, ",%d\n", row%2)
	}
	return file.String()
}

// cost adds up what reading files takes.
type cost struct{ seconds, bytes float64 }

func (c *cost) read(b *testing.B, file string) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	began := time.Now()
	if _, err := read(file, input.Options{}); err != nil {
		b.Fatal(err)
	}
	c.seconds += time.Since(began).Seconds()
	runtime.ReadMemStats(&after)
	c.bytes += float64(after.TotalAlloc - before.TotalAlloc)
}

// BenchmarkTenTimesTheRows reads 1,000 and 10,000 rows in turn. Both ratios should be near 10.
func BenchmarkTenTimesTheRows(b *testing.B) {
	for symbols := range drawSymbol {
		b.Run(symbols, func(b *testing.B) {
			usual, large := randomFile(symbols, 1_000, 40), randomFile(symbols, 10_000, 40)
			var usualCost, largeCost cost
			for b.Loop() {
				usualCost.read(b, usual)
				largeCost.read(b, large)
			}
			b.ReportMetric(largeCost.seconds/usualCost.seconds, "time-ratio")
			b.ReportMetric(largeCost.bytes/usualCost.bytes, "memory-ratio")
		})
	}
}

// BenchmarkRefusal times files that pass a limit. Each should take well under a second.
func BenchmarkRefusal(b *testing.B) {
	for limit, file := range map[string]string{
		"bytes":      randomFile("characters", 5_000, 4_000),
		"rows":       randomFile("characters", 80_000, 40),
		"length":     randomFile("numbers", 2, 300_000),
		"characters": randomFile("characters", 9_000, 400),
		"words":      randomFile("words", 9_000, 80),
		"numbers":    randomFile("numbers", 9_000, 68),
	} {
		b.Run(limit, func(b *testing.B) {
			for b.Loop() {
				if _, err := read(file, input.Options{}); err == nil || !strings.Contains(err.Error(), "limit") {
					b.Fatalf("error %v", err)
				}
			}
		})
	}
}
