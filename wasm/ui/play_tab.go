package ui

import (
	"strings"

	"github.com/vugu/vugu"

	"engram/chart"
	"engram/engine/tasks/maze"
	"engram/wasm/internal/browser"
	"engram/wasm/internal/figure"
)

const playTab = "play"

func (p *Page) hasMouse() bool {
	return p.Lab.Shown != nil && p.Lab.Shown.Spec.Task().Family == maze.Family
}

// inGame is false where the tab is open only for want of another, since a game hides the world.
func (p *Page) inGame() bool { return p.Tab == playTab && p.hasMouse() }

// blindfolded reports whether the visitor is the mouse, and must not see the maze.
func (p *Page) blindfolded(shows func(panel string) bool) bool { return shows("tools") && p.inRound() }

func (p *Page) inRound() bool {
	if !p.inGame() {
		return false
	}
	p.game.Sync(p.Lab)
	return !p.game.Over()
}

// Blindfold stands in for the world during a game, and gives the rules.
type Blindfold struct{ part }

// PlayTab is the mouse's view and its moves, and then the scores.
type PlayTab struct {
	part
	playing bool // as of the last build
	moved   bool // the visitor has used the pad, which is about to go and take the focus with it
}

// moves are in the order of the pad.
var moves = []struct {
	ID, Sign, Name, Key string
	Shift               bool
	Move                int
}{
	{"go-left", "↰", "Go left", "ArrowLeft", false, maze.TurnLeft + maze.Forward},
	{"go-ahead", "↑", "Go ahead", "ArrowUp", false, maze.Forward},
	{"go-right", "↱", "Go right", "ArrowRight", false, maze.TurnRight + maze.Forward},
	{"turn-left", "↺", "Turn left", "ArrowLeft", true, maze.TurnLeft},
	{"turn-right", "↻", "Turn right", "ArrowRight", true, maze.TurnRight},
}

// Compute implements Vugu's life cycle.
func (c *PlayTab) Compute() {
	if c.playing = c.inRound(); c.moved && c.game.Over() {
		browser.Focus("#play-scores")
	}
	c.moved = c.moved && c.playing
}

func (c *PlayTab) move(move int) {
	c.moved = true
	c.game.Move(c.Lab, move)
}

func (c *PlayTab) giveUp() {
	c.moved = true
	c.game.GiveUp(c.Lab)
}

func (c *PlayTab) press(event vugu.DOMEvent) {
	if event.PropBool("altKey") || event.PropBool("ctrlKey") || event.PropBool("metaKey") {
		return
	}
	for _, m := range moves {
		if m.Key == event.PropString("key") && m.Shift == event.PropBool("shiftKey") {
			event.PreventDefault()
			c.move(m.Move)
		}
	}
}

func (c *PlayTab) start() {
	if c.inGame() {
		c.game.Next(c.Lab)
	}
	c.Tab = playTab
	browser.Focus("#play-area")
}

func (c *PlayTab) startLabel() string {
	switch {
	case !c.inGame():
		return "Start"
	case len(c.game.Rounds) < c.game.Cases():
		return "Next round"
	default:
		return "Play again"
	}
}

func (c *PlayTab) drawSight(width float64) *chart.SVG {
	return figure.Sight(c.game.Walked.Sight, width)
}

// sightInWords is for those who cannot see the figure.
func (c *PlayTab) sightInWords() string {
	var parts []string
	for i, symbol := range c.game.Walked.Sight {
		parts = append(parts, [...]string{"Ahead-left ", "ahead ", "ahead-right "}[i]+figure.SquareName(symbol))
	}
	return strings.Join(parts, ", ")
}
