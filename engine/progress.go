package engine

import (
	"encoding/json"
	"runtime"
	"time"

	"engram/engine/method"
)

// Progress is the state of a search.
type Progress struct {
	Evaluations int     `json:"evaluations"`
	Steps       int64   `json:"steps"`   // the network steps that were computed
	Seconds     float64 `json:"seconds"` // the time spent searching, without pauses
	Done        float64 `json:"done"`    // from 0 to 1; a search may end before it gets to 1
	Fitness     float64 `json:"fitness"`
	Solved      bool    `json:"solved"`
	// Model is the best so far, or nil if it is that of the last call.
	Model    json.RawMessage `json:"model,omitempty"`
	Snapshot method.Snapshot `json:"snapshot"`
}

// progressInterval is how long progress goes unshown while the fitness stands still.
const progressInterval = 80 * time.Millisecond

// progressReporter turns a search's frequent reports into occasional [Progress]. It
// also keeps the run's clock, which stops while progress is being shown.
type progressReporter struct {
	run      *method.Run
	prepared prepared
	show     func(Progress) // nil if nobody is watching
	began    time.Time      // moved forward by the length of each pause

	// These describe the last progress that was shown.
	shownAt      time.Time
	shownUpdates int // the run's Updates
	shownGains   int // the length of its History
}

// seconds returns the time spent searching so far.
func (r *progressReporter) seconds() float64 { return time.Since(r.began).Seconds() }

// report shows progress if the best fitness has changed, or enough time has passed.
func (r *progressReporter) report(snapshot func() method.Snapshot) error {
	if r.show == nil {
		return nil
	}
	gained := len(r.run.History) != r.shownGains
	if !gained && time.Since(r.shownAt) < progressInterval {
		return nil
	}
	progress, err := r.describe(snapshot)
	if err != nil {
		return err
	}
	r.shownUpdates = r.run.Updates
	r.shownGains = len(r.run.History)

	// With a single thread, the jobs under way would otherwise be done while the clock is stopped.
	runtime.Gosched()
	pausedAt := time.Now()
	r.show(progress)
	r.shownAt = time.Now()
	r.began = r.began.Add(r.shownAt.Sub(pausedAt))
	return nil
}

func (r *progressReporter) describe(snapshot func() method.Snapshot) (Progress, error) {
	run := r.run
	progress := Progress{
		Evaluations: run.Evaluations,
		Steps:       run.Steps,
		Seconds:     r.seconds(),
		Fitness:     run.Best.Fitness,
		Solved:      run.Best.Solved,
	}
	if snapshot != nil {
		progress.Snapshot = snapshot()
	}
	budget := run.Evaluations + run.Remaining()
	spent := float64(run.Evaluations) / float64(budget)
	progress.Done = min(1, max(spent, progress.Snapshot.Share))

	var err error
	if run.Updates > r.shownUpdates {
		progress.Model, err = r.prepared.save(run.Best.Model)
	}
	return progress, err
}
