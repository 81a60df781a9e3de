package panel

import (
	"slices"

	"engram/engine"
	"engram/engine/task"
	"engram/wasm/internal/device"
	"engram/wasm/internal/lab"
	"engram/wasm/internal/recent"
	"engram/wasm/internal/share"
	"engram/wasm/internal/widget"
	"engram/wasm/playback"
)

// Env is what the panels of one task are given.
type Env struct {
	Lab    *lab.Lab
	Device device.Device
	Recent *recent.List
	// Camera makes pictures of what is on show. The whole page has one.
	Camera *share.Camera
	// Open takes the visitor to another task. It is nil where they may not leave, as in a lesson.
	Open func(lab.Opening)
	// Share opens the dialog with a link to what is on show. It is nil where that is not offered.
	Share func()
	// Offers reports whether the panel of a name applies, and is not hidden.
	Offers  func(name string) bool
	OpenTab func(name string)
	// Painting returns what the canvas shows. See [Painted].
	Painting func() (*playback.Replay, float64)

	Hidden []string // the names of the groups and panels that the link hides
	Tab    string   // the tab that the link or the visitor chose, or ""
	// WorldPointer takes presses on the picture of the world. It is nil if no panel wants them.
	WorldPointer func(widget.Pointer)
	// Remarks are those of the panels on screen. See [Remarker].
	Remarks []string

	shared []any
}

// Shows reports whether a group is not hidden.
func (e *Env) Shows(group Group) bool { return !slices.Contains(e.Hidden, group.Name) }

// ShowsSearch reports whether the panels that look into a search may be shown. Each is in
// the group [Inside], and also goes when the learning curve does.
func (e *Env) ShowsSearch() bool { return e.Shows(Learning) }

// Task describes the task at hand.
func (e *Env) Task() task.Info { return e.Lab.Spec().Task() }

// Method returns the name of the method that made the model on show, or "" if there is none.
func (e *Env) Method() string {
	if shown := e.Lab.Shown(); shown != nil {
		return shown.Spec.Get("method")
	}
	return ""
}

// Shared returns the state of type T that several panels have in common. It starts as the zero T.
func Shared[T any](e *Env) *T {
	for _, state := range e.shared {
		if found, ok := state.(*T); ok {
			return found
		}
	}
	state := new(T)
	e.shared = append(e.shared, state)
	return state
}

// InFamily returns the Applies of a panel for the tasks of some families.
func InFamily(families ...task.Family) func(*Env) bool {
	return func(e *Env) bool { return slices.Contains(families, e.Task().Family) }
}

// VerdictClass returns the style of the badge that tells a verdict.
func VerdictClass(scores *engine.Result) string {
	if scores == nil {
		return "badge bad"
	}
	if verdict, judged := scores.ForecastVerdict(); judged {
		return [...]string{task.Loses: "badge bad", task.Level: "badge", task.Beats: "badge good"}[verdict.Standing]
	}
	return widget.Either(scores.Solved, "badge good", "badge bad")
}
