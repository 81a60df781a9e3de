package main

import (
	"fmt"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"engram/engine"
	"engram/scripts/drive"
)

// settling is long enough for a page to score its example, or for a tab to close.
const settling = 1500 * time.Millisecond

// onPage has the playground make a run at full speed, and times it from the
// order to the result. Like a visitor, it first lets the trained example appear.
func onPage(tab *drive.Tab, spec engine.Spec) timing {
	tab.Run(`postMessage({engram: 1, type: "load", spec: ` + drive.Quote(spec) + `})`)
	time.Sleep(settling)
	return drive.Eval[timing](tab, `new Promise((resolve, reject) => {
		const began = performance.now();
		onmessage = ({data}) => {
			if (data.type === "done") resolve({seconds: (performance.now() - began) / 1000, result: data.result});
			if (data.type === "error") reject(Error(data.message));
		};
		postMessage({engram: 1, type: "run"});
	})`)
}

func (b *bench) page() {
	for _, run := range longRuns[:2] {
		for workers := 1; workers <= 2; workers++ {
			showRatio(fmt.Sprintf("Drawing over not drawing, %s, workers=%d", run.name, workers), b.inTurns(func(seed int) []float64 {
				spec, tab := b.spec(run.keys, seed), b.chromium.NewTab(b)
				tab.Visit(fmt.Sprintf("%s/site/#%s&workers=%d", b.address, run.keys, workers))
				onPage(tab, spec) // to be as warm as the harness
				drawn := onPage(tab, spec)
				tab.Close()
				time.Sleep(settling)
				undrawn := b.search(tuned, spec, workers)
				b.same(drawn.Result, undrawn.Result)
				return []float64{undrawn.Seconds / drawn.Seconds}
			})[0], 0.85)
		}
	}
}

// wait times each task's default run on a page that has just loaded.
func (b *bench) wait() {
	for _, task := range engine.Builtin().Tasks() {
		if task.Input != "" {
			continue
		}
		var seconds series
		for seed := 1; seed <= min(b.turns, slowTurns); seed++ {
			tab := b.chromium.NewTab(b)
			tab.Visit(b.address + "/site/#task=" + task.Name)
			seconds = append(seconds, onPage(tab, b.spec("task="+task.Name, seed)).Seconds)
			tab.Close()
		}
		show("Seconds from Evolve to the result, "+task.Name, seconds)
	}
}

// milestones notes when the page is ready, and when its canvas first draws a replay.
const milestones = `window.reached = {};
new MutationObserver(() => {
	const {state, painting} = document.documentElement.dataset;
	if (state !== "loading") reached.ready ??= performance.now();
	if (painting === "true") requestAnimationFrame(() => setTimeout(() => reached.drawn ??= performance.now()));
}).observe(document, {subtree: true, attributeFilter: ["data-state", "data-painting"]})`

// start times a first and a second visit on a slow line and a slow processor.
func (b *bench) start() {
	s := b.inTurns(func(int) (seconds []float64) {
		tab := b.chromium.NewTab(b)
		defer tab.Close()
		tab.Prepare(milestones)
		_, err := chromedp.Call(tab.Context, network.EmulateNetworkConditionsByRule, network.EmulateNetworkConditionsByRuleParams{
			MatchedNetworkConditions: []*network.Conditions{{Latency: 40, DownloadThroughput: 10e6 / 8, UploadThroughput: 10e6 / 8}},
		})
		b.check(err)
		_, err = chromedp.Call(tab.Context, emulation.SetCPUThrottlingRate, emulation.SetCPUThrottlingRateParams{Rate: 4})
		b.check(err)
		for range 2 {
			tab.Load(b.address + "/site/")
			tab.Await("reached.drawn")
			seconds = append(seconds, drive.Eval[[]float64](tab,
				`[performance.getEntriesByName("first-contentful-paint")[0].startTime, reached.ready, reached.drawn].map((ms) => ms / 1000)`)...)
		}
		return seconds
	})
	for i, visit := range []string{"cold", "cached"} {
		for j, milestone := range []string{"the first moving picture", "a working Evolve button", "the live canvas"} {
			show(fmt.Sprintf("Seconds to %s, %s", milestone, visit), s[3*i+j])
		}
	}
}
