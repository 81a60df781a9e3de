package race

import "engram/wasm/call"

// Queue makes calls one after another. The workers drop a waiting call for a
// newer one of its name, which would lose a file or another race's standings.
type Queue struct {
	call.Workers
	calls []func() // the first is under way
}

// Ask implements [call.Workers].
func (q *Queue) Ask(name string, query []byte, answer func([]byte, error)) {
	q.calls = append(q.calls, func() {
		q.Workers.Ask(name, query, func(text []byte, err error) {
			if q.calls = q.calls[1:]; len(q.calls) > 0 {
				q.calls[0]()
			}
			answer(text, err)
		})
	})
	if len(q.calls) == 1 {
		q.calls[0]()
	}
}
