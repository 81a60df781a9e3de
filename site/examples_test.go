package site_test

import (
	"encoding/json"
	"maps"
	"os"
	"strings"
	"testing"

	"engram/engine"
	"engram/site"
)

// A new task needs no example: its screen then opens with nothing trained.
func TestEveryTaskInTheListOfExamplesOpensSolved(t *testing.T) {
	list, err := os.ReadFile("examples/specs.txt")
	if err != nil {
		t.Fatal(err)
	}
	listed := 0
	for _, task := range engine.Builtin().Tasks() {
		if !strings.Contains(string(list), "\n"+task.Name+" ") {
			continue
		}
		listed++
		spec, err := engine.ParseSpec(map[string]string{"task": task.Name}, "")
		if err != nil {
			t.Fatal(err)
		}
		if example, found := site.Example(spec); !found || !example.Solved {
			t.Errorf("%s: found %v, solved %v", task.Name, found, example.Solved)
		}
	}
	if listed < 13 {
		t.Errorf("only %d tasks have an example", listed)
	}
}

func TestExamplesAreOfTheirSpecsAndScoreAsTheyClaim(t *testing.T) {
	list, err := os.ReadFile("examples/specs.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(list)) {
		name, keys, _ := strings.Cut(strings.TrimSpace(line), " ")
		if name == "#" || name == "" {
			continue
		}
		text, err := os.ReadFile("examples/" + name + ".json")
		if err != nil {
			t.Fatal(err)
		}
		var example engine.Result
		if err := json.Unmarshal(text, &example); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if link, err := engine.ParseLink(keys); err != nil || !maps.Equal(link.Spec.Keys(), example.Spec.Keys()) {
			t.Errorf("%s is not of its spec (error %v); run ./build.sh examples %s", name, err, name)
		}
		if fresh, err := example.Rescore(); err != nil || fresh.Digest != example.Digest || fresh.Summary != example.Summary {
			t.Errorf("%s: digest %s and %q, error %v; it claims %s and %q", name, fresh.Digest, fresh.Summary, err, example.Digest, example.Summary)
		}
	}
}
