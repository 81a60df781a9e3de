package inside

import (
	"math"

	"engram/engine/display"
	"engram/engine/tasks/cart"
	"engram/wasm/playback"
)

// earlySteps is how long a memory that does not last is looked for. Mice train on about so many.
const earlySteps = 32

// MemoryTrace is the state that serves as a network's memory, beside a line to hold it against.
type MemoryTrace struct {
	Name  string // of the state, or "" if none remembers
	Lines [2][]float32
	// Labels name the lines. In a maze they are two cases. On the cart the second line is
	// the long pole's true speed, which the network is never told, fitted to the state's scale.
	Labels [2]string
}

// PlaceName names a state, as in "s₁ of hidden 3".
func (c *Comparison) PlaceName(place Place) string {
	node := NodeName(c.Nodes[place.Node])
	if c.Stateful {
		return StateName(place.State) + " of " + node
	}
	if c.IsCell(place.Node) {
		return "the state of " + node
	}
	return node
}

// IsCell reports whether a node is a memory cell.
func (c *Comparison) IsCell(node int) bool { return c.HasCells && c.Nodes[node].Layer != outputLayer }

// Successes counts the compared replays that end well.
func (c *Comparison) Successes() (count int) {
	for _, replay := range c.replays {
		if replay.Success {
			count++
		}
	}
	return count
}

// MemoryTrace follows the memory, if one was found. Otherwise it looks for one that lasts
// only a short while, so that its fading shows.
func (c *Comparison) MemoryTrace(memory Place, found bool) *MemoryTrace {
	if c.replays[0].Cart != nil {
		return c.speedTrace()
	}
	if !found && len(c.replays) == 2 {
		memory, found = Compare(c.Names, beginning(c.replays[0]), beginning(c.replays[1])).Memory(Place{})
	}
	trace := new(MemoryTrace)
	if !found {
		return trace
	}
	trace.Name = c.PlaceName(memory)
	for side, replay := range c.replays {
		trace.Lines[side] = valuesAt(replay, memory)
		trace.Labels[side] = c.Names[side]
	}
	return trace
}

func beginning(replay *playback.Replay) *playback.Replay {
	short := *replay
	short.Frames = min(short.Frames, earlySteps)
	return &short
}

func valuesAt(replay *playback.Replay, place Place) []float32 {
	values := make([]float32, replay.Frames)
	for frame := range values {
		values[frame] = Value(replay.Inside, frame, place)
	}
	return values
}

// speedTrace follows the state that best tracks the long pole's speed. A controller sees only
// positions, so it can know a speed only by remembering.
func (c *Comparison) speedTrace() *MemoryTrace {
	const speedColumn = 4 // of [cart.Replay.States]
	replay := c.replays[0]
	speeds := make([]float32, replay.Frames)
	for frame := 1; frame < len(speeds); frame++ {
		// A frame's states were computed from the positions of the frame before.
		speeds[frame] = replay.Cart.States[(frame-1)*cart.Columns+speedColumn]
	}

	trace := new(MemoryTrace)
	best := 0.0
	for node, traces := range c.Traces {
		for state := range traces {
			if c.Stateful && state == 0 || !c.Stateful && c.Nodes[node].Layer == outputLayer {
				continue // It is the node's input, or the network's answer.
			}
			values := valuesAt(replay, Place{node, state})
			if fitted, correlation := fitLine(speeds, values); correlation > best {
				best = correlation
				*trace = MemoryTrace{
					Name: c.PlaceName(Place{node, state}), Lines: [2][]float32{values, fitted},
					Labels: [2]string{"state", "pole's speed, scaled (r = " + display.Brief(math.Round(100*correlation)/100) + ")"},
				}
			}
		}
	}
	return trace
}

// fitLine returns the least-squares fit a + b·x to y, and the size of their correlation.
// That is 0 if either is constant.
func fitLine(x, y []float32) (fitted []float32, correlation float64) {
	var meanX, meanY float64
	for i := range x {
		meanX += float64(x[i]) / float64(len(x))
		meanY += float64(y[i]) / float64(len(x))
	}
	var xx, xy, yy float64
	for i := range x {
		dx, dy := float64(x[i])-meanX, float64(y[i])-meanY
		xx += dx * dx
		xy += dx * dy
		yy += dy * dy
	}
	const tiny = 1e-12
	if xx < tiny || yy < tiny {
		return nil, 0
	}
	fitted = make([]float32, len(x))
	for i := range x {
		fitted[i] = float32(meanY + xy/xx*(float64(x[i])-meanX))
	}
	return fitted, math.Abs(xy) / math.Sqrt(xx*yy)
}
