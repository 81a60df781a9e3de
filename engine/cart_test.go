package engine_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"engram/engine"
	"engram/engine/internal/methodtest"
	"engram/engine/method"
	"engram/engine/tasks/cart"
)

// cartSpec takes keys as in "preset=paper n=20".
func cartSpec(t testing.TB, keys string) engine.Spec {
	t.Helper()
	return methodtest.Spec(t, engine.Builtin(), "task=double-pole "+keys, "")
}

func runCart(t testing.TB, keys string, options engine.Options) (engine.Result, *engine.Model) {
	t.Helper()
	result := methodtest.Run(t, cartSpec(t, keys), options)
	model, err := engine.Load(result.Spec, result.Model)
	if err != nil {
		t.Fatalf("%s: %v", keys, err)
	}
	return result, model
}

// Small runs on upright poles, which fall too soon for the test to take long.
var smallCartRuns = []string{"rounds=3", "preset=paper physics=upright n=12 k=2 reservoir=15"}

func TestQuickBalancesUprightPoles(t *testing.T) {
	if testing.Short() {
		t.Skip("a whole search")
	}
	result, model := runCart(t, "", engine.Options{})
	if !result.Solved || result.Test.Passed < 450 || result.Steps > 5e6 || result.Stop != method.StopComplete {
		t.Errorf("%s after %d steps (%s)", result.Summary, result.Steps, result.Stop)
	}
	if last := result.History[len(result.History)-1]; last[1] != result.Fitness {
		t.Errorf("the search saw a fitness of %v, and the saved model gets %v", last[1], result.Fitness)
	}
	starts := model.Assess().Passed
	for _, survived := range []bool{true, false} {
		start := slices.Index(starts, survived)
		if replay, err := model.Replay(engine.Scene{Case: start + 1}); err != nil || replay.Success != survived {
			t.Errorf("start %d: the map says %v, and the replay does not (%v)", start, survived, err)
		}
	}
}

func TestPaperTakesOneEpisodeAnEntry(t *testing.T) {
	var filled int
	result, model := runCart(t, "preset=paper n=10 k=2 reservoir=8", engine.Options{
		Progress: func(p engine.Progress) { filled = len(p.Snapshot.Draft.Tables) },
	})
	if result.Evaluations != 80 || result.Stop != method.StopComplete || result.Spec.Get("physics") != "hanging" || filled == 0 {
		t.Errorf("%d evaluations, stop %s, %d entries shown", result.Evaluations, result.Stop, filled)
	}

	// An entry is the fitness of its output alone.
	selection, _ := model.Selection()
	if !slices.Equal(selection.Chosen.Bits, selection.Optimum.Bits) || selection.Optimum.Objective <= selection.AllOn.Objective {
		t.Errorf("chose %+v; the optimum is %+v and all on %+v", selection.Chosen, selection.Optimum, selection.AllOn)
	}
	var err error
	if result.Model, err = model.Reselect(selection.Single.Bits, 1); err != nil {
		t.Fatal(err)
	}
	single, err := result.Rescore()
	if want := slices.Max(selection.Tables[selection.SingleOutput]); err != nil || math.Abs(single.Fitness-want) > 1e-6 {
		t.Errorf("the best single output scores %v, and its entry is %v (%v)", single.Fitness, want, err)
	}
}

func TestCartRunsIgnoreTheWorkers(t *testing.T) {
	for _, keys := range smallCartRuns {
		one, _ := runCart(t, keys, engine.Options{Threads: 1})
		three, _ := runCart(t, keys, engine.Options{Threads: 3})
		if one.Digest != three.Digest || one.Steps != three.Steps {
			t.Errorf("%s: one worker gives %s in %d steps, and three %s in %d", keys, one.Digest, one.Steps, three.Digest, three.Steps)
		}
	}
}

func TestCartRunsKeepToTheirBudget(t *testing.T) {
	for _, preset := range []string{"quick", "paper physics=upright reservoir=5"} {
		for _, budget := range []int{1, 7, 300, 380, 700, 2100} {
			result, _ := runCart(t, fmt.Sprintf("preset=%s max-evaluations=%d", preset, budget), engine.Options{})
			if result.Evaluations > budget || result.Evaluations < budget-450 || result.Stop != method.StopBudget {
				t.Errorf("%s with a budget of %d: %d evaluations, stop %s", preset, budget, result.Evaluations, result.Stop)
			}
		}
	}
}

func TestOddCartSettingsStayFinite(t *testing.T) {
	for _, base := range smallCartRuns {
		for _, odd := range []string{
			"radius=0", "radius=2", "reservoir=1", "n=1 k=0", "n=3 k=2 wrap=false", "selection=all", "selection=random top=1",
			"start=0,0,0,0", "start=2.4,10,36,360", "noise=0.1", "cart-mass=0.1 pole-masses=2,2 pole-lengths=0.05,0.05",
		} {
			result, model := runCart(t, base+" "+odd, engine.Options{})
			selection, _ := model.Selection()
			allOff, err := model.Reselect(make([]int, selection.N), selection.Top)
			if err != nil {
				t.Fatal(err)
			}
			for _, text := range []json.RawMessage{result.Model, allOff} {
				model, err := engine.Load(result.Spec, text)
				if err != nil {
					t.Fatal(err)
				}
				replay, _ := model.Replay(engine.Scene{})
				if slices.ContainsFunc(slices.Concat(replay.World.(*cart.Replay).States, replay.Inside.Activity), func(x float32) bool { return x-x != 0 }) {
					t.Errorf("%s %s: the replay is not finite", base, odd)
				}
			}
		}
	}
}

const tinyEnsemble = `{"selection":[1,0],"tables":[[0,1,2,3],[0,1,2,3]],"seed":"1","probes":[[1,2],[3,4]]}`

func TestDamagedEnsemblesAreRefused(t *testing.T) {
	spec := cartSpec(t, "n=2 k=1 reservoir=2")
	for _, c := range [][3]string{
		{"", "", "<nil>"},
		{"[1,0]", "[1]", `model: "selection" has 1 bits`},
		{"[1,0]", "[true,0]", `model: "selection`},
		{",[3,4]", "", `model: has 1 "probes"`},
		{"[3,4]", "[3]", "model: probe 1 has 1 weights"},
		{"[3,4]", "[3,1e30]", "model: probe 1 has a weight beyond"},
		{`"1"`, `"x"`, "model: "},
	} {
		_, err := engine.Load(spec, []byte(strings.Replace(tinyEnsemble, c[0], c[1], 1)))
		if !strings.HasPrefix(fmt.Sprint(err), c[2]) {
			t.Errorf("%s for %s: got %v, want %q", c[1], c[0], err, c[2])
		}
	}
}

func FuzzLoadEnsemble(f *testing.F) {
	spec := cartSpec(f, "n=2 k=1 reservoir=2")
	f.Add(tinyEnsemble)
	f.Fuzz(func(t *testing.T, text string) {
		model, err := engine.Load(spec, []byte(text))
		if _, refused := errors.AsType[*engine.InputError](err); refused {
			return
		}
		selection, _ := model.Selection()
		replay, _ := model.Replay(engine.Scene{})
		if _, err := json.Marshal([]any{selection, []float32(replay.World.(*cart.Replay).States)}); err != nil {
			t.Error(err)
		}
	})
}

func TestExportedEnsemblesGiveTheReplaysForces(t *testing.T) {
	if runtime.GOOS == "js" {
		t.Skip("WebAssembly cannot start programs")
	}
	for _, keys := range smallCartRuns {
		result, model := runCart(t, keys, engine.Options{})
		var input strings.Builder
		var want []float32
		for _, start := range []int{0, 200} {
			replay, _ := model.Replay(engine.Scene{Case: start})
			for frame := 1; frame < replay.Frames; frame++ {
				sensors := replay.Inside.Activity[frame*len(replay.Inside.Nodes):]
				fmt.Fprintln(&input, float64(sensors[0]), float64(sensors[1]), float64(sensors[2]))
				want = append(want, replay.World.(*cart.Replay).States[frame*cart.Columns])
			}
			input.WriteString("\n")
		}
		for _, language := range methodtest.Languages {
			var got []float32
			for _, force := range methodtest.RunExport(t, result, language, input.String()) {
				got = append(got, float32(force))
			}
			if !slices.Equal(got, want) {
				t.Errorf("%s in %s: got %v, want %v", keys, language, got, want)
			}
		}
	}
}

// Compare the rows: ten times the probes should take about ten times the time
// and memory, and ten times the reservoir follows its links.
func BenchmarkCartRun(b *testing.B) {
	for _, keys := range []string{
		"preset=paper top=20 n=100", "preset=paper top=20 n=1000", "rounds=20 n=20", "rounds=20 n=200", "rounds=20 reservoir=200",
	} {
		b.Run(keys, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				result, _ := runCart(b, keys, engine.Options{Threads: 1})
				b.ReportMetric(result.Seconds, "search-s")
				b.ReportMetric(float64(result.Steps), "steps")
			}
		})
	}
}
