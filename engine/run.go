package engine

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"runtime"
	"time"

	"engram/engine/method"
)

// Options are the parts of a run that never change its outcome.
type Options struct {
	// Workers do the jobs, each called from a goroutine of its own. A job
	// goes to the first that is idle. If it is empty, there are Threads workers
	// in this process.
	Workers []method.Worker
	// Threads is the number of workers in this process; 0 means one for each core.
	Threads int
	// Progress, if not nil, is called when the best fitness changes and at least
	// ten times a second. The search waits for it, so blocking pauses the run.
	Progress func(Progress)
}

// Progress is the state of a search.
type Progress struct {
	Evaluations int     `json:"evaluations"`
	Steps       int64   `json:"steps"`
	Seconds     float64 `json:"seconds"` // searching, without pauses
	Done        float64 `json:"done"`    // from 0 to 1; a search may end before it gets to 1
	Fitness     float64 `json:"fitness"`
	Solved      bool    `json:"solved"`
	// Model is the best so far, or nil if it is that of the last call.
	Model    json.RawMessage `json:"model,omitempty"`
	Snapshot method.Snapshot `json:"snapshot"`
}

const (
	progressInterval = 80 * time.Millisecond
	historyPoints    = 100
)

// Run searches for a model and tests it. If ctx is cancelled, it returns the
// best so far with [StopInterrupted], or ctx's error if there is none yet.
func Run(ctx context.Context, spec Spec, options Options) (Result, error) {
	problem, err := spec.problem()
	if err != nil {
		return Result{}, err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	run := &method.Run{Problem: problem, Queue: newQueue(ctx, options.workers(spec))}
	watch := &watcher{run: run, show: options.Progress, began: time.Now()}
	run.Report = func(snapshot func() method.Snapshot) error { return errors.Join(watch.report(snapshot), ctx.Err()) }

	state, stop, err := searchUntilCancelled(ctx, run, spec.method.Search)
	if ctx.Err() != nil && errors.Is(err, ctx.Err()) && state.Updates > 0 {
		stop, err = method.StopInterrupted, nil
	}
	if err != nil {
		return Result{}, err
	}
	seconds := watch.seconds()
	cancel()

	model, err := json.Marshal(state.Best.Model)
	if err != nil {
		return Result{}, err
	}
	return Result{
		Spec: spec, Stop: stop, Model: model,
		Evaluations: state.Evaluations, SolvedAt: orNever(state.SolvedAt), OptimalAt: orNever(state.OptimalAt),
		Steps: state.Steps, History: thin(state.History), Seconds: math.Round(seconds*1000) / 1000,
	}.Rescore()
}

func (o Options) workers(spec Spec) []method.Worker {
	if len(o.Workers) > 0 {
		return o.Workers
	}
	if o.Threads <= 0 {
		o.Threads = runtime.GOMAXPROCS(0)
	}
	workers := make([]method.Worker, o.Threads)
	for i := range workers {
		workers[i] = lazyWorker(spec)
	}
	return workers
}

// watcher turns a search's frequent reports into occasional Progress.
type watcher struct {
	run     *method.Run
	show    func(Progress)
	began   time.Time // moved forward by each pause
	shownAt time.Time
	crowned int // the champion last shown
	gains   int // the length of the history last shown
}

func (w *watcher) seconds() float64 { return time.Since(w.began).Seconds() }

func (w *watcher) report(snapshot func() method.Snapshot) (err error) {
	run := w.run
	if w.show == nil || len(run.History) == w.gains && time.Since(w.shownAt) < progressInterval {
		return nil
	}
	progress := Progress{
		Evaluations: run.Evaluations, Steps: run.Steps, Seconds: w.seconds(),
		Fitness: run.Best.Fitness, Solved: run.Best.Solved,
	}
	if snapshot != nil {
		progress.Snapshot = snapshot()
	}
	spent := float64(run.Evaluations) / float64(run.Evaluations+run.Remaining())
	progress.Done = min(1, max(spent, progress.Snapshot.Share))
	if run.Updates > w.crowned {
		if progress.Model, err = saveModel(run.Problem, run.Best.Model); err != nil {
			return err
		}
	}
	w.crowned, w.gains = run.Updates, len(run.History)

	// With a single thread, the jobs under way would otherwise be done off the clock.
	runtime.Gosched()
	paused := time.Now()
	w.show(progress)
	w.shownAt = time.Now()
	w.began = w.began.Add(w.shownAt.Sub(paused))
	return nil
}

func orNever(evaluations int) *int {
	if evaluations == 0 {
		return nil
	}
	return &evaluations
}

// thin keeps evenly spaced entries of a history, its first and last among them.
func thin(history [][2]float64) [][2]float64 {
	if len(history) <= historyPoints {
		return history
	}
	kept := make([][2]float64, historyPoints)
	for i := range kept {
		kept[i] = history[i*(len(history)-1)/(historyPoints-1)]
	}
	return kept
}
