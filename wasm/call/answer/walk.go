package answer

import (
	"engram/engine"
	"engram/engine/tasks/maze"
	"engram/wasm/call"
)

// walk plays the moves that a visitor has made as the mouse, and tells what they see after the last.
func walk(d *Desk, staging call.Staging) (call.Walked, error) {
	played, err := replay(d, staging)
	if err != nil {
		return call.Walked{}, err
	}
	world := played.Maze
	last := world.Frames[len(world.Frames)-1]
	sight := sightFrom(world.Grid, last.X, last.Y, last.Heading)
	return call.Walked{Sight: sight, Bumped: last.Bumped, Attempts: world.Attempts}, nil
}

// sightFrom returns the symbols of the squares ahead-left, ahead and ahead-right of a mouse.
// Headings count clockwise from north, and everything beyond the grid is wall.
func sightFrom(grid []string, mouseX, mouseY, heading int) (sight string) {
	ahead := [4]struct{ x, y int }{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}[heading]
	for side := -1; side <= 1; side++ {
		x := mouseX + ahead.x - side*ahead.y
		y := mouseY + ahead.y + side*ahead.x
		if y >= 0 && y < len(grid) && x >= 0 && x < len(grid[y]) {
			sight += grid[y][x : x+1]
		} else {
			sight += "#"
		}
	}
	return sight
}

// attempts returns how the model's attempts went, for each training case of a maze.
func attempts(d *Desk, subject call.Subject) ([][]maze.Attempt, error) {
	var byCase [][]maze.Attempt
	for {
		played, err := replay(d, call.Staging{Subject: subject, Scene: engine.Scene{Case: len(byCase)}})
		if err != nil {
			return nil, err
		}
		byCase = append(byCase, played.Maze.Attempts)
		if len(byCase) >= played.Training {
			return byCase, nil
		}
	}
}
