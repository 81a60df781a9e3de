// Package maze is the mouse-in-a-maze world of Montana, VanWyk and Brinn,
// "Evolution of Internal Dynamics for Neural Network Nodes", §4: its six tasks,
// and mazes that users draw.
//
// The mouse sees the three squares ahead-left, ahead and ahead-right (wall 1,
// floor 0, cheese −1), and senses when it has been put back at the start. It
// may turn and then move in one step. An attempt costs its steps and its bumps
// into walls and, if it misses the cheese, 30 and the distance left.
package maze

import "engram/engine/task"

// The squares of a grid.
const (
	wall   = '#'
	floor  = '.'
	cheese = 'C'
)

const (
	inputs      = 4
	outputs     = 3
	missPenalty = 30
)

type point struct{ x, y int }

// compass is one square ahead for each heading: north, east, south, west.
var compass = [4]point{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}

func (p point) toward(heading int) point {
	return point{p.x + compass[heading&3].x, p.y + compass[heading&3].y}
}

type pose struct {
	point
	heading int
}

// A grid is the walls of one or more cases, and where the mouse starts.
type grid struct {
	rows    []string // wall and floor only
	start   pose
	cheeses []point // in reading order
}

func (g *grid) open(p point) bool {
	return p.y >= 0 && p.y < len(g.rows) && p.x >= 0 && p.x < len(g.rows[0]) && g.rows[p.y][p.x] != wall
}

func (g *grid) index(p point) int { return p.y*len(g.rows[0]) + p.x }

// turned returns the heading after a move's turn. Left with right is no turn.
func turned(heading, move int) int {
	return (heading - move&TurnLeft + move&TurnRight>>1) & 3
}

// step makes a move: first the turn, then the advance.
func (g *grid) step(from pose, move int) (to pose, bumped bool) {
	to = pose{from.point, turned(from.heading, move)}
	if move&Forward == 0 {
		return to, false
	}
	ahead := to.toward(to.heading)
	if !g.open(ahead) {
		return to, true
	}
	return pose{ahead, to.heading}, false
}

// decide reads a move from a network's outputs: left, right and forward.
func decide(out []float32) (move int) {
	if out[0] > 0 {
		move = TurnLeft
	}
	if out[1] > 0 {
		move |= TurnRight
	}
	if out[2] > 0 {
		move |= Forward
	}
	return move
}

// A course is one case: a grid with one cheese, which a mouse attempts within
// one lifetime.
type course struct {
	*grid
	name     string
	goal     point
	limits   []int    // the steps allowed in each attempt
	distance []uint16 // squares to the cheese, by index
}

func newCourse(name string, g *grid, goal point, limits []int) *course {
	c := &course{grid: g, name: name, goal: goal, limits: limits, distance: make([]uint16, len(g.rows)*len(g.rows[0]))}
	for queue := []point{goal}; len(queue) > 0; queue = queue[1:] {
		for heading := range compass {
			if next := queue[0].toward(heading); g.open(next) && next != goal && c.distance[g.index(next)] == 0 {
				c.distance[g.index(next)] = c.distance[g.index(queue[0])] + 1
				queue = append(queue, next)
			}
		}
	}
	return c
}

// sense returns what a mouse sees in a square.
func (c *course) sense(p point) float32 {
	switch {
	case p == c.goal:
		return -1
	case c.open(p):
		return 0
	}
	return 1
}

// miss returns what it costs to end an attempt at p, short of the cheese.
func (c *course) miss(p point) int { return missPenalty + int(c.distance[c.index(p)]) }

// fewestSteps returns the steps of a mouse that knows the way. A step turns and
// moves at once, so only a start that faces straight away from it costs one more.
func (c *course) fewestSteps() int {
	squares := c.distance[c.index(c.start.point)]
	for turn := -1; turn <= 1; turn++ {
		if next := c.start.toward(c.start.heading + turn); c.open(next) && c.distance[c.index(next)] < squares {
			return int(squares)
		}
	}
	return int(squares) + 1
}

// A mouse picks a move from its senses, or reports that it has no more.
type mouse func(senses []float32) (move int, ok bool)

// run is the plain account of one lifetime (§4 and §4.4.2). It calls see at the
// start of each attempt and after each step. If the mouse runs out of moves,
// the last attempt is unfinished and costs only what it has spent.
func (c *course) run(m mouse, see func(Frame)) (attempts []Attempt) {
	senses := make([]float32, inputs)
	for number, limit := range c.limits {
		at, attempt := c.start, Attempt{Limit: limit}
		see(Frame{Attempt: number, X: at.x, Y: at.y, Heading: at.heading})
		for !attempt.Found && attempt.Steps < limit {
			ahead := at.toward(at.heading)
			senses[0] = c.sense(ahead.toward(at.heading - 1))
			senses[1] = c.sense(ahead)
			senses[2] = c.sense(ahead.toward(at.heading + 1))
			senses[3] = 0
			if number > 0 && attempt.Steps == 0 {
				senses[3] = 1
			}
			move, ok := m(senses)
			if !ok {
				return append(attempts, attempt)
			}
			var bumped bool
			if at, bumped = c.step(at, move); bumped {
				attempt.Bumps++
			}
			attempt.Steps++
			attempt.Found, attempt.Penalty = at.point == c.goal, attempt.Steps+attempt.Bumps
			see(Frame{Attempt: number, Step: attempt.Steps, X: at.x, Y: at.y, Heading: at.heading, Bumped: bumped})
		}
		if !attempt.Found {
			attempt.Penalty += c.miss(at.point)
		}
		attempts = append(attempts, attempt)
	}
	return attempts
}

// steeredBy starts a network's lifetime as a mouse.
func steeredBy(network task.Network) mouse {
	network.Reset()
	return func(senses []float32) (int, bool) { return decide(network.Step(senses)), true }
}
