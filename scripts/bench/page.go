package main

import (
	"fmt"
	"time"

	"engram/engine"
	"engram/scripts/drive"
)

// settling is long enough for a page to score its example, or for a tab to close.
const settling = 1500 * time.Millisecond

// onPage has the playground make a run at full speed, and times it from the
// order to the result. Like a visitor, it first lets the trained example appear.
func onPage(tab *drive.Tab, spec engine.Spec) timing { return runOnPage[timing](tab, spec) }

// secondsOnPage is like [onPage] for some keys, which any release can read.
func secondsOnPage(tab *drive.Tab, keys map[string]any) float64 {
	return runOnPage[struct{ Seconds float64 }](tab, keys).Seconds
}

func runOnPage[T any](tab *drive.Tab, spec any) T {
	tab.Run(`postMessage({engram: 1, type: "load", spec: ` + drive.Quote(spec) + `})`)
	time.Sleep(settling)
	return drive.Eval[T](tab, `new Promise((resolve, reject) => {
		const began = performance.now();
		onmessage = ({data}) => {
			if (data.type === "done") resolve({seconds: (performance.now() - began) / 1000, result: data.result});
			if (data.type === "error") reject(Error(data.message));
		};
		postMessage({engram: 1, type: "run"});
	})`)
}

// page measures how much the playground's drawing slows a run down.
func (b *bench) page() {
	const target = 0.85
	for _, run := range longRuns[:2] {
		for workers := 1; workers <= 2; workers++ {
			ratios := b.inTurns(func(seed int) []float64 {
				return []float64{b.speedWhileDrawing(run.keys, seed, workers)}
			})[0]
			showRatio(fmt.Sprintf("Drawing over not drawing, %s, workers=%d", run.name, workers), ratios, target)
		}
	}
}

// speedWhileDrawing returns a run's speed on the playground, over its speed with nothing drawn.
func (b *bench) speedWhileDrawing(keys string, seed, workers int) float64 {
	spec := b.spec(keys, seed)
	tab := b.chromium.NewTab(b)
	tab.Visit(fmt.Sprintf("%s/site/#%s&workers=%d", b.address, keys, workers))
	onPage(tab, spec) // The harness has warmed up, so the page must too.
	drawn := onPage(tab, spec)
	tab.Close()
	time.Sleep(settling)
	undrawn := b.search(tuned, spec, workers)
	b.requireSameDigest(drawn.Result, undrawn.Result)
	return undrawn.Seconds / drawn.Seconds
}

// wait times each task's default run on a page that has just loaded.
func (b *bench) wait() {
	for _, task := range engine.Builtin().Tasks() {
		isOwnSeries := task.Name == "series" // Its sample is ten years of months.
		if task.Input != "" && !isOwnSeries {
			continue
		}
		var seconds series
		for seed := 1; seed <= min(b.turns, slowTurns); seed++ {
			tab := b.chromium.NewTab(b)
			tab.Visit(b.address + "/site/#task=" + task.Name)
			spec := b.spec("task="+task.Name, seed)
			if isOwnSeries {
				spec = trySample(b, tab, spec)
			}
			seconds = append(seconds, onPage(tab, spec).Seconds)
			tab.Close()
		}
		show("Seconds from Evolve to the result, "+task.Name, seconds)
	}
}

// trySample puts the made-up series into a page, and returns a spec with the keys that it gives.
func trySample(b *bench, tab *drive.Tab, spec engine.Spec) engine.Spec {
	tab.Click("#data-sample")
	tab.AwaitText("#data-status", "values from")
	link, err := engine.ParseLink(drive.Eval[string](tab, "location.href"))
	b.check(err)
	spec, err = link.Spec.With(map[string]string{"seed": spec.Get("seed")})
	b.check(err)
	return spec
}
