package picture

import (
	"math"

	"engram/wasm/playback"
)

// touchReach is how many pixels from a pole a pointer still touches it: about half a fingertip.
const touchReach = 16

// Touch is where a pointer is on the cart's picture.
type Touch struct {
	Body  int     // the pole that it is on, 1 or 2, or else 0 for the cart
	Aside float64 // pixels to the right of that body
	Scale float64 // pixels a metre of the cart's travel, allowing for the camera's drift
	Angle float64 // in degrees, at which the long pole would point at it
}

// TouchAt tells what lies at the point (x, y) of the cart's picture.
func TouchAt(replay *playback.Replay, position, width, height, x, y float64) Touch {
	state := CartState(replay, position)
	camera := newCartCamera(replay.Cart, state[positionColumn], width, height)
	cameraAtOneMetre := newCartCamera(replay.Cart, 1, width, height)

	// The pointer's place in pixels: to the right of the cart's middle, and from the hinges towards the tips.
	right := x - camera.x - camera.scale*state[positionColumn]
	up := camera.upward * (y - camera.y)
	touch := Touch{
		Aside: right,
		Scale: camera.scale + cameraAtOneMetre.x - width/2,
		Angle: math.Atan2(right-camera.scale*hingeOffset(0), up) * 180 / math.Pi,
	}
	nearest := float64(touchReach)
	for pole, length := range replay.Cart.Lengths {
		sin, cos := math.Sincos(state[angleColumn(pole)])
		fromHinge := right - camera.scale*hingeOffset(pole)
		along := clamp(fromHinge*sin+up*cos, 0, camera.scale*length)
		aside := fromHinge - along*sin
		distance := math.Hypot(aside, up-along*cos)
		if up > 0 && distance < nearest {
			nearest = distance
			touch.Body, touch.Aside = pole+1, aside
		}
	}
	return touch
}
