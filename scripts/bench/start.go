package main

import (
	"fmt"
	"net/http"
	"os"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"engram/scripts/drive"
	"engram/site/hosting"
)

// hastyVisitor changes a setting as soon as the page is ready, and presses Evolve as soon as the page has
// answered. It works in the release too. window.visit resolves to the seconds of each of the milestones.
const hastyVisitor = `window.visit = (async () => {
	sessionStorage.clear(); // The second visit must not find the first one's setting.
	const until = (isTrue) => new Promise((resolve) => {
		const look = () => isTrue() ? resolve(performance.now()) : setTimeout(look, 10);
		look();
	});
	const marks = () => document.documentElement?.dataset ?? {};
	const drawn = until(() => marks().painting === "true")
		.then(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(() => resolve(performance.now())))));

	await until(() => marks().state === "ready");
	const field = () => $("#key-max-evaluations");
	if (!field()) $("#tab-settings, #settings summary").click();
	await until(field);
	field().value = "123456";
	field().dispatchEvent(new Event("input"));
	const ready = await until(() => (engram.fragment?.() ?? location.hash).includes("123456"));

	$("#evolve").click();
	const progress = await until(() => heard.some((message) => message.type === "progress"));
	const [picture] = performance.getEntriesByName("first-contentful-paint");
	return [picture.startTime, ready, progress, await drawn].map((ms) => ms / 1000);
})()`

// milestones are those of hastyVisitor. A target is the most of the release's time that a first visit may take.
var milestones = []struct {
	name   string
	target float64
}{{"the first picture", 0}, {"ready, with Settings answering", 0.6}, {"a search's first progress", 0.8}, {"the live canvas", 0}}

// start times a first and a second visit on a slow line and a slow processor, beside the release.
func (b *bench) start() {
	served, err := hosting.Handler(os.DirFS("dist/site"))
	b.check(err)
	b.routes.Handle("/served/", http.StripPrefix("/served", served))
	hosts := []struct{ name, path string }{
		{"The release on a static host", "/release/"}, {"Today on a static host", "/site/"}, {"Today with engram serve", "/served/"},
	}

	seconds := make([][]series, len(hosts))
	for i := range seconds {
		seconds[i] = make([]series, 2*len(milestones))
	}
	for turn := range b.turns {
		for place := range hosts {
			host := (turn + place) % len(hosts) // Each goes first in turn.
			for i, x := range b.visitTwice(hosts[host].path) {
				seconds[host][i] = append(seconds[host][i], x)
			}
		}
	}

	for host := range hosts {
		fmt.Printf("%s, in seconds:\n", hosts[host].name)
		for i, times := range seconds[host] {
			milestone, isFirstVisit := milestones[i%len(milestones)], i < len(milestones)
			label := "  Second visit, " + milestone.name
			if isFirstVisit {
				label = "  First visit, " + milestone.name
			}
			show(label, times)
			if host > 0 && isFirstVisit && milestone.target > 0 {
				showShare("    over the release", times.over(seconds[0][i]), milestone.target)
			}
		}
	}
}

// visitTwice returns the milestones of a first visit in a new profile, and then those of a second.
func (b *bench) visitTwice(path string) (seconds []float64) {
	const bytesPerSecond = 10e6 / 8
	tab := b.chromium.NewTab(b)
	defer time.Sleep(settling)
	defer tab.Close()
	slowLine := network.EmulateNetworkConditionsByRuleParams{
		MatchedNetworkConditions: []*network.Conditions{
			{Latency: 40, DownloadThroughput: bytesPerSecond, UploadThroughput: bytesPerSecond},
		},
	}
	_, err := chromedp.Call(tab.Context, network.EmulateNetworkConditionsByRule, slowLine)
	b.check(err)
	slowProcessor := emulation.SetCPUThrottlingRateParams{Rate: 4}
	_, err = chromedp.Call(tab.Context, emulation.SetCPUThrottlingRate, slowProcessor)
	b.check(err)
	tab.Prepare(`if (location.protocol === "http:") {` + hastyVisitor + `}`)
	for range 2 {
		tab.Load(b.address + path + "#task=t-maze-signal")
		seconds = append(seconds, drive.Eval[[]float64](tab, "visit")...)
	}
	return seconds
}
