package cart

import (
	"slices"
	"strconv"

	"engram/engine/display"
	"engram/engine/task"
)

// Replay is one episode of the cart.
type Replay struct {
	Hanging bool       `json:"hanging"` // the poles hang down from the cart
	Lengths [2]float64 `json:"lengths"` // of the whole poles, in metres
	Seconds float64    `json:"seconds"` // between frames
	Track   float64    `json:"track"`   // the limit of |x|, in metres
	Angle   float64    `json:"angle"`   // the limit of |θ|, in radians
	// States has [Columns] numbers for each frame, in SI units and radians: the
	// force that led here, x, ẋ, θ₁, θ̇₁, θ₂ and θ̇₂.
	States task.Floats `json:"states"`
	Pushes []task.Push `json:"pushes,omitempty"` // those of the scene, in order
}

// Columns is the width of a frame in Replay.States.
const Columns = 7

// Trace implements [task.Recording].
func (r *Replay) Trace(int) task.Trace {
	trace := task.Trace{Columns: []string{"step", "force", "x", "x_dot", "theta1", "theta1_dot", "theta2", "theta2_dot"}}
	for frame := range slices.Chunk(r.States, Columns) {
		step := strconv.Itoa(len(trace.Rows))
		trace.Rows = append(trace.Rows, append([]string{step}, display.Float32s(frame...)...))
	}
	return trace
}
