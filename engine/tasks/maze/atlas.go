package maze

import "math/bits"

// A set has a bit for each case.
type set = uint32

// A site is one square in every case: the low half is the set of cases where it
// is a wall, and the high half those where it is the cheese.
type site = uint64

// An atlas lays all cases over each other with their starts on one square, so
// that one walk can stand for every case that has looked the same so far.
type atlas struct {
	sites  []site // in rows, with a border of wall
	width  int
	origin int    // the site of the start
	ahead  [4]int // what a step adds to a site's index, by heading
	facing [4]set // the cases that start with each heading
}

func newAtlas(courses []*course) *atlas {
	var low, high point // the grids' corners, from the start
	for _, c := range courses {
		low = point{min(low.x, -c.start.x), min(low.y, -c.start.y)}
		high = point{max(high.x, len(c.rows[0])-1-c.start.x), max(high.y, len(c.rows)-1-c.start.y)}
	}
	width, height := high.x-low.x+3, high.y-low.y+3
	a := &atlas{sites: make([]site, width*height), width: width, origin: (1-low.y)*width + 1 - low.x, ahead: [4]int{-width, 1, width, -1}}
	for i, c := range courses {
		a.facing[c.start.heading] |= 1 << i
		for at := range a.sites {
			if p := a.place(at, c); p == c.goal {
				a.sites[at] |= 1 << (32 + i)
			} else if !c.open(p) {
				a.sites[at] |= 1 << i
			}
		}
	}
	return a
}

// place returns where a site lies in one case's grid.
func (a *atlas) place(at int, c *course) point {
	return point{c.start.x + at%a.width - a.origin%a.width, c.start.y + at/a.width - a.origin/a.width}
}

// unlike returns the cases in which a site differs from case lead, in either
// half of the word.
func unlike(s site, lead uint) site { return s ^ (s>>(lead&31)&(1<<32|1))*(1<<32-1) }

// odd returns the cases of a group that differ from its first in any square that
// the mouse can see or step on from a pose.
func (a *atlas) odd(group set, at, heading int) set {
	lead := uint(bits.TrailingZeros32(group))
	ahead, right := at+a.ahead[heading&3], a.ahead[(heading+1)&3]
	differ := unlike(a.sites[ahead-right], lead) | unlike(a.sites[ahead], lead) | unlike(a.sites[ahead+right], lead) |
		unlike(a.sites[at-right], lead) | unlike(a.sites[at+right], lead)
	return group & set(differ|differ>>32)
}
