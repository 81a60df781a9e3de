//go:build js

package main

import "syscall/js"

// newYield returns a function that lets the worker's pending messages arrive.
// It waits for a message that it posts to itself, because a browser would make a
// timer wait at least 4 ms.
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
