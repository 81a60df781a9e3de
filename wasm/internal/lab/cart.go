package lab

import (
	"math"
	"slices"

	"engram/engine"
	"engram/engine/task"
	"engram/wasm/call"
)

const (
	// SlowMotion is the speed at which a visitor balances by hand.
	SlowMotion = 0.05
	handSteps  = 1000 // as in an episode
)

// Shoves is a firm push on the cart, in m/s, and on each pole, in degrees/s. A
// good controller recovers from one.
var Shoves = [3]float64{0.6, 12, 80}

// Cart is what the lab knows of the cart beyond its replay.
type Cart struct {
	// Starts has the test starts that the model survives: Lab.Shown's, or
	// while StartsStale those of one before. It is nil until they arrive.
	Starts      []bool
	StartsStale bool
	Steering    bool // the visitor is balancing by hand
	Steered     int  // the steps that the last such try survived
	Record      int  // and the longest

	startsOf *Shown
}

// FollowStarts brings Cart.Starts up to date with the model on show. It leaves
// the cores to a search at full speed, and lets the model's scores come first.
func (l *Lab) FollowStarts() {
	c, shown := &l.Cart, l.Shown
	if shown == nil || shown == c.startsOf {
		return
	}
	c.StartsStale = true
	if live := shown.Origin == Live; live && l.pace() == call.Full || !live && shown.Result == nil {
		return
	}
	c.startsOf = shown
	call.Starts.Ask(l.Workers, shown.Subject, func(starts []bool, err error) {
		if shown == c.startsOf && l.sound(err) {
			c.Starts, c.StartsStale = starts, false
		}
	})
}

// NextFailure returns the case of the next test start that the model fails, or 0.
func (l *Lab) NextFailure() int {
	for i := range l.Cart.Starts {
		if start := (l.Scene.Case + i) % len(l.Cart.Starts); !l.Cart.Starts[start] {
			return start + 1
		}
	}
	return 0
}

// unmeddled returns the scene's start, with no push and no hand.
func (l *Lab) unmeddled() engine.Scene { return engine.Scene{Case: l.Scene.Case, Start: l.Scene.Start} }

// hundredths keeps a gesture short in a link.
func hundredths(x float64) float64 { return math.Round(100*x)/100 + 0 }

// Push changes a body's speed at the playhead by a multiple of its [Shoves],
// forgets any later pushes, and plays on. After a fall it starts again.
func (l *Lab) Push(body int, strength float64) {
	if l.Replay == nil || l.Replay.Cart == nil {
		return
	}
	scene := l.unmeddled()
	if fallen := l.Frame() == l.LastFrame() && !l.Replay.Success; fallen || l.Scene.Hand != nil {
		l.Position = 0
	} else {
		scene.Pushes = slices.DeleteFunc(slices.Clone(l.Scene.Pushes), func(p task.Push) bool { return p.Step > l.Frame() })
	}
	scene.Pushes = append(scene.Pushes, task.Push{Step: l.Frame(), Body: body, Change: hundredths(strength * Shoves[body])})
	l.Interfere(scene)
	l.Playing = true
}

// Start returns where the replay starts: x, ẋ, θ₁ and θ̇₁, in m, m/s, degrees and degrees/s.
func (l *Lab) Start() (start [4]float64) {
	if l.Scene.Start != nil {
		return [4]float64(l.Scene.Start)
	}
	if l.Replay == nil || l.Replay.Cart == nil {
		return start
	}
	for i, scale := range [4]float64{1, 1, 180 / math.Pi, 180 / math.Pi} {
		start[i] = hundredths(scale * float64(l.Replay.Cart.States[1+i]))
	}
	return start
}

// Place shows the cart at rest at x metres, with its long pole at an angle in degrees.
func (l *Lab) Place(x, angle float64) {
	l.Seek(0)
	l.Interfere(engine.Scene{Start: []float64{hundredths(x), 0, hundredths(angle), 0}})
}

// TakeOver hands the cart to the visitor, in slow motion, from the scene's start.
func (l *Lab) TakeOver() {
	l.Scene, l.Position, l.Speed, l.Playing = l.unmeddled(), 0, SlowMotion, true
	l.Cart.Steering = true
	l.Steer(0)
}

// Steer holds a force, in newtons, from the playhead on. The replay assumes that
// it is held to the end, so it need only be asked for again when the force changes.
func (l *Lab) Steer(force float64) {
	scene, now := l.unmeddled(), min(l.Frame(), handSteps-1)
	hand := slices.Repeat([]float64{force}, handSteps)
	if !l.Cart.Steering || l.Scene.Hand != nil && (*l.Scene.Hand)[now] == force {
		return
	}
	if l.Scene.Hand != nil {
		copy(hand[:now], *l.Scene.Hand)
	}
	scene.Hand = &hand
	l.Interfere(scene)
}

// HandBack lets the network try from the same start, undisturbed.
func (l *Lab) HandBack() { l.Stage(l.unmeddled()) }

// FollowHand ends the visitor's try once it is over, or something else is on show.
func (l *Lab) FollowHand() {
	c := &l.Cart
	switch {
	case !c.Steering:
		return
	case l.Scene.Hand == nil:
	case l.mounted < l.request || l.Frame() < l.LastFrame():
		return
	default:
		l.Scene.Hand = new((*l.Scene.Hand)[:l.LastFrame()])
		if c.Steered = l.LastFrame(); !l.Replay.Success {
			c.Steered--
		}
		c.Record = max(c.Record, c.Steered)
	}
	c.Steering, l.Speed = false, 1
}
