// Package push is the panel that disturbs the cart and changes its world.
package push

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"engram/engine"
	"engram/engine/task"
	"engram/engine/tasks/cart"
	"engram/wasm/internal/panel"
	"engram/wasm/internal/settings"
)

// Kind describes the panel.
var Kind = panel.Kind{
	Name: "push", Label: "Push", Place: panel.Side, Group: panel.Tools, Applies: panel.InFamily(cart.Family),
	New: func(env *panel.Env) panel.Panel { return &Push{Env: env, strength: 1} },
}

const (
	farthestStart = 2.3 // metres
	steepestStart = 15  // degrees
	hardest       = 4   // the greatest strength of a push
)

var bodies = []string{"Cart", "Long pole", "Short pole"}

// firmPushes has a push of strength 1 on the cart, in m/s, and on each pole, in degrees/s.
// A good controller recovers from one.
var firmPushes = [3]float64{0.6, 12, 80}

// knob is a slider for a key of the world, or for one item of its list.
type knob struct {
	Label, Key     string
	Item           int
	Min, Max, Step float64
	Unit           string
}

// knobs reach as far as a trained controller has any hope. Settings go further.
var knobs = []knob{
	{"Long pole", "pole-lengths", 0, 0.5, 2, 0.05, " m"},
	{"Its mass", "pole-masses", 0, 0.02, 1, 0.02, " kg"},
	{"Short pole", "pole-lengths", 1, 0.05, 0.5, 0.01, " m"},
	{"Its mass", "pole-masses", 1, 0.005, 0.2, 0.005, " kg"},
	{"Cart mass", "cart-mass", 0, 0.3, 3, 0.05, " kg"},
	{"Noise", "noise", 0, 0, 0.05, 0.001, ""},
}

// Push is the panel.
type Push struct {
	*panel.Env
	placing  bool // the pointer sets the start, and does not push
	strength float64
	grip     grip
}

// hundredths rounds a number, to keep a gesture short in a link. Adding 0 turns −0 into 0.
func hundredths(x float64) float64 { return math.Round(100*x)/100 + 0 }

// Push changes a body's speed at the playhead, forgets any later pushes, and plays on.
// After a fall it starts again.
func (c *Push) Push(body int, strength float64) {
	l := c.Lab
	if l.Replay() == nil {
		return
	}
	scene := l.Scene()
	hasFallen := l.Frame() == l.LastFrame() && !l.Replay().Success
	if hasFallen || scene.Hand != nil {
		l.Position = 0
		scene.Pushes, scene.Hand = nil, nil
	}
	scene.Pushes = slices.DeleteFunc(slices.Clone(scene.Pushes), func(p task.Push) bool { return p.Step > l.Frame() })
	scene.Pushes = append(scene.Pushes, task.Push{Step: l.Frame(), Body: body, Change: hundredths(strength * firmPushes[body])})
	l.Interfere(scene)
	l.Playing = true
}

// start returns where the replay starts: the cart's position in metres, and the long pole's angle in degrees.
func (c *Push) start() (x, angle float64) {
	if start := c.Lab.Scene().Start; len(start) == 4 {
		return start[0], start[2]
	}
	if c.Lab.Replay() == nil {
		return 0, 0
	}
	state := c.Lab.Replay().Cart.States
	return hundredths(float64(state[1])), hundredths(float64(state[3]) * 180 / math.Pi)
}

func (c *Push) startX() float64 {
	x, _ := c.start()
	return x
}

func (c *Push) startAngle() float64 {
	_, angle := c.start()
	return angle
}

// Place shows the cart at rest at x metres, with its long pole at an angle in degrees.
func (c *Push) Place(x, angle float64) {
	x = min(max(x, -farthestStart), farthestStart)
	angle = min(max(angle, -steepestStart), steepestStart)
	c.Lab.Seek(0)
	c.Lab.Interfere(engine.Scene{Start: []float64{hundredths(x), 0, hundredths(angle), 0}})
}

func (c *Push) letGo() {
	c.Lab.Seek(0)
	c.Lab.TogglePlaying()
}

func (c *Push) hint() string {
	if c.placing {
		return "Drag the cart along the track, or tilt the long pole, and let go."
	}
	return "Tap beside the cart to push it, or swipe across a pole to flick it."
}

func (c *Push) items(k knob) []string { return strings.Split(c.Lab.Spec().Get(k.Key), ",") }

func (c *Push) turn(k knob, value string) {
	items := c.items(k)
	items[k.Item] = value
	c.Lab.Set(k.Key, strings.Join(items, ","))
}

// UndoAll takes back every push and start, and goes back to the world that the model was made for.
func (c *Push) UndoAll() {
	if model := c.Lab.Model(); model != nil {
		c.Lab.SetAll(settings.WorldKeys(model.Result.Spec))
	}
	c.Lab.Stage(engine.Scene{})
}

// Coping tells how the model does in the world as it is now.
func (c *Push) Coping() string {
	scores := c.Lab.Scores()
	switch {
	case scores != nil:
		return fmt.Sprintf("With no further training, the network survives %d of the %d test starts in this world.",
			scores.Test.Passed, scores.Test.Cases)
	case c.Lab.Shown() == nil || c.Lab.Busy() || c.Lab.Fault() != nil:
		return ""
	default:
		return "Testing the network in this world…"
	}
}
