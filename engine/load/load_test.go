package load_test

import (
	"context"
	"runtime"
	"runtime/metrics"
	"strconv"
	"testing"
	"time"

	"engram/engine"
	"engram/engine/load"
)

const (
	megabyte = 1e6
	heavy    = 200 * megabyte // The page asks before a link starts anything larger.

	longCorridors = "corridor=10000,9999,9998,9997,9996,9995,9994,9993"
)

// measured has the peak heap of some runs in megabytes, on amd64. The longer runs
// were stopped early. To measure them again:
//
//	./build.sh go test ./engine/load -run '^$' -bench PeakHeap -benchtime 1x
var measured = []struct {
	keys      string
	megabytes float64
}{
	{"task=t-maze-signal", 4.6},
	{"task=t-maze-signal&population=5000&hidden=32&states=8&batch=1024&max-evaluations=40000", 26},
	{"task=t-maze-signal&preset=paper&population=200000&hidden=1&states=1&corridor=3&max-evaluations=640000", 115},
	{"task=t-maze-signal&preset=paper&population=200000&hidden=32&states=8&corridor=3&max-evaluations=640000", 294},
	{"task=three-branch&preset=paper", 71},
	{"task=t-maze-signal&" + longCorridors, 27},
	{"task=t-maze-counting&method=cma-es&hidden=16&" + longCorridors, 47},
	{"task=anbncn&population=5000&hidden=32&states=8&batch=1024&max-evaluations=40000", 35},
	{"task=anbncn&method=cma-es&hidden=16&population=2000", 73},
	{"task=t-maze-signal&method=cma-es&hidden=16&population=2000", 77},
	{"task=t-maze-signal&method=cosyne&hidden=16&population=2000", 41},
	{"task=t-maze-signal&method=ctrnn&hidden=16&population=2000", 37},
	{"task=t-maze-signal&method=esp&hidden=16&population=400", 78},
	{"task=three-branch&method=neat&population=2000", 15},
	{"task=t-maze-signal&method=ce&population=20000&max-evaluations=400000", 102},
	{"task=two-in-a-row&method=lstm&cells=16", 8.6},
	{"task=anbncn&method=evolino&cells=16&population=400&max-evaluations=16000", 169},
	{"task=double-pole", 4},
	{"task=double-pole&n=2000&k=5&reservoir=2", 13},
	{"task=double-pole&n=2000&k=5&reservoir=100", 25},
	{"task=double-pole&n=333&k=0&reservoir=600", 21},
	{"task=double-pole&n=333&k=3&reservoir=600&top=333", 38},
	{"task=double-pole&n=256&k=8&reservoir=600", 164},
	{"task=double-pole&preset=paper&physics=upright&n=256&k=8&reservoir=600", 20},
	{"task=double-pole&method=senn&preset=paper&population=200000&hidden=32&states=8&max-evaluations=450000", 214},
	{"task=mackey-glass", 35},
	{"task=mackey-glass&reservoir=1000", 131},
	{"task=mackey-glass&reservoir=1000&n=2000&k=1", 159},
	{"task=mackey-glass&reservoir=20&n=2000&k=5", 25},
	{"task=mackey-glass&method=esn&reservoir=1000", 61},
}

func specOf(t testing.TB, keys string) engine.Spec {
	t.Helper()
	link, err := engine.ParseLink(keys)
	if err != nil {
		t.Fatal(err)
	}
	return link.Spec
}

func TestAnEstimateIsOneToThreeTimesWhatWasMeasured(t *testing.T) {
	for _, run := range measured {
		estimate := float64(load.Bytes(specOf(t, run.keys))) / megabyte
		if estimate < run.megabytes || estimate > 3*run.megabytes {
			t.Errorf("%s: the estimate is %.0f MB, and it took %v", run.keys, estimate, run.megabytes)
		}
	}
}

// defaultSpecs returns one for every task, method and preset.
func defaultSpecs(t *testing.T) (specs []engine.Spec) {
	t.Helper()
	for _, task := range engine.Builtin().Tasks() {
		for _, method := range engine.Builtin().Methods(task) {
			for _, preset := range []string{"quick", "paper"} {
				specs = append(specs, specOf(t, "task="+task.Name+"&method="+method.Name+"&preset="+preset))
			}
		}
	}
	return specs
}

func TestEveryDefaultIsLightAndAHugePopulationIsNot(t *testing.T) {
	for _, spec := range defaultSpecs(t) {
		if bytes := load.Bytes(spec); bytes >= heavy {
			t.Errorf("%v: %d bytes", spec.Keys(), bytes)
		}
	}
	huge := specOf(t, "task=t-maze-signal&preset=paper&population=200000&hidden=32&states=8")
	if bytes := load.Bytes(huge); bytes <= heavy {
		t.Errorf("a huge population takes only %d bytes", bytes)
	}
}

// This catches a new method that the estimate knows nothing of.
func TestEveryMethodNeedsMoreWithItsSizeAtTheLimit(t *testing.T) {
	for _, spec := range defaultSpecs(t) {
		limits := map[string]string{}
		for _, p := range spec.Params() {
			if p.Key == "population" || p.Key == "reservoir" || p.Key == "cells" {
				limits[p.Key] = strconv.Itoa(int(p.Max))
			}
		}
		larger, err := spec.With(limits)
		if err != nil {
			t.Fatal(err)
		}
		if load.Bytes(larger) <= load.Bytes(spec) {
			t.Errorf("%v: the estimate does not grow with %v", spec.Keys(), limits)
		}
	}
}

// BenchmarkPeakHeap runs each measured spec for up to 100 seconds.
func BenchmarkPeakHeap(b *testing.B) {
	for _, run := range measured {
		b.Run(run.keys, func(b *testing.B) {
			spec := specOf(b, run.keys)
			runtime.GC()
			ctx, stop := context.WithTimeout(b.Context(), 100*time.Second)
			go func() {
				defer stop()
				// A run that is stopped before its first model fails, but it has used its memory.
				_, _ = engine.Run(ctx, spec, engine.Options{Threads: 1, Progress: func(engine.Progress) {}})
			}()
			b.ReportMetric(float64(peakHeapUntil(ctx))/megabyte, "MB")
			b.ReportMetric(float64(load.Bytes(spec))/megabyte, "MB-estimated")
		})
	}
}

func peakHeapUntil(ctx context.Context) (peak uint64) {
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/memory/classes/heap/unused:bytes"}}
	for ctx.Err() == nil {
		metrics.Read(heap)
		peak = max(peak, heap[0].Value.Uint64()+heap[1].Value.Uint64())
		time.Sleep(time.Millisecond)
	}
	return peak
}
