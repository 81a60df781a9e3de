package methods_test

import (
	"errors"
	"strings"
	"testing"

	"engram/engine"
	"engram/engine/internal/methodtest"
	"engram/engine/method"
	"engram/engine/methods/rivals"
	"engram/engine/methods/senn/evolution"
)

var errSeenEnough = errors.New("the test has seen enough")

// watched is a method that shows the stage of each report to a function, and ends
// when that returns true. The engine's own progress depends on the clock.
type watched struct {
	method.Method
	see func(stage string) (enough bool)
}

func (w watched) Info() method.Info {
	info := w.Method.Info()
	info.Name = "watched"
	return info
}

func (w watched) Search(run *method.Run) (method.Stop, error) {
	run.Report = func(snapshot func() method.Snapshot) error {
		if w.see(snapshot().Stage) {
			return errSeenEnough
		}
		return nil
	}
	return w.Method.Search(run)
}

func TestASearchThatRestartsSaysSo(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		method      method.Method
		keys        string
		first, want string // how the first stage and a later one begin
	}{
		{evolution.Method{}, "task=t-maze-signal states=1 hidden=1", "Making the first population", "Fresh start 1: Searching"},
		{evolution.Method{}, "task=same-cues", "Generation 1", "Fresh start 1: Generation"},
		{rivals.FeedForward, "task=t-maze-signal", "Generation 1", "Fresh start 1: Generation"},
	} {
		var stages []string
		catalogue := methodtest.Catalogue.WithMethods(watched{test.method, func(stage string) bool {
			stages = append(stages, stage)
			return strings.HasPrefix(stage, test.want)
		}})
		spec := methodtest.Spec(t, catalogue, "method=watched max-evaluations=100000 "+test.keys, "")
		_, err := engine.Run(t.Context(), spec, engine.Options{Threads: 1})
		if len(stages) == 0 {
			t.Fatalf("%s: no stage, and the error %v", test.keys, err)
		}
		if !errors.Is(err, errSeenEnough) || stages[0] != test.first {
			t.Errorf("%s: the stages go from %q to %q, want %q and then %q",
				test.keys, stages[0], stages[len(stages)-1], test.first, test.want)
		}
	}
}
