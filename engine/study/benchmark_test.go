package study_test

import (
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"engram/engine"
	"engram/engine/study"
)

// cost returns the seconds and the bytes that it takes to read a study and report on it.
func cost(b *testing.B, text string) (seconds, allocated float64) {
	b.Helper()
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	began := time.Now()
	var pool study.Study
	if _, err := study.Read(strings.NewReader(text), pool.Add); err != nil {
		b.Fatal(err)
	}
	must(pool.Report().Table())
	seconds = time.Since(began).Seconds()
	runtime.ReadMemStats(&after)
	return seconds, float64(after.TotalAlloc - before.TotalAlloc)
}

// BenchmarkTenTimesTheStudy reports how many times the time and the memory grow
// when a file grows tenfold in each way that it can. Both should be about 10.
func BenchmarkTenTimesTheStudy(b *testing.B) {
	studyOf := func(settings, seeds int) string {
		var list []engine.Result
		for setting := range settings {
			for seed := range seeds {
				link := maze + "&population=" + strconv.Itoa(100+setting)
				list = append(list, result(link, uint64(seed), (setting+7*seed)%100))
			}
		}
		return file(list)
	}
	for name, ofSize := range map[string]func(int) string{
		"seeds":    func(size int) string { return studyOf(4, 100*size) },
		"settings": func(size int) string { return studyOf(10*size, 30) },
		"line": func(size int) string {
			long := result(maze, 1, 5)
			long.Summary = strings.Repeat("x", size<<20)
			return file([]engine.Result{long})
		},
	} {
		b.Run(name, func(b *testing.B) {
			usual, tenfold := ofSize(1), ofSize(10)
			var seconds, allocated [2]float64
			for b.Loop() {
				for i, text := range []string{usual, tenfold} {
					moreSeconds, moreBytes := cost(b, text)
					seconds[i] += moreSeconds
					allocated[i] += moreBytes
				}
			}
			b.ReportMetric(seconds[1]/seconds[0], "time-ratio")
			b.ReportMetric(allocated[1]/allocated[0], "memory-ratio")
		})
	}
}

// BenchmarkRefusalPastTheLimit should take well under a second.
func BenchmarkRefusalPastTheLimit(b *testing.B) {
	for b.Loop() {
		if _, err := study.Read(new(endlessLine), new(study.Study).Add); err == nil {
			b.Fatal("an endless line was read")
		}
	}
}
