package picture

import (
	"math"
	"slices"

	"engram/chart"
	"engram/engine/tasks/maze"
)

const (
	leastSquare = 16  // pixels; in a maze that would need smaller ones, the camera follows the mouse
	mostSquare  = 52  // pixels
	trailSteps  = 120 // the trail's length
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
	b.square = math.Floor(min(max(min(across/columns, down/rows), leastSquare*min(1, width/400)), mostSquare))
	follow := func(mouse, squares, pixels float64) float64 {
		spare := max(0, squares-pixels/b.square) / 2
		return min(max(mouse, (squares-1)/2-spare), (squares-1)/2+spare)
	}
	b.x, b.y = follow(mouseX, columns, across), follow(mouseY, rows, down)
	return b
}

// show turns a drawing in the grid's units into pixels.
func (b board) show(drawing []Shape) []Shape {
	return placed(placed(drawing, -b.x, -b.y, 0, 1), b.width/2, b.height/2, b.angle(), b.square)
}

func (b board) angle() float64 {
	if b.turned {
		return math.Pi / 2
	}
	return 0
}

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
			across, down := 0, 0
			for b.at(x-1, y) == '#' && b.at(x+across, y) != '#' {
				across++
			}
			for (y == top || b.at(x, y-1) == '#') && y+down < bottom && b.at(x, y+down) != '#' {
				down++
			}
			for _, run := range [][2]int{{across, 1}, {1, down}} {
				if w, h := float64(run[0]), float64(run[1]); w*h > 1 {
					runs = append(runs, box(float64(x)+(w-1)/2, float64(y)+(h-1)/2, w, h, 0.2, Floor))
				}
			}
			if b.at(x, y) == 'C' {
				marks = append(marks, placed(cheese, float64(x), float64(y), -b.angle(), 1)...)
			} else if b.square >= 12 {
				marks = append(marks, disc(float64(x), float64(y), 0.05, Wall))
			}
		}
	}
	return b.show(append(runs, marks...))
}

// cheese and mouse are one square wide. The mouse faces east.
var (
	cheese = []Shape{
		{Y: 0.07, Angle: -0.25, Length: 0.3, Front: 0.22, Radius: 0.07, Colour: Rind, Alpha: 1},
		{Y: -0.02, Angle: -0.25, Length: 0.3, Front: 0.22, Radius: 0.07, Colour: Cheese, Alpha: 1},
		disc(0.17, -0.16, 0.06, Rind), disc(0.2, 0.05, 0.05, Rind), disc(-0.04, 0, 0.045, Rind),
	}
	mouse = placed([]Shape{
		stroke(-0.3, 0, -0.48, 0.07, 0.05, Pink), stroke(-0.48, 0.07, -0.6, 0.03, 0.045, Pink), stroke(-0.6, 0.03, -0.7, -0.07, 0.04, Pink),
		stroke(0.3, -0.17, 0.37, 0.17, 0.018, Fur), stroke(0.3, 0.17, 0.37, -0.17, 0.018, Fur),
		stroke(-0.14, 0, -0.04, 0, 0.44, Fur),
		{X: 0.2, Length: 0.17, Back: 0.13, Radius: 0.045, Colour: Fur, Alpha: 1},
		disc(0.09, -0.2, 0.125, Fur), disc(0.09, 0.2, 0.125, Fur), disc(0.1, -0.21, 0.08, Pink), disc(0.1, 0.21, 0.08, Pink),
		disc(0.25, -0.055, 0.026, Eye), disc(0.25, 0.055, 0.026, Eye), disc(0.42, 0, 0.04, Pink),
	}, 0, 0, 0, 1.25)
)

// ahead is the way that each heading faces.
var ahead = [4][2]int{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}

// pose returns where the mouse is in the grid, and its angle. It turns early in a step and then moves.
func pose(frames []maze.Frame, position float64) (x, y, angle float64) {
	i, j, share := between(position, len(frames))
	from, to := frames[i], frames[j]
	if to.Attempt != from.Attempt {
		to = from
	}
	turn := float64((to.Heading-from.Heading+5)%4 - 1)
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
	return Picture{
		Still:  b.floor,
		Camera: [2]float64{b.x, b.y},
		Moving: b.show(slices.Concat(trail(replay.Frames[:now+1], x, y), b.sight(replay.Frames[now], x, y), placed(mouse, x, y, angle, 1))),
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
		shapes = append(shapes, stroke(float64(from.X)+aside, float64(from.Y)+aside, toX+aside, toY+aside, 0.1, chart.Series(from.Attempt)))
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
