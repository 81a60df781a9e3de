package race

import (
	"fmt"
	"time"

	"engram/engine/display"
	"engram/wasm/internal/activity"
	"engram/wasm/internal/words"
)

// leastEstimate is the shortest time left that Status tells, in seconds. Runs vary too much for a finer guess.
const leastEstimate = 10

// clock times a race without its pauses.
type clock struct {
	finishedBefore int // the runs that had ended when it started
	spent          time.Duration
	since          time.Time // zero while it stands still
}

// set starts or stops the clock.
func (c *clock) set(running bool, now time.Time) {
	c.spent = c.read(now)
	c.since = time.Time{}
	if running {
		c.since = now
	}
}

func (c *clock) read(now time.Time) time.Duration {
	if c.since.IsZero() {
		return c.spent
	}
	return c.spent + now.Sub(c.since)
}

// Done returns the share of the race that is done, from 0 to 1.
func (r *Race) Done() float64 {
	runs := float64(r.Finished())
	for _, job := range r.jobs {
		runs += job.done
	}
	return min(1, runs/float64(len(r.trials)))
}

// Status is the line beside the controls. It counts the plan's runs, and apart
// from those any other finished runs that the files hold.
func (r *Race) Status() string {
	text := fmt.Sprintf("%s of %s runs", display.Count(r.Finished()), display.Count(len(r.trials)))
	if others := r.pooledBeyondPlan(); others > 0 {
		text += " · " + display.Count(others) + " more from files"
	}
	done := r.Done()
	gained := done - float64(r.clock.finishedBefore)/float64(len(r.trials))
	spent := r.clock.read(time.Now()).Seconds()
	switch {
	case r.State == activity.Paused:
		return text + " · paused"
	case r.State == activity.Running && spent >= 1 && gained > 0:
		left := max(leastEstimate, spent*(1-done)/gained)
		return text + " · about " + words.Duration(left) + " left"
	default:
		return text
	}
}
