package main

import (
	"fmt"
	"math"
	"strings"

	"engram/engine"
	"engram/wasm/call"
)

// The runs that are long enough to show how work is shared.
var longRuns = []struct{ name, keys string }{
	{"three-branch", "task=three-branch"},
	{"double-pole", "task=double-pole"},
	{"double-pole, n=200", "task=double-pole&n=200"},
	{"single-pole", "task=single-pole"},
}

// workers measures how much faster two workers are than one, and predicts the same for 8 and 16.
func (b *bench) workers() {
	const target, targetOnEight = 1.7, 6
	for _, run := range longRuns {
		figures := b.inTurns(func(seed int) []float64 {
			spec := b.spec(run.keys, seed)
			one := b.search(tuned, spec, 1)
			two := b.search(tuned, spec, 2)
			eight := b.schedule(spec, 8)
			sixteen := b.schedule(spec, 16)
			for _, other := range []engine.Result{two.Result, eight.Result, sixteen.Result} {
				b.requireSameDigest(one.Result, other)
			}
			return []float64{
				one.Seconds / two.Seconds, 100 * eight.serialShare(),
				one.Seconds / eight.predictedSeconds(), one.Seconds / sixteen.predictedSeconds(),
			}
		})
		showRatio("Two workers over one, "+run.name, figures[0], target)
		show("  The serial share with 8 workers, in per cent", figures[1])
		showRatio("  8 workers over one, predicted", figures[2], targetOnEight)
		show("  16 workers over one, predicted", figures[3])
	}
	ratios := b.inTurns(func(turn int) []float64 {
		subjects := make([]call.Subject, 20)
		for i := range subjects {
			subjects[i].Spec = b.spec("task=t-maze-signal&max-evaluations=10000", turn*len(subjects)+i)
		}
		one := callHarness[float64](b, "study", subjects, 1)
		two := callHarness[float64](b, "study", subjects, 2)
		return []float64{one / two}
	})[0]
	showRatio("Two workers over one, a study of 20 seeds", ratios, target)
}

// growth compares a usual run with one that is ten times as large in one way.
// Each has a new worker, since a worker's memory never shrinks.
func (b *bench) growth() {
	const (
		mice     = "task=three-branch&max-evaluations=50000"
		cart     = "task=double-pole&rounds=20"
		corridor = "task=t-maze-signal&max-evaluations=20000"
	)
	for _, spec := range []engine.Spec{
		b.spec(mice+"&population=200", 1), b.spec(mice+"&population=2000", 1),
		b.spec(cart+"&n=20", 1), b.spec(cart+"&n=200", 1),
		b.spec(cart+"&reservoir=20", 1), b.spec(cart+"&reservoir=200", 1),
		b.spec(corridor, 1), b.spec(corridor+"&corridor=50,150,300", 1),
		b.ownSeries(2_000), b.ownSeries(20_000),
	} {
		subject := call.Subject{Spec: spec, Data: spec.Data()}
		var seconds series
		var last timing
		for range min(b.turns, slowTurns) {
			last = callHarness[timing](b, "search", subject, map[string]any{"fresh": true})
			seconds = append(seconds, last.Seconds)
		}
		fmt.Println(spec.Command())
		work := fmt.Sprintf("  %d evaluations, %d steps", last.Result.Evaluations, last.Result.Steps)
		show(work, fmt.Sprintf("%v s, %s MB", seconds, rounded(last.Bytes/1e6)))
	}
}

// ownSeries returns the spec of a forecast of two sine waves, given as a user's file.
func (b *bench) ownSeries(length int) engine.Spec {
	var text strings.Builder
	for i := range length {
		fmt.Fprintf(&text, "%.4f\n", math.Sin(float64(i)/5)+math.Sin(float64(i)/7.3))
	}
	spec, err := engine.ParseSpec(map[string]string{"task": "series"}, text.String())
	b.check(err)
	return spec
}
