//go:build js

package main

import (
	"errors"
	"syscall/js"
)

// An assistant is another worker, as the owner of a run sees it. The two share a
// message port. Jobs and answers go over it as bytes, and an error goes as text.
// The owner posts null when it has no more jobs.
type assistant struct {
	port    js.Value
	listen  js.Func
	waiting []func(answer []byte, err error) // one for each unanswered job, oldest first
}

// newAssistant listens to a port, and calls onAnswer whenever an answer arrives.
func newAssistant(port js.Value, onAnswer func()) *assistant {
	a := &assistant{port: port}
	a.listen = js.FuncOf(func(_ js.Value, args []js.Value) any {
		onAnswer()
		answered := a.waiting[0]
		a.waiting = a.waiting[1:]
		if data := args[0].Get("data"); data.Type() == js.TypeString {
			answered(nil, errors.New(data.String()))
		} else {
			answered(goBytes(data), nil)
		}
		return nil
	})
	port.Set("onmessage", a.listen)
	return a
}

// send is an [engram/engine.Assistant].
func (a *assistant) send(job []byte, answered func(answer []byte, err error)) {
	a.waiting = append(a.waiting, answered)
	postBytes(a.port, job)
}

// dismiss tells the assistant that the run is over.
func (a *assistant) dismiss() {
	a.port.Set("onmessage", nil)
	a.port.Call("postMessage", nil)
	a.listen.Release()
}

// assist is the assistant's side. It does the jobs that come over a port, until it is dismissed.
func assist(query []byte, port js.Value) error {
	defer port.Call("close")
	do, err := newEngineWorker(query)
	if err != nil {
		return err
	}
	dismissed := make(chan struct{})
	listen := js.FuncOf(func(_ js.Value, args []js.Value) any {
		job := args[0].Get("data")
		if job.IsNull() {
			close(dismissed)
			return nil
		}
		answer, err := do(goBytes(job))
		if err != nil {
			port.Call("postMessage", err.Error())
			return nil
		}
		postBytes(port, answer)
		return nil
	})
	defer listen.Release()
	port.Set("onmessage", listen)
	<-dismissed
	port.Set("onmessage", nil)
	return nil
}

var uint8Array = js.Global().Get("Uint8Array")

// postBytes sends a copy of some bytes to the other end of a port. To transfer its buffer
// would take five more calls to JavaScript, which cost more than copying a usual job.
func postBytes(port js.Value, data []byte) {
	array := uint8Array.New(len(data))
	js.CopyBytesToJS(array, data)
	port.Call("postMessage", array)
}

// goBytes copies a Uint8Array into Go.
func goBytes(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}
