package answer_test

import (
	"testing"
	"testing/synctest"
	"time"

	"engram/engine"
	"engram/wasm/call"
	"engram/wasm/call/answer"
)

func gain(evaluations int) engine.Progress {
	return engine.Progress{Evaluations: evaluations, Fitness: 1 / float64(evaluations), Model: []byte("{}")}
}

// The clock of synctest is simulated, so these take no time.
func TestWatchingAddsTenSecondsAtMost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for pace, want := range map[call.Pace]time.Duration{call.Watch: 10 * time.Second, call.Full: 0} {
			pacer, _ := answer.NewPacer(pace)
			began := time.Now()
			for evaluations := 64; evaluations < 100_000; evaluations += 64 {
				pacer.Wait(gain(evaluations))
			}
			if got := time.Since(began); got != want {
				t.Errorf("%s adds %v, want %v", pace, got, want)
			}
		}
	})
}

func TestAStepEndsAtTheNextReportAndStopEndsThePause(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pacer, ctx := answer.NewPacer(call.Step)
		passed := 0
		go func() {
			for _, progress := range []engine.Progress{{Evaluations: 1}, gain(2), gain(3)} {
				pacer.Wait(progress)
				passed++
			}
		}()
		if synctest.Wait(); passed != 0 {
			t.Errorf("%d reports passed, want none", passed)
		}
		pacer.Order(call.Stop)
		if synctest.Wait(); passed != 3 || ctx.Err() == nil {
			t.Errorf("after Stop, %d reports passed and the context has error %v", passed, ctx.Err())
		}
	})
}
