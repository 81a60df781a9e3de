package course

import (
	"context"
	"time"

	"engram/engine"
	"engram/engine/method"
)

// Verify marks a hand-in in this process. read returns its file, and options serve the
// repeat of its search. If ctx is cancelled, the mark has no status.
func (r Rules) Verify(ctx context.Context, read func() ([]byte, error), options engine.Options) Finding {
	found, ended := within(ctx, time.After(r.Time()), func(context.Context) Finding {
		file, err := read()
		if err != nil {
			return Unread(err)
		}
		return r.Examine(file)
	})
	if search := found.Search; search != nil {
		var timeUp <-chan time.Time
		if search.Timed {
			timeUp = time.After(r.Time())
		}
		examined := found
		found, ended = within(ctx, timeUp, func(ctx context.Context) Finding {
			stopped := engine.Result{Spec: search.Spec, Stop: method.StopInterrupted, Evaluations: search.StopAt()}
			return examined.Conclude(engine.Repeat(ctx, stopped, options))
		})
		if !ended {
			found = examined
		}
	}
	if !ended && ctx.Err() == nil {
		return r.TooSlow(found)
	}
	return found
}

// within returns what some work finds, unless the time is up or ctx is cancelled first.
// It does not wait for the work to notice that, since one step of it can take minutes.
func within(ctx context.Context, timeUp <-chan time.Time, work func(context.Context) Finding) (_ Finding, ended bool) {
	if ctx.Err() != nil {
		return Finding{}, false
	}
	workCtx, cancel := context.WithCancel(ctx)
	defer cancel()
	result := make(chan Finding, 1)
	go func() { result <- work(workCtx) }()
	select {
	case found := <-result:
		if ctx.Err() == nil { // A search that was cancelled would pass for one that ran past its claim.
			return found, true
		}
	case <-timeUp:
	case <-ctx.Done():
	}
	return Finding{}, false
}
