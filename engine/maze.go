package engine

import "engram/engine/tasks/maze"

// MazeText returns the mazes of a spec in the notation of task=maze, with the
// step limit of each attempt. ok is false if the task is no maze, lacks its
// maze, or has a corridor too long for the notation.
func MazeText(spec Spec) (text string, attempts []int, ok bool) {
	problem, err := spec.problem()
	if err != nil {
		return "", nil, false
	}
	mazes, ok := problem.Task.(*maze.Trial)
	if !ok {
		return "", nil, false
	}
	return mazes.Text()
}
