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
	withMemory = []string{"ctrnn", "cma-es", "cosyne", "esp", "neat"}
	allRivals  = append([]string{"feedforward"}, withMemory...)
	// problems has a task of each family, the cart with both presets, and tasks with no recipe.
	problems = []string{
		"task=t-maze-exploration", "task=anbncn", "task=double-pole", "task=double-pole preset=paper",
		"task=test-puck", "task=test-recall preset=paper", "task=test-echo", "task=test-echo-higher preset=paper",
	}
)

// specOf reads keys that are written as "task=anbncn seed=2". A later key overrides an earlier one.
func specOf(t testing.TB, keys string) engine.Spec {
	t.Helper()
	values := map[string]string{}
	for field := range strings.FieldsSeq(keys) {
		key, value, _ := strings.Cut(field, "=")
		values[key] = value
	}
	spec, err := catalogue.ParseSpec(values, "")
	if err != nil {
		t.Fatal(err)
	}
	return spec
}

func train(t testing.TB, keys string) engine.Result {
	t.Helper()
	return trainWith(t, keys, engine.Options{Threads: 1})
}

func trainWith(t testing.TB, keys string, options engine.Options) engine.Result {
	t.Helper()
	result, err := engine.Run(t.Context(), specOf(t, keys), options)
	if err != nil {
		t.Fatalf("%s: %v", keys, err)
	}
	return result
}

func load(t *testing.T, result engine.Result) *engine.Model {
	t.Helper()
	model, err := engine.Load(result.Spec, result.Model)
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func play(t *testing.T, result engine.Result, scene task.Scene) *task.Replay {
	t.Helper()
	replay, err := load(t, result).Replay(scene)
	if err != nil {
		t.Fatal(err)
	}
	return replay
}

// forEachPairing runs a subtest for each rival on each of the problems.
func forEachPairing(t *testing.T, test func(t *testing.T, keys string)) {
	for _, rival := range allRivals {
		for _, problem := range problems {
			keys := problem + " method=" + rival
			t.Run(keys, func(t *testing.T) { test(t, keys) })
		}
	}
}

func TestWorkersDoNotShowInAResult(t *testing.T) {
	forEachPairing(t, func(t *testing.T, keys string) {
		// A generation of 300 is split into jobs, and the budget ends part of the way through one.
		keys += " max-evaluations=1500 population=300"
		if strings.Contains(keys, "method=esp") {
			keys += " population=30"
		}
		worker, err := engine.NewWorker(specOf(t, keys))
		if err != nil {
			t.Fatal(err)
		}
		jobs := 0
		counting := func(job []byte) ([]byte, error) {
			jobs++
			return worker(job)
		}
		one := trainWith(t, keys, engine.Options{Workers: []method.Worker{counting}})
		three := trainWith(t, keys, engine.Options{Threads: 3})
		if jobs < 3 {
			t.Errorf("there were only %d jobs", jobs)
		}
		if one.Digest != three.Digest || one.Steps != three.Steps || !slices.Equal(one.History, three.History) {
			t.Errorf("one worker gives %s, and three give %s", one.Digest, three.Digest)
		}
		// A solved network replaces an unsolved one, even if its fitness is worse.
		if last := one.History[len(one.History)-1][1]; last != one.Fitness && !one.Solved {
			t.Errorf("the search's best was %v, but its model scores %v", last, one.Fitness)
		}
	})
}

func TestResultsSaveAndReplayWithTheirActivity(t *testing.T) {
	forEachPairing(t, func(t *testing.T, keys string) {
		result := train(t, keys+" max-evaluations=200")
		text, err := json.Marshal(result)
		if err != nil {
			t.Fatal(err)
		}
		saved, err := catalogue.ParseResult(text)
		if err != nil {
			t.Fatal(err)
		}
		saved, err = saved.Rescore()
		if err != nil || saved.Digest != result.Digest || !maps.Equal(saved.Spec.Keys(), result.Spec.Keys()) {
			t.Fatalf("the saved file differs: %v", err)
		}

		replay := play(t, saved, task.Scene{})
		inside := replay.Inside
		endsWithAnOutput := inside.Nodes[len(inside.Nodes)-1].Layer == 2
		if len(inside.Links) == 0 || !endsWithAnOutput || len(inside.Activity) != replay.Frames*len(inside.Nodes) {
			t.Errorf("%d frames have the nodes %v, %d links and %d activities",
				replay.Frames, inside.Nodes, len(inside.Links), len(inside.Activity))
		}
	})
}

func TestTinyBudgetsAreKept(t *testing.T) {
	const mostLeft = 51 // too few for the cart's round of 2 and its validation of 50
	forEachPairing(t, func(t *testing.T, keys string) {
		for _, budget := range []int{1, 2, 3, 32, 36, 51, 150} {
			result := train(t, fmt.Sprintf("%s population=4 max-evaluations=%d", keys, budget))
			if result.Evaluations > budget || result.Evaluations < budget-mostLeft {
				t.Errorf("spent %d of %d", result.Evaluations, budget)
			}
			if (result.Evaluations == 0) != (len(result.History) == 0) {
				t.Errorf("spent %d, and has the history %v", result.Evaluations, result.History)
			}
		}
	})
}

func TestPaperRunsUntilANetworkEndures(t *testing.T) {
	result := train(t, "task=double-pole method=cma-es preset=paper")
	if result.Stop != method.StopSolved || !result.Solved || result.Steps < 100_000 {
		t.Fatalf("stopped as %s after %d steps: %s", result.Stop, result.Steps, result.Summary)
	}
	// A push of nothing makes the replay ten times as long as a training episode.
	replay := play(t, result, task.Scene{Pushes: []task.Push{{Step: 10_000}}})
	if !replay.Success || replay.Frames <= 10_000 {
		t.Error(replay.Outcome)
	}
}

// extremeModel has links in any order, some of them twice, with the most extreme numbers allowed.
func extremeModel(random *num.Rand, inputs, outputs int) recurrent.Model {
	extremes := []float32{recurrent.MaxWeight, -recurrent.MaxWeight, 1e-44, 0, 1}
	extreme := func() float32 { return extremes[random.IntN(len(extremes))] }
	m := recurrent.Model{Sigmoid: recurrent.Tanh, Layered: random.Chance(0.5)}
	if random.Chance(0.5) {
		m.Sigmoid = recurrent.Logistic
	}
	neurons := outputs + random.IntN(4)
	leaky := random.Chance(0.5)
	for range neurons {
		m.Biases = append(m.Biases, extreme())
		if leaky {
			m.Taus = append(m.Taus, max(1, extreme()))
		}
	}
	m.Links = []task.Link{} // A saved model holds no null.
	for range random.IntN(12) {
		link := task.Link{From: random.IntN(inputs + neurons), To: inputs + random.IntN(neurons), Weight: extreme()}
		m.Links = append(m.Links, link)
	}
	return m
}

func TestExtremeModelsStayFinite(t *testing.T) {
	outOfRange := func(x float32) bool { return !(math.Abs(float64(x)) < 1.001) }
	for _, c := range []struct {
		task            string
		inputs, outputs int
	}{{"t-maze-exploration", 4, 3}, {"three-in-a-row", 1, 1}, {"double-pole", 3, 1}} {
		spec := specOf(t, "method=neat task="+c.task)
		for i := range 40 {
			text, _ := json.Marshal(extremeModel(num.NewRand(1, c.task, i), c.inputs, c.outputs))
			// Rescore fails on a fitness that is not finite.
			result, err := engine.Result{Spec: spec, Model: text}.Rescore()
			if err != nil {
				t.Fatalf("%s: %v\n%s", c.task, err, text)
			}
			if slices.ContainsFunc(play(t, result, task.Scene{}).Inside.Activity, outOfRange) {
				t.Errorf("%s: an activity is out of range\n%s", c.task, text)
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
		"task=test-recall preset=paper":                 0,
	} {
		if notes := specOf(t, keys+" method=cosyne").Notes(); notes.Evaluations != want {
			t.Errorf("%s: %+v", keys, notes)
		}
	}
}
