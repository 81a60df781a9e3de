package evolution_test

import (
	"encoding/json"
	"math"
	"slices"
	"testing"

	"engram/engine"
	"engram/engine/methods/senn"
	"engram/engine/methods/senn/internal/wild"
	"engram/engine/num"
	"engram/engine/task"
)

// A genome at the limits of the format must be scored, bred from and replayed like any other.
func TestWildGenomesStayFiniteOnEveryTask(t *testing.T) {
	t.Parallel()
	outOfBounds := func(x float32) bool { return !(math.Abs(float64(x)) <= senn.Limit) }
	for _, info := range engine.Builtin().Tasks() {
		if info.Input != "" || !info.Offers(task.Scores) || info.Offers(task.Episodes) {
			continue
		}
		first := run(t, "hidden=1&states=3&max-evaluations=1&task="+info.Name)
		founder, err := engine.ParseGenome(first.Model)
		if err != nil {
			t.Fatal(err)
		}
		// Any shape with the task's number of weights will do.
		shape := senn.Shape{Inputs: len(founder.Weights), Outputs: 1, States: 3}
		for seed := range 8 {
			genome := wild.Genome(num.NewRand(1, info.Name, seed), shape)
			ancestor, err := json.Marshal(genome)
			if err != nil {
				t.Fatal(err)
			}
			spec, err := first.Spec.With(map[string]string{"ancestor": string(ancestor), "max-evaluations": "20"})
			if err != nil {
				t.Fatal(err)
			}
			result, err := engine.Run(t.Context(), spec, engine.Options{Threads: 1})
			if err != nil {
				t.Fatalf("%s: %v for\n%s", info.Name, err, genome.Rules())
			}
			// JSON refuses NaN and infinity, so this checks the fitness and the whole history.
			if _, err := json.Marshal(result); err != nil {
				t.Errorf("%s: %v for\n%s", info.Name, err, genome.Rules())
			}

			model, err := engine.Load(spec, ancestor)
			if err != nil {
				t.Fatal(err)
			}
			replay, err := model.Replay(engine.Scene{})
			if err != nil {
				t.Fatal(err)
			}
			if slices.ContainsFunc(slices.Concat(replay.Inside.Values, replay.Inside.Activity), outOfBounds) {
				t.Errorf("%s: the replay leaves its bounds for\n%s", info.Name, genome.Rules())
			}
		}
	}
}
