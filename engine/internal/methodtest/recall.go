package methodtest

import (
	"math"
	"strings"
	"sync/atomic"

	"engram/engine/num"
	"engram/engine/task"
	"engram/engine/tasks/environment"
)

// recallTasks are environments in which a network must hold on to a cue.
func recallTasks(meter *atomic.Int64) []task.Definition {
	return []task.Definition{
		define(meter, environment.Description{
			Name: "recall", Steps: 11, Observations: []string{"cue", "answer now"}, Actions: []string{"answer"},
		}, func() environment.Environment { return newRecall(1) }),
		define(meter, environment.Description{
			Name: "recall-five", Steps: 11, Observations: strings.Fields("a b c d e now"), Actions: strings.Fields("A B C D E"),
		}, func() environment.Environment { return newRecall(5) }),
		define(meter, environment.Description{
			Name: "same-cues", Steps: 11, Observations: []string{"first", "second", "answer now"}, Actions: []string{"same"},
		}, func() environment.Environment { return sameCues{newRecall(2)} }),
		define(meter, environment.Description{
			Name: "brittle", Steps: 11, Observations: []string{"cue", "answer now"}, Actions: []string{"answer"},
		}, func() environment.Environment { return &brittle{recall: newRecall(1)} }),
	}
}

// recall shows a cue of ±1 for each action, on the first step only. After a delay of
// 5 to 10 steps its last input asks for the answer. The reward is cue × action.
type recall struct {
	cues        []float32
	step, delay int
	right       bool
}

func newRecall(cues int) *recall { return &recall{cues: make([]float32, cues)} }

func (r *recall) Reset(random *num.Rand) {
	for i := range r.cues {
		r.cues[i] = float32(2*random.IntN(2) - 1)
	}
	r.step = 0
	r.delay = 5 + random.IntN(6)
	r.right = false
}

func (r *recall) Observe(observations []float32) {
	clear(observations)
	switch r.step {
	case 0:
		copy(observations, r.cues)
	case r.delay:
		observations[len(r.cues)] = 1
	}
}

func (r *recall) Step(actions []float32) (reward float64, over bool) {
	r.step++
	if r.step <= r.delay {
		return 0, false
	}
	r.right = true
	for i, cue := range r.cues {
		agreement := float64(cue * actions[i])
		reward += agreement
		r.right = r.right && agreement > 0
	}
	return reward, true
}

func (r *recall) Solved() bool { return r.right }

// sameCues is like recall with two cues, but asks whether they were the same. No linear filter can tell.
type sameCues struct{ *recall }

func (s sameCues) Step(actions []float32) (reward float64, over bool) {
	reward, over = s.recall.Step([]float32{actions[0] * s.cues[1], actions[0] * s.cues[0]})
	return reward / 2, over
}

// brittle is recall, but its observations turn to NaN after a strong first action.
type brittle struct {
	*recall
	broken bool
}

func (b *brittle) Reset(random *num.Rand) {
	b.recall.Reset(random)
	b.broken = false
}

func (b *brittle) Observe(observations []float32) {
	b.recall.Observe(observations)
	if b.broken {
		observations[0] = float32(math.NaN())
	}
}

func (b *brittle) Step(actions []float32) (reward float64, over bool) {
	if b.step == 0 && math.Abs(float64(actions[0])) > 0.9 {
		b.broken = true
	}
	return b.recall.Step(actions)
}
