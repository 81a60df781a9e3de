package race

import (
	"fmt"
	"time"

	"engram/engine/display"
	"engram/wasm/internal/lab"
)

// clock times a race without its pauses.
type clock struct {
	had   int // the runs that had ended when it started
	spent time.Duration
	since time.Time // zero while it stands
}

func (c *clock) run(running bool, now time.Time) {
	if c.spent, c.since = c.read(now), (time.Time{}); running {
		c.since = now
	}
}

func (c *clock) read(now time.Time) time.Duration {
	if c.since.IsZero() {
		return c.spent
	}
	return c.spent + now.Sub(c.since)
}

// Done returns the share of the race that is done.
func (r *Race) Done() float64 {
	runs := float64(r.Finished())
	for _, job := range r.jobs {
		runs += job.done
	}
	return min(1, runs/float64(len(r.trials)))
}

// Status is the line beside the controls.
func (r *Race) Status() string {
	all := float64(len(r.trials))
	text := fmt.Sprintf("%s of %s runs", display.Count(r.Finished()), display.Count(len(r.trials)))
	spent, gained := r.clock.read(time.Now()).Seconds(), r.Done()-float64(r.clock.had)/all
	switch {
	case r.State == lab.Paused:
		return text + " · paused"
	case r.State == lab.Running && spent >= 1 && gained > 0:
		return text + " · about " + lab.Duration(max(10, spent*(1-r.Done())/gained)) + " left"
	default:
		return text
	}
}
