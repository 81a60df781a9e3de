package seriesfile_test

import (
	"runtime"
	"strings"
	"testing"
	"time"

	"engram/engine/tasks/internal/seriesfile"
)

// hourly writes a file of hours, newest first, in a form that takes some working out.
func hourly(rows int) string {
	var text strings.Builder
	text.WriteString(head)
	for i := rows; i > 0; i-- {
		text.WriteString(timed(hour, "1/2/06 3:04 PM")(i) + "\n")
	}
	return text.String()
}

// cost reads a file, and returns the time that it took and the bytes that it allocated.
func cost(b *testing.B, text string) (seconds, bytes float64) {
	b.Helper()
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	start := time.Now()
	if _, err := seriesfile.Read(text, options{}); err != nil {
		b.Fatal(err)
	}
	seconds = time.Since(start).Seconds()
	runtime.ReadMemStats(&after)
	return seconds, float64(after.TotalAlloc - before.TotalAlloc)
}

// BenchmarkTenTimesTheRows reads two files in turns. Both ratios should be about 10.
func BenchmarkTenTimesTheRows(b *testing.B) {
	small, large := hourly(seriesfile.MaxRows/10), hourly(seriesfile.MaxRows)
	var smallSeconds, smallBytes, largeSeconds, largeBytes float64
	for b.Loop() {
		seconds, bytes := cost(b, small)
		smallSeconds += seconds
		smallBytes += bytes
		seconds, bytes = cost(b, large)
		largeSeconds += seconds
		largeBytes += bytes
	}
	b.ReportMetric(largeSeconds/smallSeconds, "time-ratio")
	b.ReportMetric(largeBytes/smallBytes, "memory-ratio")
}

// BenchmarkPastTheLimit times refusals, each of which should take well under a second.
func BenchmarkPastTheLimit(b *testing.B) {
	for name, text := range map[string]string{
		"one row": hourly(seriesfile.MaxRows + 1),
		"rows":    hourly(2 * seriesfile.MaxRows),
		"bytes":   strings.Repeat("1\n", seriesfile.MaxBytes/2+1),
		"columns": strings.Repeat("1,", seriesfile.MaxBytes/4),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := seriesfile.Read(text, options{}); err == nil || !strings.Contains(err.Error(), "limit") {
					b.Fatal(err)
				}
			}
		})
	}
}
