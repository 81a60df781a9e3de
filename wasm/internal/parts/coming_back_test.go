package parts_test

import (
	"strings"
	"testing"

	"engram/wasm/internal/apptest"
	"engram/wasm/internal/panel/mazeeditor"
	"engram/wasm/internal/screen"
)

func TestAMouseThatAnotherMazeReplacesCanComeBack(t *testing.T) {
	p := apptest.Open(t, "task=maze&population=20&max-evaluations=200")
	p.Evolve()
	trained := p.Lab().Model()
	p.Go("task=t-maze-signal", screen.ByClick)
	apptest.Panel[*mazeeditor.Entrance](p, "edit-maze").Edit()
	p.Settle()
	p.Expect("bring-back", "Back to your model")
	if p.Lab().Replaced() != trained {
		t.Error("the mouse that was trained here is gone")
	}
}

func TestAModelComesBackWithItsDataAfterARefusedFile(t *testing.T) {
	p := apptest.Open(t, "task=sequences&population=20&max-evaluations=200")
	p.Lab().PutSample()
	p.Settle()
	p.Evolve()
	digest := p.Lab().Scores().Digest
	p.Drop("broken.csv", "sequence,label\nzq\n")
	p.ExpectNothingIn("verdict")
	p.Lab().TakeBackData()
	p.Settle()
	p.Expect("provenance", digest)
	p.Expect("data-status", "the made-up sample")
}

func TestAFileThatLeadsAFrameToAnotherTaskLeavesAWayBack(t *testing.T) {
	const demo = "task=t-maze-signal&corridor=9&embed=1"
	table := "value\n" + strings.Repeat("1\n2\n4\n", 30)
	p := apptest.Open(t, demo)
	p.Drop("values.csv", table)
	p.Expect("back-to-race", "Back to the demo")
	p.Go(demo, screen.ByClick)
	p.ExpectNothingIn("back-to-race")
	p.Expect("stretched", "9")

	p = apptest.Open(t, demo+"&hide=tools")
	p.Drop("values.csv", table)
	if task := p.Lab().Spec().Get("task"); task != "t-maze-signal" || p.Trouble == "" {
		t.Errorf("with no data panel the frame went to %s, and said %q", task, p.Trouble)
	}
}

func TestPublishedFiguresAreLeftOutInAnotherWorld(t *testing.T) {
	p := apptest.Open(t, "task=double-pole&hide=inside")
	p.Expect("world-title", "the standard benchmark")
	p.Expect("published", "625")
	p.Lab().Set("pole-lengths", "1,0.5")
	p.Settle()
	p.ExpectNothingIn("published")
	if title := p.Texts()["world-title"]; title != "Upright poles" {
		t.Errorf("the world is called %q", title)
	}
}

func TestScoresBesideARefusedMazeSayWhatTheyAreAbout(t *testing.T) {
	p := apptest.Open(t, "task=maze")
	p.Lab().Set("maze", "#####\n#^#C#\n#####\n")
	p.Settle()
	p.Expect("check", "the last valid one")
	p.Expect("outcome", "In the last valid world")
}
