package call

import (
	"time"

	"engram/engine"
)

// The two calls that last as long as a run. The query of each is an [Order].
const (
	Search = "search" // owns a run, and replies with progress until its result
	Assist = "assist" // does the owner's jobs
)

// mostWithOwner is the most workers among which the owner of a run counts as one. It hears
// nothing while it does a job, so with more the others would run out of work.
const mostWithOwner = 3

// Assistants returns how many assist the owner of a run, so that some workers do its jobs.
func Assistants(workers int) int {
	if workers <= mostWithOwner {
		return workers - 1
	}
	return workers
}

// OwnerWorks reports whether an owner that has some assistants does jobs too.
func OwnerWorks(assistants int) bool { return assistants < mostWithOwner }

// Order asks for a run. Beside its subject, it has only what never changes the result.
type Order struct {
	Subject
	// Film and Lineage are as in [engine.Options]. An ancestor's model comes only where it
	// or its child behaves in a new way.
	Film    bool `json:"film,omitempty"`
	Lineage bool `json:"lineage,omitempty"`
	// StoppedAt, if not 0, repeats a run that was stopped after so many evaluations.
	StoppedAt int `json:"stoppedAt,omitempty"`
}

// Pace is an order to the owner of a run. It never changes the result.
type Pace string

// The paces.
const (
	Watch  Pace = "watch" // linger over each of the [Highlights]
	Full   Pace = "full"
	Paused Pace = "paused"
	Step   Pace = "step"  // go on until the next report, then pause
	Birth  Pace = "birth" // go on until the next birth, then pause
	Stop   Pace = "stop"  // end now, with the best so far
	// Abandon ends the run's workers even in the middle of a job. Its outcome is [ErrStopped].
	Abandon Pace = "abandon"
)

// Linger is how long each of the [Highlights] is on show.
const Linger = 2 * time.Second

// Highlights picks the moments that make a film of about fifteen seconds, as a search goes
// on. An easy task is solved faster than anyone can watch, so the worker waits at each
// while the page plays it. Both get every report, and so they pick the same ones.
type Highlights struct {
	Filmed bool // the moments are stills, and otherwise they are gains

	count    int
	earliest int // the evaluations before the next one
	solved   bool
	fitness  float64
}

// Include reports whether a search's next report is a highlight. These are evenly spaced on
// the learning curve's logarithmic axis, and the first solution is one more.
func (h *Highlights) Include(progress engine.Progress) bool {
	const most, spacing = 7, 2.5
	isMoment := progress.Still != nil
	if !h.Filmed {
		isMoment = progress.Model != nil && !progress.Solved && (h.count == 0 || progress.Fitness != h.fitness)
		h.fitness = progress.Fitness
	}
	if !isMoment {
		return false
	}
	isFirstSolution := h.Filmed && progress.Still.Solved && !h.solved
	// One random population looks much like another.
	isDue := h.count < most && progress.Evaluations >= h.earliest && (h.count == 0 || !progress.Snapshot.Founding)
	if !isFirstSolution && !isDue {
		return false
	}
	h.count++
	h.solved = h.solved || isFirstSolution
	h.earliest = int(spacing * float64(progress.Evaluations))
	return true
}
