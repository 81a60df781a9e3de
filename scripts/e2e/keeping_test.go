//go:build browser

package e2e

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"engram/scripts/drive"
)

// reloadPage reloads a tab, and waits for its new document.
func reloadPage(tab *drive.Tab) {
	tab.Do(chromedp.Reload())
	tab.Await(`document.documentElement.dataset.state !== "loading"`)
}

func TestAVisitorsWorkWaitsForThem(t *testing.T) {
	const cutOff = "#######\n#..#.C#\n#^#####\n#######\n"
	tab := visitStill(t, "task=maze")
	tab.Click("#maze-as-text")
	tab.Fill("#maze-text", cutOff)
	tab.Await(`$("#maze-fault").innerText`)
	fault := tab.Text("#maze-fault")
	wantDrawing := func(after string) {
		t.Helper()
		tab.Click("#maze-as-text")
		if got := tab.Text("#maze-text"); got != cutOff {
			t.Errorf("after %s the maze is\n%s", after, got)
		}
		wantText(t, tab, "#maze-fault", fault)
	}

	// The model is of a task that the top bar links to.
	tab.Click(`header [data-section="maze"]`)
	tab.AwaitText(".task h1", "T-maze")
	tab.Click("#tab-settings")
	tab.Fill("#key-max-evaluations", "400")
	tab.Click("#full-speed")
	tab.Click("#evolve")
	digest := awaitResult(t, tab).Digest
	tab.AwaitText("#provenance", digest)
	tab.Click("#tab-genes")
	tab.Click("#gene-0")
	tab.AwaitText("#origin", "Edited by you")
	tab.Await(`/[0-9a-f]{16}/.test($("#provenance").innerText)`)
	const genes = `[...document.querySelectorAll("#genes label")].map(gene => gene.control.checked + gene.innerText).join("\n")`
	edited := drive.Eval[string](tab, genes)
	provenance := tab.Text("#provenance")
	wantModel := func(after string) {
		t.Helper()
		tab.Await(`$("#gene-0") && /[0-9a-f]{16}/.test($("#provenance").innerText)`)
		if got := drive.Eval[string](tab, genes); got != edited || !strings.HasPrefix(got, "false") {
			t.Errorf("after %s the genes are\n%s\nwant, with the first one off,\n%s", after, got, edited)
		}
		wantText(t, tab, "#origin", "Edited by you")
		wantText(t, tab, "#provenance", provenance)
	}

	// The click leads to an address with no settings, which the page then fills in again.
	tab.Run(`addEventListener("hashchange", () => window.followed = true)`)
	tab.Click(`header [data-section="maze"]`)
	tab.Await(`followed && location.hash.includes("max-evaluations=400")`)
	awaitRender(tab, "window")
	wantModel("a click on the current section")

	reloadPage(tab)
	wantModel("a reload")
	tab.Choose("#task", "maze")
	wantDrawing("a visit to another task and a reload")
	reloadPage(tab)
	wantDrawing("a reload")

	tab.Click(`header [data-section="cart"]`)
	tab.AwaitText(".task h1", "Two poles")
	tab.Fill("#key-seed", "42")
	tab.Await(`location.hash.includes("seed=42")`)
	tab.Run("history.back()")
	wantDrawing("Back")
	tab.Run("history.forward()")
	tab.Await(`$(".task h1").innerText.includes("Two poles") && $("#key-seed").value === "42"`)
}

func TestAFrameKeepsItsWorkWhenItsHostReloads(t *testing.T) {
	// The host is on another site and cannot look into its frame, so a script there tells what it shows.
	const reporter = `<script>new MutationObserver(() => {
		const shown = ["origin", "provenance"].map(id => document.getElementById(id)?.textContent).join(" ");
		parent.postMessage({shown}, "*");
	}).observe(document, {subtree: true, childList: true, characterData: true})</script>`
	index, err := os.ReadFile(dist + "/site/index.html")
	if err != nil {
		t.Fatal(err)
	}
	address := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == folder {
			fmt.Fprint(w, string(index), reporter)
			return
		}
		host(nil).ServeHTTP(w, r)
	})

	golden := goldenLinks(t)[0]
	tab := newTab(t)
	tab.Prefer("prefers-reduced-motion", "reduce")
	tab.Load(course(t, `<script>addEventListener("message", ({data}) => window.shown = data.shown ?? window.shown)</script>
		<iframe width="900" height="600" src="`+address+folder+`#embed=1&task=majority"></iframe>`))
	tab.Await(`shown.includes("Trained example")`)
	order(tab, `type: "load", spec: `+drive.Quote(golden.Spec))
	order(tab, `type: "run"`)
	showsTheRun := `shown.includes("Trained here") && shown.includes("` + golden.Digest + `")`
	tab.Await(showsTheRun)

	reloadPage(tab)
	tab.Await(showsTheRun)
	if drive.Eval[bool](tab, `heard.some(m => m.type === "done")`) {
		t.Error("the frame trained its model again")
	}
}

func TestRecentRunsOfTwoTabsAndOfFormat1AreAllKept(t *testing.T) {
	type recentRun struct{ Title, Digest string }
	stored := readFormat1(t, "recent.json")
	oldRuns := decodeJSON[[]recentRun](t, stored)

	const small = "#task=majority&max-evaluations=100&pace=full&seed="
	tab := newTab(t)
	tab.Prefer("prefers-reduced-motion", "reduce")
	tab.Prepare(`if (location.host && !localStorage.length) localStorage.setItem("engram.recent.1", ` + drive.Quote(stored) + `)`)
	tab.Visit(site + small + "1")

	// Both tabs have read the list before either adds to it.
	tab.Run(`window.other = open(` + drive.Quote(site+small+"2") + `, "", "popup")`)
	tab.Await(`other.document.querySelector("#evolve")`)
	tab.Run(`other.addEventListener("message", ({data}) => data.type === "done" && (window.otherDigest = data.result.digest))`)
	tab.Click("#evolve")
	first := awaitResult(t, tab)
	tab.Run(`other.document.querySelector("#evolve").click()`)
	tab.Await(`otherDigest`)
	tab.Run(`other.document.querySelector("#open").click()`)
	tab.Await(`other.document.querySelector(".recent li")`)
	listed := drive.Eval[int](tab, `other.document.querySelectorAll(".recent li").length`)
	if listed != len(oldRuns)+2 {
		t.Errorf("the other tab lists %d runs, want %d", listed, len(oldRuns)+2)
	}
	tab.Run(`other.close()`)

	title := first.Spec.Task().Title
	newRuns := []recentRun{{title, drive.Eval[string](tab, "otherDigest")}, {title, first.Digest}}
	for i, run := range append(newRuns, oldRuns...) {
		button := fmt.Sprintf(".recent li:nth-child(%d) button", i+1)
		tab.Click("#open")
		tab.AwaitText(button, run.Title)
		tab.Click(button)
		tab.AwaitText("#provenance", run.Digest)
		tab.Await(`!$("dialog")`)
	}
}
