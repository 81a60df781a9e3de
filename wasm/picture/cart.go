package picture

import (
	"math"

	"engram/chart"
	"engram/engine/tasks/cart"
	"engram/wasm/playback"
)

// The cart's size, in metres.
const (
	cartWidth  = 0.44
	cartHeight = 0.13
	wheel      = 0.045
	hingeGap   = 0.2
)

// pushSeconds is how long the arrow of a push takes to fade.
const pushSeconds = 0.6

// Stage places the cart's track in the picture.
type Stage struct {
	Scale  float64 // pixels a metre
	X, Y   float64 // the middle of the track, at the height of the poles' hinges
	Upward float64 // −1 where the poles stand, and 1 where they hang
}

// CartState returns a frame of CartReplay.States, at a position between two frames.
func CartState(replay *playback.Replay, position float64) (state [cart.Columns]float64) {
	from, to, share := between(position, replay.Frames)
	for i := range state {
		state[i] = mix(float64(replay.Cart.States[from*cart.Columns+i]), float64(replay.Cart.States[to*cart.Columns+i]), share)
	}
	return state
}

// NewStage frames a cart at x. The whole track would leave the short pole a few
// pixels long, so the camera comes closer and drifts with the cart.
func NewStage(replay *cart.Replay, x, width, height float64) Stage {
	s := Stage{Scale: min(0.6*height/max(replay.Lengths[0], replay.Lengths[1], 0.6), width/1.8), Y: 0.72 * height, Upward: -1}
	if replay.Hanging {
		s.Y, s.Upward = 0.24*height, 1
	}
	hidden := max(0, replay.Track+cartWidth-width/2/s.Scale)
	s.X = width/2 - s.Scale*hidden*min(max(x/replay.Track, -1), 1)
	return s
}

// hinge returns how far a pole's hinge is from the cart's middle, in metres.
func hinge(pole int) float64 { return (float64(pole) - 0.5) * hingeGap }

// Touch is where a pointer is on the cart's picture.
type Touch struct {
	Body  int     // the pole that it is on, 1 or 2, or else 0 for the cart
	Aside float64 // pixels to the right of that body
	Scale float64 // pixels a metre of the cart's travel, allowing for the camera's drift
	Angle float64 // in degrees, at which the long pole would point at it
}

// TouchAt tells what lies at a point of the cart's picture.
func TouchAt(replay *playback.Replay, position, width, height, x, y float64) Touch {
	const reach = 16 // pixels: about half a fingertip
	c, state := replay.Cart, CartState(replay, position)
	s := NewStage(c, state[1], width, height)
	x, y = x-s.X-s.Scale*state[1], s.Upward*(y-s.Y)
	touch := Touch{
		Aside: x, Scale: s.Scale + NewStage(c, 1, width, height).X - width/2,
		Angle: math.Atan2(x-s.Scale*hinge(0), y) * 180 / math.Pi,
	}
	nearest := float64(reach)
	for pole, length := range c.Lengths {
		sin, cos := math.Sincos(state[3+2*pole])
		along := min(max((x-s.Scale*hinge(pole))*sin+y*cos, 0), s.Scale*length)
		aside := x - s.Scale*hinge(pole) - along*sin
		if distance := math.Hypot(aside, y-along*cos); y > 0 && distance < nearest {
			touch.Body, touch.Aside, nearest = pole+1, aside, distance
		}
	}
	return touch
}

func cartPicture(replay *playback.Replay, position, width, height float64) Picture {
	c, state := replay.Cart, CartState(replay, position)
	force, x := state[0], state[1]
	s := NewStage(c, x, width, height)

	// In metres from the hinges' height. The body is on the side away from the poles.
	body := -s.Upward * cartHeight / 2
	rail := body + cartHeight/2 + wheel + 0.012
	if c.Hanging {
		rail = body - cartHeight/2 - 0.012
	}
	end := c.Track + cartWidth/2
	shapes := []Shape{stroke(-end, rail, end, rail, 0.024, chart.Muted)}
	for mark := -math.Floor(c.Track / 0.4); mark*0.4 <= c.Track+1e-9; mark++ {
		shapes = append(shapes, stroke(mark*0.4, rail, mark*0.4, rail-s.Upward*0.05, 0.012, chart.Muted))
	}
	shapes = append(shapes, box(-end-0.03, rail, 0.06, 0.26, 0.02, chart.Red), box(end+0.03, rail, 0.06, 0.26, 0.02, chart.Red))

	for _, side := range []float64{-1, 1} {
		hub, y := x+side*0.14, rail-0.012-wheel
		sin, cos := math.Sincos(x / wheel)
		shapes = append(shapes, disc(hub, y, wheel, chart.Ink), stroke(hub-0.028*cos, y-0.028*sin, hub+0.028*cos, y+0.028*sin, 0.01, Floor))
	}
	shapes = append(shapes, box(x, body, cartWidth, cartHeight, 0.03, Fur))

	// A wedge shows the 36° within which the long pole must stay.
	reach := 0.42 * c.Lengths[0]
	shapes = append(shapes, Shape{
		X: x + hinge(0), Y: s.Upward * reach, Angle: s.Upward * math.Pi / 2, Length: reach, Front: 2 * reach * math.Tan(c.Angle), Colour: chart.Blue, Alpha: 0.06,
	})
	// Where a push lands on each body, and how wide the body is there.
	targets := [3][3]float64{{x, body, cartWidth}}
	for pole, length := range c.Lengths {
		hinge, angle, colour := x+hinge(pole), state[3+2*pole], chart.Series(pole)
		if math.Abs(angle) > c.Angle {
			colour = chart.Red
		}
		sin, cos := math.Sincos(angle)
		shapes = append(shapes, stroke(hinge, 0, hinge+length*sin, s.Upward*length*cos, 0.034, colour), disc(hinge, 0, 0.012, Floor))
		targets[pole+1] = [3]float64{hinge + 0.85*length*sin, 0.85 * s.Upward * length * cos, 0.034}
	}
	shapes = append(shapes, arrow(targets[0], force, chart.Green, 1)...)
	for _, push := range c.Pushes {
		if age := (position - float64(push.Step)) * c.Seconds / pushSeconds; age >= 0 && age < 1 {
			shapes = append(shapes, arrow(targets[push.Body], math.Copysign(4, push.Change), chart.Purple, 1-age*age)...)
		}
	}

	// A small map of the whole track shows what the camera leaves out.
	mapY, mapHalf := height-12, min(70, width/5)
	return Picture{
		Still: func() []Shape {
			return []Shape{stroke(width/2-mapHalf, mapY, width/2+mapHalf, mapY, 3, chart.Muted).faded(0.35)}
		},
		Moving: append(placed(shapes, s.X, s.Y, 0, s.Scale),
			box(width/2+mapHalf*min(max(x/c.Track, -1), 1), mapY, 13, 7, 2, chart.Muted)),
	}
}

// arrow shows a force, pushing on the side of a target at x and y with a width. Its length goes with the
// square root, since a good controller's forces are small.
func arrow(target [3]float64, force float64, colour chart.Colour, alpha float64) []Shape {
	length, angle := 0.16*math.Sqrt(math.Abs(force)), 0.0
	if force < 0 {
		angle = math.Pi
	}
	tip := -target[2]/2 - 0.02
	head := min(0.035, length/2)
	return placed([]Shape{
		stroke(tip-length, 0, tip-head, 0, head/2, colour).faded(alpha),
		{X: tip - head, Length: head, Back: head, Colour: colour, Alpha: alpha},
	}, target[0], target[1], angle, 1)
}
