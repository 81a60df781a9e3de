package browser

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/vugu/vugu/js"

	"engram/engine"
	"engram/wasm/call"
)

// Pool implements [call.Workers] with web workers, which it starts as needed
// and keeps for the next call. Its methods are called under the page's lock.
type Pool struct {
	do   func(func()) // runs a function later, under that lock
	idle []*worker
	// queues holds the unanswered calls of each name, oldest first. Only the oldest is under way.
	queues map[string][]*request
}

// A request is a call that has not been answered yet.
type request struct {
	query  []byte
	answer func([]byte, error)

	worker   *worker // nil unless it is under way
	stopping bool
}

// NewPool returns a pool that calls back through do.
func NewPool(do func(func())) *Pool { return &Pool{do: do, queues: map[string][]*request{}} }

// worker is one web worker, and the call that it is busy with.
type worker struct {
	handle   js.Value
	listener js.Func
	dead     bool
	progress func([]byte)
	finish   func([]byte, error)
}

// take returns an idle worker, or starts a new one.
func (p *Pool) take() *worker {
	for len(p.idle) > 0 {
		w := p.idle[len(p.idle)-1]
		p.idle = p.idle[:len(p.idle)-1]
		if !w.dead {
			return w
		}
	}
	w := new(worker)
	w.listener = js.FuncOf(func(_ js.Value, args []js.Value) any {
		reply := args[0]
		p.do(func() { p.receive(w, reply) })
		return nil
	})
	w.handle = script("spawn", w.listener)
	return w
}

// receive handles one reply from a worker. site/js/types.d.ts lists the fields of a reply.
func (p *Pool) receive(w *worker, reply js.Value) {
	field := func(name string) []byte {
		if value := reply.Get(name); !value.IsUndefined() {
			return []byte(value.String())
		}
		return nil
	}
	if w.dead {
		return
	}
	if progress := field("progress"); progress != nil {
		w.progress(progress)
		return
	}
	if cause := field("died"); cause != nil {
		w.end(fmt.Errorf("%w (%s)", errWorkerDied, cause))
		return
	}
	if message := field("unloaded"); message != nil {
		w.end(engine.PublicError(errors.New(string(message))))
		return
	}
	finish := w.finish
	w.progress, w.finish = nil, nil
	p.idle = append(p.idle, w)
	finish(field("answer"), decodeFault(field("fault")))
}

// decodeFault returns the error that a worker sent, or nil if it sent none.
func decodeFault(text []byte) error {
	if text == nil {
		return nil
	}
	var fault call.Fault
	if err := json.Unmarshal(text, &fault); err != nil {
		return err
	}
	return fault.Err()
}

var errWorkerDied = engine.PublicError(
	errors.New("a worker died, perhaps for lack of memory; try again, or with smaller settings"))

// end stops the worker for good, and fails its call.
func (w *worker) end(err error) {
	if w.dead {
		return
	}
	w.dead = true
	w.handle.Call("end")
	w.listener.Release()
	if w.finish != nil {
		w.finish(nil, err)
	}
}

// Ask implements [call.Workers]. Calls of one name are made one at a time, in the
// order in which they were asked, and every one is answered.
func (p *Pool) Ask(name string, query []byte, answer func([]byte, error)) {
	if name == call.Medians.Name {
		p.downloadMedians(answer)
		return
	}
	p.queues[name] = append(p.queues[name], &request{query: query, answer: answer})
	if len(p.queues[name]) == 1 {
		p.startOldest(name)
	}
}

func (p *Pool) startOldest(name string) {
	oldest := p.queues[name][0]
	w := p.take()
	oldest.worker = w
	w.finish = func(text []byte, err error) {
		oldest.worker = nil
		p.queues[name] = slices.Delete(p.queues[name], 0, 1)
		if len(p.queues[name]) > 0 {
			p.startOldest(name)
		}
		oldest.answer(text, err)
	}
	w.handle.Call("call", name, string(oldest.query), "")
}

// Stop implements [call.Stopper]. The call gets a little longer, since waiting for most calls is
// quicker than starting a new worker.
func (p *Pool) Stop(name string) {
	const grace = time.Second
	if len(p.queues[name]) == 0 || p.queues[name][0].stopping {
		return
	}
	unwanted := p.queues[name][0]
	unwanted.stopping = true
	time.AfterFunc(grace, func() {
		p.do(func() {
			if unwanted.worker != nil {
				unwanted.worker.end(call.ErrStopped)
			}
		})
	})
}

// Search implements [call.Workers]. One worker, the owner, runs the search. The others
// assist it, each over a channel of its own that does not pass through the page.
func (p *Pool) Search(
	order call.Order, workers int, pace call.Pace,
	progress func(engine.Progress), done func(engine.Result, error),
) func(call.Pace) {
	text, _ := json.Marshal(order) // An order is plain data.
	query := string(text)
	owner := p.take()
	over := false
	assisting := map[*worker]bool{}

	args := []any{call.Search, query, string(pace)}
	for range call.Assistants(workers) {
		assistant := p.take()
		channel := js.Global().Get("MessageChannel").New()
		assisting[assistant] = true
		assistant.finish = func(_ []byte, err error) {
			delete(assisting, assistant)
			if err != nil && !over {
				owner.end(err) // It would wait for the assistant's answer for ever.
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
		switch {
		case over:
		case pace == call.Abandon:
			p.do(func() {
				if !over {
					owner.end(call.ErrStopped)
				}
			})
		default:
			owner.handle.Call("steer", string(pace))
		}
	}
}
