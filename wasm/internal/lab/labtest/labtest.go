// Package labtest gives native tests a lab with workers that need no browser.
package labtest

import (
	"context"
	"testing"

	"engram/engine"
	"engram/wasm/call"
	"engram/wasm/call/answer"
	"engram/wasm/internal/lab"
)

// Workers does each call at once with the real engine, and holds the replies
// until the test lets them arrive.
type Workers struct {
	desk    answer.Desk
	replies []func()
	Paces   []call.Pace // the orders that searches were given
}

// Ask implements [call.Workers].
func (w *Workers) Ask(name string, query []byte, then func([]byte, error)) {
	text, err := w.desk.Answer(name, query)
	w.replies = append(w.replies, func() { then(text, err) })
}

// Search implements [call.Workers].
func (w *Workers) Search(subject call.Subject, _ int, _ call.Pace, progress func(engine.Progress), done func(engine.Result, error)) func(call.Pace) {
	var result engine.Result
	spec, err := answer.Spec(subject)
	if err == nil {
		result, err = engine.Run(context.Background(), spec, engine.Options{Progress: func(p engine.Progress) {
			w.replies = append(w.replies, func() { progress(p) })
		}})
	}
	w.replies = append(w.replies, func() { done(result, err) })
	return func(pace call.Pace) { w.Paces = append(w.Paces, pace) }
}

// Deliver lets some replies arrive, the oldest first.
func (w *Workers) Deliver(count int) {
	for ; count > 0 && len(w.replies) > 0; count-- {
		reply := w.replies[0]
		w.replies = w.replies[1:]
		reply()
	}
}

// Settle lets replies arrive until none is left.
func (w *Workers) Settle() { w.Deliver(1 << 30) }

// Open returns a lab that has opened the keys of a link, and its workers.
func Open(t *testing.T, keys string) (*lab.Lab, *Workers) {
	t.Helper()
	link, err := engine.ParseLink(keys)
	if err != nil {
		t.Fatal(err)
	}
	w := new(Workers)
	l := lab.New(w, lab.Events{Progress: func(engine.Progress) {}, Done: func(engine.Result) {}, Error: func(error) {}, Settings: func(bool) {}})
	l.Open(link.Spec, "")
	w.Settle()
	return l, w
}
