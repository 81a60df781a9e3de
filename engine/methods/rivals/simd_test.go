//go:build go1.27 && goexperiment.simd

package rivals_test

import (
	"testing"

	"engram/engine"
	"engram/engine/internal/methodtest"
	"engram/engine/task"
)

// The cart's test runs a batch of networks, and a replay always runs the plain one.
func TestTheCartsTestAgreesWithItsReplays(t *testing.T) {
	t.Parallel()
	result := methodtest.Train(t, "task=double-pole method=cma-es max-evaluations=6000")
	model, err := engine.Load(result.Spec, result.Model)
	if err != nil {
		t.Fatal(err)
	}
	passed := 0
	for start := range result.Test.Cases {
		replay, err := model.Replay(task.Scene{Case: 1 + start})
		if err != nil {
			t.Fatal(err)
		}
		if replay.Success {
			passed++
		}
	}
	if passed != result.Test.Passed || passed == 0 {
		t.Errorf("%d replays succeed, and the test passed %d", passed, result.Test.Passed)
	}
}
