//go:build browser

package e2e

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"engram/engine"
	"engram/engine/method"
	"engram/scripts/drive"
)

// threeCores lets a link have three workers on any machine. The page caps them at the cores.
func threeCores(tab *drive.Tab) {
	tab.Prepare(`Object.defineProperty(navigator, "hardwareConcurrency", {value: 3})`)
}

const shortBreeding = "task=t-maze-signal&max-evaluations=600"

func TestSearchesReachTheirResults(t *testing.T) {
	page := newTour(t, threeCores, func(tab *drive.Tab) { tab.Prepare(watchWorkers) })
	page.at("a visitor evolves a mouse", "", evolveAMouse)
	page.at("a visitor steps through births", shortBreeding+"&tab=births&pace=full&workers=2", stepThroughBirths)
	page.at("a visitor balances two poles", "", balanceTwoPoles)
	page.at("every number of workers gives the golden digests", "", runTheGoldenSample)
}

// The subtests that measure memory come first, since a program never gives any back.
func TestTheWorkers(t *testing.T) {
	page := newTour(t, func(tab *drive.Tab) { tab.Prepare(watchWorkers + countActivity) })
	page.at("memory is flat over 50 runs", "task=t-maze-signal&max-evaluations=1500&pace=full&workers=2", run50Times)
	page.at("the paper's population fits", "task=t-maze-counting&preset=paper&population=50000&autorun=1&workers=1", runThePapersPopulation)
	page.at("a search leaves the visitor alone and the page comes to rest", "autorun=1&workers=1&tab=settings&"+endless, typeAndPause)
	page.at("a dead one is reported and replaced", "autorun=1&workers=2&"+endless, killTheWorkers)
}

// evolveFromScratch follows the first screen's link, with seed 1 in place of the one that it rolled.
func evolveFromScratch(tab *drive.Tab) {
	tab.Await(`/&seed=\d+$/.test($("#from-scratch").hash)`)
	tab.Run(`$("#from-scratch").hash = $("#from-scratch").hash.replace(/\d+$/, "1")`)
	tab.Click("#from-scratch")
}

func evolveAMouse(t *testing.T, tab *drive.Tab) {
	tab.AwaitState("ready")
	evolveFromScratch(tab)
	tab.AwaitText("#origin", "Live")
	tab.Click("#full-speed")
	if result := awaitResult(t, tab); !result.Solved {
		t.Errorf("not solved: %s", result.Summary)
	}
	tab.AwaitText("#origin", "Trained here")
	wantText(t, tab, "#summary", "Finds the cheese in all 6 mazes")

	// The ancestry comes from a second search, which must reach the same digest.
	tab.Click("#next-ancestry")
	tab.Click("#first-memory")
	tab.AwaitText("#ancestor-story", "memory first works")

	tab.Click("#film")
	tab.AwaitText("#origin", "Champion after 32")
	tab.AwaitText("#outcome", " of 6")
	tab.Click("#tab-population")
	tab.Click(`[data-name="population"] circle`)
	tab.AwaitText("#origin", "Genome ")
}

func stepThroughBirths(t *testing.T, tab *drive.Tab) {
	want := decodeJSON[engine.Result](t, savedRun(t, shortBreeding))
	tab.Click("#next-birth")
	tab.AwaitText("#birth", "Child 101,")
	tab.Click("#step")
	tab.AwaitText("#birth", "Child 102,")
	tab.Click("#pause")
	if got := awaitResult(t, tab).Digest; got != want.Digest {
		t.Errorf("the digest is %s, and %s on the command line", got, want.Digest)
	}
}

func balanceTwoPoles(t *testing.T, tab *drive.Tab) {
	tab.Click(`.cards [data-poster="double-pole"]`)
	tab.Click("#full-speed")
	tab.Click("#evolve")
	if result := awaitResult(t, tab); !result.Solved || result.Test.Cases != 625 {
		t.Errorf("not solved: %s", result.Summary)
	}
	tab.AwaitText("#origin", "Trained here")
	tab.AwaitText("#outcome", "Balances")
	tab.Choose("#position", "1")
	tab.Box("x-world canvas")
	before := tab.Picture("x-world")
	tab.Choose("#position", "30")
	tab.AwaitText("#moment", "Step 30")
	for try := 0; bytes.Equal(before, tab.Picture("x-world")); try++ {
		if try == 50 {
			t.Fatal("the canvas does not follow the playhead")
		}
	}
}

// watchWorkers lists a page's workers and, on request, the memory of each
// program: the page's and the canvas's together under 0.
const watchWorkers = `
	const spy = (id) => {
		const instantiate = WebAssembly.instantiate, channel = new BroadcastChannel("memory"), instances = [];
		WebAssembly.instantiate = async (...args) => {
			const instance = await instantiate(...args);
			instances.push(instance);
			const bytes = () => instances.reduce((sum, {exports}) => sum + exports.mem.buffer.byteLength, 0);
			channel.onmessage = ({data}) => data || channel.postMessage([id, bytes()]);
			return instance;
		};
	};
	spy(0);
	window.Blob = class extends Blob {
		constructor(parts, options) { super(options?.type === "text/javascript" ? ["(" + spy + ")(Math.random());", ...parts] : parts, options) }
	};
	window.workers = [];
	window.Worker = class extends Worker { constructor(url) { super(url); workers.push(this) } };
	window.memory = () => new Promise((resolve) => {
		const channel = new BroadcastChannel("memory"), sizes = {};
		channel.onmessage = ({data}) => {
			sizes[data[0]] = data[1] / 2 ** 20;
			if (Object.keys(sizes).length > workers.length) channel.close(), resolve(sizes);
		};
		channel.postMessage(null);
	});`

func runTheGoldenSample(t *testing.T, tab *drive.Tab) {
	for workers := 1; workers <= 3; workers++ {
		runGoldenLinks(t, tab, goldenSample(t), workers)
	}
	if started := drive.Eval[int](tab, "workers.length"); started < 3 {
		t.Errorf("only %d workers ever started", started)
	}
}

func runGoldenLinks(t *testing.T, tab *drive.Tab, links []engine.Link, workers int) {
	for _, link := range links {
		tab.Run("location.hash = " + drive.Quote(fmt.Sprint(link.Fragment(), "&autorun=1&hide=world,inside,tools,curve&workers=", workers)))
		if got := awaitResult(t, tab).Digest; got != link.Digest {
			t.Errorf("%s on %d workers: digest %s, want %s", link.Spec.Command(), workers, got, link.Digest)
		}
	}
}

func run50Times(t *testing.T, tab *drive.Tab) {
	var totals []float64
	for run := 1; run <= 50; run++ {
		tab.Run(fmt.Sprintf(`$("#key-seed").value = %d; $("#key-seed").dispatchEvent(new Event("input")); $("#evolve").click()`, run))
		awaitResult(t, tab)
		if run%25 != 0 {
			continue
		}
		total := 0.0
		for program, megabytes := range drive.Eval[map[string]float64](tab, "memory()") {
			if total += megabytes; program != "0" && megabytes > 64 {
				t.Errorf("a worker has %.0f MB", megabytes)
			}
		}
		totals = append(totals, total)
	}
	// A heap grows by steps of 4 MB until it settles, and a worker starts when calls happen to overlap.
	if t.Logf("%.0f MB after 25 and 50 runs", totals); totals[1] > 1.25*totals[0] {
		t.Error("memory grows")
	}
}

func runThePapersPopulation(t *testing.T, tab *drive.Tab) {
	tab.Await(`/ left|of the budget/.test($("#status").innerText)`)
	tab.Await(`heard.at(-1).evaluations > 60000`)
	tab.Click("#stop")
	if result := awaitResult(t, tab); result.Stop != method.StopInterrupted {
		t.Errorf("stop: %s", result.Stop)
	}
	total := 0.0
	for _, megabytes := range drive.Eval[map[string]float64](tab, "memory()") {
		total += megabytes
	}
	if t.Logf("%.0f MB in all", total); total > 256 {
		t.Error("the limit is 256 MB")
	}
}

// countActivity counts the frames that a page asks for and the changes to its document.
const countActivity = `
	window.busy = 0;
	const next = requestAnimationFrame;
	window.requestAnimationFrame = (f) => (busy++, next(f));
	new MutationObserver(() => busy++).observe(document, {subtree: true, childList: true, attributes: true});`

func typeAndPause(t *testing.T, tab *drive.Tab) {
	tab.Fill("#key-seed", "1")
	for _, key := range "2345" {
		tab.Await(`$("#status").innerText !== ` + drive.Quote(tab.Text("#status")))
		tab.Press(string(key))
	}
	tab.Await(`$("#key-seed").value === "12345" && location.hash.includes("seed=12345")`)

	tab.Click("#pause")
	tab.AwaitState("paused")
	tab.AwaitText("#status", "paused")
	status := tab.Text("#status")
	tab.Choose("#position", "0")
	tab.Run(`window.count = -1`)
	tab.Await(`busy === count ? Date.now() - since > 1000 : void (count = busy, window.since = Date.now())`)
	wantText(t, tab, "#status", status)
	tab.Click("#pause")
	tab.Await(`parseInt($("#status").innerText.replaceAll(",", "")) > parseInt(` + drive.Quote(strings.ReplaceAll(status, ",", "")) + `)`)
}

func killTheWorkers(_ *testing.T, tab *drive.Tab) {
	awaitMessage(tab, "progress")
	tab.Run("workers.forEach(worker => worker.terminate())")
	tab.AwaitState("error")
	tab.AwaitText(".alerts", "a worker died")
	tab.Run("heard.length = 0")
	tab.Click("#evolve")
	awaitMessage(tab, "progress")
}

func TestALesserBrowserIsToldWhatItLacks(t *testing.T) {
	tab := newTab(t)
	tab.Prepare(`HTMLCanvasElement.prototype.getContext = () => null`)
	tab.Visit(site + "#" + goldenLinks(t)[0].Fragment() + "&autorun=1")
	awaitResult(t, tab)
	tab.AwaitText("#blind", "WebGL 2")
	tab.Box(".canvas .poster svg")

	tab.Prepare(`WebAssembly.validate = () => false`)
	tab.Visit(site)
	tab.AwaitState("error")
	wantText(t, tab, "#failure", "SIMD")
}
