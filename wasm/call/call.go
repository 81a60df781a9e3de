// Package call names what the page asks of its workers. Queries and answers
// cross as JSON.
//
// The page's thread only parses specs and draws: every search, score and replay
// is a call. So the page stays smooth, and the linker leaves the networks and
// their searches out of its binary.
package call

import (
	"context"
	"encoding/json"
	"errors"

	"engram/engine"
	"engram/wasm/playback"
)

// Call is a question with a query of type Q and an answer of type A. Package
// answer has its other half.
type Call[Q, A any] struct{ Name string }

// The calls that every screen needs.
var (
	// Replay plays a model on one case.
	Replay = Call[Staging, *playback.Replay]{"replay"}
	// Trace writes a model's replays as CSV.
	Trace = Call[Staging, string]{"trace"}
	// Score evaluates a model afresh.
	Score = Call[Subject, engine.Result]{"score"}
	// Open reads the text of a saved result, and evaluates its model afresh. One
	// that lacks its private data or its model comes back as it was saved.
	Open = Call[string, Opened]{"open"}
)

// Subject is a spec, the user's data for it, and a model where one is needed.
// On the page a spec never holds the data itself, which is slow to read.
type Subject struct {
	Spec  engine.Spec     `json:"spec"`
	Data  string          `json:"data,omitempty"`
	Model json.RawMessage `json:"model,omitempty"`
}

// Staging is a model in a scene.
type Staging struct {
	Subject Subject      `json:"subject"`
	Scene   engine.Scene `json:"scene"`

	// OrUntrained plays the task with no model, if the subject has none or one that does not fit.
	OrUntrained bool `json:"orUntrained,omitempty"`
	// EveryCase plays the training cases side by side, if the task's picture can show that.
	EveryCase bool `json:"everyCase,omitempty"`
	// Crowd, if not nil, plays behind the model.
	Crowd *engine.Crowd `json:"crowd,omitempty"`
	// Rival, if not nil, is a second model that plays as an equal. It may be of another method.
	Rival *Subject `json:"rival,omitempty"`
}

// Opened is a saved result with fresh scores.
type Opened struct {
	Result  engine.Result `json:"result"`
	Claimed string        `json:"claimed"` // the digest in the file, or ""
}

// Fault is an error on its way to the page.
type Fault struct {
	Input *engine.InputError `json:"input,omitempty"`
	Other string             `json:"other,omitempty"`
	// Cancelled says that a search was stopped before it had any model.
	Cancelled bool `json:"cancelled,omitempty"`
}

// NewFault wraps an error.
func NewFault(err error) Fault {
	if input, ok := errors.AsType[*engine.InputError](err); ok {
		return Fault{Input: input}
	}
	return Fault{Other: err.Error(), Cancelled: errors.Is(err, context.Canceled)}
}

// Err unwraps the error.
func (f Fault) Err() error {
	switch {
	case f.Input != nil:
		return f.Input
	case f.Cancelled:
		return context.Canceled
	default:
		return errors.New(f.Other)
	}
}

// Workers are whoever answers calls. They call back on the page's own terms:
// never during the call that asked, and never two callbacks at once.
type Workers interface {
	// Ask makes a call. It waits until all earlier calls of the same name are answered.
	Ask(name string, query []byte, answer func([]byte, error))
	// Search starts a run on a number of workers, and returns how to steer it.
	Search(
		order Order, workers int, pace Pace, progress func(engine.Progress), done func(engine.Result, error),
	) (steer func(Pace))
	// Record makes a picture on a worker of its own. progress is told the share that is done.
	// After stop, done may get [ErrStopped].
	Record(script Script, progress func(share float64), done func(file string, err error)) (stop func())
}

// A Stopper is [Workers] that can give up on a call.
type Stopper interface {
	// Stop says that the call of a name which is under way is no longer wanted. If it takes
	// long, its worker is ended, and its answer is [ErrStopped].
	Stop(name string)
}

// ErrStopped is the answer to a call that a [Stopper] gave up on.
var ErrStopped = errors.New("the call was stopped")

// Ask makes the call.
func (c Call[Q, A]) Ask(workers Workers, query Q, then func(A, error)) {
	var answer A
	text, err := json.Marshal(query)
	if err != nil {
		then(answer, err)
		return
	}
	workers.Ask(c.Name, text, func(text []byte, err error) {
		if err == nil {
			err = json.Unmarshal(text, &answer)
		}
		then(answer, err)
	})
}
