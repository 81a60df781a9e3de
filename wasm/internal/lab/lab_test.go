package lab_test

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"engram/engine"
	"engram/engine/param"
	"engram/wasm/call"
	"engram/wasm/internal/lab"
	"engram/wasm/internal/lab/labtest"
)

const shortRun = "task=t-maze-signal&max-evaluations=2000"

func TestAnExampleToursItsCasesAndRests(t *testing.T) {
	l, w := labtest.Open(t, shortRun)
	for ticks := 0; l.Playing; ticks++ {
		if l.Advance(0.1); ticks > 10_000 {
			t.Fatal("it plays for ever")
		}
		w.Settle()
	}
	if l.Shown.Label() != "Trained example" || l.Scene.Case != 5 || l.Frame() != l.LastFrame() {
		t.Errorf("%s rests in case %d, at frame %d of %d", l.Shown.Label(), l.Scene.Case, l.Frame(), l.LastFrame())
	}
}

func TestNewsWaitsThroughAPause(t *testing.T) {
	l, w := labtest.Open(t, shortRun)
	l.Evolve()
	w.Deliver(1)
	l.Pause()
	status := l.Status()
	if w.Settle(); l.Status() != status || l.State != lab.Paused || !slices.Equal(w.Paces, []call.Pace{call.Paused}) {
		t.Errorf("paused at %q, but now %s at %q after orders %v", status, l.State, l.Status(), w.Paces)
	}
	if l.Step(); len(l.Champions) != 2 || l.State != lab.Paused {
		t.Errorf("a step leads to %d champions and state %s, want 2 and paused", len(l.Champions), l.State)
	}
	l.Resume()
	if w.Settle(); l.State != lab.Done || l.Shown.Origin != lab.Trained {
		t.Errorf("state %s, showing %s", l.State, l.Shown.Label())
	}
	for i, champion := range l.Champions {
		l.Pick(i)
		if w.Settle(); l.Champion() != i || l.Shown.Result.Fitness != champion.Fitness {
			t.Errorf("champion %d had %v, but %d plays with %v", i, champion.Fitness, l.Champion(), l.Shown.Result.Fitness)
		}
	}
}

func TestResetIgnoresTheLateNewsOfItsSearch(t *testing.T) {
	l, w := labtest.Open(t, shortRun)
	l.Evolve()
	w.Deliver(2)
	l.Reset()
	if w.Settle(); l.State != lab.Ready || l.Result != nil || l.Replayed.Origin != lab.Example || !slices.Contains(w.Paces, call.Stop) {
		t.Errorf("state %s, playing %s, after orders %v", l.State, l.Replayed.Label(), w.Paces)
	}
}

func TestEachSlipIsNamedAndTheOtherKeysHold(t *testing.T) {
	l, _ := labtest.Open(t, shortRun)
	l.Set("population", "lots")
	l.Set("hidden", "3")
	l.Set("seed", "")
	if !slices.Equal(l.Faulty(), []string{"population", "seed"}) || l.Value("population") != "lots" || l.Spec.Get("hidden") != "3" {
		t.Errorf("faulty %v, with spec %v", l.Faulty(), l.Spec.Keys())
	}
	if l.Evolve(); l.Busy() || !strings.HasPrefix(l.Trouble, "population: ") {
		t.Errorf("busy %v, with trouble %q", l.Busy(), l.Trouble)
	}
}

func TestAKeyOfTheTaskMovesTheModelOnShow(t *testing.T) {
	l, w := labtest.Open(t, shortRun)
	l.Set("corridor", "1000")
	if w.Settle(); !l.Shown.Moved || l.Replay.Frames < 1000 || l.Shown.Result.Spec.Get("corridor") != "1000" {
		t.Errorf("%s plays %d frames", l.Shown.Label(), l.Replay.Frames)
	}
}

func TestTheAddressKeysMakeTheSameSpec(t *testing.T) {
	for _, task := range engine.Builtin().Tasks() {
		l, _ := labtest.Open(t, "task="+task.Name)
		for _, method := range engine.Builtin().Methods(task) {
			for _, preset := range []string{"paper", "quick"} {
				l.Set("method", method.Name)
				l.Set("preset", preset)
				if spec, err := engine.ParseSpec(l.Keys(), ""); err != nil || l.Faulty() != nil || !maps.Equal(spec.Keys(), l.Spec.Keys()) {
					t.Errorf("%v gives %v, error %v and faults %v; want %v", l.Keys(), spec.Keys(), err, l.Faulty(), l.Spec.Keys())
				}
			}
		}
	}
}

func TestASliderRisesThroughItsKeysWholeRange(t *testing.T) {
	for _, p := range engine.Builtin().Params() {
		if p.Kind != param.Integer && p.Kind != param.Real {
			continue
		}
		last := p.Min
		for stop := range lab.SliderStops + 1 {
			x, err := strconv.ParseFloat(lab.SliderValue(p, stop), 64)
			if err != nil || x < last || x > p.Max {
				t.Fatalf("%s: stop %d gives %v after %v", p.Key, stop, x, last)
			}
			last = x
		}
		if last < 0.95*p.Max {
			t.Errorf("%s ends at %v of %v", p.Key, last, p.Max)
		}
	}
}

func TestAPinnedKeyOutlastsOtherRecipes(t *testing.T) {
	l, _ := labtest.Open(t, "task=double-pole&n=24")
	physics := l.Spec.Get("physics")
	l.Pin([]string{"n", "physics"})
	for _, change := range [][2]string{{"preset", "paper"}, {"method", "senn"}, {"method", "nk"}} {
		if l.Set(change[0], change[1]); len(l.Faulty()) > 0 || l.Spec.Get("physics") != physics {
			t.Fatalf("after %v: faults in %v, and %s poles", change, l.Faulty(), l.Spec.Get("physics"))
		}
	}
	if n := l.Spec.Get("n"); n != "24" {
		t.Errorf("n is %s", n)
	}
}

func TestASlowLinkDoesNotUndoALaterOne(t *testing.T) {
	other, _ := labtest.Open(t, "task=majority")
	l, w := labtest.Open(t, shortRun)
	l.OpenModel(l.Shown.Subject, engine.Scene{}, 0, "", func() { t.Error("the slow link was opened") })
	l.Open(other.Spec, "")
	if w.Settle(); l.Shown.Spec.Get("task") != "majority" {
		t.Errorf("%s is on show", l.Shown.Spec.Get("task"))
	}
}

func TestAnExampleSaysWhereItDiffersFromTheSettings(t *testing.T) {
	for keys, want := range map[string]string{
		"task=t-maze-signal&seed=5":              "Trained example",
		"task=t-maze-signal&method=neat":         "Example by senn, not neat",
		"task=double-pole&preset=paper&n=20&k=2": "Example, with other settings",
		"task=t-maze-signal&preset=paper":        "Example, with other settings",
		"task=t-maze-signal&corridor=7":          "Trained example, in a changed world",
	} {
		if l, _ := labtest.Open(t, keys); l.Label() != want || (l.Difference() == "") != strings.HasPrefix(want, "Trained") {
			t.Errorf("%s: %q and %q, want %q", keys, l.Label(), l.Difference(), want)
		}
	}
}

func TestAPausedChampionIsScored(t *testing.T) {
	l, w := labtest.Open(t, shortRun)
	l.Evolve()
	w.Deliver(1)
	l.Pause()
	if w.Settle(); l.Shown.Result == nil || l.Shown.Result.Fitness != l.Progress.Fitness {
		t.Errorf("%s has scores %+v", l.Label(), l.Shown.Result)
	}
}
