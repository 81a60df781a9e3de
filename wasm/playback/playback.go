// Package playback carries a replay from a worker to the page, which draws it.
package playback

import (
	"fmt"

	"engram/engine/task"
	"engram/engine/tasks/cart"
	"engram/engine/tasks/environment"
	"engram/engine/tasks/maze"
	"engram/engine/tasks/sequence"
	"engram/engine/tasks/series"
	"engram/engine/tasks/world"
)

// Replay is a [task.Replay] that survives a trip through JSON. Its world is in
// the one field below that is not nil.
type Replay struct {
	task.Replay
	Maze     *maze.Replay        `json:"maze,omitempty"`
	Tape     *sequence.Replay    `json:"tape,omitempty"`
	Cart     *cart.Replay        `json:"cart,omitempty"`
	Forecast *series.Replay      `json:"forecast,omitempty"`
	Outlook  *series.Outlook     `json:"outlook,omitempty"`
	Episode  *environment.Replay `json:"episode,omitempty"`
	// Simulation is an episode of a world that is written in Python.
	Simulation *world.Replay `json:"simulation,omitempty"`

	// Untrained says that no model took part. The actions are random, or the visitor's.
	Untrained bool `json:"untrained,omitempty"`

	// Company plays the same case as the model. It is empty if there are Panes, which have their own.
	Company Company `json:"company"`
	// Panes are the training cases of a maze, if they play side by side. The fields above are
	// then about the one at OwnPane.
	Panes   []Pane `json:"panes,omitempty"`
	OwnPane int    `json:"ownPane,omitempty"`
	// Passed says how the model did in each training case, if they were all played.
	Passed []bool `json:"passed,omitempty"`

	Marks Marks `json:"-"`
}

// Length returns the frames of the longest run on stage.
func (r *Replay) Length() int {
	frames := max(r.Frames, r.Company.length())
	for i := range r.Panes {
		frames = max(frames, len(r.Panes[i].Maze.Frames), r.Panes[i].length())
	}
	return frames
}

// IsControl reports whether the replay is a long episode from one of many starts, which come in no pairs.
func (r *Replay) IsControl() bool { return r.Cart != nil || r.Simulation != nil }

// Tally counts the cases that the model passed, and those that it played. Both are 0 unless it played several.
func (r *Replay) Tally() (passed, cases int) {
	for _, success := range r.Passed {
		if success {
			passed++
		}
	}
	return passed, len(r.Passed)
}

// Ending says how the replay ends, or in how many of its cases that is well.
func (r *Replay) Ending() string {
	passed, cases := r.Tally()
	switch {
	case cases == 0:
		return r.Outcome
	case len(r.Maze.Attempts) > 1:
		return fmt.Sprintf("Finds the cheese on every attempt in %d of %d mazes.", passed, cases)
	default:
		return fmt.Sprintf("Finds the cheese in %d of %d mazes.", passed, cases)
	}
}

// Pane returns the replay's own case of a maze.
func (r *Replay) Pane() Pane {
	company := r.Company
	if r.Panes != nil {
		company = r.Panes[r.OwnPane].Company
	}
	return Pane{Company: company, Maze: r.Maze, Inside: r.Inside, Success: r.Success}
}

// Of wraps what Model.Replay returns, and passes its error on.
func Of(replay *task.Replay, err error) (*Replay, error) {
	if err != nil {
		return nil, err
	}
	wrapped := &Replay{Replay: *replay}
	switch recording := replay.World.(type) {
	case *maze.Replay:
		wrapped.Maze = recording
	case *sequence.Replay:
		wrapped.Tape = recording
	case *cart.Replay:
		wrapped.Cart = recording
	case *series.Replay:
		wrapped.Forecast = recording
	case *series.Outlook:
		wrapped.Outlook = recording
	case *environment.Replay:
		wrapped.Episode = recording
	case *world.Replay:
		wrapped.Simulation = recording
	}
	return wrapped, nil
}
