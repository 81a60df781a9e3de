package environment_test

import (
	"context"
	"fmt"
	"log"

	"engram/engine"
	"engram/engine/num"
	"engram/engine/param"
	"engram/engine/tasks/environment"
)

// recall shows a cue of −1 or +1 on the first step, and asks for it on the third.
type recall struct {
	cue, answer float32
	step        int
}

func (r *recall) Reset(random *num.Rand) { *r = recall{cue: float32(2*random.IntN(2) - 1)} }

func (r *recall) Observe(observations []float32) {
	observations[0] = 0
	if r.step == 0 {
		observations[0] = r.cue
	}
}

func (r *recall) Step(actions []float32) (reward float64, over bool) {
	r.step++
	if r.step < 3 {
		return 0, false
	}
	r.answer = actions[0]
	return float64(r.cue * r.answer), true
}

func (r *recall) Solved() bool { return r.cue*r.answer > 0 }

func ExampleDefine() {
	definition := environment.Define(environment.Description{
		Name:         "recall",
		Observations: []string{"cue"},
		Actions:      []string{"answer"},
		Steps:        3,
		New:          func(param.Values) environment.Environment { return new(recall) },
	})
	spec, err := engine.Builtin().WithTasks(definition).ParseSpec(map[string]string{"task": "recall"}, "")
	if err != nil {
		log.Fatal(err)
	}
	result, err := engine.Run(context.Background(), spec, engine.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("passes", result.Test.Passed, "of", result.Test.Cases, "test starts")
	// Output: passes 100 of 100 test starts
}
