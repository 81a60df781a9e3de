package parts_test

import (
	"slices"
	"strings"
	"testing"

	"engram/engine"
	"engram/engine/tasks/maze"
	"engram/wasm/internal/apptest"
	"engram/wasm/internal/panel/genes"
	"engram/wasm/internal/panel/mouse"
	"engram/wasm/internal/words"
)

func openGame(t *testing.T, link string) (*apptest.Page, *mouse.Game) {
	t.Helper()
	p := apptest.Open(t, link)
	return p, &apptest.Panel[*mouse.Mouse](p, "play").Game
}

func TestTheVisitorSeesThreeSquaresAndPaysForBumps(t *testing.T) {
	const (
		cheeseToTheLeft = "Ahead-left cheese, ahead floor, ahead-right wall"
		cheeseAhead     = "Ahead-left wall, ahead cheese, ahead-right wall"
		walls           = "Ahead-left wall, ahead wall, ahead-right wall"
	)
	p, game := openGame(t, engine.JoinLink(map[string]string{"task": "maze", "maze": "#C\n>.", "attempts": "5,5"}, nil))
	for _, step := range []struct {
		sight, news string
		move        int
	}{
		{cheeseToTheLeft, "", maze.TurnRight + maze.Forward},
		{walls, "Bump", maze.TurnLeft + maze.Forward},
		{walls, "", maze.TurnLeft},
		{cheeseAhead, "", maze.Forward},
		{cheeseToTheLeft, "Cheese", maze.Forward},
		{walls, "", maze.TurnLeft + maze.Forward},
	} {
		p.Settle()
		p.Expect("play-sight", step.sight)
		p.Expect("world-title", "The maze is hidden")
		if news := game.News(); !strings.HasPrefix(news, step.news) || (news == "") != (step.news == "") {
			t.Errorf("%s: the news is %q, want %q", game.Progress(), news, step.news)
		}
		game.Move(step.move)
	}
	game.Move(maze.Forward) // a key pressed once too often
	expectOrigin(t, p, "Played by hand")
	if !game.Over() || len(*p.Lab().Scene().Hand) != 6 {
		t.Fatalf("%s, with the scene %+v", game.Progress(), p.Lab().Scene())
	}
	var yours []string
	for _, row := range game.Scores() {
		yours = append(yours, row.Yours)
	}
	if want := []string{"4 steps, 1 bump", "2 steps", "7"}; !slices.Equal(yours, want) {
		t.Errorf("got %q, want %q", yours, want)
	}
}

func TestAWholeGameCoversEachCaseAndMatchesTheFitness(t *testing.T) {
	p, game := openGame(t, "task=three-branch")
	played := map[int]bool{}
	for round := range 3 {
		game.Next()
		game.GiveUp()
		p.Settle()
		played[game.Rounds[round].Scene.Case] = true
	}
	if len(played) != 3 {
		t.Errorf("only the cases %v were played", played)
	}
	// Standing still for 30 + 7 + 7 steps, and three misses of 30 + 6, in three cases.
	theirs := words.Score(p.Lab().Scores().Fitness)
	p.Expect("play-scores", "Over the whole task the network beats you: your penalty is 456 against its "+theirs+".")
}

func TestClicksThatComeTooSoonDoNothing(t *testing.T) {
	p := apptest.Open(t, "task=t-maze-signal")
	p.Bench().Tab = "play"
	p.Shell.Update()
	game := &p.Bench().Panel("play").(*mouse.Mouse).Game
	game.Next()
	game.Move(maze.Forward)
	game.GiveUp()
	p.Settle()
	p.Expect("play-progress", "Round 1 of 6 · step 0 of ")
}

func TestAnEditedMouseTakesOverFromTheVisitorsWalk(t *testing.T) {
	p, game := openGame(t, engine.JoinLink(map[string]string{"task": "maze", "maze": ">C", "attempts": "5"}, nil))
	game.Move(maze.Forward)
	expectOrigin(t, p, "Played by hand")
	apptest.Panel[*genes.Genes](p, "genes").Switch(0, false)
	expectOrigin(t, p, "Edited by you")
}

func TestARoundOutlastsAReload(t *testing.T) {
	p, game := openGame(t, "task=t-maze-signal")
	game.GiveUp()
	p.Settle()
	game.Next()
	game.Move(maze.Forward)
	p.Reload()
	p.Expect("play-progress", "Round 2 of 6 · step 1 of ")
}
