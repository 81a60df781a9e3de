package engine_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"math"

	"engram/engine"
	"engram/engine/num"
	"engram/engine/param"
	"engram/engine/tasks/environment"
)

// A model is trained, saved, loaded and replayed.
func Example() {
	spec, err := engine.ParseSpec(map[string]string{"task": "majority"}, "")
	if err != nil {
		log.Fatal(err)
	}
	result, err := engine.Run(context.Background(), spec, engine.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("solved:", result.Solved)

	file, err := json.Marshal(result)
	if err != nil {
		log.Fatal(err)
	}
	saved, err := engine.ParseResult(file)
	if err != nil {
		log.Fatal(err)
	}
	model, err := engine.Load(saved.Spec, saved.Model)
	if err != nil {
		log.Fatal(err)
	}
	replay, err := model.Replay(engine.Scene{Sequence: "10110"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("right about 10110:", replay.Success)
	// Output:
	// solved: true
	// right about 10110: true
}

// A key that is wrong gets an error in words that are meant for the user.
func ExampleParseSpec() {
	_, err := engine.ParseSpec(map[string]string{"task": "majority", "populaton": "100"}, "")
	fmt.Println(err)
	// Output: unknown option "populaton"; did you mean "population"?
}

// A network can be written by hand, and scored like any other. This one is Eq. 4 of the
// paper on state-enhanced networks. It turns on for good after two ones in a row.
func ExampleParseRules() {
	spec, err := engine.ParseSpec(map[string]string{"task": "two-in-a-row"}, "")
	if err != nil {
		log.Fatal(err)
	}
	genome, err := engine.ParseRules(spec, `
		weights 2.65
		s0 <- 7.03 s0 - 8.09 s1
		s1 <- -0.34 s0 + s1^3`)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(genome.Rules())

	model, err := json.Marshal(genome)
	if err != nil {
		log.Fatal(err)
	}
	result, err := engine.Result{Spec: spec, Model: model}.Rescore()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("solved:", result.Solved)
	// Output:
	// weights 2.65
	// s0 <- 7.03 s0
	// s0 <- -8.09 s1
	// s1 <- -0.34 s0
	// s1 <- s1^3
	// solved: true
}

// steer is a world in which a point must be brought to the middle of a line.
type steer struct{ position float64 }

func (s *steer) Reset(random *num.Rand)         { s.position = random.Uniform(-1, 1) }
func (s *steer) Observe(observations []float32) { observations[0] = float32(s.position) }
func (s *steer) Solved() bool                   { return math.Abs(s.position) < 0.1 }

func (s *steer) Step(actions []float32) (reward float64, over bool) {
	s.position += float64(actions[0]) / 4
	return -math.Abs(s.position), false
}

var steerTask = environment.Define(environment.Description{
	Name:         "steer",
	Observations: []string{"position"},
	Actions:      []string{"speed"},
	Steps:        20,
	New:          func(param.Values) environment.Environment { return new(steer) },
})

// A task of your own can be attempted by Engram's methods.
func ExampleCatalogue_WithTasks() {
	catalogue := engine.Builtin().WithTasks(steerTask)
	spec, err := catalogue.ParseSpec(map[string]string{"task": "steer", "method": "cma-es"}, "")
	if err != nil {
		log.Fatal(err)
	}
	result, err := engine.Run(context.Background(), spec, engine.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("solved:", result.Solved)
	// Output: solved: true
}
