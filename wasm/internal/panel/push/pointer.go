package push

import (
	"math"

	"engram/wasm/internal/widget"
	"engram/wasm/picture"
)

const (
	tapSlack  = 6  // pixels that a tap may move
	firmSwipe = 80 // pixels of a swipe of strength 1
	cartBody  = 0
	longPole  = 1
)

// grip is what the pointer took hold of, and how the cart stood at that moment.
type grip struct {
	at       widget.Pointer
	body     int
	x, angle float64
}

// WantsPointer implements [panel.WorldPointer]. The cart can be pushed whichever tab is open.
func (c *Push) WantsPointer(bool) bool { return c.Lab.Replay() != nil }

// PointAtWorld implements [panel.WorldPointer].
func (c *Push) PointAtWorld(pointer widget.Pointer, open bool) {
	if c.Lab.Replay() == nil {
		return
	}
	switch {
	case pointer.Phase == "down":
		state := picture.CartState(c.Lab.Replay(), c.Lab.Position)
		c.grip = grip{at: pointer, body: c.touchAt(pointer).Body, x: state[1], angle: c.startAngle()}
		if open && c.placing {
			c.Lab.Playing = false
		}
	case pointer.Phase == "cancel":
	case open && c.placing:
		c.drag(pointer)
	case pointer.Phase == "up":
		c.poke(pointer)
	}
}

func (c *Push) touchAt(pointer widget.Pointer) picture.Touch {
	return picture.TouchAt(c.Lab.Replay(), c.Lab.Position, pointer.Width, pointer.Height, pointer.X, pointer.Y)
}

// drag moves the cart or tilts the long pole, and lets go when the pointer does.
func (c *Push) drag(pointer widget.Pointer) {
	touch := c.touchAt(pointer)
	if c.grip.body == longPole {
		c.Place(c.grip.x, touch.Angle)
	} else {
		c.Place(c.grip.x+(pointer.X-c.grip.at.X)/touch.Scale, c.grip.angle)
	}
	c.Lab.Playing = pointer.Phase == "up"
}

// poke turns a tap or a swipe into a push.
func (c *Push) poke(end widget.Pointer) {
	at := c.grip.at
	touch := c.touchAt(at)
	swipe := end.X - at.X
	if math.Abs(swipe) <= tapSlack {
		c.Push(touch.Body, math.Copysign(1, -touch.Aside))
		return
	}
	// A swipe hits the first pole in its way, or else the cart.
	for touch.Body == cartBody && math.Abs(at.X-c.grip.at.X) < math.Abs(swipe) {
		touch = c.touchAt(at)
		at.X += math.Copysign(tapSlack, swipe)
	}
	c.Push(touch.Body, min(max(swipe/firmSwipe, -hardest), hardest))
}
