package maze

import "engram/engine/task"

// The inputs of a network, in order.
const (
	aheadLeftInput = iota
	aheadInput
	aheadRightInput
	resetInput // 1 on the first step of each attempt but the first, and otherwise 0
	inputCount
)

// What the mouse sees in a square.
const (
	seesWall   = 1
	seesFloor  = 0
	seesCheese = -1
)

// A mouse picks a move from its senses. ok is false if it has no more moves,
// which happens only when a person steers it.
type mouse func(senses []float32) (move int, ok bool)

// steeredBy starts a new lifetime of a network, and returns it as a mouse.
func steeredBy(network task.Network) mouse {
	network.Reset()
	return func(senses []float32) (int, bool) { return moveOf(network.Step(senses)), true }
}

// moveOf reads a move from a network's three outputs: left, right and forward.
func moveOf(outputs []float32) int {
	move := 0
	if outputs[0] > 0 {
		move = TurnLeft
	}
	if outputs[1] > 0 {
		move |= TurnRight
	}
	if outputs[2] > 0 {
		move |= Forward
	}
	return move
}

// run takes a mouse through all its attempts at a course (§4 and §4.4.2). It calls
// record at the start of each attempt and after each step. If the mouse runs out
// of moves, the last attempt is unfinished, and costs only what it has spent.
func (c *course) run(m mouse, record func(Frame)) []Attempt {
	var attempts []Attempt
	senses := make([]float32, inputCount)
	for number, limit := range c.limits {
		attempt := Attempt{Limit: limit}
		at := c.start
		record(Frame{Attempt: number, X: at.x, Y: at.y, Heading: at.heading})

		for !attempt.Found && attempt.Steps < limit {
			justReset := number > 0 && attempt.Steps == 0
			c.sense(senses, at, justReset)
			move, ok := m(senses)
			if !ok {
				return append(attempts, attempt)
			}
			var bumped bool
			at, bumped = c.step(at, move)
			attempt.Steps++
			if bumped {
				attempt.Bumps++
			}
			attempt.Penalty = attempt.Steps + attempt.Bumps
			attempt.Found = at.point == c.goal
			record(Frame{Attempt: number, Step: attempt.Steps, X: at.x, Y: at.y, Heading: at.heading, Bumped: bumped})
		}

		if !attempt.Found {
			attempt.Penalty += c.missCost(at.point)
		}
		attempts = append(attempts, attempt)
	}
	return attempts
}

// sense writes the inputs of a mouse in some pose.
func (c *course) sense(senses []float32, at pose, justReset bool) {
	ahead := at.toward(at.heading)
	senses[aheadLeftInput] = c.look(ahead.toward(at.heading - 1))
	senses[aheadInput] = c.look(ahead)
	senses[aheadRightInput] = c.look(ahead.toward(at.heading + 1))
	senses[resetInput] = 0
	if justReset {
		senses[resetInput] = 1
	}
}

func (c *course) look(p point) float32 {
	switch {
	case p == c.goal:
		return seesCheese
	case c.open(p):
		return seesFloor
	default:
		return seesWall
	}
}
