package ui

import (
	"strings"

	"engram/engine"
	"engram/wasm/internal/lab"
	"engram/wasm/picture"
)

const (
	farthestStart = 2.3 // metres
	steepestStart = 15  // degrees
)

var bodies = []string{"Cart", "Long pole", "Short pole"}

// knob is a slider for a key of the world, or for one item of its list.
type knob struct {
	Label, Key     string
	Item           int
	Min, Max, Step float64
	Unit           string
}

// knobs reach as far as a trained controller has any hope. Settings go further.
var knobs = []knob{
	{"Long pole", "pole-lengths", 0, 0.5, 2, 0.05, " m"}, {"Its mass", "pole-masses", 0, 0.02, 1, 0.02, " kg"},
	{"Short pole", "pole-lengths", 1, 0.05, 0.5, 0.01, " m"}, {"Its mass", "pole-masses", 1, 0.005, 0.2, 0.005, " kg"},
	{"Cart mass", "cart-mass", 0, 0.3, 3, 0.05, " kg"}, {"Sensor noise", "noise", 0, 0, 0.05, 0.001, ""},
}

// PushTab disturbs the cart and changes its world.
type PushTab struct {
	part
	placing  bool // the pointer sets the start, and does not push
	strength float64

	// What the pointer took hold of, where, and the start at that moment.
	body  int
	from  float64
	start [4]float64
}

// Compute implements Vugu's life cycle.
func (c *PushTab) Compute() {
	if c.placing {
		c.onWorld = c.drag
	}
}

func (c *PushTab) drag(pointer Pointer) {
	if !c.hasCart() {
		return
	}
	touch := touchOf(c.Lab, pointer)
	if pointer.Phase == "down" {
		state := picture.CartState(c.Lab.Replay, c.Lab.Position)
		c.body, c.from, c.start = touch.Body, pointer.X, c.Lab.Start()
		c.start[0] = state[1]
	}
	x, angle := c.start[0]+(pointer.X-c.from)/touch.Scale, c.start[2]
	if c.body == 1 {
		x, angle = c.start[0], touch.Angle
	}
	if pointer.Phase == "move" || pointer.Phase == "up" {
		c.Lab.Place(min(max(x, -farthestStart), farthestStart), min(max(angle, -steepestStart), steepestStart))
	}
	c.Lab.Playing = pointer.Phase == "up"
}

func (c *PushTab) hint() string {
	if c.placing {
		return "Drag the cart along the track, or tilt the long pole, and let go."
	}
	return "Tap beside the cart to push it, or swipe across a pole to flick it."
}

func (c *PushTab) items(k knob) []string { return strings.Split(c.Lab.Spec.Get(k.Key), ",") }

func (c *PushTab) turn(k knob, value string) {
	items := c.items(k)
	items[k.Item] = value
	c.Lab.Set(k.Key, strings.Join(items, ","))
}

// restore undoes every change to the world, the start and the pushes.
func (c *PushTab) restore() {
	c.Lab.Scene = engine.Scene{}
	for _, p := range c.Lab.Spec.Params() {
		if p.World && p.Key != "physics" && p.Key != "start" && !c.fixed(p.Key) {
			c.Lab.Set(p.Key, p.Default)
		}
	}
	c.Lab.HandBack()
}

// coping tells how the model does in the world as it is now.
func (c *PushTab) coping() string {
	if shown := c.Lab.Shown; shown != nil && shown.Result != nil {
		return "With no further training, the network survives " + lab.TestScore(shown.Result.Test) + " of the 625 test starts in this world."
	}
	return "Testing the network in this world…"
}
