package app

import (
	"bytes"
	"encoding/json"
	"fmt"

	"engram/engine"
	"engram/wasm/call"
	"engram/wasm/internal/activity"
	"engram/wasm/internal/lab"
	"engram/wasm/internal/request"
	"engram/wasm/internal/screen"
)

// order is a message from the host. docs/embedding.md lists their types.
type order struct {
	Type   json.RawMessage `json:"type"`
	Spec   json.RawMessage `json:"spec"`
	Result json.RawMessage `json:"result"`
}

// Hear takes a message from the host, as a JSON object.
func (a *App) Hear(message []byte) {
	var o order
	if err := json.Unmarshal(message, &o); err != nil {
		a.refuseOrder(&engine.InputError{Key: "message", Message: "must be an object"})
		return
	}
	a.orders = append(a.orders, o)
	a.obeyWaitingOrders()
}

// obeyWaitingOrders stops at one that opens something, since the next is about what that opens.
func (a *App) obeyWaitingOrders() {
	for len(a.orders) > 0 && !a.opening.Waiting() {
		next := a.orders[0]
		a.orders = a.orders[1:]
		a.obey(next)
	}
}

// refuseOrder tells the whole cause to the host, which gave the order.
func (a *App) refuseOrder(err error) { a.Fail(engine.PublicError(err)) }

func (a *App) obey(o order) {
	var kind string
	if json.Unmarshal(o.Type, &kind) != nil && o.Type != nil {
		a.refuseOrder(&engine.InputError{Key: "type", Message: "must be text: load, run, pause or reset"})
		return
	}
	running := a.current.Activity()
	switch {
	case kind == "load":
		a.load(o)
	case kind == "run":
		a.run()
	case kind != "pause" && kind != "reset":
		a.refuseOrder(&engine.InputError{Key: "type", Message: "a message must be load, run, pause or reset"})
	case running == nil:
	case kind == "pause":
		running.Pause()
	default:
		a.Dismiss()
		running.Reset()
	}
}

func (a *App) run() {
	if a.current.Activity() == nil {
		address := a.visit.Options.LinkTo(map[string]string{"task": screen.HomeTask})
		a.Visit(address, screen.ByLink)
		a.Rewrite(true)
	}
	if b := a.current.Bench(); b != nil && !b.Lab.Busy() {
		b.Lab.Threads = a.Threads()
		b.Lab.SetWatching(a.visit.Options["pace"] == "watch")
	}
	if a.current.Activity().State() != activity.Running {
		a.Autorun()
	}
	a.ordered = true
}

// load opens a spec or a result. The host is the frame's author, so the locked keys take its values.
func (a *App) load(o order) {
	given := func(field json.RawMessage) bool { return field != nil && string(field) != "null" }
	key, field := "spec", o.Spec
	if given(o.Result) {
		key, field = "result", o.Result
	}
	switch {
	case !given(field):
		a.refuseOrder(&engine.InputError{Key: "load", Message: "needs a spec or a result"})
	case !bytes.HasPrefix(field, []byte("{")):
		a.refuseOrder(&engine.InputError{Key: key, Message: "must be an object"})
	case key == "spec":
		var spec engine.Spec
		if err := spec.UnmarshalJSON(field); err != nil {
			a.refuseOrder(err)
			return
		}
		a.Tasks().Show(lab.Opening{Spec: spec}, a.visit.Options.Lasting(), "")
	default:
		request.Await(&a.opening, a.requests, call.Open, string(field), func(opened call.Opened, err error) {
			if err != nil {
				a.refuseOrder(fmt.Errorf("result: %w", err))
				return
			}
			a.Tasks().Show(lab.FromResult(opened.Result, lab.Saved, opened.Claimed), a.visit.Options.Lasting(), "")
		})
	}
}
