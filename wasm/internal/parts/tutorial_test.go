package parts_test

import (
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"engram/wasm/internal/apptest"
	"engram/wasm/internal/inside"
	"engram/wasm/internal/panel/canvas"
	"engram/wasm/internal/panel/genes"
	"engram/wasm/internal/panel/network"
	"engram/wasm/playback"
)

const tutorialLink = "task=t-maze-signal"

// The tutorial writes the page's labels in bold, and nothing else.
func TestThePageHasEveryLabelOfTheTutorial(t *testing.T) {
	t.Parallel()
	tutorial, err := os.ReadFile("../../../docs/tutorial.md")
	if err != nil {
		t.Fatal(err)
	}
	topBar, err := os.ReadFile("../../../index.html")
	if err != nil {
		t.Fatal(err)
	}
	texts := slices.Collect(maps.Values(apptest.Open(t, tutorialLink+"&tab=genes").Texts()))
	shown := strings.Join(texts, "\n")
	for _, bold := range regexp.MustCompile(`\*\*(.+?)\*\*`).FindAllStringSubmatch(string(tutorial), -1) {
		label := bold[1]
		if !strings.Contains(shown, label) && !strings.Contains(string(topBar), ">"+label+"<") {
			t.Errorf("the page has no %q", label)
		}
	}
}

func TestTheExampleMouseDoesWhatTheTutorialSays(t *testing.T) {
	t.Parallel()
	p := apptest.Open(t, tutorialLink)

	memory := network.InspectorOf(p.Bench().Env).Memory
	halfwayIn := func(caseIndex int) float32 {
		p.Lab().ShowCase(caseIndex)
		p.Settle()
		return inside.Value(p.Lab().Replay().Inside, 15, memory)
	}
	const longLeft, longRight = 4, 5
	if left, right := halfwayIn(longLeft), halfwayIn(longRight); left != 0 || right >= 0 {
		t.Errorf("the memory is %v after a gap on the left and %v after one on the right", left, right)
	}

	world := apptest.Panel[*canvas.Canvas](p, "world")
	for _, outcome := range []string{"Obeys the false signal", "Finds the cheese"} {
		world.Move(playback.Gap)
		p.Settle()
		p.Expect("outcome", outcome)
	}

	p.Lab().Set("corridor", "10000")
	p.Settle()
	if !p.Lab().Scores().Solved {
		t.Error("the mouse forgets in a stretched corridor")
	}

	_, editor := openGenes(t, tutorialLink)
	if !slices.ContainsFunc(editor.Rows(), func(row genes.GeneRow) bool { return strings.Contains(row.Cost, "fails") }) {
		t.Error("no gene's row says that the mouse fails without it")
	}
}
