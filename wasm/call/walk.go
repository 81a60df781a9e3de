package call

import "engram/engine/tasks/maze"

// The calls of a visitor who plays the mouse. Neither answer gives the maze away.
var (
	// Walk makes the moves of a scene's hand.
	Walk = Call[Staging, Walked]{"walk"}
	// Attempts returns how a mouse fares in each case.
	Attempts = Call[Subject, [][]maze.Attempt]{"attempts"}
)

// Walked is what a mouse knows after its moves.
type Walked struct {
	Sight    string         `json:"sight"` // ahead-left, ahead and ahead-right, each one of # . C
	Bumped   bool           `json:"bumped"`
	Attempts []maze.Attempt `json:"attempts"` // the last may be under way
}
