package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"regexp"
	"strings"
	"testing"

	"engram/engine"
	"engram/engine/study"
)

func run(t *testing.T, keys map[string]string) engine.Result {
	t.Helper()
	keys["task"] = "recall"
	spec, err := catalogue.ParseSpec(keys, "")
	if err != nil {
		t.Fatal(err)
	}
	result, err := engine.Run(t.Context(), spec, engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestMethodsWithAMemorySolveTheTaskAndOneWithoutCannot(t *testing.T) {
	report, err := race(t.Context(), "nk,senn,cma-es,feedforward,climber", "1-5")
	if err != nil {
		t.Fatal(err)
	}
	optimal := map[string]int{}
	for _, row := range report.Races[0].Rows {
		optimal[row.Label] = row.Optimal.Count
	}
	// A hill climber can stick on a low hill, so it need not succeed every time.
	if optimal["climber"] == 0 {
		t.Error("the climber never solved every test start")
	}
	delete(optimal, "climber")
	if want := map[string]int{"nk": 5, "senn": 5, "cma-es": 5, "feedforward": 0}; !maps.Equal(optimal, want) {
		t.Errorf("of 5 runs, those that solve every test start are %v, want %v", optimal, want)
	}
}

func TestEverySuitableMethodRunsSavesLoadsAndReplays(t *testing.T) {
	tasks := catalogue.Tasks()
	methods := catalogue.Methods(tasks[len(tasks)-1])
	if len(methods) < 9 {
		t.Fatalf("only %d methods can attempt the task", len(methods))
	}
	for _, method := range methods {
		for _, preset := range []string{"quick", "paper"} {
			t.Run(method.Name+" "+preset, func(t *testing.T) {
				result := run(t, map[string]string{"method": method.Name, "preset": preset, "max-evaluations": "2000"})
				if result.Evaluations > 2000 {
					t.Errorf("the run spent %d evaluations", result.Evaluations)
				}
				checkSavedFile(t, result)
				checkLink(t, result)
			})
		}
	}
}

func checkSavedFile(t *testing.T, result engine.Result) {
	file, err := json.Marshal(result)
	if err != nil {
		t.Fatal(err)
	}
	opened, err := catalogue.ParseResult(file)
	if err != nil {
		t.Fatal(err)
	}
	rescored, err := opened.Rescore()
	if err != nil || rescored.Digest != result.Digest {
		t.Errorf("the saved file has digest %s and error %v, want %s", rescored.Digest, err, result.Digest)
	}
	if _, err := engine.ParseResult(file); err == nil || !strings.Contains(err.Error(), "recall") {
		t.Errorf("the built-in catalogue should not know the task, and says %v", err)
	}
}

func checkLink(t *testing.T, result engine.Result) {
	link, err := catalogue.ParseLink(engine.Link{Spec: result.Spec, Model: result.Model}.Fragment())
	if err != nil {
		t.Fatal(err)
	}
	model, err := engine.Load(link.Spec, link.Model)
	if err != nil {
		t.Fatal(err)
	}
	var trace strings.Builder
	if err := engine.WriteTrace(&trace, model, engine.Scene{}); err != nil {
		t.Fatal(err)
	}
	if !strings.HasPrefix(trace.String(), "case,step,reward,answer,cue,question") {
		t.Errorf("the trace begins %.80q", trace.String())
	}
}

func TestAStudyOfTheTaskIsWrittenAndReadBack(t *testing.T) {
	var file bytes.Buffer
	for seed := range 3 {
		line, err := study.Line(run(t, map[string]string{"method": "climber", "seed": fmt.Sprint(seed)}))
		if err != nil {
			t.Fatal(err)
		}
		file.Write(line)
	}
	var pool study.Study
	if _, err := study.ReadIn(catalogue, &file, pool.Add); err != nil {
		t.Fatal(err)
	}
	if runs := pool.Report().Runs; runs != 3 {
		t.Errorf("the study has %d runs, want 3", runs)
	}
}

func TestTheManualQuotesThisCode(t *testing.T) {
	read := func(path string) string {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	code := read("recall.go") + read("main.go") + read("network.go") + read("climber.go")
	blocks := regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(read("../../docs/extending.md"), -1)
	if len(blocks) == 0 {
		t.Fatal("the manual has no code")
	}
	for _, block := range blocks {
		if !strings.Contains(code, block[1]) {
			t.Errorf("the manual has code that this module lacks:\n%s", block[1])
		}
	}
}
