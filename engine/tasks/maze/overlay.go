package maze

import "math/bits"

// A caseSet has a bit for each case of a task.
type caseSet = uint32

// firstCase returns the lowest case of a set that is not empty.
func firstCase(cases caseSet) int { return bits.TrailingZeros32(cases) }

// withoutFirst returns a set without its lowest case.
func withoutFirst(cases caseSet) caseSet { return cases & (cases - 1) }

// A cell is one square in every case at once. Its low half is the set of cases in
// which the square is a wall, and its high half those in which it is the cheese.
type cell uint64

// bothHalves has the bits of case 0 in a cell.
const bothHalves = 1<<32 | 1

func (c cell) walls() caseSet   { return caseSet(c) }
func (c cell) cheeses() caseSet { return caseSet(c >> 32) }

// in returns the two bits of one case, moved to the place of case 0.
func (c cell) in(caseIndex int) cell { return c >> (caseIndex & 31) & bothHalves }

// unlike sets, in each half, the bits of the cases that differ from one case.
func (c cell) unlike(caseIndex int) cell {
	// The product copies each of the case's two bits across its own half.
	return c ^ c.in(caseIndex)*(1<<32-1)
}

// An overlay lays all the cases of a task over each other, with their starts on
// one cell. One walk in it can stand for every case that has looked the same so far.
type overlay struct {
	cells   []cell // in reading order, with a border of wall
	width   int
	start   int        // the index of the cell that holds the starts
	strides [4]int     // what a step forward adds to an index, by heading
	facing  [4]caseSet // the cases that start with each heading
}

func newOverlay(courses []*course) *overlay {
	// These are the squares that the grids reach beyond their starts, on each side.
	var left, right, above, below int
	for _, c := range courses {
		left = max(left, c.start.x)
		right = max(right, c.width()-1-c.start.x)
		above = max(above, c.start.y)
		below = max(below, c.height()-1-c.start.y)
	}
	const border = 1
	width := left + 1 + right + 2*border
	height := above + 1 + below + 2*border
	o := &overlay{
		cells:   make([]cell, width*height),
		width:   width,
		start:   (border+above)*width + border + left,
		strides: [4]int{-width, 1, width, -1},
	}
	for i, c := range courses {
		o.facing[c.start.heading] |= 1 << i
		for at := range o.cells {
			square := o.pointIn(c, at)
			if square == c.goal {
				o.cells[at] |= 1 << (32 + i)
			} else if !c.open(square) {
				o.cells[at] |= 1 << i
			}
		}
	}
	return o
}

// pointIn returns where a cell lies in the grid of one case.
func (o *overlay) pointIn(c *course, at int) point {
	return point{
		x: c.start.x + at%o.width - o.start%o.width,
		y: c.start.y + at/o.width - o.start/o.width,
	}
}

// differing returns the cases of a set that differ from its first, in any square
// that the mouse can see or step on from a pose.
func (o *overlay) differing(cases caseSet, at, heading int) caseSet {
	first := firstCase(cases)
	ahead := at + o.strides[heading&3]
	right := o.strides[(heading+1)&3]
	differences := o.cells[ahead-right].unlike(first) |
		o.cells[ahead].unlike(first) |
		o.cells[ahead+right].unlike(first) |
		o.cells[at-right].unlike(first) |
		o.cells[at+right].unlike(first)
	return cases & (differences.walls() | differences.cheeses())
}
