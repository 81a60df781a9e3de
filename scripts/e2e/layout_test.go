//go:build browser

package e2e

import (
	"fmt"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"engram/scripts/drive"
)

// wantOnFirstScreen checks that some elements are wholly in the viewport of a page that
// has not been scrolled, and that nothing covers their middles.
func wantOnFirstScreen(t *testing.T, tab *drive.Tab, when string, selectors ...string) {
	t.Helper()
	const fault = `(e => {
		scrollTo(0, 0);
		const r = e.getBoundingClientRect(), {clientWidth, clientHeight} = document.documentElement;
		if (r.width < 24 || r.height < 24) return "is too small to see";
		if (r.left < 0 || r.top < 0 || r.right > clientWidth || r.bottom > clientHeight)
			return "is at " + [r.left, r.top, r.right, r.bottom].map(Math.round);
		return e.contains(document.elementFromPoint(r.x + r.width / 2, r.y + r.height / 2)) ? "" : "is covered";
	})($(%q))`
	for _, selector := range selectors {
		tab.Await("$(" + drive.Quote(selector) + ")")
		if fault := drive.Eval[string](tab, fmt.Sprintf(fault, selector)); fault != "" {
			t.Errorf("%s, %s %s", when, selector, fault)
		}
	}
}

func TestLayoutAndKeyboard(t *testing.T) {
	page := newTour(t, still)
	for _, task := range []string{"t-maze-signal", "majority", "double-pole", "mackey-glass"} {
		page.at(task+" fits each screen", "task="+task, fitEachScreen)
	}
	page.at("the top links suit a finger", "", measureTheTopLinks)
	page.at("one panel fills the window", "task=t-maze-signal&focus=curve", fillTheWindow)
	page.at("a click on an icon outlasts a render", "task=t-maze-signal", clickAcrossARender)
	page.at("the keyboard alone runs and shares", goldenLinks(t)[0].Fragment()+"&pace=full", runAndShareByKeyboard)
	page.at("Step and Pause keep the focus", endless+"&population=20&autorun=1&workers=1", stepAndPauseByKeyboard)
	page.at("the arrow keys steer the cart", "task=double-pole&tab=balance", steerByKeyboard)
}

func fitEachScreen(t *testing.T, tab *drive.Tab) {
	tab.Await(`$(".playhead:enabled") && !$("#verdict").hidden`)
	tab.Resize(390, 664)
	wantOnFirstScreen(t, tab, "on a phone", ".picture", "#evolve")
	if scrollsSideways(tab) {
		t.Error("a phone scrolls sideways")
	}

	tab.Resize(1024, 768)
	wantOnFirstScreen(t, tab, "on a tablet", ".picture")

	tab.Resize(1280, 720)
	together := []string{".picture", "#evolve", ".progress", ".progress x-figure", ".result"}
	wantOnFirstScreen(t, tab, "on a projector", together...)
	tab.Click("#tab-settings")
	tab.Await(`$("#settings")`)
	wantOnFirstScreen(t, tab, "on a projector with Settings open", append(together, "#key-method")...)
}

func measureTheTopLinks(t *testing.T, tab *drive.Tab) {
	tab.Resize(390, 664)
	defer tab.Resize(1280, 720)
	const heightsByText = `Object.fromEntries([...document.querySelectorAll("header a, .toolbar button:not([hidden])")]
		.map(e => [e.innerText, e.getBoundingClientRect().height]))`
	heights := drive.Eval[map[string]float64](tab, heightsByText)
	if heights["Mazes"] == 0 || heights["Open"] == 0 {
		t.Fatalf("the top links are %v", heights)
	}
	for text, height := range heights {
		if height < 40 {
			t.Errorf("%s is %.0f px high", text, height)
		}
	}
}

func fillTheWindow(t *testing.T, tab *drive.Tab) {
	const panel = ".panel:has([data-name=curve] svg)"
	wantFilled := func(when string) {
		t.Helper()
		wantOnFirstScreen(t, tab, when, panel)
		if _, _, width, height := tab.Box(panel); width < 0.95*1280 || height < 0.95*720 {
			t.Errorf("%s, the panel is %.0f × %.0f", when, width, height)
		}
		// Evolve and the other controls stay beside the curve.
		if _, _, width, height := tab.Box("[data-name=curve]"); width < 0.65*1280 || height < 0.75*720 {
			t.Errorf("%s, the curve is %.0f × %.0f", when, width, height)
		}
	}
	wantFilled("by a link")

	tab.Press(kb.Escape)
	wantOnFirstScreen(t, tab, "after Escape", ".picture", "#evolve")
	tab.Click("#enlarge-curve")
	tab.Await(`$(".focused") && document.activeElement.id === "enlarge-curve"`)
	wantFilled("by its button")
}

// A hand holds the mouse's button for about as long as the page rests between two renders.
func clickAcrossARender(_ *testing.T, tab *drive.Tab) {
	x, y, width, height := tab.Box(".playhead:enabled #forward")
	mouse := func(kind input.DispatchMouseEventType) {
		tab.Do(chromedp.MouseEvent(kind, x+width/2, y+height/2, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	}
	mouse("mousePressed")
	tab.Choose("#position", "1")
	tab.AwaitText("#moment", "Step 1")
	mouse("mouseReleased")
	tab.AwaitText("#moment", "Step 2")
}

// reach presses Tab until an element has the focus.
func reach(t *testing.T, tab *drive.Tab, id string) {
	t.Helper()
	for presses := 0; focusedID(tab) != id; presses++ {
		if presses == 150 {
			t.Fatalf("Tab never reaches #%s", id)
		}
		tab.Press(kb.Tab)
	}
}

func focusedID(tab *drive.Tab) string { return drive.Eval[string](tab, "document.activeElement.id") }

func runAndShareByKeyboard(t *testing.T, tab *drive.Tab) {
	tab.Run(`$(".brand").focus()`)
	reach(t, tab, "share")
	tab.Press(kb.Enter)
	tab.Box("dialog:modal")
	reach(t, tab, "link")
	tab.Press(kb.Escape)
	tab.Await(`!$("dialog") && document.activeElement.id === "share"`)
	reach(t, tab, "evolve")
	tab.Press(kb.Enter)
	awaitResult(t, tab)
	tab.AwaitText("#origin", "Trained here")
	reach(t, tab, "position")
	tab.Press(kb.End + kb.Home + kb.ArrowRight + kb.ArrowRight)
	tab.Await(`$("#moment").innerText === "Step 2" && $("#play").ariaLabel.startsWith("Play")`)
}

// wantFocus checks the focus after two frames, since a browser takes it from a disabled
// button only when it next draws.
func wantFocus(t *testing.T, tab *drive.Tab, id, when string) {
	t.Helper()
	tab.Run(`await new Promise(requestAnimationFrame); await new Promise(requestAnimationFrame)`)
	if got := focusedID(tab); got != id {
		t.Fatalf("%s, the focus is on %q and not on %q", when, got, id)
	}
}

func stepAndPauseByKeyboard(t *testing.T, tab *drive.Tab) {
	const evaluations = `parseInt($("#status").innerText.replaceAll(",", ""))`
	tab.Await(evaluations + " > 0")
	tab.Run(`$("#pause").focus()`)
	tab.Press(kb.Enter)
	tab.AwaitState("paused")
	tab.Press(kb.Tab)
	for range 3 {
		before := drive.Eval[int](tab, evaluations)
		tab.Press(kb.Enter)
		tab.Await(fmt.Sprintf(`%s > %d && document.documentElement.dataset.state === "paused"`, evaluations, before))
		wantFocus(t, tab, "step", "after a step")
	}

	// A click by script ends the run and does not move the focus.
	tab.Run(`$("#pause").focus(); $("#stop").click()`)
	tab.AwaitState("done")
	wantFocus(t, tab, "pause", "after the run")
}

func steerByKeyboard(t *testing.T, tab *drive.Tab) {
	takeTheCartPaused(tab)
	tab.Run(`$("#hand-force").focus()`) // A slider keeps the arrow keys for itself.
	tab.Click("x-world")
	holdKey(t, tab, "ArrowLeft")
	tab.Await(`$("#steer-left").ariaPressed === "true"`)

	// The focus goes to another window, which is where the key will be released.
	tab.Run(`document.body.appendChild(document.createElement("iframe")).contentWindow.focus()`)
	tab.Await(`$("#steer-left").ariaPressed === "false"`)
	wantText(t, tab, "#outcome", "You are in control")
	tab.Run(`$("body > iframe").remove()`)
}
