// Package activity names the states of a search or a race.
package activity

// State is what the page is doing, as <html data-state> tells it.
type State string

// The states.
const (
	Ready   State = "ready"
	Running State = "running"
	Paused  State = "paused"
	Done    State = "done"
	Failed  State = "error"
)
