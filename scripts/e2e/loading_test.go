//go:build browser

package e2e

import (
	"fmt"
	"net/http"
	"os"
	"path"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"engram/scripts/drive"
	"engram/site/hosting"
)

// fileKind returns the name of a request's file without its hash, such as "page.bin".
func fileKind(r *http.Request) string {
	stem, _, _ := strings.Cut(path.Base(r.URL.Path), "-")
	return stem + path.Ext(r.URL.Path)
}

// A gatedHost is a static host that holds some kinds of file back, and counts what it is asked for and sends.
type gatedHost struct {
	gates map[string]chan struct{}
	sent  atomic.Int64

	mu    sync.Mutex
	asked map[string]int
}

func newGatedHost(held ...string) *gatedHost {
	h := &gatedHost{gates: map[string]chan struct{}{}, asked: map[string]int{}}
	for _, kind := range held {
		h.gates[kind] = make(chan struct{})
	}
	return h
}

func (h *gatedHost) release(kinds ...string) {
	for _, kind := range kinds {
		close(h.gates[kind])
	}
}

func (h *gatedHost) requests(kind string) int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.asked[kind]
}

func (h *gatedHost) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h.mu.Lock()
	h.asked[fileKind(r)]++
	h.mu.Unlock()
	if gate, held := h.gates[fileKind(r)]; held {
		select {
		case <-gate:
		case <-r.Context().Done():
		}
	}
	host(http.Header{"Content-Security-Policy": {policy}}).ServeHTTP(meter{w, &h.sent}, r)
}

// meter counts the bytes of the answers that pass through it.
type meter struct {
	http.ResponseWriter
	bytes *atomic.Int64
}

func (m meter) Write(p []byte) (int, error) {
	m.bytes.Add(int64(len(p)))
	return m.ResponseWriter.Write(p)
}

// firstScreenStyles lists how each element of the first screen looks. What is inside a picture is left out, since it moves.
const firstScreenStyles = `[...document.querySelectorAll("body, body :not(svg *)")].filter((e) => e.checkVisibility()).map((e) => {
	const style = getComputedStyle(e);
	const names = [...style].filter((name) => !name.startsWith("--"));
	return e.localName + "." + e.getAttribute("class") + " " + names.map((name) => style.getPropertyValue(name)).join();
})`

func TestAFirstVisitLoadsWhatItNeedsFirst(t *testing.T) {
	h := newGatedHost("screens.css", "runtime.js", "worker.js", "page.bin", "worker.bin", "canvas.bin")
	reach := func(milestone string, limit int64, notYet string) {
		t.Helper()
		t.Logf("%d bytes to %s", h.sent.Load(), milestone)
		if h.sent.Load() > limit {
			t.Errorf("the limit to %s is %d bytes", milestone, limit)
		}
		if h.requests(notYet) > 0 {
			t.Errorf("%s was asked for before %s, and takes a part of the line", notYet, milestone)
		}
	}
	tab := newTab(t)
	tab.Load(serve(t, h.ServeHTTP) + folder)
	tab.Box("#from-scratch")
	const mouse = `JSON.stringify($("x-world animateTransform").parentNode.getBoundingClientRect())`
	tab.Await(mouse + " !== " + drive.Quote(drive.Eval[string](tab, mouse)))
	reach("the first moving picture", 76_000, "worker.bin")

	// A rule that changes the first screen belongs in one of the firstStyles of scripts/site.
	tab.Run("window.before = " + firstScreenStyles)
	h.release("screens.css")
	tab.Await(`document.styleSheets.length === 2`)
	wantJS(t, tab, firstScreenStyles+`.filter((look, i) => look !== before[i]).map((look) => look.split(" ")[0])`, "[]")

	evolveFromScratch(tab)
	tab.Box("#poster svg")
	tab.Await(`getComputedStyle($("#loading-note"), "::after").content.includes("will start")`)

	h.release("runtime.js", "worker.js", "page.bin")
	tab.AwaitState("running")
	tab.Click("#tab-settings")
	tab.Box("#key-method")
	tab.Box("#loaded")
	tab.Box("#app x-world .card-picture path")
	reach("working controls", 2_850_000, "canvas.bin")

	h.release("worker.bin")
	awaitMessage(tab, "progress")
	tab.Box("#app x-world .stand-in path")
	tab.Await(`!$(".card-picture")`)
	wantJS(t, tab, `$("#loaded").checkVisibility()`, "false")
	reach("a search", 5_850_000, "medians.json")

	h.release("canvas.bin")
	tab.Await(`document.documentElement.dataset.painting === "true" && $("#app x-world canvas") && !$(".stand-in")`)
	tab.Click("#full-speed")
	awaitResult(t, tab)
	reach("the end of a run", 7_700_000, "medians.json")
}

func TestFramesAndLaterVisitsShareOneDownload(t *testing.T) {
	h := newGatedHost("page.bin")
	// Each frame asks for the worker's script just after the page's program, which is held back until both have.
	bothHaveAsked := sync.OnceFunc(func() { h.release("page.bin") })
	var scripts atomic.Int32
	address := serve(t, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "max-age=0") // Every copy is stale at once.
		h.ServeHTTP(w, r)
		if fileKind(r) == "worker.js" && scripts.Add(1) == 2 {
			bothHaveAsked()
		}
	})
	frame := func(seed int) string {
		return fmt.Sprintf(`<iframe src="%s#embed=1&task=majority&autorun=1&max-evaluations=100&seed=%d"></iframe>`, address+folder, seed)
	}
	tab := newTab(t)
	tab.Load(course(t, frame(1)+frame(2)))
	tab.Await(`heard.filter((message) => message.type === "done").length === 2`)
	tab.Load(course(t, frame(3)))
	awaitResult(t, tab)

	// A sequence has no world, so it needs no canvas.
	for kind, want := range map[string]int{"page.bin": 1, "worker.bin": 1, "canvas.bin": 0} {
		if got := h.requests(kind); got != want {
			t.Errorf("%s was asked for %d times, want %d", kind, got, want)
		}
	}
}

// A browser keeps compiled code under the address of the answer that it was compiled from. An
// answer that a script has made has none.
func TestOurServerLetsTheBrowserKeepCompiledCode(t *testing.T) {
	files, err := hosting.Handler(os.DirFS(dist + "/site"))
	if err != nil {
		t.Fatal(err)
	}
	golden := goldenLinks(t)[0]
	tab := newTab(t)
	tab.Prepare(`window.compiled = [];
		const compile = WebAssembly.compileStreaming;
		WebAssembly.compileStreaming = (response) => (compiled.push(response.url), compile(response))`)
	tab.Load(serve(t, files.ServeHTTP) + "/#" + golden.Fragment() + "&autorun=1&embed=1&hide=world")
	if got := awaitResult(t, tab).Digest; got != golden.Digest {
		t.Errorf("digest %s, want %s", got, golden.Digest)
	}
	wantJS(t, tab, `compiled.map((address) => address.match(/\w+(?=-)/)?.[0])`, `["page","worker"]`)
}

func TestAnOpenTabOutlivesAFaultyHostAndAnUpdate(t *testing.T) {
	var lost atomic.Value // the kinds of file that the host does not have
	var updated atomic.Bool
	address := serve(t, func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Path == folder && updated.Load():
			fmt.Fprint(w, strings.Replace(readIndex(t), `data-worker="worker-`, `data-worker="worker-new`, 1))
		case strings.Contains(lost.Load().(string), fileKind(r)):
			// This answer is the worst that a host gives: it claims success, and may be kept.
			w.Header().Set("Cache-Control", "max-age=600")
			fmt.Fprint(w, "<!doctype html>There is no such file.")
		default:
			host(http.Header{"Content-Security-Policy": {policy}}).ServeHTTP(w, r)
		}
	}) + folder
	tab := newTab(t)
	still(tab)
	const updateNotice = "Engram has been updated since this page opened"

	lost.Store("page.bin worker.bin canvas.bin")
	tab.Visit(address + "#" + shortBreeding)
	tab.AwaitText("#failure", "could not be loaded")

	lost.Store("worker.bin canvas.bin")
	tab.Visit(address + "#pace=full&" + shortBreeding)
	updated.Store(true)
	tab.Click("#evolve")
	tab.AwaitText(".alerts", updateNotice)

	// The older files are put back, all but the canvas's program.
	lost.Store("canvas.bin")
	tab.Run(`heard.length = 0`)
	tab.Click("#evolve")
	awaitResult(t, tab)
	tab.Box("#app x-world .stand-in path")
}
