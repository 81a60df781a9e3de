package rivals_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"engram/engine"
	"engram/engine/method"
	"engram/engine/methods/internal/recurrent"
	"engram/engine/num"
	"engram/engine/task"
)

var (
	rivals = []string{"feedforward", "ctrnn", "cma-es", "cosyne", "esp", "neat"}
	// scenes has a task of each family, and the cart with both presets.
	scenes = []string{"task=t-maze-exploration", "task=anbncn", "task=double-pole", "task=double-pole preset=paper"}
)

// specOf reads keys written as "task=anbncn seed=2".
func specOf(t *testing.T, keys string) engine.Spec {
	t.Helper()
	values := map[string]string{}
	for field := range strings.FieldsSeq(keys) {
		key, value, _ := strings.Cut(field, "=")
		values[key] = value
	}
	spec, err := engine.ParseSpec(values, "")
	if err != nil {
		t.Fatal(err)
	}
	return spec
}

func train(t *testing.T, keys string, options engine.Options) engine.Result {
	t.Helper()
	result, err := engine.Run(t.Context(), specOf(t, keys), options)
	if err != nil {
		t.Fatalf("%s: %v", keys, err)
	}
	return result
}

func play(t *testing.T, result engine.Result, scene engine.Scene) *task.Replay {
	t.Helper()
	model, err := engine.Load(result.Spec, result.Model)
	if err != nil {
		t.Fatal(err)
	}
	replay, err := model.Replay(scene)
	if err != nil {
		t.Fatal(err)
	}
	return replay
}

func TestRivalsWithAMemorySolveATaskThatNeedsOne(t *testing.T) {
	for _, rival := range rivals[1:] {
		solves := func(seed int) bool {
			keys := fmt.Sprintf("task=t-maze-exploration method=%s max-evaluations=20000 seed=%d", rival, seed)
			return train(t, keys, engine.Options{}).Solved
		}
		if !slices.ContainsFunc([]int{1, 2, 3, 4, 5}, solves) {
			t.Errorf("%s solved it with none of five seeds", rival)
		}
	}
}

func TestFeedForwardHasNoMemory(t *testing.T) {
	result := train(t, "task=t-maze-exploration method=feedforward max-evaluations=20000", engine.Options{})
	if result.Solved {
		t.Errorf("solved t-maze-exploration: %s", result.Summary)
	}
	reactions, repeats := map[[4]float32][]float32{}, 0
	for scene := range 2 {
		replay := play(t, result, engine.Scene{Case: scene})
		for frame, activity := range slices.Collect(slices.Chunk(replay.Inside.Activity, len(replay.Inside.Nodes))) {
			if replay.Maze.Frames[frame].Step == 0 {
				continue
			}
			sight := [4]float32(activity)
			if before, seen := reactions[sight]; seen {
				if repeats++; !slices.Equal(before, activity) {
					t.Fatalf("the same sight brought %v and then %v", before, activity)
				}
			}
			reactions[sight] = activity
		}
	}
	if repeats == 0 {
		t.Error("no sight came twice")
	}
}

func TestWorkersDoNotShowInAResult(t *testing.T) {
	for _, rival := range rivals {
		for _, scene := range scenes {
			// A generation this large is split into jobs, and the budget ends within the second or third.
			keys := scene + " max-evaluations=1500 population=300 method=" + rival
			if rival == "esp" {
				keys += " population=30"
			}
			worker, err := engine.NewWorker(specOf(t, keys))
			if err != nil {
				t.Fatal(err)
			}
			jobs := 0
			one := train(t, keys, engine.Options{Workers: []method.Worker{func(job []byte) ([]byte, error) {
				jobs++
				return worker(job)
			}}})
			three := train(t, keys, engine.Options{Threads: 3})
			if jobs < 3 || one.Digest != three.Digest || one.Steps != three.Steps || !slices.Equal(one.History, three.History) {
				t.Errorf("%s: %d jobs; one worker gives %s and three give %s", keys, jobs, one.Digest, three.Digest)
			}
			if last := one.History[len(one.History)-1][1]; last != one.Fitness && !one.Solved {
				t.Errorf("%s: the search's best was %v, and its model scores %v", keys, last, one.Fitness)
			}
		}
	}
}

func TestResultsSaveAndReplayWithTheirActivity(t *testing.T) {
	for _, rival := range rivals {
		for _, scene := range scenes {
			keys := scene + " max-evaluations=200 method=" + rival
			result := train(t, keys, engine.Options{})
			text, _ := json.Marshal(result)
			saved, err := engine.ParseResult(text)
			if err == nil {
				saved, err = saved.Rescore()
			}
			if err != nil || saved.Digest != result.Digest || !maps.Equal(saved.Spec.Keys(), result.Spec.Keys()) {
				t.Fatalf("%s: the saved file differs: %v", keys, err)
			}
			replay := play(t, saved, engine.Scene{})
			if in := replay.Inside; len(in.Links) == 0 || len(in.Activity) != replay.Frames*len(in.Nodes) || in.Nodes[len(in.Nodes)-1].Layer != 2 {
				t.Errorf("%s: %d frames, %d nodes, %d links and %d activities", keys, replay.Frames, len(in.Nodes), len(in.Links), len(in.Activity))
			}
		}
	}
}

func TestSmallestSettingsKeepToTheirBudgets(t *testing.T) {
	for _, rival := range append(rivals, "senn") {
		for _, scene := range scenes {
			for _, budget := range []int{1, 51, 150} {
				keys := fmt.Sprintf("%s method=%s population=4 max-evaluations=%d", scene, rival, budget)
				if result := train(t, keys, engine.Options{}); result.Evaluations > budget || result.Evaluations < budget-51 {
					t.Errorf("%s: spent %d", keys, result.Evaluations)
				}
			}
		}
	}
}

func TestPaperRunsUntilTheChampionEndures(t *testing.T) {
	result := train(t, "task=double-pole method=cma-es preset=paper", engine.Options{})
	if result.Stop != method.StopSolved || !result.Solved || result.Steps < 100_000 || *result.SolvedAt > result.Evaluations {
		t.Fatalf("stopped as %s: %s", result.Stop, result.Summary)
	}
	// A push of nothing makes the replay ten times as long as a training episode.
	if replay := play(t, result, engine.Scene{Pushes: []task.Push{{Step: 10_000}}}); !replay.Success || replay.Frames <= 10_000 {
		t.Error(replay.Outcome)
	}
}

// A replay always runs the readable network, and a test runs the kernel if there is one.
func TestTheCartsTestAgreesWithItsReplays(t *testing.T) {
	result := train(t, "task=double-pole method=cma-es max-evaluations=6000", engine.Options{})
	model, err := engine.Load(result.Spec, result.Model)
	if err != nil {
		t.Fatal(err)
	}
	passed := 0
	for start := range result.Test.Cases {
		if replay, err := model.Replay(engine.Scene{Case: 1 + start}); err == nil && replay.Success {
			passed++
		}
	}
	if passed != result.Test.Passed || passed == 0 {
		t.Errorf("%d replays succeed, and the test passed %d", passed, result.Test.Passed)
	}
}

// wildModel has links in any order, some of them twice, with the most extreme numbers allowed.
func wildModel(r *num.Rand, inputs, outputs int) recurrent.Model {
	wild := func() float32 { return []float32{recurrent.MaxWeight, -recurrent.MaxWeight, 1e-44, 0, 1}[r.IntN(5)] }
	m := recurrent.Model{Sigmoid: []recurrent.Sigmoid{recurrent.Tanh, recurrent.Logistic}[r.IntN(2)], Layered: r.Chance(0.5)}
	neurons, leaky := outputs+r.IntN(4), r.Chance(0.5)
	for range neurons {
		if m.Biases = append(m.Biases, wild()); leaky {
			m.Taus = append(m.Taus, max(1, wild()))
		}
	}
	for range r.IntN(12) {
		m.Links = append(m.Links, task.Link{From: r.IntN(inputs + neurons), To: inputs + r.IntN(neurons), Weight: wild()})
	}
	return m
}

func TestWildModelsStayFinite(t *testing.T) {
	for scene, shape := range map[string][2]int{"task=t-maze-exploration": {4, 3}, "task=three-in-a-row": {1, 1}, "task=double-pole": {3, 1}} {
		spec := specOf(t, scene+" method=neat")
		for i := range 40 {
			text, _ := json.Marshal(wildModel(num.NewRand(1, scene, i), shape[0], shape[1]))
			result, err := engine.Result{Spec: spec, Model: text}.Rescore() // whose digest refuses a NaN
			if err != nil {
				t.Fatalf("%s: %v\n%s", scene, err, text)
			}
			if slices.ContainsFunc(play(t, result, engine.Scene{}).Inside.Activity, func(x float32) bool { return !(math.Abs(float64(x)) < 1.001) }) {
				t.Errorf("%s: an activity is out of range\n%s", scene, text)
			}
		}
	}
}

func TestPublishedCountsAreMarkedOnlyWhereTheyApply(t *testing.T) {
	for keys, want := range map[string]int{
		"task=double-pole preset=paper":                 3_416,
		"task=double-pole preset=paper physics=hanging": 0,
		"task=double-pole":                              0,
		"task=majority preset=paper":                    0,
	} {
		if notes := specOf(t, keys+" method=cosyne").Notes(); notes.Evaluations != want || len(notes.How) < 2 {
			t.Errorf("%s: %+v", keys, notes)
		}
	}
}

func TestStateEnhancedFiltersBalanceTheCart(t *testing.T) {
	if result := train(t, "task=double-pole method=senn max-evaluations=5000", engine.Options{}); !result.Solved || result.Test.Passed < 50 {
		t.Error(result.Summary)
	}
}
