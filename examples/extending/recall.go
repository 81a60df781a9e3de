package main

import (
	"engram/engine/num"
	"engram/engine/param"
	"engram/engine/tasks/environment"
)

// recallTask is the task's entry in a catalogue.
var recallTask = environment.Define(environment.Description{
	Name:         "recall",
	Summary:      "See a cue once, wait, and then say what it was.",
	Observations: []string{"cue", "question"},
	Actions:      []string{"answer"},
	Steps:        longestDelay + 1,
	New:          func(param.Values) environment.Environment { return new(recall) },
})

// The steps between the cue and the question.
const shortestDelay, longestDelay = 5, 10

// recall shows a cue of −1 or +1 on the first step, and asks for it some steps
// later. By then the cue is gone, so only a network with a memory can answer.
type recall struct {
	cue, answer float32
	step, delay int
}

func (r *recall) Reset(random *num.Rand) {
	*r = recall{cue: 1, delay: shortestDelay + random.IntN(longestDelay-shortestDelay+1)}
	if random.Chance(0.5) {
		r.cue = -1
	}
}

func (r *recall) Observe(observations []float32) {
	clear(observations)
	if r.step == 0 {
		observations[0] = r.cue
	}
	if r.step == r.delay {
		observations[1] = 1
	}
}

func (r *recall) Step(actions []float32) (reward float64, over bool) {
	if r.step < r.delay {
		r.step++
		return 0, false
	}
	r.answer = actions[0]
	return float64(r.cue * r.answer), true
}

// Solved asks for a firm answer, since a faint trace of the cue is easy to keep.
func (r *recall) Solved() bool { return r.cue*r.answer > 0.5 }
