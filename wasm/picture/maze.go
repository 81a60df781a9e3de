package picture

import (
	"math"
	"slices"

	"engram/chart"
	"engram/engine/tasks/maze"
)

const (
	minSquare  = 16  // pixels; in a maze that would need smaller ones, the camera follows the mouse
	maxSquare  = 52  // pixels
	trailSteps = 120 // the trail's length
)

// board places a maze in the picture.
type board struct {
	grid   []string
	square float64 // pixels
	turned bool    // north points right, so that a long corridor fits a wide panel
	x, y   float64 // the square in the middle of the picture
	width  float64
	height float64
}

func newBoard(grid []string, mouseX, mouseY, width, height float64) board {
	columns, rows := float64(len(grid[0])), float64(len(grid))
	b := board{grid: grid, width: width, height: height, turned: rows > 1.5*columns && width > height}
	across, down := width, height
	if b.turned {
		across, down = height, width
	}
	fitting := min(across/columns, down/rows)
	smallest := minSquare * min(1, width/400) // A thumbnail may have smaller squares.
	b.square = math.Floor(clamp(fitting, smallest, maxSquare))

	// follow keeps the mouse in the middle along one axis, but never looks past the maze's edge.
	follow := func(mouse, squares, pixels float64) float64 {
		spare := max(0, squares-pixels/b.square) / 2
		middle := (squares - 1) / 2
		return clamp(mouse, middle-spare, middle+spare)
	}
	b.x, b.y = follow(mouseX, columns, across), follow(mouseY, rows, down)
	return b
}

// toPixels turns a drawing in the grid's units into pixels.
func (b board) toPixels(drawing []Shape) []Shape {
	return placed(placed(drawing, -b.x, -b.y, 0, 1), b.width/2, b.height/2, b.angle(), b.square)
}

func (b board) angle() float64 {
	if b.turned {
		return math.Pi / 2
	}
	return 0
}

// at returns a square of the grid. Everything outside is wall.
func (b board) at(x, y int) byte {
	if y < 0 || y >= len(b.grid) || x < 0 || x >= len(b.grid[y]) {
		return '#'
	}
	return b.grid[y][x]
}

// floor draws the open squares that are in view, a run of them at a time, and the cheese.
func (b board) floor() []Shape {
	reach := int(max(b.width, b.height)/b.square/2) + 2
	top, bottom := max(0, int(b.y)-reach), min(len(b.grid), int(b.y)+reach+1)
	var runs, marks []Shape
	for y := top; y < bottom; y++ {
		for x := range len(b.grid[y]) {
			if b.at(x, y) == '#' {
				continue
			}
			runs = append(runs, b.runsFrom(x, y, top, bottom)...)
			if b.at(x, y) == 'C' {
				marks = append(marks, placed(cheese, float64(x), float64(y), -b.angle(), 1)...)
			} else if b.square >= 12 {
				marks = append(marks, disc(float64(x), float64(y), 0.05, Wall))
			}
		}
	}
	return b.toPixels(append(runs, marks...))
}

// runsFrom draws the row and the column of open squares that start at (x, y), if any do.
// Only the rows from top to just before bottom are in view.
func (b board) runsFrom(x, y, top, bottom int) []Shape {
	startsRow := b.at(x-1, y) == '#'
	startsColumn := y == top || b.at(x, y-1) == '#'
	across, down := 0, 0
	for startsRow && b.at(x+across, y) != '#' {
		across++
	}
	for startsColumn && y+down < bottom && b.at(x, y+down) != '#' {
		down++
	}
	var runs []Shape
	if across > 1 {
		runs = append(runs, box(float64(x)+float64(across-1)/2, float64(y), float64(across), 1, 0.2, Floor))
	}
	if down > 1 {
		runs = append(runs, box(float64(x), float64(y)+float64(down-1)/2, 1, float64(down), 0.2, Floor))
	}
	return runs
}

// ahead is one step in each heading: north, east, south and west.
var ahead = [4][2]int{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}

// pose returns where the mouse is in the grid, and its angle. It turns early in a step and then moves.
func pose(frames []maze.Frame, position float64) (x, y, angle float64) {
	i, j, share := between(position, len(frames))
	from, to := frames[i], frames[j]
	if to.Attempt != from.Attempt {
		to = from
	}
	turn := float64((to.Heading-from.Heading+5)%4 - 1) // in quarter turns to the right, from −1 to 2
	angle = (float64(from.Heading-1) + turn*min(1, 2.5*share)) * math.Pi / 2
	x, y = mix(float64(from.X), float64(to.X), share), mix(float64(from.Y), float64(to.Y), share)
	if to.Bumped && to != from {
		nudge := 0.22 * math.Sin(math.Pi*share)
		x, y = x+nudge*float64(ahead[to.Heading][0]), y+nudge*float64(ahead[to.Heading][1])
	}
	return x, y, angle
}

func mazePicture(replay *maze.Replay, position, width, height float64) Picture {
	x, y, angle := pose(replay.Frames, position)
	b := newBoard(replay.Grid, x, y, width, height)
	now, _, _ := between(position, len(replay.Frames))
	moving := slices.Concat(
		trail(replay.Frames[:now+1], x, y),
		b.sight(replay.Frames[now], x, y),
		placed(mouse, x, y, angle, 1),
	)
	return Picture{
		Still:  b.floor,
		Camera: [2]float64{b.x, b.y},
		Moving: b.toPixels(moving),
	}
}

// trail draws the way so far, each attempt in its own colour and a little aside from the last.
func trail(frames []maze.Frame, x, y float64) []Shape {
	var shapes []Shape
	for i := max(0, len(frames)-trailSteps); i < len(frames); i++ {
		from, toX, toY := frames[i], x, y
		if i+1 < len(frames) {
			if frames[i+1].Attempt != from.Attempt {
				continue
			}
			toX, toY = float64(frames[i+1].X), float64(frames[i+1].Y)
		}
		aside := [...]float64{0, 0.17, -0.17}[from.Attempt%3]
		fromX, fromY := float64(from.X), float64(from.Y)
		colour := chart.Series(from.Attempt)
		shapes = append(shapes, stroke(fromX+aside, fromY+aside, toX+aside, toY+aside, 0.1, colour))
	}
	return shapes
}

// sight marks the three squares that the mouse sees, and moves with it.
func (b board) sight(f maze.Frame, x, y float64) []Shape {
	dx, dy := ahead[f.Heading][0], ahead[f.Heading][1]
	var shapes []Shape
	for side := -1; side <= 1; side++ {
		toX, toY := dx-side*dy, dy+side*dx
		colour, alpha := chart.Sky, 0.16
		switch b.at(f.X+toX, f.Y+toY) {
		case '#':
			alpha = 0.4
		case 'C':
			colour, alpha = Cheese, 0.45
		}
		shapes = append(shapes, box(x+float64(toX), y+float64(toY), 0.82, 0.82, 0.18, colour).faded(alpha))
	}
	return shapes
}
