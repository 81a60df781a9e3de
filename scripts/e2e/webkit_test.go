//go:build browser

package e2e

import (
	"bytes"
	"image"
	"image/draw"
	"image/png"
	"slices"
	"testing"

	"engram/engine"
	"engram/engine/tasks/series"
	"engram/scripts/drive"
)

// TestWebKit takes the main path of each screen in Safari's engine. A check from any other
// test can have a line here, if it keeps to the methods of [drive.Tab] that WebKit has.
func TestWebKit(t *testing.T) {
	const brisk = "&pace=full&workers=2"
	page := &tour{test: t, open: drive.NewWebKitTab}
	for _, stop := range []struct {
		name, fragment string
		check          func(*testing.T, *drive.Tab)
	}{
		{"the first screen leads to a search", "", startFromScratch},
		{"a maze", shortBreeding + brisk, evolveAndPlay},
		{"its canvas is drawn", mazeFragment, seeTheCheese},
		{"a sequence", "task=majority&max-evaluations=300" + brisk, evolveAsNatively},
		{"the cart", "task=double-pole&rounds=2" + brisk, evolveAndPlay},
		{"a forecast", "task=series&reservoir=30&horizon=12" + brisk, forecastASample},
		{"a world", "task=world&rounds=2" + brisk, writeAWorld},
		{"the golden digests", "", runEachFamilysGoldenLinks},
		{"a race", smallRace, raceAndPlayARun},
		{"a landscape", "screen=landscape", walkALandscape},
		{"a lesson", "screen=lessons&lesson=memory", readOn},
		{"the papers", "screen=papers", shows(".papers table")},
		{"a shared link opens in a new document", mazeFragment, shareAndFollow}, // Last, since it starts cold.
	} {
		page.at(stop.name, stop.fragment, stop.check)
	}
}

// shows returns a check that waits until an element is visible.
func shows(selector string) func(*testing.T, *drive.Tab) {
	return func(_ *testing.T, tab *drive.Tab) { tab.Box(selector) }
}

func startFromScratch(_ *testing.T, tab *drive.Tab) {
	tab.AwaitState("ready")
	evolveFromScratch(tab)
	tab.AwaitText("#origin", "Live")
	tab.Click("#stop")
	tab.AwaitState("done")
}

// evolveAsNatively presses Evolve, and wants the digest that the same search has outside the browser.
func evolveAsNatively(t *testing.T, tab *drive.Tab) {
	tab.Click("#evolve")
	inPage := awaitResult(t, tab)
	native, err := engine.Run(t.Context(), inPage.Spec, engine.Options{})
	if err != nil || native.Digest != inPage.Digest {
		t.Errorf("the page gets %s, and a native run %s with the error %v", inPage.Digest, native.Digest, err)
	}
	tab.AwaitText("#origin", "Trained here")
}

func evolveAndPlay(t *testing.T, tab *drive.Tab) {
	evolveAsNatively(t, tab)
	tab.Box("x-world canvas")
	tab.Choose("#position", "0")
	tab.Click("#play")
	tab.Await(`$("#position").value > 0`)
}

// seeTheCheese waits until the screen has the colour of the cheese, which only the canvas draws.
func seeTheCheese(t *testing.T, tab *drive.Tab) {
	tab.AwaitText("#outcome", "Finds the cheese")
	tab.Box("x-world canvas")
	cheese := bytes.Repeat([]byte{0xff, 0xcb, 0x3d, 0xff}, 3)
	for range 50 {
		screen, err := png.Decode(bytes.NewReader(tab.Screenshot(false)))
		if err != nil {
			t.Fatal(err)
		}
		pixels := image.NewRGBA(screen.Bounds())
		draw.Draw(pixels, pixels.Rect, screen, image.Point{}, draw.Src)
		if bytes.Contains(pixels.Pix, cheese) {
			return
		}
	}
	t.Error("the maze is blank")
}

func forecastASample(t *testing.T, tab *drive.Tab) {
	tab.Drop("lake.csv", series.Sample())
	chooseItem(tab, "#data-column", "temperature")
	tab.AwaitText("#data-status", "120 values from lake.csv")
	tab.Click("#evolve")
	awaitResult(t, tab)
	tab.AwaitText("[data-name=forecast]", "2025")
}

// runEachFamilysGoldenLinks leaves out the rivals, which would double the time.
func runEachFamilysGoldenLinks(t *testing.T, tab *drive.Tab) {
	isRival := func(link engine.Link) bool { return link.Spec.Get("method") != link.Spec.Task().Method }
	runGoldenLinks(t, tab, slices.DeleteFunc(goldenSample(t), isRival), 2)
}

func raceAndPlayARun(_ *testing.T, tab *drive.Tab) {
	tab.Click("#race")
	tab.AwaitText("#race-status", "6 of 6 runs")
	tab.AwaitState("done")
	tab.Click(`[data-pick="1:2"]`)
	tab.AwaitText("#origin", "Trained here")
	tab.Run("history.back()")
	tab.AwaitText("#standings", "feedforward")
}

func walkALandscape(_ *testing.T, tab *drive.Tab) {
	tab.Await(`$("#solving-position").max === "13"`)
	tab.Choose("#solving-position", "12")
	tab.Click("#solving-play")
	tab.AwaitText("#step-words", "That sets every bit")
}

func readOn(_ *testing.T, tab *drive.Tab) {
	title := tab.Text("#reading h2")
	tab.Box(".lesson .playhead")
	tab.Click("#onward")
	tab.Await(`$("#reading h2").innerText !== ` + drive.Quote(title))
}

func shareAndFollow(_ *testing.T, tab *drive.Tab) {
	tab.AwaitText("#origin", "Trained example")
	tab.Visit(sharedLink(tab))
	tab.AwaitText("#outcome", "Finds the cheese")
}
