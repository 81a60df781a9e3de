//go:build browser

package e2e

import (
	"bytes"
	"compress/zlib"
	"fmt"
	"io"
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"engram/scripts/drive"
)

// These tests cover site/js: what browsers and hosts do to the page, whatever it shows.

const mazeFragment = "task=t-maze-signal"

// visitStillMaze opens a maze that is not playing, in a browser with WebKit's limit on changes to the address.
func visitStillMaze(t *testing.T) *drive.Tab {
	tab := newTab(t)
	tab.Prefer("prefers-reduced-motion", "reduce")
	tab.Prepare(`{
		let writes = 0;
		const replaceState = history.replaceState.bind(history);
		history.replaceState = (...args) => {
			writes++;
			if (writes > 100) throw new DOMException("more than 100 times per 30 seconds", "SecurityError");
			replaceState(...args);
		};
	}`)
	tab.Visit(site + "#" + mazeFragment)
	tab.Await(`$("x-world canvas") && $("#position").max > 0`)
	return tab
}

// recordEvents collects the details of one kind of event in window.events. Go hears no more events.
func recordEvents(tab *drive.Tab, kind string) {
	tab.Run(`window.events = [];
		engram.listen((kind, detail) => kind === "` + kind + `" && events.push(JSON.parse(detail)))`)
}

// wantJS compares the JSON of an expression.
func wantJS(t *testing.T, tab *drive.Tab, expression, want string) {
	t.Helper()
	if got := drive.Eval[string](tab, "JSON.stringify("+expression+")"); got != want {
		t.Errorf("%s is %s, want %s", expression, got, want)
	}
}

func TestTheAddressAlwaysEndsRight(t *testing.T) {
	tab := visitStillMaze(t)
	wantJS(t, tab, "engram.returning()", "false")
	tab.Run(`for (let seed = 1; seed <= 230; seed++) engram.setAddress("` + mazeFragment + `&seed=" + seed, false)`)
	wantJS(t, tab, "engram.fragment()", `"#`+mazeFragment+`&seed=230"`)
	tab.Await(`location.hash.endsWith("seed=230")`)

	// Each of these steps starts with a write that is still pending.
	const pending = `engram.setAddress("old", false); engram.setAddress("pending", false);`
	recordEvents(tab, "address")
	tab.Run(pending + `location.hash = "typed"; await new Promise((resolve) => setTimeout(resolve, 500))`)
	wantJS(t, tab, "[location.hash, engram.fragment()]", `["#typed","#typed"]`)

	tab.Run(pending + `engram.setAddress("pushed", true); history.back()`)
	tab.Await(`events.length === 2`)
	tab.Run(pending + `$("a.brand").click()`)
	tab.Await(`events.length === 3`)
	wantJS(t, tab, "events.map(Object.values)", `[["#typed","link"],["#pending","history"],["","click"]]`)

	tab.Run(pending + `engram.setAddress("` + mazeFragment + `&seed=77", false)`)
	tab.Do(chromedp.Reload())
	wantJS(t, tab, "location.hash", `"#`+mazeFragment+`&seed=77"`)
	tab.AwaitState("ready")
	wantJS(t, tab, "engram.returning()", "true")
}

// translate does what Chrome's translator does: it puts <font> elements in the place of text nodes, may change
// the order of a sentence's parts, and translates labels.
const translate = `window.translate = (root) => {
	const texts = [];
	const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
	while (walker.nextNode()) texts.push(walker.currentNode);
	for (const text of texts.filter((text) => text.data.trim())) {
		const font = document.createElement("font");
		font.textContent = "¿" + text.data;
		text.replaceWith(font);
	}
	for (const labelled of root.querySelectorAll("[aria-label]")) labelled.ariaLabel = "¿" + labelled.ariaLabel;
};`

func TestATranslationLastsUntilTheTextChanges(t *testing.T) {
	tab := visitStillMaze(t)
	tab.Run(translate + `translate(document.body); window.playLabel = $("#play").ariaLabel`)
	tab.Click("#play")
	tab.Await(`$("#play").ariaLabel !== playLabel && $("#position").value > 0`)
	translated := `[$("#evolve").textContent, $("#origin").textContent, $("#position").ariaLabel, $("#play").ariaLabel]`
	wantJS(t, tab, translated+`.map((text) => text.includes("¿"))`, "[true,true,true,false]")

	// render writes a paragraph as Vugu would. Its content is HTML, or else a list of texts and <b> elements.
	tab.Run(`window.render = (content) => {
		vuguDOM.open(sheet);
		const paragraph = vuguDOM.element("p", "");
		if (typeof content === "string") {
			vuguDOM.fill(paragraph, content);
		} else if (content.length > 0) {
			vuguDOM.open(paragraph);
			for (const part of content) {
				if (part.b) vuguDOM.fill(vuguDOM.element("b", ""), part.b);
				else vuguDOM.text(part);
			}
			vuguDOM.close();
		}
		vuguDOM.close();
		return sheet.textContent;
	}`)
	const sentence = `["It took ", {b: "5"}, " steps"]`
	const reorder = `sheet.firstChild.prepend(sheet.firstChild.lastChild)`
	const merge = `sheet.firstChild.innerHTML = "<font>¿All in one</font>"`
	for _, c := range []struct{ first, meddle, second, want string }{
		{sentence, reorder, sentence, "¿ steps¿It took ¿5"},
		{sentence, reorder, `["It took ", {b: "5"}, " turns"]`, "It took ¿5 turns"},
		{sentence, "", `["It took ", {b: "6"}, " steps"]`, "¿It took 6¿ steps"},
		{sentence, merge, `["It took ", {b: "6"}, " steps"]`, "It took 6 steps"},
		{sentence, reorder, `["It took "]`, "It took "},
		{sentence, "", `[]`, ""},
		{`"Solved"`, "", `"Solved"`, "¿Solved"},
		{`"Solved"`, "", `"Failed"`, "Failed"},
		{`"Solved"`, `render(["Reused"])`, `"Solved"`, "Solved"},
		{`"Solved"`, "", `[]`, ""},
	} {
		tab.Run(`window.sheet = document.body.appendChild(document.createElement("div"));
			render(` + c.first + `); translate(sheet); ` + c.meddle)
		wantJS(t, tab, "render("+c.second+")", drive.Quote(c.want))
	}
}

var pdfImage = regexp.MustCompile(`/Subtype /Image[^>]*>>\s*stream\r?\n`)

// printsCheese prints a tab, and reports whether an image on the paper has the colour of the cheese.
func printsCheese(t *testing.T, tab *drive.Tab) bool {
	t.Helper()
	printed, err := chromedp.Call(tab.Context, page.PrintToPDF, page.PrintToPDFParams{})
	if err != nil {
		t.Fatal(err)
	}
	pdf := printed.Data
	cheese := bytes.Repeat([]byte{0xff, 0xcb, 0x3d}, 3)
	for _, header := range pdfImage.FindAllIndex(pdf, -1) {
		stream, err := zlib.NewReader(bytes.NewReader(pdf[header[1]:]))
		if err != nil {
			t.Fatal(err)
		}
		if pixels, _ := io.ReadAll(stream); bytes.Contains(pixels, cheese) {
			return true
		}
	}
	return false
}

func TestTheWorldPrintsAndStaysSharp(t *testing.T) {
	tab := visitStillMaze(t)
	tab.Picture("x-world") // This waits until a frame has reached the screen.
	if !printsCheese(t, tab) {
		t.Error("the maze is blank on paper")
	}
	for _, ratio := range []float64{2, 1.25} {
		metrics := emulation.SetDeviceMetricsOverrideParams{Width: 1280, Height: 720, DeviceScaleFactor: ratio}
		if _, err := chromedp.Call(tab.Context, emulation.SetDeviceMetricsOverride, metrics); err != nil {
			t.Fatal(err)
		}
		tab.Screenshot(false) // An emulated ratio reaches media queries only with the next frame.
		tab.Await(fmt.Sprintf(`Math.abs($("x-world canvas").width - %g * $("x-world").clientWidth) < 1`, ratio))
	}
}

func TestInputOutsideVuguReachesGo(t *testing.T) {
	tab := visitStillMaze(t)
	recordEvents(tab, "key")
	for _, focused := range []string{"#play", "#position", "#key-seed"} {
		tab.Run(`$("` + focused + `").focus()`)
		tab.Press(kb.ArrowLeft)
	}
	wantJS(t, tab, "events.map((event) => event.down)", "[true,false,false,false]")

	recordEvents(tab, "pointer")
	tab.Run(`$("x-world").dataset.pointer = "test"; $("x-world").parentNode.style.transform = "scale(0.5)"`)
	tab.Click("x-world")
	wantJS(t, tab, `Math.round(100 * events[0].x / $("x-world").offsetWidth)`, "50")
	wantJS(t, tab, `Math.round(100 * events[0].y / $("x-world").offsetHeight)`, "50")

	tab.Run(`for (const key of ["a.2", "b", "a.1", "a.3"]) engram.setStored("sessionStorage", key, key);
		engram.removeStored("sessionStorage", "a.3")`)
	wantJS(t, tab, `engram.storedKeys("sessionStorage", "a.")`, `["a.1","a.2"]`)

	tab.Run(`document.body.innerHTML = "<button id=csv>Save</button>";
		$("#csv").onclick = () => engram.download("a.csv", "text/csv", "é")`)
	if _, text := tab.Download("#csv"); text != "\uFEFFé" {
		t.Errorf("the CSV file holds %q, want a byte-order mark first", text)
	}
}

func TestASandboxedFrameClosesDialogsAndLeavesItsHostAlone(t *testing.T) {
	// A test cannot reach into a sandbox, so this script runs there and reports to the host.
	tab := newTab(t)
	const probe = `<script>addEventListener("message", async ({data}) => {
		if (data !== "probe") return;
		const dialog = document.body.appendChild(document.createElement("dialog"));
		dialog.innerHTML = "<button data-closes><b>Close</b></button>";
		dialog.setAttribute("open", "");
		dialog.querySelector("b").click();
		const closed = !dialog.open;
		dialog.remove();
		const world = document.querySelector("x-world");
		world.style.marginTop = "2000px";
		engram.scrollIntoView(world, false);
		const shown = Math.abs(world.getBoundingClientRect().bottom - document.documentElement.clientHeight) < 2;
		const stored = engram.setStored("localStorage", "key", "text");
		const facts = {closed, shown, stored, returning: engram.returning()};
		parent.postMessage({engram: 1, type: "probed", facts}, "*");
	})</script>`
	address := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != folder {
			host(http.Header{"Access-Control-Allow-Origin": {"*"}}).ServeHTTP(w, r)
			return
		}
		fmt.Fprint(w, readIndex(t), probe)
	})
	tab.Prefer("prefers-reduced-motion", "reduce")
	tab.Load(course(t, `<p style="height: 300px"></p><iframe sandbox="allow-scripts" width="700" height="600"
		src="`+address+folder+"#embed=1&"+mazeFragment+`"></iframe>`))
	tab.Await(`heard.some((message) => message.type === "ready")`)
	// The frame tells nobody when its first picture is drawn.
	for tries := 0; !printsCheese(t, tab); tries++ {
		if tries == 100 {
			t.Fatal("the maze in a frame is blank on paper")
		}
	}
	tab.Run(`frames[0].postMessage("probe", "*")`)
	tab.Await(`window.probed = heard.find((message) => message.type === "probed")`)
	wantJS(t, tab, "[probed.facts, scrollY]", `[{"closed":true,"shown":true,"stored":false,"returning":true},0]`)
}

func readIndex(t *testing.T) string {
	text, err := os.ReadFile(dist + "/site/index.html")
	if err != nil {
		t.Error(err)
	}
	return string(text)
}

func TestAnOldBrowserIsToldSo(t *testing.T) {
	// The console has errors here, which newTab would not allow.
	tab := chromium.NewTab(t)
	defer tab.Close()
	// Each browser lacks one thing more than the last.
	for _, c := range [][2]string{
		{":has()", `CSS.supports = (condition) => !condition.includes(":has")`},
		{"color-mix()", `CSS.supports = () => false`},
		{"DecompressionStream", `delete window.DecompressionStream; delete window.ResizeObserver`},
	} {
		tab.Prepare(c[1])
		tab.Load(site)
		tab.AwaitState("error")
		wantText(t, tab, "body", c[0]+". Engram needs Chrome 111, Firefox 121, Safari 16.4")
	}
	boot := drive.Eval[string](tab, `fetch($("script[src*=boot]").src).then((response) => response.text())`)
	if syntax := regexp.MustCompile(`\?\.\D|\?\?|\bawait\b|catch\s*\{`).FindString(boot); syntax != "" {
		t.Errorf("the boot script has %q, which an old browser cannot parse", syntax)
	}
}

func TestAnOutdatedIndexSaysSo(t *testing.T) {
	tab := chromium.NewTab(t)
	defer tab.Close()
	for _, missing := range []string{"boot-", "boot-|style-", "style-", "nothing"} {
		gone := regexp.MustCompile(missing + "|runtime-") // The test need not wait for the programs to start.
		broken := strings.Contains(missing, "boot-")
		address := serve(t, func(w http.ResponseWriter, r *http.Request) {
			if gone.MatchString(r.URL.Path) {
				http.NotFound(w, r)
				return
			}
			host(http.Header{"Content-Security-Policy": {policy}}).ServeHTTP(w, r)
		})
		tab.Load(address + folder + "#" + mazeFragment)
		text := tab.Text("body")
		if strings.HasPrefix(text, "Engram could not start") != broken || broken && strings.Contains(text, "Loading") {
			t.Errorf("with %s missing, the page says %.200q", missing, text)
		}
	}
}
