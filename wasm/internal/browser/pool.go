package browser

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/vugu/vugu/js"

	"engram/engine"
	"engram/wasm/call"
)

// Pool implements [call.Workers] with web workers, which it starts as needed
// and keeps for the next call. Its methods are called under the page's lock.
type Pool struct {
	do   func(func()) // runs a function later, under that lock
	idle []*thread
	// queues holds the unanswered calls of each name, oldest first. Only the oldest is under way.
	queues map[string][]request
}

// A request is a call that has not been answered yet.
type request struct {
	query  []byte
	answer func([]byte, error)
}

// NewPool returns a pool that calls back through do.
func NewPool(do func(func())) *Pool { return &Pool{do: do, queues: map[string][]request{}} }

// thread is one web worker, and the call that it is busy with.
type thread struct {
	handle   js.Value
	listener js.Func
	dead     bool
	progress func([]byte)
	finish   func([]byte, error)
}

func (p *Pool) take() *thread {
	for len(p.idle) > 0 {
		t := p.idle[len(p.idle)-1]
		if p.idle = p.idle[:len(p.idle)-1]; !t.dead {
			return t
		}
	}
	t := new(thread)
	t.listener = js.FuncOf(func(_ js.Value, args []js.Value) any {
		reply := args[0]
		p.do(func() { p.receive(t, reply) })
		return nil
	})
	t.handle = script("spawn", t.listener)
	return t
}

func (p *Pool) receive(t *thread, reply js.Value) {
	field := func(name string) []byte {
		if value := reply.Get(name); !value.IsUndefined() {
			return []byte(value.String())
		}
		return nil
	}
	if t.dead {
		return
	}
	if progress := field("progress"); progress != nil {
		t.progress(progress)
		return
	}
	if cause := field("died"); cause != nil {
		t.end(fmt.Errorf("%w (%s)", errWorkerDied, cause))
		return
	}
	var err error
	if text := field("fault"); text != nil {
		var fault call.Fault
		if err = json.Unmarshal(text, &fault); err == nil {
			err = fault.Err()
		}
	}
	finish := t.finish
	t.progress, t.finish = nil, nil
	p.idle = append(p.idle, t)
	finish(field("answer"), err)
}

var errWorkerDied = engine.PublicError(
	errors.New("a worker died, perhaps for lack of memory; try again, or with smaller settings"))

// end stops the worker for good, and fails its call.
func (t *thread) end(err error) {
	if t.dead {
		return
	}
	t.dead = true
	t.handle.Call("end")
	t.listener.Release()
	if t.finish != nil {
		t.finish(nil, err)
	}
}

// Ask implements [call.Workers]. Calls of one name are made one at a time, in the
// order in which they were asked, and every one is answered.
func (p *Pool) Ask(name string, query []byte, answer func([]byte, error)) {
	p.queues[name] = append(p.queues[name], request{query, answer})
	if len(p.queues[name]) == 1 {
		p.startOldest(name)
	}
}

func (p *Pool) startOldest(name string) {
	oldest := p.queues[name][0]
	t := p.take()
	t.finish = func(text []byte, err error) {
		p.queues[name] = slices.Delete(p.queues[name], 0, 1)
		if len(p.queues[name]) > 0 {
			p.startOldest(name)
		}
		oldest.answer(text, err)
	}
	t.handle.Call("call", name, string(oldest.query), "")
}

// Search implements [call.Workers].
func (p *Pool) Search(subject call.Subject, workers int, pace call.Pace, progress func(engine.Progress), done func(engine.Result, error)) func(call.Pace) {
	text, _ := json.Marshal(subject) // a spec and a string
	query := string(text)
	owner, over := p.take(), false
	assisting := map[*thread]bool{}

	args := []any{call.Search, query, string(pace)}
	for range workers - 1 {
		assistant, channel := p.take(), js.Global().Get("MessageChannel").New()
		assisting[assistant] = true
		assistant.finish = func(_ []byte, err error) {
			delete(assisting, assistant)
			if err != nil && !over {
				owner.end(err) // it would wait for ever
			}
		}
		assistant.handle.Call("call", call.Assist, query, "", channel.Get("port1"))
		args = append(args, channel.Get("port2"))
	}

	owner.progress = func(text []byte) {
		var report engine.Progress
		if json.Unmarshal(text, &report) == nil {
			progress(report)
		}
	}
	owner.finish = func(text []byte, err error) {
		over = true
		if owner.dead {
			for assistant := range assisting {
				assistant.end(err)
			}
		}
		var result engine.Result
		if err == nil {
			err = json.Unmarshal(text, &result)
		}
		done(result, err)
	}
	owner.handle.Call("call", args...)
	return func(pace call.Pace) {
		if !over {
			owner.handle.Call("steer", string(pace))
		}
	}
}
