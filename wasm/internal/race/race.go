package race

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"time"

	"engram/engine"
	"engram/engine/study"
	"engram/wasm/call"
	"engram/wasm/internal/lab"
)

// extension is how many seeds [Race.Extend] adds.
const extension = 10

// Race is a plan, with the runs that it has had. Components read its fields and
// call its methods.
type Race struct {
	Plan  Plan
	Form  Form
	Fault string // why the form makes no plan, or ""
	State lab.State
	Data  string // the visitor's series or sequences, if the plan is for them

	Threads int // runs at a time
	pool

	workers call.Workers
	fail    func(error)
	trials  []trial               // the plan's runs, seed by seed, so that the rows advance together
	raced   map[string]call.Entry // by ID; those of earlier plans too, which a later one may want again
	jobs    map[string]*job       // by ID
	held    bool
	clock   clock
}

// trial is one run of a plan.
type trial struct {
	id   string
	spec engine.Spec
}

// job is a run under way.
type job struct {
	steer func(call.Pace)
	done  float64 // from 0 to 1
}

// New returns a race that has not started. fail is told of errors. Races that
// share workers must share one [Queue] of them.
func New(plan Plan, workers *Queue, fail func(error)) *Race {
	r := &Race{Threads: 1, workers: workers, fail: fail, raced: map[string]call.Entry{}, jobs: map[string]*job{}}
	r.Open(plan)
	return r
}

// Open takes another plan. The one that the race has already leaves it as it is.
func (r *Race) Open(plan Plan) {
	r.Form, r.Fault = newForm(plan), ""
	r.adopt(plan)
}

// Edit changes the form, and takes the plan that it makes, if it makes one.
func (r *Race) Edit(change func(*Form)) {
	change(&r.Form)
	plan, err := r.Form.plan()
	if err != nil {
		r.Fault = err.Error()
		return
	}
	r.Fault = ""
	r.adopt(plan)
}

func (r *Race) adopt(plan Plan) {
	if r.trials == nil || !maps.Equal(plan.AllKeys(), r.Plan.AllKeys()) {
		r.Plan, r.chosen = plan, ""
		r.listTrials()
		r.halt()
		r.report()
	}
}

func (r *Race) listTrials() {
	r.trials = nil
	for i := range uint64(r.Plan.Seeds) {
		for _, row := range r.Plan.Rows {
			spec, _ := study.Seeded(row, r.Plan.First+i) // any seed is sound
			r.trials = append(r.trials, trial{study.RunID(engine.Version, spec), spec})
		}
	}
}

// Busy reports whether the race is under way, paused or not.
func (r *Race) Busy() bool { return r.State == lab.Running || r.State == lab.Paused }

func (r *Race) has(t trial) bool { return r.raced[t.id].Finished || r.filed[t.id] }

// Finished counts the plan's runs that have ended.
func (r *Race) Finished() (count int) {
	for _, t := range r.trials {
		if r.has(t) {
			count++
		}
	}
	return count
}

// Start runs what the plan lacks, or goes on from a pause.
func (r *Race) Start() {
	switch {
	case r.Fault != "" && !r.Busy():
		return
	case r.Plan.Rows[0].NeedsData() && r.Data == "" && r.Finished() < len(r.trials):
		task := r.Plan.Task()
		r.fail(engine.PublicError(refuse("data", "this race needs %s; open it under %s first", task.Input, task.Title)))
		return
	case !r.Busy():
		r.clock, r.chosen = clock{had: r.Finished()}, ""
	}
	r.State = lab.Running
	r.steer()
}

// Pause holds every run where it is.
func (r *Race) Pause() {
	if r.State == lab.Running {
		r.State = lab.Paused
		r.steer()
	}
}

// Hold rests the race while the page is out of sight.
func (r *Race) Hold(held bool) {
	r.held = held
	r.steer()
}

// CanExtend reports whether there is room for more seeds.
func (r *Race) CanExtend() bool {
	return r.Fault == "" && r.Plan.Seeds < MostSeeds && r.Plan.First+MostSeeds > r.Plan.First
}

// Extend adds seeds, and runs them.
func (r *Race) Extend() {
	r.Plan.Seeds = min(r.Plan.Seeds+extension, MostSeeds)
	r.Form.Seeds = strconv.Itoa(r.Plan.Seeds)
	r.listTrials()
	r.report()
	r.Start()
}

// Reset forgets every run and file. The plan stays.
func (r *Race) Reset() {
	clear(r.raced)
	r.Files, r.filed, r.opened = nil, nil, nil
	r.halt()
	r.report()
}

// halt abandons the runs under way.
func (r *Race) halt() {
	for _, job := range r.jobs {
		job.steer(call.Stop)
	}
	clear(r.jobs)
	if r.State = lab.Ready; r.Finished() == len(r.trials) {
		r.State = lab.Done
	}
}

func (r *Race) moving() bool { return r.State == lab.Running && !r.held }

func (r *Race) steer() {
	pace := call.Paused
	if r.clock.run(r.moving(), time.Now()); r.moving() {
		pace = call.Full
	}
	for _, job := range r.jobs {
		job.steer(pace)
	}
	r.dispatch()
}

// dispatch gives each idle worker the next run.
func (r *Race) dispatch() {
	for _, t := range r.trials {
		if r.moving() && len(r.jobs) < r.Threads && !r.has(t) && r.jobs[t.id] == nil {
			r.launch(t)
		}
	}
	r.settle()
}

// settle ends the race once its last run is in the standings.
func (r *Race) settle() {
	if r.Busy() && !r.reporting && r.Finished() == len(r.trials) {
		r.halt()
	}
}

func (r *Race) launch(t trial) {
	this, subject := new(job), call.Subject{Spec: t.spec}
	if t.spec.NeedsData() {
		subject.Data = r.Data
	}
	r.jobs[t.id] = this
	this.steer = r.workers.Search(subject, 1, call.Full,
		func(progress engine.Progress) { this.done = progress.Done },
		func(result engine.Result, err error) {
			if r.jobs[t.id] == this {
				delete(r.jobs, t.id)
				r.finish(t, result, err)
			}
		})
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
	if len(r.raced) >= call.MostRuns {
		maps.DeleteFunc(r.raced, func(id string, _ call.Entry) bool {
			return !slices.ContainsFunc(r.trials, func(t trial) bool { return t.id == id })
		})
	}
	r.raced[t.id] = entry
	r.report()
	r.dispatch()
}
