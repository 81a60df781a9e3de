//go:build browser

package e2e

import (
	"image/gif"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"engram/scripts/drive"
)

// cutOff takes a tab off the network.
func cutOff(t *testing.T, tab *drive.Tab) {
	t.Helper()
	offline := network.EmulateNetworkConditionsByRuleParams{
		MatchedNetworkConditions: []*network.Conditions{{Offline: true}}, // No pattern means every address.
	}
	if _, err := chromedp.Call(tab.Context, network.EmulateNetworkConditionsByRule, offline); err != nil {
		t.Fatal(err)
	}
}

func TestATeachersLessonOpensFromDiskWithNoNetworkAndMakesAGIF(t *testing.T) {
	file := filepath.Join(t.TempDir(), "counting.html")
	if said, err := exec.Command(dist+"/engram", "lesson", "../../examples/lesson/counting.md", "--out", file).CombinedOutput(); err != nil || len(said) > 0 {
		t.Fatalf("%v: %s", err, said)
	}
	tab := newTab(t)
	still(tab)
	cutOff(t, tab)
	tab.Visit("file://" + file)
	tab.AwaitText(".lesson h1", "Counting ones")
	wantText(t, tab, "#introduction", "one at a time")
	tab.AwaitState("running")
	tab.Click("#onward")
	tab.AwaitText("#origin", "From the paper")
	tab.Await(`$("#reading img").naturalWidth === 320`)
	tab.Click("#onward")
	tab.Await(`$("#reading table") && !$(".bench")`)
	const requests = `performance.getEntriesByType("resource").map(r => r.name).filter(name => !/^(data|blob):/.test(name)).join()`
	if asked := drive.Eval[string](tab, requests); asked != "" {
		t.Errorf("the lesson asked for %q", asked)
	}

	// The file has the whole playground, so it spares this check a page load of its own.
	tab.Run(`location.hash = "task=t-maze-signal&case=0"`)
	tab.AwaitText("#origin", "Trained example")
	tab.Click("#share")
	name, saved := tab.Download("#share-save-replay")
	wantJS(t, tab, "document.activeElement.id", `"share"`)
	decoded, err := gif.DecodeAll(strings.NewReader(saved))
	if err != nil || !strings.HasSuffix(name, ".gif") || len(decoded.Image) < 20 {
		t.Fatalf("%s has %d bytes: %v", name, len(saved), err)
	}
	first, inked := decoded.Image[0], 0
	for x := range first.Rect.Dx() / 4 {
		const titleLine = 490
		if red, _, _, _ := first.At(x, titleLine).RGBA(); red < 0x8000 {
			inked++
		}
	}
	if inked < 20 {
		t.Errorf("the caption's title has %d dark pixels", inked)
	}
}
