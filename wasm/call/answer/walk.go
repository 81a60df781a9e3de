package answer

import (
	"engram/engine"
	"engram/engine/tasks/maze"
	"engram/wasm/call"
)

func walk(d *Desk, staging call.Staging) (call.Walked, error) {
	played, err := replay(d, staging)
	if err != nil {
		return call.Walked{}, err
	}
	maze := played.Maze
	at := maze.Frames[len(maze.Frames)-1]
	walked := call.Walked{Bumped: at.Bumped, Attempts: maze.Attempts}
	ahead := [4][2]int{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}[at.Heading]
	for side := -1; side <= 1; side++ {
		x, y, square := at.X+ahead[0]-side*ahead[1], at.Y+ahead[1]+side*ahead[0], "#"
		if y >= 0 && y < len(maze.Grid) && x >= 0 && x < len(maze.Grid[y]) {
			square = maze.Grid[y][x : x+1]
		}
		walked.Sight += square
	}
	return walked, nil
}

func attempts(d *Desk, subject call.Subject) (all [][]maze.Attempt, _ error) {
	for cases := 1; len(all) < cases; {
		played, err := replay(d, call.Staging{Subject: subject, Scene: engine.Scene{Case: len(all)}})
		if err != nil {
			return nil, err
		}
		all, cases = append(all, played.Maze.Attempts), played.Training
	}
	return all, nil
}
