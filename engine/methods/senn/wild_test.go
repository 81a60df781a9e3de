package senn

import (
	"math"
	"slices"
	"testing"

	"engram/engine/method"
	"engram/engine/num"
	"engram/engine/param"
	"engram/engine/task"
	"engram/engine/tasks/maze"
	"engram/engine/tasks/sequence"
)

func TestWildGenomesGetFiniteScoresOnEveryTask(t *testing.T) {
	for _, kind := range slices.Concat(maze.Kinds(), sequence.Kinds) {
		if kind.Input != "" {
			continue
		}
		values := param.NewValues(map[string]string{"seed": "1", "corridor": "5,15,30", hiddenKey: "1", statesKey: "3"})
		info, err := kind.New(values, "")
		if err != nil {
			t.Fatal(err)
		}
		problem := method.Problem{Info: kind.Info, Task: info, Values: values}
		judges := []judge{judgeExactly(problem), recipeFor(kind.Info).judge(problem)}
		for seed := range 8 {
			genome := wildGenome(num.NewRand(1, kind.Name, seed), ShapeOf(problem))
			for _, score := range judges {
				var v verdict
				if score(genome, &v); math.IsNaN(0 * (v.Fitness + v.Loss + v.Flaw)) {
					t.Errorf("%s: %+v for\n%s", kind.Name, v, genome.Rules())
				}
			}
			replay, err := trialOf(problem).Play(NewNetwork(ShapeOf(problem), genome), task.Scene{})
			if err != nil || slices.ContainsFunc(slices.Concat(replay.Inside.Values, replay.Inside.Activity), func(x float32) bool { return !(abs(x) <= Limit) }) {
				t.Errorf("%s: the replay fails or leaves its bounds (%v) for\n%s", kind.Name, err, genome.Rules())
			}
		}
	}
}
