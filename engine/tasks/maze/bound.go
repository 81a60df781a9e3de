package maze

import (
	"math"
	"math/bits"
)

// planningWork limits the search for a lower bound to about a tenth of a second.
// The many-branch maze needs half of it.
const planningWork = 2_000_000

// shortestPaths returns the score of a mouse that always knows the way.
func shortestPaths(courses []*course) int {
	score := 0
	for _, c := range courses {
		score += c.fewestSteps() * len(c.limits)
	}
	return score
}

// lowerBound returns a score that no mouse can beat while finding every cheese.
//
// It is the score of an ideal mouse that has a perfect memory, sees the squares to
// its sides, has no step limit, and knows the way after its first attempt. If it
// takes too long to plan that first attempt, the bound is [shortestPaths].
func lowerBound(o *overlay, courses []*course) int {
	p := planner{
		overlay:   o,
		courses:   courses,
		costs:     map[belief]int{},
		workLeft:  planningWork,
		reachedIn: make([]int32, len(compass)*len(o.cells)),
	}
	firstAttempts := 0
	for heading, cases := range o.facing {
		firstAttempts += p.costAfterLooking(belief{cases, o.start, heading})
	}
	if p.workLeft < 0 {
		return shortestPaths(courses)
	}
	attempts := len(courses[0].limits)
	laterAttempts := shortestPaths(courses) / attempts * (attempts - 1)
	return firstAttempts + laterAttempts
}

// A belief is the mouse's pose, and the cases that agree with all that it has seen.
type belief struct {
	cases       caseSet
	at, heading int
}

// A route leads to a belief. Its cost is its steps, counted once for each case.
type route struct {
	belief
	cost int
}

// A planner finds the cost of a belief, by dynamic programming. That cost is the
// fewest steps to the cheese, summed over the belief's cases.
type planner struct {
	*overlay
	courses  []*course
	costs    map[belief]int // those that are known
	workLeft int            // the poses that it may still visit; below 0, its answers mean nothing

	// These serve explore.
	searches  int32   // the number of its calls so far
	reachedIn []int32 // for each pose, the last call that reached it
	queue     []route
}

// costAfterLooking splits a belief by what is in view, and adds up the costs of the parts.
func (p *planner) costAfterLooking(b belief) int {
	total := 0
	for b.cases != 0 {
		others := p.differing(b.cases, b.at, b.heading)
		total += p.cost(belief{b.cases &^ others, b.at, b.heading})
		b.cases = others
	}
	return total
}

// cost returns the cost of a belief whose cases all look the same from its pose.
// The mouse can go straight to a cheese that they share, or to a place where they differ.
func (p *planner) cost(from belief) int {
	if cost, known := p.costs[from]; known || p.workLeft < 0 {
		return cost
	}
	best, viewpoints := p.explore(from)
	for _, r := range viewpoints {
		if r.cost+p.leastCost(r.belief) < best {
			best = min(best, r.cost+p.costAfterLooking(r.belief))
		}
	}
	p.costs[from] = best
	return best
}

// leastCost is a quick lower bound on a belief's cost: the sum of its distances to the cheese.
func (p *planner) leastCost(b belief) int {
	total := 0
	for rest := b.cases; rest != 0; rest = withoutFirst(rest) {
		c := p.courses[firstCase(rest)]
		total += c.distanceFrom(p.pointIn(c, b.at))
		p.workLeft--
	}
	return total
}

// usefulMoves are the moves that can change a pose.
var usefulMoves = [...]int{Forward, Forward | TurnLeft, Forward | TurnRight, TurnLeft, TurnRight}

// explore searches breadth first, as far as the cases of a belief look the same.
// It returns the cost of reaching a cheese that they share, or a huge cost if it
// meets none. It also returns the routes to the nearer poses where they differ.
func (p *planner) explore(from belief) (toCheese int, viewpoints []route) {
	p.searches++
	p.queue = append(p.queue[:0], route{from, 0})
	stepCost := bits.OnesCount32(from.cases)
	for head := 0; head < len(p.queue); head++ {
		p.workLeft--
		for _, move := range usefulMoves {
			next := p.queue[head]
			next.cost += stepCost
			next.heading = turned(next.heading, move)
			if move&Forward != 0 {
				next.at += p.strides[next.heading]
			}
			poseIndex := next.at*len(compass) + next.heading
			square := p.cells[next.at]
			if p.reachedIn[poseIndex] == p.searches || square.walls()&from.cases != 0 {
				continue
			}
			p.reachedIn[poseIndex] = p.searches

			switch {
			case square.cheeses()&from.cases != 0:
				return next.cost, viewpoints
			case p.differing(from.cases, next.at, next.heading) != 0:
				viewpoints = append(viewpoints, next)
			default:
				p.queue = append(p.queue, next)
			}
		}
	}
	return math.MaxInt32, viewpoints
}
