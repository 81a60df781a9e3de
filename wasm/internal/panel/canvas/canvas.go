// Package canvas is the picture of a maze, a cart or a world, which Ebiten draws.
package canvas

import (
	"math"

	"github.com/vugu/vugu"

	"engram/engine"
	"engram/engine/tasks/cart"
	"engram/engine/tasks/maze"
	"engram/engine/tasks/world"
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
	Applies: panel.InFamily(maze.Family, cart.Family, world.Family),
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

	marked  *playback.Replay // the lab's replay of a maze with the marks of marking, or nil
	marking marking
	press   press
	held    playback.Held
}

// Update implements [panel.Updater].
func (c *Canvas) Update() {
	c.updateMarks()
	c.backdrop = nil
	if c.Lab.Shown() != nil || c.Lab.IsWorld() {
		return
	}
	if id := settings.WorldID(c.Lab.Spec()); id != c.world {
		c.world = id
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
	switch replay := c.Lab.Replay(); replay {
	case nil:
		return c.backdrop, 0
	case c.marking.replay:
		return c.marked, c.Lab.Position
	default:
		return replay, c.Lab.Position
	}
}

// Awaited names the task if its trained example has yet to come back from a worker, or is "".
// While the page loads, site/js/surfaces.js then shows the picture from that task's card.
func (c *Canvas) Awaited() string {
	shown := c.Lab.Shown()
	if shown == nil || shown.Source.Origin != lab.Example || c.Lab.Replay() != nil || c.Lab.Take().Fault != "" {
		return ""
	}
	return c.Task().Name
}

// Title implements [panel.Titled].
func (c *Canvas) Title() string {
	replay, _ := c.Painting()
	switch {
	case replay != nil && replay.Panes != nil:
		return "The mazes"
	case c.Task().Family == maze.Family:
		return "The maze"
	case c.Lab.IsWorld():
		return "The world"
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
