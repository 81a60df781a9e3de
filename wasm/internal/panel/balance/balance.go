// Package balance is the panel that lets the visitor drive the cart, in slow motion.
package balance

import (
	"fmt"
	"math"
	"slices"

	"engram/engine"
	"engram/engine/tasks/cart"
	"engram/wasm/internal/panel"
	"engram/wasm/internal/settings"
	"engram/wasm/internal/widget"
)

// Kind describes the panel.
var Kind = panel.Kind{
	Name: "balance", Label: "By hand", Place: panel.Side, Group: panel.Tools, NeedsWorld: true,
	Applies: panel.InFamily(cart.Family),
	New:     func(env *panel.Env) panel.Panel { return &Balance{Env: env, force: 4, tries: map[string]tries{}} },
}

const (
	fullForce  = 10   // the most that the cart's motor gives, in newtons
	slowMotion = 0.05 // the speed of the replay
	steps      = 1000 // as in an episode
)

// pedals are the two ways to push.
var pedals = []struct {
	Side, Sign string
	Direction  float64
}{{"left", "←", -1}, {"right", "→", 1}}

// Balance is the panel.
type Balance struct {
	*panel.Env
	force  float64 // of a key or a button, in newtons
	held   float64 // the direction that is pressed, or 0
	trying bool
	tries  map[string]tries // by settings.WorldID, since a record holds for one world
}

// tries has the steps that the visitor survived last, and at best.
type tries struct{ last, best int }

// Update implements [panel.Updater]. It ends a try once that is over.
func (c *Balance) Update() {
	l := c.Lab
	switch {
	case !c.trying:
	case !l.Steering:
		c.end()
	case l.InStep() && l.Replay() != nil && l.Frame() == l.LastFrame():
		survived := l.LastFrame()
		if !l.Replay().Success {
			survived--
		}
		world := settings.WorldID(l.Spec())
		c.tries[world] = tries{survived, max(survived, c.tries[world].best)}
		scene := l.Scene()
		scene.Hand = new((*scene.Hand)[:l.LastFrame()]) // The rest was never played.
		l.Interfere(scene)
		c.end()
	}
}

func (c *Balance) end() {
	c.trying = false
	c.held = 0
	c.Lab.Steering = false
	c.Lab.Speed = 1
}

// mayTry reports whether the cart is free. A search would keep changing the model.
func (c *Balance) mayTry() bool { return c.Lab.Replay() != nil && !c.Lab.Busy() }

// undisturbed returns the scene's start, with no push and no hand.
func (c *Balance) undisturbed() engine.Scene {
	return engine.Scene{Case: c.Lab.Scene().Case, Start: c.Lab.Scene().Start}
}

// TakeOver hands the cart to the visitor, from the scene's start.
func (c *Balance) TakeOver() {
	if !c.mayTry() {
		return
	}
	scene := c.undisturbed()
	scene.Hand = new(make([]float64, steps))
	c.Lab.Interfere(scene)
	c.Lab.Position = 0
	c.Lab.Speed = slowMotion
	c.Lab.Playing = true
	c.Lab.Steering = true
	c.trying = true
	c.held = 0
}

// HandBack lets the network try from the same start.
func (c *Balance) HandBack() { c.Lab.Stage(c.undisturbed()) }

// Close implements [panel.Closer].
func (c *Balance) Close() {
	if c.trying {
		c.HandBack()
		c.end()
	}
}

// steer holds a force, in newtons, from the playhead on. The replay assumes that it is
// held to the end, so it need only be asked for again when the force changes.
func (c *Balance) steer(force float64) {
	scene := c.Lab.Scene()
	now := min(c.Lab.Frame(), steps-1)
	if !c.Lab.Steering || scene.Hand == nil || (*scene.Hand)[now] == force {
		return
	}
	hand := slices.Repeat([]float64{force}, steps)
	copy(hand[:now], *scene.Hand)
	scene.Hand = &hand
	c.Lab.Interfere(scene)
}

func (c *Balance) press(direction float64) {
	c.held = direction
	c.steer(direction * c.force)
}

// release lets go, unless the other direction has been pressed since.
func (c *Balance) release(direction float64) {
	if c.held == direction {
		c.press(0)
	}
}

// Key implements [panel.KeyListener].
func (c *Balance) Key(key string, down bool) {
	direction := map[string]float64{"ArrowLeft": -1, "ArrowRight": 1}[key]
	if down {
		c.press(direction)
	} else {
		c.release(direction)
	}
}

// ReleaseKeys implements [panel.KeyListener].
func (c *Balance) ReleaseKeys() { c.press(0) }

// WantsPointer implements [panel.WorldPointer].
func (c *Balance) WantsPointer(open bool) bool { return open && c.Lab.Steering }

// PointAtWorld implements [panel.WorldPointer]. It pushes towards the pointer's side of
// the picture, and harder near its edge.
func (c *Balance) PointAtWorld(pointer widget.Pointer, _ bool) {
	const gain = 2.4 // The full force is reached a little before the edge.
	force := 0.0
	if pointer.Phase == "down" || pointer.Phase == "move" {
		fromMiddle := pointer.X/pointer.Width - 0.5
		force = math.Round(fullForce * min(max(gain*fromMiddle, -1), 1))
	}
	c.steer(force)
}

// Score tells how the visitor has done in this world, or is "".
func (c *Balance) Score() string {
	done, tried := c.tries[settings.WorldID(c.Lab.Spec())]
	switch {
	case c.Lab.Busy():
		return "The cart is yours once the search has ended."
	case c.trying || !tried:
		return ""
	default:
		return fmt.Sprintf("You lasted %d of the 1,000 steps. Your best in this world is %d.", done.last, done.best)
	}
}
