package request_test

import (
	"errors"
	"slices"
	"testing"

	"engram/wasm/call"
	"engram/wasm/internal/request"
)

var echo = call.Call[int, int]{Name: "echo"}

// echoWorkers answer each query with itself, when the test lets them.
type echoWorkers struct {
	call.Workers
	asked   []string
	replies []func(error)
}

func (w *echoWorkers) Ask(_ string, query []byte, answer func([]byte, error)) {
	w.asked = append(w.asked, string(query))
	w.replies = append(w.replies, func(err error) { answer(query, err) })
}

func (w *echoWorkers) reply(err error) {
	for _, reply := range w.replies {
		reply(err)
	}
	w.replies = nil
}

func newCache() (*request.Cache, *echoWorkers) {
	workers := new(echoWorkers)
	return request.NewCache(workers), workers
}

func ask(cache *request.Cache, number int) request.Answer[int] {
	return request.Ask(cache, echo, number, number)
}

func TestALateAnswerIsFiledUnderItsOwnQuestion(t *testing.T) {
	cache, workers := newCache()
	ask(cache, 1)
	ask(cache, 2)
	workers.reply(nil)
	if second := ask(cache, 2); second.Arrived {
		t.Errorf("the second question has the answer %d", second.Value)
	}
	if first := ask(cache, 1); !first.OK() || first.Value != 1 {
		t.Errorf("the first question has the answer %+v", first)
	}
}

func TestADraggedSliderBuildsNoQueue(t *testing.T) {
	cache, workers := newCache()
	for position := range 10 {
		ask(cache, position)
		cache.Sweep()
	}
	workers.reply(nil)
	ask(cache, 9)
	if !slices.Equal(workers.asked, []string{"0", "9"}) {
		t.Errorf("the workers were asked %v", workers.asked)
	}
}

func TestOnlyTheAnswersThatWereUsedLongestAgoAreDropped(t *testing.T) {
	const inUse, last = 0, 40
	cache, workers := newCache()
	for number := range last + 1 {
		ask(cache, inUse)
		ask(cache, number)
		workers.reply(nil)
		cache.Sweep()
	}
	for number, kept := range map[int]bool{inUse: true, 1: false, last - 5: true} {
		if ask(cache, number).Arrived != kept {
			t.Errorf("answer %d: kept should be %v", number, kept)
		}
	}
}

func TestAnErrorLastsOnlyWhileItIsAskedFor(t *testing.T) {
	failure := errors.New("the worker stopped")
	for name, forget := range map[string]func(*request.Cache){
		"an update that does not ask": (*request.Cache).Sweep,
		"ForgetErrors":                (*request.Cache).ForgetErrors,
	} {
		cache, workers := newCache()
		ask(cache, 1)
		workers.reply(failure)
		for range 3 {
			if answer := ask(cache, 1); !errors.Is(answer.Err, failure) || answer.OK() {
				t.Fatalf("the answer is %+v", answer)
			}
			cache.Sweep()
		}
		forget(cache)
		ask(cache, 1)
		workers.reply(nil)
		if answer := ask(cache, 1); !answer.OK() || len(workers.asked) != 2 {
			t.Errorf("after %s the answer is %+v, from the queries %v", name, answer, workers.asked)
		}
	}
}

func TestOnlyTheNewestActionRunsAndOnlyOnce(t *testing.T) {
	cache, workers := newCache()
	var pending request.Pending
	var ran []int
	await := func(number int) {
		request.Await(&pending, cache, echo, number, func(answer int, _ error) { ran = append(ran, answer) })
		pending.Poll()
	}
	settle := func() {
		for range 4 {
			workers.reply(nil)
			pending.Poll()
		}
	}
	await(1)
	await(2)
	settle()
	await(3)
	pending.Cancel()
	settle()
	if !slices.Equal(ran, []int{2}) || pending.Waiting() {
		t.Errorf("the actions %v ran, and waiting is %v", ran, pending.Waiting())
	}
}
