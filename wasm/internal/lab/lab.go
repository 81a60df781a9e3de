// Package lab is the state of a task's screen: the settings, the search, the
// model on show and its playhead. Components read its fields and call its
// methods. It knows no browser, and is not safe for concurrent use.
package lab

import (
	"encoding/json"

	"engram/engine"
	"engram/wasm/call"
	"engram/wasm/internal/activity"
	"engram/wasm/playback"
)

// State is what the lab is doing, as <html data-state> tells it.
type State = activity.State

// The states.
const (
	Ready   State = "ready"
	Running State = "running"
	Paused  State = "paused"
	Done    State = "done"
	Failed  State = "error"
)

// Lab is one task, with everything that the visitor has done to it.
type Lab struct {
	Settings
	Search
	Player

	State   State
	Trouble string // the last error, until the visitor does something else
	Shown   *Shown // nil if there is no model yet

	Ensemble Ensemble
	Cart     Cart

	Workers call.Workers
	Threads int // workers for a run
	Events  Events

	openings int // counts fresh starts, so that a link that was slow to load undoes no later one
}

// Events are the lab's news for the page around it. None may be nil.
type Events struct {
	Progress func(engine.Progress)
	Done     func(engine.Result)
	Error    func(error)
	// Settings tells that the visitor changed the spec; recipe, that they
	// changed its method or preset.
	Settings func(recipe bool)
}

// New returns a lab with no task.
func New(workers call.Workers, events Events) *Lab {
	return &Lab{
		Workers: workers, Threads: 1, Events: events, State: Ready,
		Search: Search{Watching: true}, Player: Player{Speed: 1},
	}
}

// Fail shows an error. All else stays as it is.
func (l *Lab) Fail(err error) {
	l.Trouble = err.Error()
	if !l.Busy() {
		l.State = Failed
	}
	l.Events.Error(err)
}

// sound reports whether there is no error, and otherwise shows it.
func (l *Lab) sound(err error) bool {
	if err != nil {
		l.Fail(err)
	}
	return err == nil
}

// Dismiss clears the error.
func (l *Lab) Dismiss() {
	l.Trouble = ""
	if l.State == Failed {
		l.State = Ready
	}
}

// HasTask reports whether a task has been opened.
func (l *Lab) HasTask() bool { return l.typed != nil }

// Open starts afresh with a spec, and shows its trained example. data is the
// user's series or sequences in canonical form, or "".
func (l *Lab) Open(spec engine.Spec, data string) {
	l.adopt(spec, data)
	l.Reset()
}

// OpenModel starts afresh with a model from a link, once it is known to play.
// claimed is the digest that its sender got, or "".
func (l *Lab) OpenModel(subject call.Subject, scene engine.Scene, step int, claimed string, then func()) {
	l.openings++
	opening := l.openings
	call.Audition.Ask(l.Workers, call.Staging{Subject: subject, Scene: scene}, func(replay *playback.Replay, err error) {
		if !subject.Spec.Private() {
			err = engine.PublicError(err) // it is about the link alone
		}
		if opening != l.openings || !l.sound(err) {
			return
		}
		l.adopt(subject.Spec, subject.Data)
		l.clear()
		l.Shown = &Shown{Subject: subject, Origin: Linked, Claimed: claimed}
		l.Scene = scene
		l.mount(replay, step)
		l.score()
		then()
	})
}

// OpenSaved starts afresh with a saved result that a worker has read. One whose
// model was left out as private is trained again.
func (l *Lab) OpenSaved(opened call.Opened) {
	result := opened.Result
	if result.Model == nil {
		l.Open(result.Spec, result.Data)
		l.Claimed = opened.Claimed
		l.Evolve()
		return
	}
	l.OpenResult(result, Saved)
	l.Shown.Claimed = opened.Claimed
}

// OpenResult starts afresh with a result whose scores are trusted.
func (l *Lab) OpenResult(result engine.Result, origin Origin) {
	l.adopt(result.Spec, result.Data)
	l.clear()
	if result.Scene != nil {
		l.Scene = *result.Scene
	}
	l.showResult(result, origin)
}

// Reset ends any search and goes back to the trained example. The settings stay.
func (l *Lab) Reset() {
	l.clear()
	l.showExample()
}

func (l *Lab) clear() {
	l.abandon()
	l.openings++
	l.Search = Search{Watching: l.Watching, held: l.held}
	l.Player = Player{Speed: 1, Still: l.Still, request: l.request + 1, mounted: l.request + 1}
	l.State, l.Trouble, l.Shown = Ready, "", nil
	l.Ensemble, l.Cart = Ensemble{}, Cart{}
}

// Subject returns the settings and data, with a model or nil.
func (l *Lab) Subject(model json.RawMessage) call.Subject {
	return call.Subject{Spec: l.Spec, Data: l.Data, Model: model}
}
