package mouse

import (
	"encoding/json"
	"strings"

	"github.com/vugu/vugu"

	"engram/chart"
	"engram/engine/tasks/maze"
	"engram/wasm/internal/figure"
	"engram/wasm/internal/panel"
)

const name = "play"

// Kind describes the panel.
var Kind = panel.Kind{
	Name: name, Label: "Be the mouse", Place: panel.Side, Group: panel.Tools, NeedsWorld: true,
	Applies: func(env *panel.Env) bool { return env.Task().Family == maze.Family && env.Lab.Shown() != nil },
	New:     func(env *panel.Env) panel.Panel { return &Mouse{Env: env, rules: Rules{env}} },
}

// pad has the moves, in the order of their buttons.
var pad = []struct {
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

// Mouse is the mouse's view and its moves, and then the scores.
type Mouse struct {
	*panel.Env
	Game  Game
	rules Rules
}

// Rules stands in for the world during a round.
type Rules struct{ *panel.Env }

// inGame is false where the tab is open only for want of another, since a game hides the world.
func (c *Mouse) inGame() bool { return c.Tab == name }

func (c *Mouse) inRound() bool { return c.inGame() && !c.Game.Over() }

// Update implements [panel.Updater].
func (c *Mouse) Update() {
	if !c.inGame() {
		return
	}
	wasPlaying := c.Game.Playing
	c.Game.follow(c.Lab)
	if wasPlaying && c.Game.Over() {
		c.Device.Focus("#play-scores") // The pad is about to go, and would take the focus with it.
	}
}

// Cover implements [panel.Coverer].
func (c *Mouse) Cover() panel.Panel {
	if !c.inRound() {
		return nil
	}
	return &c.rules
}

// Draft implements [panel.Keeper].
func (c *Mouse) Draft() any { return c.Game }

// Restore implements [panel.Keeper].
func (c *Mouse) Restore(draft json.RawMessage) {
	var game Game
	if json.Unmarshal(draft, &game) == nil {
		c.Game = game
	}
}

func (c *Mouse) press(event vugu.DOMEvent) {
	if event.PropBool("altKey") || event.PropBool("ctrlKey") || event.PropBool("metaKey") {
		return
	}
	for _, button := range pad {
		if button.Key == event.PropString("key") && button.Shift == event.PropBool("shiftKey") {
			event.PreventDefault()
			c.Game.Move(button.Move)
		}
	}
}

func (c *Mouse) start() {
	if c.inGame() {
		c.Game.Next()
	}
	c.Tab = name
	c.Device.Focus("#play-area")
}

func (c *Mouse) startLabel() string {
	switch {
	case !c.inGame():
		return "Start"
	case len(c.Game.Rounds) < len(c.Game.Order):
		return "Next round"
	default:
		return "Play again"
	}
}

// watch plays the round that has just ended: the visitor's moves, or else the network's.
func (c *Mouse) watch(visitor bool) {
	if !c.Game.Over() {
		return
	}
	scene := c.Game.lastRound().Scene
	if !visitor {
		scene.Hand = nil
	}
	c.Lab.Stage(scene)
	c.Device.ScrollIntoView(".stage")
}

func (c *Mouse) drawSight(width float64) *chart.SVG { return figure.Sight(c.Game.walked.Sight, width) }

// sightInWords is for those who cannot see the figure.
func (c *Mouse) sightInWords() string {
	var parts []string
	for i, symbol := range c.Game.walked.Sight {
		parts = append(parts, [...]string{"Ahead-left ", "ahead ", "ahead-right "}[i]+figure.SquareName(symbol))
	}
	return strings.Join(parts, ", ")
}
