package mouse_test

import (
	"slices"
	"strings"
	"testing"

	"engram/engine"
	"engram/engine/tasks/maze"
	"engram/wasm/internal/lab"
	"engram/wasm/internal/lab/labtest"
	"engram/wasm/ui/mouse"
)

func TestTheVisitorSeesThreeSquaresAndPaysForBumps(t *testing.T) {
	l, w := labtest.Open(t, engine.JoinLink(map[string]string{"task": "maze", "maze": "#C\n>.", "attempts": "5,5"}, nil))
	var g mouse.Game
	g.Sync(l)
	for _, step := range []struct {
		sight, news string
		move        int
	}{
		{"C.#", "", maze.TurnRight + maze.Forward},
		{"###", "Bump", maze.TurnLeft + maze.Forward},
		{"###", "", maze.TurnLeft},
		{"#C#", "", maze.Forward},
		{"C.#", "Cheese", maze.Forward},
		{"###", "", maze.TurnLeft + maze.Forward},
	} {
		if w.Settle(); g.Over() || g.Walked.Sight != step.sight || !strings.HasPrefix(g.News(), step.news) {
			t.Fatalf("%s: sees %q and hears %q, want %+v", g.Progress(), g.Walked.Sight, g.News(), step)
		}
		g.Move(l, step.move)
	}
	g.Move(l, maze.Forward) // a key pressed once too often
	if w.Settle(); !g.Over() || len(*l.Scene.Hand) != 6 {
		t.Fatalf("%s, with the scene %+v", g.Progress(), l.Scene)
	}
	var yours []string
	for _, row := range g.Scores() {
		yours = append(yours, row.Yours)
	}
	if want := []string{"4 steps, 1 bump", "2 steps", "7"}; !slices.Equal(yours, want) {
		t.Errorf("got %q, want %q", yours, want)
	}
}

func TestAWholeGameCoversEachCaseAndMatchesTheFitness(t *testing.T) {
	l, w := labtest.Open(t, "task=three-branch")
	var g mouse.Game
	g.Sync(l)
	w.Settle()
	played := map[int]bool{}
	for range g.Cases() {
		g.GiveUp(l)
		w.Settle()
		if played[g.Last().Scene.Case] = true; len(played) < g.Cases() {
			g.Next(l)
		}
	}
	// Standing still for 30 + 7 + 7 steps, and three misses of 30 + 6, in three cases.
	want := "Over the whole task the network beats you: your penalty is 456 against its " + lab.Score(l.Shown.Result.Fitness) + "."
	if len(played) != 3 || g.Verdict() != want {
		t.Errorf("after the cases %v: %s", played, g.Verdict())
	}
}

func TestClicksThatComeTooSoonDoNothing(t *testing.T) {
	l, w := labtest.Open(t, "task=t-maze-signal")
	var g mouse.Game
	g.Sync(l)
	g.Next(l)
	g.Watch(l, true)
	if w.Settle(); !strings.HasPrefix(g.Progress(), "Round 1 ") || l.Scene.Hand != nil {
		t.Errorf("%s, with the scene %+v", g.Progress(), l.Scene)
	}
}
