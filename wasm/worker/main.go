//go:build js

// Command worker is the web worker. It answers the page's calls, owns a run, or
// assists the worker that owns one.
//
// The page posts {name, query, pace, ports} to make a call, and {pace} to steer
// a run. The worker replies {progress} any number of times, and then {answer}
// or {fault}. Every field but ports is text.
package main

import (
	"encoding/json"
	"syscall/js"

	"engram/wasm/call"
	"engram/wasm/call/answer"
)

// A worker holds what lasts from one message to the next. It works on at most one call at a time.
type worker struct {
	desk  answer.Desk
	pacer *answer.Pacer // It sets the pace of the latest run.
	yield func()        // It lets waiting messages arrive.
}

func main() {
	w := &worker{yield: newYield()}
	js.Global().Call("serve", js.FuncOf(func(_ js.Value, args []js.Value) any {
		w.receive(args[0])
		return nil
	}))
	select {}
}

// receive handles one message from the page. It must not block, so a call that
// waits for further messages gets a goroutine of its own.
func (w *worker) receive(message js.Value) {
	name := message.Get("name")
	pace := call.Pace(message.Get("pace").String())
	if name.IsUndefined() {
		if w.pacer != nil {
			w.pacer.Order(pace)
		}
		return
	}
	query := []byte(message.Get("query").String())
	switch name.String() {
	case call.Search:
		pacer, ctx := answer.NewPacer(pace)
		w.pacer = pacer
		go func() { finish(w.search(ctx, query, message.Get("ports"))) }()
	case call.Assist:
		go func() { finish(nil, assist(query, message.Get("ports").Index(0))) }()
	case call.Record:
		finish(record(query))
	default:
		finish(w.desk.Answer(name.String(), query))
	}
}

// reply posts a message with one field to the page.
func reply(field string, text []byte) {
	js.Global().Call("postMessage", map[string]any{field: string(text)})
}

// finish ends a call with its answer or its error.
func finish(text []byte, err error) {
	if err == nil {
		reply("answer", text)
		return
	}
	fault, _ := json.Marshal(call.NewFault(err)) // A fault has only strings, so this cannot fail.
	reply("fault", fault)
}
