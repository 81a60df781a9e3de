//go:build js

package main

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"syscall/js"

	"engram/engine"
	"engram/engine/method"
	"engram/wasm/call"
	"engram/wasm/call/answer"
)

func readSpec(query []byte) (engine.Spec, error) {
	var subject call.Subject
	if err := json.Unmarshal(query, &subject); err != nil {
		return engine.Spec{}, err
	}
	return answer.Spec(subject)
}

// search owns a run. Each port leads to an assistant.
func (w *worker) search(ctx context.Context, query []byte, ports js.Value) ([]byte, error) {
	var assistants []method.Worker
	heard := false // from an assistant, during the last yield
	for i := range ports.Length() {
		a := newAssistant(ports.Index(i), func() { heard = true })
		defer a.dismiss()
		assistants = append(assistants, a.do)
	}
	spec, err := readSpec(query)
	if err != nil {
		return nil, err
	}

	options := engine.Options{Threads: 1, Progress: func(progress engine.Progress) {
		text, _ := json.Marshal(progress) // the engine reports finite numbers only
		reply("progress", text)
		w.yield()
		w.pacer.Wait(progress)
	}}
	if len(assistants) > 0 {
		own, err := engine.NewWorker(spec)
		if err != nil {
			return nil, err
		}
		afterNews := func(job []byte) ([]byte, error) {
			// The owner is deaf while it works, so first it takes in every answer
			// and sends out the jobs that follow.
			for heard = true; heard; w.yield() {
				heard = false
			}
			return own(job)
		}
		// When jobs are few, everyone gets one. When they are many, a second waits
		// at each assistant, so that it need not idle while the owner is deaf.
		options.Workers = slices.Concat(assistants, []method.Worker{afterNews}, assistants)
	}
	result, err := engine.Run(ctx, spec, options)
	if err != nil {
		return nil, err
	}
	return json.Marshal(result)
}

// newYield returns a function that lets the worker's pending messages arrive.
// A timer would be held to 4 ms; a message to oneself is not.
func newYield() func() {
	channel := js.Global().Get("MessageChannel").New()
	var waiting []chan struct{}
	channel.Get("port1").Set("onmessage", js.FuncOf(func(js.Value, []js.Value) any {
		close(waiting[0])
		waiting = waiting[1:]
		return nil
	}))
	return func() {
		turn := make(chan struct{})
		waiting = append(waiting, turn)
		channel.Get("port2").Call("postMessage", nil)
		<-turn
	}
}

// assistant is another worker, as the owner of a run sees it. Over their port go
// jobs and answers as bytes, an error as text, and null at the end.
type assistant struct {
	port    js.Value
	listen  js.Func
	waiting []chan js.Value // oldest first
}

func newAssistant(port js.Value, answered func()) *assistant {
	a := &assistant{port: port}
	a.listen = js.FuncOf(func(_ js.Value, args []js.Value) any {
		answered()
		a.waiting[0] <- args[0].Get("data")
		a.waiting = a.waiting[1:]
		return nil
	})
	port.Set("onmessage", a.listen)
	return a
}

func (a *assistant) do(job []byte) ([]byte, error) {
	answered := make(chan js.Value, 1)
	a.waiting = append(a.waiting, answered)
	postBytes(a.port, job)
	switch data := <-answered; {
	case data.IsUndefined():
		return nil, context.Canceled
	case data.Type() == js.TypeString:
		return nil, errors.New(data.String())
	default:
		return goBytes(data), nil
	}
}

func (a *assistant) dismiss() {
	a.port.Set("onmessage", nil)
	a.port.Call("postMessage", nil)
	a.listen.Release()
	for _, answered := range a.waiting {
		close(answered)
	}
}

// assist does the jobs that come over a port, until it is dismissed.
func assist(query []byte, port js.Value) error {
	defer port.Call("close")
	spec, err := readSpec(query)
	if err != nil {
		return err
	}
	do, err := engine.NewWorker(spec)
	if err != nil {
		return err
	}
	dismissed := make(chan struct{})
	listen := js.FuncOf(func(_ js.Value, args []js.Value) any {
		if job := args[0].Get("data"); job.IsNull() {
			close(dismissed)
		} else if answer, err := do(goBytes(job)); err != nil {
			port.Call("postMessage", err.Error())
		} else {
			postBytes(port, answer)
		}
		return nil
	})
	defer listen.Release()
	port.Set("onmessage", listen)
	<-dismissed
	port.Set("onmessage", nil)
	return nil
}

func postBytes(port js.Value, data []byte) {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	port.Call("postMessage", array, []any{array.Get("buffer")})
}

func goBytes(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}
