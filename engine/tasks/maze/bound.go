package maze

import (
	"math"
	"math/bits"
)

// shortest returns the score of a mouse that always knows the way.
func shortest(courses []*course) (score int) {
	for _, c := range courses {
		score += c.fewestSteps() * len(c.limits)
	}
	return score
}

// planningWork holds the search for a bound to about a tenth of a second. The
// many-branch maze needs half of it.
const planningWork = 2_000_000

// lowerBound returns a score that no mouse that finds every cheese can beat.
//
// It is that of a mouse with advantages: a perfect memory, a view of the squares
// to its sides, no step limit, and knowledge of the way after its first
// attempt. If the search for that mouse is too long, it knows the way from the
// start.
func lowerBound(a *atlas, courses []*course) int {
	p := planner{atlas: a, courses: courses, known: map[belief]int{}, work: planningWork, seen: make([]int32, 4*len(a.sites))}
	first := 0
	for heading, group := range a.facing {
		first += p.look(belief{group, a.origin, heading})
	}
	if p.work < 0 {
		return shortest(courses)
	}
	tries := len(courses[0].limits)
	return first + shortest(courses)/tries*(tries-1)
}

// A belief is a pose, and the cases that agree with all that the mouse has seen.
type belief struct {
	group       set
	at, heading int
}

// A planner finds the fewest steps to the cheese, summed over cases, by dynamic
// programming over beliefs.
type planner struct {
	*atlas
	known map[belief]int
	work  int // poses that it may still visit; below 0 its answers mean nothing

	courses []*course
	seen    []int32 // by pose, the last round that reached it
	round   int32
	queue   []option
}

// look splits a belief by what is in view, and adds up the plans for the parts.
func (p *planner) look(b belief) (steps int) {
	for b.group != 0 {
		odd := p.odd(b.group, b.at, b.heading)
		steps += p.plan(belief{b.group &^ odd, b.at, b.heading})
		b.group = odd
	}
	return steps
}

// An option is a place where the mouse learns something, and the steps to it.
type option struct {
	belief
	spent int
}

// plan returns the cost of the best of a belief's options.
func (p *planner) plan(from belief) int {
	if steps, ok := p.known[from]; ok || p.work < 0 {
		return steps
	}
	best, options := p.explore(from)
	for _, o := range options {
		if o.spent+p.atLeast(o.belief) < best {
			best = min(best, o.spent+p.look(o.belief))
		}
	}
	p.known[from] = best
	return best
}

// atLeast returns the squares from a belief's place to each of its cheeses.
func (p *planner) atLeast(b belief) (steps int) {
	for rest := b.group; rest != 0; rest &= rest - 1 {
		c := p.courses[bits.TrailingZeros32(rest)]
		steps += int(c.distance[c.index(p.place(b.at, c))])
		p.work--
	}
	return steps
}

// explore walks breadth first for as long as a belief's cases look the same. It
// returns the cost of a cheese that they share, if it meets one, and the options
// that are nearer.
func (p *planner) explore(from belief) (cheese int, options []option) {
	p.round++
	p.queue = append(p.queue[:0], option{from, 0})
	for head := 0; head < len(p.queue); head++ {
		o := p.queue[head]
		p.work--
		for _, move := range [...]int{Forward, Forward | TurnLeft, Forward | TurnRight, TurnLeft, TurnRight} {
			next := option{belief{o.group, o.at, turned(o.heading, move)}, o.spent + bits.OnesCount32(o.group)}
			if move&Forward != 0 {
				next.at += p.ahead[next.heading]
			}
			seen := &p.seen[4*next.at+next.heading]
			switch {
			case *seen == p.round || set(p.sites[next.at])&o.group != 0:
			case set(p.sites[next.at]>>32)&o.group != 0:
				return next.spent, options
			case p.odd(next.group, next.at, next.heading) != 0:
				options = append(options, next)
			default:
				p.queue = append(p.queue, next)
			}
			*seen = p.round
		}
	}
	return math.MaxInt32, options
}
