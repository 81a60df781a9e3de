package screen

import (
	"engram/engine/load"
	"engram/wasm/internal/activity"
	"engram/wasm/internal/lab"
)

// Search is a lab's search as an [Activity].
type Search struct{ *lab.Lab }

// Run implements [Activity].
func (s Search) Run() {
	switch s.State() {
	case activity.Running:
	case activity.Paused:
		s.Resume()
	default:
		s.Evolve()
	}
}

// Bytes implements [Activity].
func (s Search) Bytes() int64 { return load.Bytes(s.Spec()) }
