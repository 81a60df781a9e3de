package engine

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"runtime"

	"engram/engine/method"
	"engram/engine/task"
)

// Options are the parts of a run that never change its outcome.
type Options struct {
	// Threads is the number of workers in this process. 0 means one for each core.
	Threads int
	// Workers, if there are any, do the jobs in place of those threads. Each is called
	// from a goroutine of its own, and a job goes to the first that is idle. See [NewWorker].
	Workers []method.Worker
	// Assistants, if there are any, also take the place of those threads, and share the
	// jobs with any Workers. The page uses them to reach its web workers.
	Assistants []Assistant
	// Progress, if not nil, is called when the best fitness changes and at least
	// ten times a second. The search waits for it, so blocking pauses the run.
	Progress func(Progress)

	// The rest ask Progress for more.

	// Film asks for a [Still] of the population now and then.
	Film bool
	// Births, if not nil, is asked all the time whether to show each [Birth]. After it
	// turns true, the children that were already bred still pass unseen.
	Births func() bool
	// Lineage asks for the best model's line of descent, in a last call of Progress.
	// A run whose method breeds none is refused.
	Lineage bool
}

// Run searches for a model and tests it. If ctx is cancelled, it returns the best
// model so far with [method.StopInterrupted], or ctx's error if there is none yet.
func Run(ctx context.Context, spec Spec, options Options) (Result, error) {
	return runUntil(ctx, spec, options, math.MaxInt)
}

// Repeat runs a result's search again, as one may do to watch it. If that search was
// interrupted, this one ends at the same point.
func Repeat(ctx context.Context, result Result, options Options) (Result, error) {
	if result.Stop != method.StopInterrupted {
		return Run(ctx, result.Spec, options)
	}
	return runUntil(ctx, result.Spec, options, result.Evaluations)
}

// runUntil is [Run], which it interrupts once some evaluations have been spent.
func runUntil(ctx context.Context, spec Spec, options Options, evaluations int) (Result, error) {
	ready, err := spec.prepare(nil)
	if err != nil {
		return Result{}, err
	}
	if options.Lineage && !spec.Notes().Breeds {
		return Result{}, errNoLineage(spec)
	}
	ctx, stopWorkers := context.WithCancel(ctx)
	defer stopWorkers()

	queue := newQueue(ctx, options.workers(spec), options.Assistants)
	run := &method.Run{Problem: ready.problem, Queue: queue, Workers: len(queue.workers)}
	reporter := newProgressReporter(run, ready, options)
	run.KeepsLineage = options.Lineage
	run.WantsBirths = reporter.wantsBirths
	run.ShowBirth = reporter.showBirth
	run.Report = func(snapshot func() method.Snapshot) error {
		err := reporter.report(snapshot)
		if run.Evaluations >= evaluations {
			stopWorkers()
		}
		return errors.Join(err, ctx.Err())
	}

	record, stop, err := searchUntilCancelled(ctx, run, spec.method.Search)
	cancelled := ctx.Err() != nil && errors.Is(err, ctx.Err())
	switch {
	case cancelled && record.Updates > 0:
		stop = method.StopInterrupted
	case err != nil:
		return Result{}, err
	}
	seconds := reporter.seconds()
	if record == run { // An abandoned search is still at work, and must not be looked into.
		queue.forget()
		if err := reporter.finish(); err != nil {
			return Result{}, err
		}
	}

	model, err := json.Marshal(record.Best.Model)
	if err != nil {
		return Result{}, err
	}
	unscored := Result{
		Spec:        spec,
		Stop:        stop,
		Model:       model,
		Evaluations: record.Evaluations,
		SolvedAt:    nilIfZero(record.SolvedAt),
		OptimalAt:   nilIfZero(record.OptimalAt),
		Steps:       record.Steps,
		History:     thinHistory(record.History),
		Seconds:     math.Round(seconds*1000) / 1000,
	}
	// The scores come from the model as it is saved, so whoever loads it gets the same.
	if ctx.Err() == nil {
		result, err := unscored.rescore(func(m *Model) (task.Assessment, error) { return m.assessOn(queue, model) })
		if ctx.Err() == nil {
			return result, err
		}
	}
	return unscored.Rescore() // The workers have stopped.
}

// workers returns those that will do the jobs of a run in this process.
func (o Options) workers(spec Spec) []method.Worker {
	if len(o.Workers) > 0 || len(o.Assistants) > 0 {
		return o.Workers
	}
	threads := o.Threads
	if threads <= 0 {
		threads = runtime.GOMAXPROCS(0)
	}
	workers := make([]method.Worker, threads)
	for i := range workers {
		workers[i] = lazyWorker(spec)
	}
	return workers
}

func nilIfZero(evaluations int) *int {
	if evaluations == 0 {
		return nil
	}
	return &evaluations
}

// historyPoints is the greatest length of a result's history.
const historyPoints = 100

// thinHistory keeps evenly spaced entries of a history, its first and last among them.
func thinHistory(history [][2]float64) [][2]float64 {
	if len(history) <= historyPoints {
		return history
	}
	kept := make([][2]float64, historyPoints)
	for i := range kept {
		kept[i] = history[i*(len(history)-1)/(historyPoints-1)]
	}
	return kept
}
