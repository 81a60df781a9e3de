package method

import "engram/engine/task"

// Run is a search's link with the outside. It holds the problem, the queue of
// jobs and the record of the search so far.
type Run struct {
	Problem
	Queue
	// Workers is how many do the jobs. A search may cut its work to suit, but that must
	// change neither its outcome nor the counts at which it reports.
	Workers int

	// Report shows progress. A search calls it after every job, or every few
	// milliseconds of work. snapshot may be nil, and is called only when someone
	// will look. Report blocks while the run is paused. If it returns an error,
	// the search must return that error. The last snapshot may be called again
	// once the search has returned, for the end of a film.
	Report func(snapshot func() Snapshot) error

	// The next three serve a search whose [Notes] say that it Breeds. None may change its course.

	// WantsBirths reports whether someone is waiting to see a birth. The search then
	// takes notes on the children that it breeds, and gives each to ShowBirth.
	WantsBirths func() bool
	// ShowBirth blocks while the run is paused.
	ShowBirth func(Birth)
	// KeepsLineage asks for a [Candidate.Lineage] with each best model.
	KeepsLineage bool

	// A search may read the fields below, and changes them only through methods.

	Evaluations int          // those spent so far
	Steps       int64        // the network steps that were computed
	Best        Candidate    // what the run would return now
	Updates     int          // the number of calls of SetBest
	SolvedAt    int          // the evaluations until the first solution, or 0
	OptimalAt   int          // the evaluations until the first perfect training score, or 0
	History     [][2]float64 // the evaluations and the best fitness, at each gain
	RestartedAt int          // the evaluations until the latest restart, or 0
}

// Candidate is a model with its training score.
type Candidate struct {
	// Model marshals as the result's model, which [Method.Load] reads. Its JSON must
	// hold no null, so give a slice or pointer that may be nil the tag omitempty. It
	// must not change after it is given to [Run.SetBest].
	Model   any
	Fitness float64
	Solved  bool
	Perfect bool      // no better training score is possible
	Lineage *Ancestor // the last of its line of descent, if the run keeps one
}

// Beats reports whether c should replace another candidate. One that solves the
// task beats one that does not. Otherwise the better fitness wins.
func (c Candidate) Beats(other Candidate, info task.Info) bool {
	if c.Solved != other.Solved {
		return c.Solved
	}
	return info.Better(c.Fitness, other.Fitness)
}

// Remaining returns the evaluations that are left in the budget.
func (r *Run) Remaining() int { return r.Values.Int(BudgetKey) - r.Evaluations }

// Spend counts evaluations, and the network steps that they took.
func (r *Run) Spend(evaluations, steps int) {
	r.Evaluations += evaluations
	r.Steps += int64(steps)
}

// SetBest makes a candidate the run's outcome so far. Call [Run.Spend] for its
// evaluations first. The search decides what is better: it may prefer a sturdier
// or a shorter model of equal fitness.
func (r *Run) SetBest(c Candidate) {
	if c.Solved && r.SolvedAt == 0 {
		r.SolvedAt = r.Evaluations
	}
	if c.Perfect && r.OptimalAt == 0 {
		r.OptimalAt = r.Evaluations
	}
	if gains := len(r.History); gains == 0 || r.Info.Better(c.Fitness, r.History[gains-1][1]) {
		r.History = append(r.History, [2]float64{float64(r.Evaluations), c.Fitness})
	}
	r.Best = c
	r.Updates++
}

// NoteRestart records that the search has given up its population for a new one.
func (r *Run) NoteRestart() { r.RestartedAt = r.Evaluations }

// ForgetHistory drops the record of earlier candidates. It serves a search whose
// first candidates only stood in for a model that was not yet ready.
func (r *Run) ForgetHistory() {
	r.History = nil
	r.SolvedAt = 0
	r.OptimalAt = 0
}

// Stop is the reason that a search ended.
type Stop string

// The reasons that a search ends.
const (
	StopOptimal     Stop = "optimal"     // it reached the best possible training score
	StopSolved      Stop = "solved"      // it solved the task and stopped gaining
	StopComplete    Stop = "complete"    // a method of fixed cost came to its end
	StopBudget      Stop = "budget"      // it spent its evaluations
	StopInterrupted Stop = "interrupted" // the user stopped it
)

// A Worker does one job at a time, and returns its answer. Both are plain bytes,
// so that a worker can be a thread or a web worker. The answer depends on the job
// and the problem alone, never on earlier jobs. A worker keeps neither slice.
type Worker func(job []byte) ([]byte, error)

// A Queue hands jobs to workers. It returns their answers in the order in which
// the jobs were submitted, so the number of workers never changes an outcome.
type Queue interface {
	// Submit adds a job, which the queue then owns. It does not wait, so a search
	// can prepare its next job while the workers are busy.
	Submit(job []byte)
	// Next waits for the answer to the oldest job.
	Next() ([]byte, error)
}
