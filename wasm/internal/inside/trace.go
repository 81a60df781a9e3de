package inside

import (
	"math"
	"slices"

	"engram/engine/task"
	"engram/wasm/playback"
)

const (
	// leastRange keeps a trace's scale from magnifying rounding errors.
	leastRange = 0.2
	// spikeRatio is how many times its usual size a state may get on a linear scale.
	spikeRatio = 30
)

// Trace is one state over time, scaled for drawing.
type Trace struct {
	Heights   [2][]float32 // by side and frame, from 0 at Low to 1 at High
	Low, High float64
	Squeezed  bool // The scale is asinh, which is logarithmic far from 0.
	// Gap is the mean distance between the heights wherever the two cases give
	// the same inputs, after they first gave different ones. Only a memory can
	// keep it above 0.
	Gap float64
}

// Value returns a state at a frame, or the node's activity where it has no states.
func Value(inside *task.Inside, frame int, place Place) float32 {
	return playback.StateAt(inside, frame, place.Node, place.State)
}

// newTrace follows a state through the replays. alike has the steps over which Gap is measured.
func newTrace(replays []*playback.Replay, place Place, alike []framePair) Trace {
	var t Trace
	values := make([][]float64, len(replays))
	for side, replay := range replays {
		values[side] = make([]float64, replay.Frames)
		for frame := range replay.Frames {
			values[side][frame] = float64(Value(replay.Inside, frame, place))
		}
	}
	t.fitScale(slices.Concat(values...))

	height := t.Scale()
	for side := range values {
		t.Heights[side] = make([]float32, len(values[side]))
		for frame, x := range values[side] {
			t.Heights[side][frame] = float32(height(x))
		}
	}
	for _, frames := range alike {
		distance := t.Heights[0][frames[0]] - t.Heights[1][frames[1]]
		t.Gap += math.Abs(float64(distance)) / float64(len(alike))
	}
	return t
}

// fitScale makes the scale hold 0 and some values. It squeezes the scale if a spike
// would otherwise flatten more than a third of them.
func (t *Trace) fitScale(values []float64) {
	t.Low = min(0, slices.Min(values))
	t.High = max(0, slices.Max(values))
	if t.High-t.Low < leastRange {
		t.Low = min(t.Low, -leastRange/2)
		t.High = max(t.High, leastRange/2)
	}
	peak := max(t.High, -t.Low)
	flattened := 0
	for _, x := range values {
		if math.Abs(x) < peak/spikeRatio {
			flattened++
		}
	}
	t.Squeezed = peak > spikeRatio && 3*flattened > len(values)
}

// Scale returns the function from a value to its height.
func (t Trace) Scale() func(float64) float64 {
	return playback.Scale{Low: t.Low, High: t.High, Squeezed: t.Squeezed}.Level
}
