package course_test

import (
	"maps"
	"os"
	"regexp"
	"testing"

	"engram/engine"
)

// The assignments of docs/teaching.md go as its "What to expect" says, and can be marked.
func TestTheReadyAssignments(t *testing.T) {
	manual := must(os.ReadFile("../../docs/teaching.md"))
	links := regexp.MustCompile(`(?m)^index\.html#.*challenge=.*$`).FindAllString(string(manual), -1)
	if len(links) != 3 {
		t.Fatalf("the manual has %d assignments", len(links))
	}
	for _, attempt := range []struct {
		assignment int
		keys       map[string]string
		solved     bool
		best       float64 // the best possible fitness, or 0 if the manual names none
	}{
		{0, nil, true, 124},
		{1, nil, true, 0},
		{1, map[string]string{"reservoir": "1"}, false, 0},
		{2, nil, true, 19},
		{2, map[string]string{"method": "feedforward"}, false, 0},
	} {
		rules := rulesOf(links[attempt.assignment])
		keys, _, _ := engine.SplitLink(links[attempt.assignment]) // It has just been parsed.
		maps.Copy(keys, attempt.keys)
		result := must(engine.Run(t.Context(), must(engine.ParseKeys(keys)), engine.Options{Threads: 1}))
		beliesBest := result.Fitness < attempt.best || result.Optimal && result.Fitness != attempt.best
		if result.Solved != attempt.solved || attempt.best > 0 && beliesBest {
			t.Errorf("assignment %d with %v: %s Its fitness is %v.", attempt.assignment+1, attempt.keys, result.Summary, result.Fitness)
		}
		if found := rules.Examine(fileOf(result).text()); found.Search == nil {
			t.Errorf("assignment %d with %v is %s: %s", attempt.assignment+1, attempt.keys, found.Mark.Status, found.Mark.Reason)
		}
	}
}
