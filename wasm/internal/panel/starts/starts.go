// Package starts is the map of the cart's test starts, each of which can be played.
package starts

import (
	"engram/chart"
	"engram/engine"
	"engram/engine/tasks/cart"
	"engram/wasm/call"
	"engram/wasm/internal/activity"
	"engram/wasm/internal/figure"
	"engram/wasm/internal/panel"
	"engram/wasm/internal/request"
	"engram/wasm/internal/widget"
)

// Kind describes the panel.
var Kind = panel.Kind{
	Name: "starts", Label: "Starts", Place: panel.Side, Group: panel.Results, NeedsWorld: true,
	Applies: panel.InFamily(cart.Family),
	New:     func(env *panel.Env) panel.Panel { return &Starts{Env: env} },
}

// A start has four parts, each with one of five values. Its number has a digit in base five for each.
var partLabels = []string{"Position, m", "Speed, m/s", "Angle, °", "Spin, °/s"}

const (
	valuesOfPart = 5
	middleStart  = 312 // the cart at rest in the middle, with its poles straight
)

// Starts is the panel. Test start n is case n + 1 of a replay.
type Starts struct {
	*panel.Env
	// Survived tells which starts the model on show survives. It is nil while that is unknown.
	Survived []bool
}

// Update implements [panel.Updater]. It leaves the cores to a search at full speed.
func (c *Starts) Update() {
	c.Survived = nil
	shown := c.Lab.Shown()
	if shown == nil || c.Lab.State() == activity.Running && !c.Lab.Watching() {
		return
	}
	answer := request.Ask(c.Lab.Requests, call.Starts, shown.Subject, shown.ID)
	if c.Lab.Take().Shown == shown {
		c.Survived = answer.Value
	}
}

// playing returns the test start on show, or −1.
func (c *Starts) playing() int {
	if c.Lab.Scene().Start != nil {
		return -1
	}
	return c.Lab.Scene().Case - 1
}

func (c *Starts) draw(width float64) *chart.SVG {
	return figure.Starts{Survived: c.Survived, Playing: c.playing()}.Draw(width)
}

func (c *Starts) key() any { return [...]any{c.Lab.Shown(), c.Survived == nil, c.playing()} }

func (c *Starts) play(start int) {
	if start >= 0 {
		c.Lab.Stage(engine.Scene{Case: start + 1})
		c.Device.ScrollIntoView(".stage")
	}
}

func (c *Starts) point(pointer widget.Pointer) {
	if pointer.Phase == "up" {
		c.play(figure.StartAt(pointer.Width, pointer.X, pointer.Y))
	}
}

// nextFailure returns the next start that the model fails, or −1.
func (c *Starts) nextFailure() int {
	for i := range c.Survived {
		if start := (c.Lab.Scene().Case + i) % len(c.Survived); !c.Survived[start] {
			return start
		}
	}
	return -1
}

// digit returns which of its values a part of the start on show has, or −1.
func (c *Starts) digit(part int) int {
	if c.playing() < 0 {
		return -1
	}
	return c.playing() / figure.StartPlaces[part] % valuesOfPart
}

func (c *Starts) setDigit(part, digit int) {
	start := c.playing()
	if start < 0 {
		start = middleStart
	}
	place := figure.StartPlaces[part]
	c.play(start + (digit-start/place%valuesOfPart)*place)
}
