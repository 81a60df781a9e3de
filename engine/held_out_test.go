package engine_test

import (
	"slices"
	"strings"
	"testing"

	"engram/engine"
	"engram/engine/internal/methodtest"
)

// wantHeldOut checks whether a result's summary and the names of its cases call its test held out.
func wantHeldOut(t *testing.T, what string, result engine.Result, want bool) {
	t.Helper()
	if result.Test == nil {
		t.Fatalf("%s: the test has no score", what)
	}
	if strings.Contains(result.Summary, "held-out") != want {
		t.Errorf("%s: the summary is %q", what, result.Summary)
	}
	cases := methodtest.Replay(t, result, engine.Scene{}).Cases
	if slices.ContainsFunc(cases, func(name string) bool { return strings.Contains(name, "held out") }) != want {
		t.Errorf("%s: the last case is %q", what, cases[len(cases)-1])
	}
}

func TestNothingIsHeldOutFromAnAncestor(t *testing.T) {
	for name, data := range map[string]string{"sequences": threeLabels, "majority": ""} {
		keys := map[string]string{"task": name, "max-evaluations": "100"}
		parent := trainOn(t, keys, data, engine.Options{})
		wantHeldOut(t, name+" from scratch", parent, true)

		keys["seed"] = "2"
		keys["ancestor"] = string(parent.Model)
		wantHeldOut(t, name+" from an ancestor", trainOn(t, keys, data, engine.Options{}), false)
	}
}

func TestNothingIsHeldOutFromAModelOfAnotherSplit(t *testing.T) {
	for age, trained := range newAndOld(trainOnThreeLabels(t, engine.Options{})) {
		for _, change := range []struct {
			key, value string
			heldOut    bool
		}{{"holdout", "0.5", false}, {"seed", "2", false}, {"max-evaluations", "7", true}} {
			what := age + " model with another " + change.key
			spec, err := trained.Spec.With(map[string]string{change.key: change.value})
			if err != nil {
				t.Fatal(err)
			}
			moved, err := trained.On(spec)
			if err != nil {
				t.Fatal(err)
			}
			moved, err = moved.Rescore()
			if err != nil {
				t.Fatal(err)
			}
			wantHeldOut(t, what, moved, change.heldOut)

			shared := moved.Public(engine.InLink).Model
			if strings.Contains(string(shared), "apple") {
				t.Errorf("%s: a link gives away a label in %s", what, shared)
			}
			received, err := engine.Result{Spec: spec, Model: shared}.Rescore()
			wantSameScores(t, what, received, err, moved)
			wantHeldOut(t, what+", shared", received, change.heldOut)
		}

		second, err := onSecondFile(trained, threeLabels+"aa,apple\n")
		if err != nil {
			t.Fatal(err)
		}
		wantHeldOut(t, age+" model on a second file", second, false)
	}
}

func TestOnlyTheKeysThatChooseTheTestAreMarkedAsSplitting(t *testing.T) {
	var marked []string
	for _, p := range engine.Builtin().Params() {
		if p.Splits {
			marked = append(marked, p.Key)
		}
	}
	slices.Sort(marked)
	if want := []string{"holdout", "symbols"}; !slices.Equal(marked, want) {
		t.Errorf("the marked keys are %v, want %v", marked, want)
	}
}
