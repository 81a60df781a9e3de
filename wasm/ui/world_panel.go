package ui

import (
	"engram/engine/task"
	"engram/engine/tasks/cart"
	"engram/engine/tasks/maze"
	"engram/engine/tasks/sequence"
	"engram/engine/tasks/series"
)

// WorldPanel shows the model on its task.
type WorldPanel struct {
	part
	Shows func(panel string) bool
}

func (c *WorldPanel) family() task.Family { return c.Lab.Spec.Task().Family }

func (c *WorldPanel) onCanvas() bool { return c.family() == maze.Family || c.family() == cart.Family }

func (c *WorldPanel) title() string {
	switch r := c.Lab.Replay; {
	case r != nil && r.Cart != nil && r.Cart.Hanging:
		return "Poles hanging down, as in the paper's Table 1"
	case r != nil && r.Cart != nil:
		return "Upright poles, the standard benchmark"
	}
	return map[task.Family]string{maze.Family: "The maze", sequence.Family: "The tape", cart.Family: "The cart", series.Family: "The forecast"}[c.family()]
}

func (c *WorldPanel) origin() string {
	if c.Lab.Shown == nil {
		return ""
	}
	if c.Lab.Scene.Hand != nil {
		return "Played by hand"
	}
	return c.Lab.Label()
}

func (c *WorldPanel) offersEditor() bool {
	return c.Screen == taskScreen && c.family() == maze.Family && !c.onOwnMaze() && c.mayDraw()
}

func (c *WorldPanel) outcome() string {
	switch {
	case c.Lab.Cart.Steering:
		return "You have the cart."
	case c.Lab.Replay != nil:
		return c.Lab.Replay.Outcome
	case c.Lab.Shown == nil && c.Lab.NeedsData():
		return "This task needs " + c.Lab.Spec.Task().Input + "."
	case c.Lab.Shown == nil && !c.Lab.Busy():
		return "Nothing is trained yet. Press Evolve."
	default:
		return "Loading…"
	}
}
