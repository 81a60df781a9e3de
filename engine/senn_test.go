package engine_test

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"

	"engram/engine"
	"engram/engine/internal/methodtest"
	"engram/engine/method"
)

// savedMice returns the reference mice, each with the fitness that it must get.
func savedMice(t *testing.T) (mice []engine.Result) {
	t.Helper()
	text, err := os.ReadFile("testdata/senn-genomes.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(text) {
		if !bytes.Contains(line, []byte(`"fitness"`)) {
			continue
		}
		mouse, err := engine.ParseResult(line)
		if err != nil {
			t.Fatal(err)
		}
		mice = append(mice, mouse)
	}
	if len(mice) != 8 {
		t.Fatalf("read %d mice, want 8", len(mice))
	}
	return mice
}

func TestSavedMiceGetTheirFitness(t *testing.T) {
	for _, mouse := range savedMice(t) {
		got, err := mouse.Rescore()
		if err != nil || got.Fitness != mouse.Fitness {
			t.Errorf("%s: fitness %v, error %v; want %v", mouse.Spec.Get("task"), got.Fitness, err, mouse.Fitness)
		}
	}
}

func mazeSpec(t *testing.T, keys, maze string) engine.Spec {
	t.Helper()
	return methodtest.Spec(t, engine.Builtin(), keys, maze)
}

func TestABuiltInMazeAsTextGivesTheSameFitness(t *testing.T) {
	for _, mouse := range savedMice(t) {
		text, attempts, ok := engine.MazeText(mouse.Spec)
		if !ok {
			t.Fatalf("%s has no text", mouse.Spec.Get("task"))
		}
		limits := strings.ReplaceAll(strings.Trim(fmt.Sprint(attempts), "[]"), " ", ",")
		drawn := engine.Result{Spec: mazeSpec(t, "task=maze hidden=5 states=3 attempts="+limits, text), Model: mouse.Model}
		got, err := drawn.Rescore()
		if err != nil || got.Fitness != mouse.Fitness || got.Optimal != (got.Fitness == 124 || got.Fitness == 166) {
			t.Errorf("%s as text: fitness %v, optimal %v, %v; want %v", mouse.Spec.Get("task"), got.Fitness, got.Optimal, err, mouse.Fitness)
		}
		if again, _, _ := engine.MazeText(drawn.Spec); again != text {
			t.Errorf("the text came back as\n%s", again)
		}
	}
	for _, keys := range []string{"task=t-maze-signal corridor=100", "task=maze", "task=majority"} {
		if _, _, ok := engine.MazeText(mazeSpec(t, keys, "")); ok {
			t.Errorf("%s has a text", keys)
		}
	}
}

func TestAMouseReplaysInTheLongestCorridor(t *testing.T) {
	mouse := savedMice(t)[3]
	model, err := engine.Load(mazeSpec(t, "task=t-maze-signal hidden=5 states=3 corridor=10000", ""), mouse.Model)
	if err != nil {
		t.Fatal(err)
	}
	replay, err := model.Replay(engine.Scene{Case: 1})
	if err != nil {
		t.Fatal(err)
	}
	if replay.Outcome != "Finds the cheese in 10,004 steps." || replay.Cases[1] != "Corridor of 10,000, right" {
		t.Errorf("%v: %s", replay.Cases, replay.Outcome)
	}
	inside, cells := replay.Inside, 10_005*(4+5+3)
	if len(inside.Activity) != cells || len(inside.Active) != cells || len(inside.Values) != 3*cells || len(inside.Links) != 35 {
		t.Fatalf("the inside has %d activities, %d gene sets, %d values and %d links", len(inside.Activity), len(inside.Active), len(inside.Values), len(inside.Links))
	}
	if last := inside.Links[34]; inside.Nodes[last.From].Name != "hidden 5" || inside.Nodes[last.To].Name != "forward" || inside.Activity[cells-1] <= 0.5 {
		t.Errorf("the last link is %+v, and the last activity %v", last, inside.Activity[cells-1])
	}
}

func TestAMazeTraceCoversEveryCase(t *testing.T) {
	mouse := savedMice(t)[2]
	model, err := engine.Load(mouse.Spec, mouse.Model)
	if err != nil {
		t.Fatal(err)
	}
	var trace strings.Builder
	if err := engine.WriteTrace(&trace, model, engine.Scene{}); err != nil {
		t.Fatal(err)
	}
	// Three cases of three attempts, each of which starts at the same square.
	if starts := strings.Count(trace.String(), ",0,4,7,N,"); starts != 9 {
		t.Errorf("the trace has %d starts, want 9", starts)
	}
}

func TestMazeSearchesCountWhatTheySpend(t *testing.T) {
	for _, keys := range []string{"max-evaluations=1", "max-evaluations=701 population=30 batch=16", "max-evaluations=301 population=50 preset=paper"} {
		spec := mazeSpec(t, "task=three-branch "+keys, "")
		var snapshot method.Snapshot
		one := methodtest.Run(t, spec, engine.Options{Threads: 1, Progress: func(p engine.Progress) { snapshot = p.Snapshot }})
		if three := methodtest.Run(t, spec, engine.Options{Threads: 3}); three.Digest != one.Digest || three.Steps != one.Steps {
			t.Errorf("%s: three workers give %s, and one %s", keys, three.Digest, one.Digest)
		}
		if fmt.Sprint(one.Evaluations) != spec.Get("max-evaluations") || one.Stop != method.StopBudget {
			t.Errorf("%s: stopped by %s after %d evaluations", keys, one.Stop, one.Evaluations)
		}
		// The search gives up on stuck mice, but must report true scores.
		if last := one.History[len(one.History)-1]; last[1] != one.Fitness {
			t.Errorf("%s: the search reported %v for a mouse of fitness %v", keys, last[1], one.Fitness)
		}
		if one.Evaluations > 1 && (snapshot.Median < one.Fitness || snapshot.Behaviours < 1 || len(snapshot.Gains) < 8) {
			t.Errorf("%s: snapshot %+v", keys, snapshot)
		}
	}
}

func TestBothPresetsMasterADrawnMaze(t *testing.T) {
	for _, keys := range []string{"preset=quick", "preset=paper population=200"} {
		result := methodtest.Run(t, mazeSpec(t, "task=maze attempts=12 "+keys, "..C\n.##\n^##"), engine.Options{})
		if !result.Optimal || result.Fitness != 4 || result.Stop != method.StopOptimal {
			t.Errorf("%s: stopped by %s: %s", keys, result.Stop, result.Summary)
		}
	}
}

func TestASearchStartsFromItsAncestor(t *testing.T) {
	mouse := savedMice(t)[2]
	spec, err := mouse.Spec.With(map[string]string{"ancestor": string(mouse.Model), "max-evaluations": "300"})
	if err != nil {
		t.Fatal(err)
	}
	if result := methodtest.Run(t, spec, engine.Options{}); result.History[0] != [2]float64{1, mouse.Fitness} || result.Fitness > mouse.Fitness {
		t.Errorf("history %v from an ancestor of fitness %v", result.History, mouse.Fitness)
	}
	for change, want := range map[[2]string]string{
		{"ancestor", "{"}: "ancestor: must be one JSON object",
		{"states", "2"}:   "ancestor: gene 1: has 3 exponents, and states=2",
		{"hidden", "8"}:   "ancestor: has 35 weights, and with hidden=8 this task needs 56",
	} {
		changed, err := spec.With(map[string]string{change[0]: change[1]})
		if err == nil {
			_, err = engine.Run(t.Context(), changed, engine.Options{})
		}
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%v gives %v, want %q", change, err, want)
		}
	}
}
