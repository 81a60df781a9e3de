// Package canvas is the picture of a maze or a cart, which Ebiten draws.
package canvas

import (
	"fmt"
	"math"

	"github.com/vugu/vugu"

	"engram/engine"
	"engram/engine/tasks/cart"
	"engram/engine/tasks/maze"
	"engram/site"
	"engram/wasm/call"
	"engram/wasm/internal/lab"
	"engram/wasm/internal/panel"
	"engram/wasm/internal/request"
	"engram/wasm/internal/settings"
	"engram/wasm/picture"
	"engram/wasm/playback"
)

// Kind describes the panel.
var Kind = panel.Kind{
	Name: "world", Label: "The world", Place: panel.Picture, Group: panel.World,
	Applies: panel.InFamily(maze.Family, cart.Family),
	New:     func(env *panel.Env) panel.Panel { return &Canvas{Env: env} },
}

// Canvas is the home of Ebiten's canvas, or of still pictures where that cannot run.
type Canvas struct {
	*panel.Env

	// While no model is on show, the picture is the world at rest. Any model can give that
	// picture, by playing no step, so standIn is the task's example.
	standIn  *lab.Shown
	world    string // the settings.WorldID of standIn
	backdrop *playback.Replay
}

// Update implements [panel.Updater].
func (c *Canvas) Update() {
	c.backdrop = nil
	if c.Lab.Shown() != nil {
		return
	}
	if world := settings.WorldID(c.Lab.Spec()); world != c.world {
		c.world = world
		c.standIn = nil
		if example, found := site.Example(c.Lab.Spec()); found {
			c.standIn = c.Lab.InWorld(&lab.Model{Result: example})
		}
	}
	if c.standIn != nil {
		staging := call.Staging{Subject: c.standIn.Subject, Scene: engine.Scene{Hand: &[]float64{}}}
		c.backdrop = request.Ask(c.Lab.Requests, call.Replay, staging, c.standIn.ID, staging.Scene).Value
	}
}

// Painting implements [panel.Painted].
func (c *Canvas) Painting() (*playback.Replay, float64) {
	if c.Lab.Replay() == nil {
		return c.backdrop, 0
	}
	return c.Lab.Replay(), c.Lab.Position
}

// Title implements [panel.Titled].
func (c *Canvas) Title() string {
	replay, _ := c.Painting()
	switch {
	case c.Task().Family == maze.Family:
		return "The maze"
	case replay == nil:
		return "The cart"
	}
	poles, source := "Upright poles", ", the standard benchmark"
	if replay.Cart.Hanging {
		poles, source = "Hanging poles", ", as in the paper's Table 1"
	}
	if shown := c.Lab.Take().Shown; shown == nil || !settings.IsStandardWorld(shown.Spec) {
		return poles
	}
	return poles + source
}

func (c *Canvas) poster() vugu.HTML {
	replay, position := c.Painting()
	return vugu.HTML(picture.Poster(replay, math.Floor(position), 600, 280))
}

// description tells what the world is like at the playhead, for those who cannot see it.
func (c *Canvas) description() string {
	const degrees = 180 / math.Pi
	replay, frame := c.Lab.Replay(), c.Lab.Frame()
	switch {
	case replay == nil:
		return "Nothing is playing yet."
	case replay.Maze != nil:
		at := replay.Maze.Frames[frame]
		heading := [...]string{"north", "east", "south", "west"}[at.Heading]
		return fmt.Sprintf("A mouse in a maze, in column %d and row %d, facing %s. %s", at.X+1, at.Y+1, heading, replay.Outcome)
	default:
		state := replay.Cart.States[frame*cart.Columns:]
		return fmt.Sprintf("A cart at %.1f m, with its long pole at %.0f° and its short pole at %.0f°. %s",
			state[1], state[3]*degrees, state[5]*degrees, replay.Outcome)
	}
}
