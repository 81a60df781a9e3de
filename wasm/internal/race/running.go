package race

import (
	"fmt"
	"maps"
	"time"

	"engram/engine"
	"engram/engine/load"
	"engram/engine/study"
	"engram/wasm/call"
	"engram/wasm/internal/activity"
)

// trial is one run of a plan: a row with a seed.
type trial struct {
	id   string // see [study.RunID]
	spec engine.Spec
}

// job is a run under way.
type job struct {
	steer func(call.Pace)
	done  float64 // from 0 to 1
}

func listTrials(plan Plan) []trial {
	trials := make([]trial, 0, plan.Runs())
	for i := range uint64(plan.Seeds) {
		for _, row := range plan.Rows {
			spec, _ := study.Seeded(row, plan.First+i) // Every seed is valid.
			trials = append(trials, trial{study.RunID(engine.Version, spec), spec})
		}
	}
	return trials
}

// Busy reports whether the race is under way, paused or not.
func (r *Race) Busy() bool { return r.State == activity.Running || r.State == activity.Paused }

func (r *Race) isFinished(t trial) bool { return r.ownRuns[t.id].Finished || r.pool.finished[t.id] }

// Finished counts the plan's runs that have ended, here or in a file.
func (r *Race) Finished() int {
	count := 0
	for _, t := range r.trials {
		if r.isFinished(t) {
			count++
		}
	}
	return count
}

func (r *Race) allFinished() bool { return r.Finished() == len(r.trials) }

// Bytes estimates the memory that the race needs while it runs. It is above
// Memory only if a single run is.
func (r *Race) Bytes() int64 { return r.bytesPerRun() * int64(r.runsAtATime()) }

// bytesPerRun estimates the memory of the heaviest row.
func (r *Race) bytesPerRun() int64 {
	var most int64
	for _, row := range r.Plan.Rows {
		most = max(most, load.Bytes(row))
	}
	return most
}

func (r *Race) runsAtATime() int {
	runs := int64(min(r.Threads, r.Plan.Runs()))
	if each := r.bytesPerRun(); r.Memory > 0 && each > 0 {
		runs = min(runs, r.Memory/each)
	}
	return int(max(runs, 1))
}

// Start runs what the plan lacks, or goes on from a pause.
func (r *Race) Start() {
	switch {
	case r.Fault != "" && !r.Busy():
		return
	case r.Plan.Rows[0].NeedsData() && r.Data == "" && !r.allFinished():
		task := r.Plan.Task()
		err := refuse("data", "this race needs %s; open it under %s first", task.Input, task.Title)
		r.fail(engine.PublicError(err))
		return
	case !r.Busy():
		r.clock = clock{finishedBefore: r.Finished()}
		r.chosen = ""
	}
	r.State = activity.Running
	r.steer()
}

// Pause holds every run where it is.
func (r *Race) Pause() {
	if r.State == activity.Running {
		r.State = activity.Paused
		r.steer()
	}
}

// Hold rests the race while the page is out of sight. Unlike a pause, it does not show in State.
func (r *Race) Hold(held bool) {
	if held != r.held {
		r.held = held
		r.steer()
	}
}

// halt abandons the runs under way.
func (r *Race) halt() {
	for _, job := range r.jobs {
		job.steer(call.Stop)
	}
	clear(r.jobs)
	r.State = activity.Ready
	if r.allFinished() {
		r.State = activity.Done
	}
}

func (r *Race) isMoving() bool { return r.State == activity.Running && !r.held }

// steer makes the clock and the runs follow a change of State or of held.
func (r *Race) steer() {
	r.clock.set(r.isMoving(), time.Now())
	pace := call.Paused
	if r.isMoving() {
		pace = call.Full
	}
	for _, job := range r.jobs {
		job.steer(pace)
	}
	r.dispatch()
	r.endIfOver()
}

// dispatch starts the next runs, as far as there is room for them.
func (r *Race) dispatch() {
	if !r.isMoving() {
		return
	}
	room := r.runsAtATime()
	for _, t := range r.trials {
		if len(r.jobs) < room && !r.isFinished(t) && r.jobs[t.id] == nil {
			r.launch(t)
		}
	}
}

// endIfOver ends the race once its last run is in the standings.
func (r *Race) endIfOver() {
	if r.Busy() && r.report.isCurrent() && r.allFinished() {
		r.halt()
	}
}

func (r *Race) launch(t trial) {
	subject := call.Subject{Spec: t.spec}
	if t.spec.NeedsData() {
		subject.Data = r.Data
	}
	started := new(job)
	onProgress := func(progress engine.Progress) { started.done = progress.Done }
	onResult := func(result engine.Result, err error) {
		if r.jobs[t.id] != started {
			return // The run was abandoned.
		}
		delete(r.jobs, t.id)
		r.finish(t, result, err)
	}
	r.jobs[t.id] = started
	started.steer = r.workers.Search(call.Order{Subject: subject}, 1, call.Full, onProgress, onResult)
}

// finish takes a run's outcome. A run that fails stops the race, since to go on
// without it would drop it from the figures.
func (r *Race) finish(t trial, result engine.Result, err error) {
	var entry call.Entry
	if err == nil {
		entry, err = call.NewEntry(result)
	}
	if err != nil {
		r.halt()
		r.fail(fmt.Errorf("%s, seed %s: %w", t.spec.Get("method"), t.spec.Get("seed"), err))
		return
	}
	if len(r.ownRuns) >= call.MostRuns {
		planned := r.plannedIDs()
		maps.DeleteFunc(r.ownRuns, func(id string, _ call.Entry) bool { return !planned[id] })
	}
	r.ownRuns[t.id] = entry
	r.report.outdated = true
	r.dispatch()
}

// plannedIDs returns the set of the IDs of the plan's runs.
func (r *Race) plannedIDs() map[string]bool {
	ids := make(map[string]bool, len(r.trials))
	for _, t := range r.trials {
		ids[t.id] = true
	}
	return ids
}

// ownEntries lists the plan's runs that were made here, in the plan's order.
func (r *Race) ownEntries() []call.Entry {
	var entries []call.Entry
	for _, t := range r.trials {
		if entry, found := r.ownRuns[t.id]; found {
			entries = append(entries, entry)
		}
	}
	return entries
}
