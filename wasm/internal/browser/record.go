package browser

import (
	"encoding/json"
	"strconv"

	"engram/wasm/call"
)

// Record implements [call.Workers]. Its worker is ended afterwards, since a GIF's frames take
// much memory, and a wasm program never gives any back.
func (p *Pool) Record(script call.Script, progress func(float64), done func(string, error)) (stop func()) {
	query, err := json.Marshal(script)
	if err != nil {
		p.do(func() { done("", err) })
		return func() {}
	}
	w := p.take()
	stop = func() { w.end(call.ErrStopped) }
	w.progress = func(text []byte) {
		share, _ := strconv.ParseFloat(string(text), 64) // The worker wrote it.
		progress(share)
	}
	w.finish = func(file []byte, err error) {
		stop()
		done(string(file), err)
	}
	w.handle.Call("call", call.Record, string(query), "")
	return stop
}
