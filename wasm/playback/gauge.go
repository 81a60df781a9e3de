package playback

import (
	"math"

	"engram/engine/display"
	"engram/engine/task"
)

// Gauge is one state of the model, to be drawn beside the mouse.
type Gauge struct {
	Name  string `json:"name"`
	Node  int    `json:"node"`
	State int    `json:"state"`
	Scale Scale  `json:"scale"`
}

// Read returns the state at a frame: as text, and as a level on the scale.
func (g *Gauge) Read(inside *task.Inside, frame int) (text string, level float64) {
	value := float64(StateAt(inside, frame, g.Node, g.State))
	return display.Brief(value), g.Scale.Level(value)
}

// Scale is the range in which a state is drawn.
type Scale struct {
	Low  float64 `json:"low"`
	High float64 `json:"high"`
	// Squeezed makes it logarithmic away from 0.
	Squeezed bool `json:"squeezed,omitempty"`
}

// Level returns where a value lies, from 0 at Low to 1 at High.
func (s Scale) Level(x float64) float64 {
	if s.Squeezed {
		return Scale{Low: math.Asinh(s.Low), High: math.Asinh(s.High)}.Level(math.Asinh(x))
	}
	return (x - s.Low) / (s.High - s.Low)
}

// StateAt returns a node's state at a frame, or its activity where it has no states.
func StateAt(inside *task.Inside, frame, node, state int) float32 {
	if cell, isCell := inside.Cell(frame, node); isCell {
		return cell.State
	}
	at := frame*len(inside.Nodes) + node
	if inside.States == 0 {
		return inside.Activity[at]
	}
	return inside.Values[at*inside.States+state]
}
