// Package workertest gives native tests workers that need no browser.
package workertest

import (
	"encoding/json"
	"image"
	"slices"

	"engram/engine"
	"engram/site/medians"
	"engram/wasm/call"
	"engram/wasm/call/answer"
)

// Workers answers calls with the real engine, and holds the replies until the test
// lets them arrive. The zero Workers is ready.
type Workers struct {
	Paces []call.Pace // the orders that searches were given
	// Offline makes a download fail, and Downloads counts those that were tried.
	Offline   bool
	Downloads int
	Lettered  []string // the words in the pictures that were made

	desk answer.Desk
	// Each queue has the replies of one call, which must arrive in their order.
	queues [][]func()
}

// Ask implements [call.Workers].
func (w *Workers) Ask(name string, query []byte, then func([]byte, error)) {
	w.queues = append(w.queues, []func(){func() { then(w.answer(name, query)) }})
}

func (w *Workers) answer(name string, query []byte) ([]byte, error) {
	if name != call.Medians.Name {
		return w.desk.Answer(name, query)
	}
	w.Downloads++
	if w.Offline {
		return nil, call.NoMedians("there is no network")
	}
	return medians.File(), nil
}

// Search implements [call.Workers]. It runs the whole search at once. One that begins at the
// pace [call.Birth] reports its first few births.
func (w *Workers) Search(
	order call.Order, _ int, pace call.Pace, progress func(engine.Progress), done func(engine.Result, error),
) func(call.Pace) {
	const mostBirths = 20
	if pace != call.Birth {
		pace = call.Full
	}
	pacer, ctx := answer.NewPacer(pace)
	var replies []func()
	births := 0
	report := func(p engine.Progress) {
		replies = append(replies, func() { progress(p) })
		if p.Birth != nil {
			births++
		}
		if births == mostBirths {
			pace = call.Full
		}
		pacer.Order(pace)
	}
	result, err := answer.Search(ctx, order, pacer, engine.Options{Threads: 1, Progress: report})
	result.Spec = order.Spec // As after a trip through JSON, the spec holds no data.
	w.queues = append(w.queues, append(replies, func() { done(result, err) }))
	return func(pace call.Pace) { w.Paces = append(w.Paces, pace) }
}

// Record implements [call.Workers]. The script takes the same trip through JSON as in a browser.
// Its words are kept in Lettered, and are not drawn.
func (w *Workers) Record(script call.Script, progress func(float64), done func(string, error)) func() {
	var replies []func()
	query, _ := json.Marshal(script) // The answer reports a query that it cannot read.
	file, err := answer.Record(query, blankType{&w.Lettered}, func(share float64) {
		replies = append(replies, func() { progress(share) })
	})
	w.queues = append(w.queues, append(replies, func() { done(string(file), err) }))
	return func() {}
}

// blankType is a typeface with no ink, which notes what it is asked to set.
type blankType struct{ lettered *[]string }

func (b blankType) Set(text string, size float64, _ bool) *image.Alpha {
	*b.lettered = append(*b.lettered, text)
	return image.NewAlpha(image.Rect(0, 0, len(text)*int(size)/2, int(size)))
}

// Calls counts the calls that have replies still to arrive.
func (w *Workers) Calls() int { return len(w.queues) }

// Deliver lets the next reply of one call arrive. The oldest call is number 0.
func (w *Workers) Deliver(number int) {
	reply := w.queues[number][0]
	w.queues[number] = w.queues[number][1:]
	if len(w.queues[number]) == 0 {
		w.queues = slices.Delete(w.queues, number, number+1)
	}
	reply()
}

// Settle calls update, and again after each reply, until no reply is left.
func (w *Workers) Settle(update func()) {
	update()
	for w.Calls() > 0 {
		w.Deliver(0)
		update()
	}
}
