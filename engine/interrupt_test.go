package engine

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"engram/engine/method"
)

func TestALongStepIsAwaitedOnlyIfWorkCouldBeLost(t *testing.T) {
	for name, c := range map[string]struct {
		isFirst     bool // whether the step comes before any report
		models      int  // made before the step
		knowsToEnd  bool // whether it reports once more before the step
		wantAwaited bool
	}{
		"setting up":             {isFirst: true},
		"an ordinary step":       {models: 1},
		"making the first model": {wantAwaited: true},
		"finishing off":          {models: 1, knowsToEnd: true, wantAwaited: true},
	} {
		synctest.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			returned := false
			run := &method.Run{Report: func(func() method.Snapshot) error {
				if returned {
					t.Errorf("%s: progress was shown after the run had ended", name)
				}
				return ctx.Err()
			}}
			state, _, err := searchUntilCancelled(ctx, run, func(run *method.Run) (method.Stop, error) {
				run.Updates = c.models
				if !c.isFirst {
					_ = run.Report(nil)
				}
				cancel()
				if c.knowsToEnd {
					_ = run.Report(nil)
				}
				time.Sleep(time.Minute) // The clock of this test is simulated.
				run.Updates++
				return "", run.Report(nil)
			})
			returned = true
			time.Sleep(time.Hour)
			if awaited := state.Updates > c.models; awaited != c.wantAwaited || !errors.Is(err, context.Canceled) {
				t.Errorf("%s: awaited is %v, and the error %v", name, awaited, err)
			}
		})
	}
}
