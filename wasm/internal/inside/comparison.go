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
	// spike is how many times its usual size a state may get on a linear scale.
	spike = 30
	// leastGap is the share of its range by which a state must keep two cases
	// apart to count as a memory.
	leastGap = 0.05
)

// Comparison is one network's states in one case or two, on one axis of time.
// A column of that axis is a step of an attempt, and each attempt has as many
// as the longer of its two replays needs.
type Comparison struct {
	Nodes    []task.Node
	Stateful bool     // the nodes have states; otherwise each has one trace, its activity
	Names    []string // of the cases, the one on show first
	Attempts []Attempt
	Differs  []bool    // by column: the two cases give the network different inputs, or one has ended
	Traces   [][]Trace // by node and state; an input has none

	replays []*playback.Replay
	says    []float64 // by node: how far its activity differs where the network first acts differently
}

// Attempt is a stretch of the axis.
type Attempt struct {
	Column        int    // its first
	First, Frames [2]int // of each case's replay
}

// Columns counts the attempt's columns.
func (a Attempt) Columns() int { return max(a.Frames[0], a.Frames[1]) }

// Shared counts the columns that both cases have.
func (a Attempt) Shared() int { return min(a.Frames[0], a.Frames[1]) }

// Trace is one state over time.
type Trace struct {
	Heights   [2][]float32 // by case and frame, from 0 at Low to 1 at High
	Low, High float64
	Squeezed  bool // the scale is asinh, which is logarithmic far from 0
	// Gap is the mean distance between the heights wherever the two cases give
	// the same inputs, after they first gave different ones. Only a memory can
	// keep it above 0.
	Gap float64
}

// Place names a state of a node.
type Place struct{ Node, State int }

// Compare lays out one or two replays of a network. Each must have an Inside.
func Compare(names []string, replays ...*playback.Replay) *Comparison {
	shown := replays[0].Inside
	c := &Comparison{Nodes: shown.Nodes, Stateful: shown.States > 0, Names: names, replays: replays, Traces: make([][]Trace, len(shown.Nodes))}
	c.align()
	alike := c.findDifferences()
	c.findSays(alike)
	for node := range c.Nodes {
		if c.Nodes[node].Layer == 0 {
			continue
		}
		for state := range max(1, shown.States) {
			trace := newTrace(replays, Place{node, state})
			for _, frames := range alike {
				trace.Gap += math.Abs(float64(trace.Heights[0][frames[0]]-trace.Heights[1][frames[1]])) / float64(len(alike))
			}
			c.Traces[node] = append(c.Traces[node], trace)
		}
	}
	return c
}

func (c *Comparison) align() {
	for side, replay := range c.replays {
		for frame := range replay.Frames {
			attempt := 0
			if replay.Maze != nil {
				attempt = replay.Maze.Frames[frame].Attempt
			}
			if attempt == len(c.Attempts) {
				c.Attempts = append(c.Attempts, Attempt{})
			}
			a := &c.Attempts[attempt]
			if a.Frames[side]++; a.Frames[side] == 1 {
				a.First[side] = frame
			}
		}
	}
	columns := 0
	for i, a := range c.Attempts {
		c.Attempts[i].Column, columns = columns, columns+a.Columns()
	}
	c.Differs = make([]bool, columns)
}

// findDifferences fills Differs, and returns the pairs of frames after the first
// difference at which the inputs are alike.
func (c *Comparison) findDifferences() (alike [][2]int) {
	if len(c.replays) < 2 {
		return nil
	}
	inputs := slices.IndexFunc(c.Nodes, func(n task.Node) bool { return n.Layer > 0 })
	senses := func(side, frame int) []float32 { return c.replays[side].Inside.Activity[frame*len(c.Nodes):][:inputs] }
	parted := false
	for _, a := range c.Attempts {
		// An attempt's first frame comes before its first input.
		for i := 1; i < a.Columns(); i++ {
			switch frames := [2]int{a.First[0] + i, a.First[1] + i}; {
			case i >= a.Shared() || !slices.Equal(senses(0, frames[0]), senses(1, frames[1])):
				c.Differs[a.Column+i], parted = true, true
			case parted:
				alike = append(alike, frames)
			}
		}
	}
	return alike
}

// findSays looks at the first step in which like inputs lead to unlike outputs,
// and at the step before it.
func (c *Comparison) findSays(alike [][2]int) {
	c.says = make([]float64, len(c.Nodes))
	activity := func(side, frame, node int) float64 {
		return float64(c.replays[side].Inside.Activity[frame*len(c.Nodes)+node])
	}
	decision := slices.IndexFunc(alike, func(frames [2]int) bool {
		for node, n := range c.Nodes {
			if n.Layer == 2 && activity(0, frames[0], node) > 0.5 != (activity(1, frames[1], node) > 0.5) {
				return true
			}
		}
		return false
	})
	for _, frames := range alike[max(decision-1, 0) : decision+1] {
		for node := range c.Nodes {
			c.says[node] = max(c.says[node], math.Abs(activity(0, frames[0], node)-activity(1, frames[1], node)))
		}
	}
}

// Value returns a state at a frame, or the node's activity where it has no states.
func Value(inside *task.Inside, frame int, place Place) float32 {
	at := frame*len(inside.Nodes) + place.Node
	if inside.States == 0 {
		return inside.Activity[at]
	}
	return inside.Values[at*inside.States+place.State]
}

func newTrace(replays []*playback.Replay, place Place) Trace {
	var t Trace
	for side, replay := range replays {
		t.Heights[side] = make([]float32, replay.Frames)
		for frame := range replay.Frames {
			x := Value(replay.Inside, frame, place)
			t.Heights[side][frame], t.Low, t.High = x, min(t.Low, float64(x)), max(t.High, float64(x))
		}
	}
	if t.High-t.Low < leastRange {
		t.Low, t.High = min(t.Low, -leastRange/2), max(t.High, leastRange/2)
	}
	peak, small := max(t.High, -t.Low), 0
	all := slices.Concat(t.Heights[:]...)
	for _, x := range all {
		if math.Abs(float64(x)) < peak/spike {
			small++
		}
	}
	t.Squeezed = peak > spike && 3*small > len(all)
	height := t.Scale()
	for _, heights := range t.Heights {
		for frame, x := range heights {
			heights[frame] = float32(height(float64(x)))
		}
	}
	return t
}

// Scale returns the function from a value to its height.
func (t Trace) Scale() func(float64) float64 {
	warp := func(x float64) float64 { return x }
	if t.Squeezed {
		warp = math.Asinh
	}
	low, high := warp(t.Low), warp(t.High)
	return func(x float64) float64 { return (warp(x) - low) / (high - low) }
}

// Column returns where a frame of the case on show lies on the axis.
func (c *Comparison) Column(frame int) (column int) {
	for _, a := range c.Attempts {
		if a.Frames[0] > 0 && frame >= a.First[0] {
			column = a.Column + min(frame-a.First[0], a.Frames[0]-1)
		}
	}
	return column
}

// Frame is the reverse of Column. Where only the other case goes on, it returns
// the attempt's last frame.
func (c *Comparison) Frame(column int) (frame int) {
	for _, a := range c.Attempts {
		if a.Frames[0] > 0 && column >= a.Column {
			frame = a.First[0] + min(column-a.Column, a.Frames[0]-1)
		}
	}
	return frame
}

// values returns a state at a frame of the case on show, and then in the other
// case at the same step, if that lasts as long.
func (c *Comparison) values(place Place, frame int) (values []float32) {
	column := c.Column(frame)
	for _, a := range c.Attempts {
		for side, replay := range c.replays {
			if step := column - a.Column; step >= 0 && step < a.Frames[side] {
				values = append(values, Value(replay.Inside, a.First[side]+step, place))
			}
		}
	}
	return values
}

// evidence ranks a state as the seat of a memory. Each cycle overwrites s₀, so
// that holds none. An output may only echo a hidden node, so it counts for
// less; so does a node that has no say in what the network does differently.
func (c *Comparison) evidence(p Place) float64 {
	if p.Node >= len(c.Traces) || p.State >= len(c.Traces[p.Node]) || c.Stateful && p.State == 0 {
		return 0
	}
	gap := c.Traces[p.Node][p.State].Gap
	if gap < leastGap {
		return 0
	}
	return gap * min(0.2+5*c.says[p.Node], 1) / float64(c.Nodes[p.Node].Layer)
}

// Memory returns the state that best keeps the two cases apart while their
// inputs are alike, if any does. It stays with the last one if that is nearly as good.
func (c *Comparison) Memory(last Place) (best Place, found bool) {
	for node, traces := range c.Traces {
		for state := range traces {
			if place := (Place{node, state}); c.evidence(place) > c.evidence(best) {
				best, found = place, true
			}
		}
	}
	if found && c.evidence(last) > 0.75*c.evidence(best) {
		return last, true
	}
	return best, found
}
