package ui

import (
	"engram/chart"
	"engram/engine"
	"engram/wasm/internal/figure"
)

// StartsPanel maps the test's starts, and plays any of them.
type StartsPanel struct{ part }

var startLabels = []string{"Position, m", "Speed, m/s", "Angle, °", "Spin, °/s"}

// middleStart has the cart at rest in the middle, with its poles straight.
const middleStart = 312

// Compute implements Vugu's life cycle.
func (c *StartsPanel) Compute() { c.Lab.FollowStarts() }

// playing returns the test start on show, or −1.
func (c *StartsPanel) playing() int {
	if c.Lab.Scene.Start != nil {
		return -1
	}
	return c.Lab.Scene.Case - 1
}

func (c *StartsPanel) draw(width float64) *chart.SVG {
	return figure.Starts{Survived: c.Lab.Cart.Starts, Playing: c.playing(), Stale: c.Lab.Cart.StartsStale}.Draw(width)
}

func (c *StartsPanel) key() any {
	return [...]any{c.Lab.Shown, c.Lab.Cart.Starts == nil, c.Lab.Cart.StartsStale, c.playing()}
}

func (c *StartsPanel) point(pointer Pointer) {
	if start := figure.StartAt(pointer.Size[0], pointer.X, pointer.Y); pointer.Phase == "up" && start >= 0 {
		c.Lab.Stage(engine.Scene{Case: start + 1})
	}
}

// digit returns which of its five values a part of the start on show has, or −1.
func (c *StartsPanel) digit(part int) int {
	if c.playing() < 0 {
		return -1
	}
	return c.playing() / figure.StartPlaces[part] % 5
}

func (c *StartsPanel) setDigit(part, digit int) {
	start, place := c.playing(), figure.StartPlaces[part]
	if start < 0 {
		start = middleStart
	}
	c.Lab.Stage(engine.Scene{Case: 1 + start + (digit-start/place%5)*place})
}
