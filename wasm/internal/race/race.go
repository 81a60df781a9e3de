package race

import (
	"strconv"

	"engram/wasm/call"
	"engram/wasm/internal/activity"
	"engram/wasm/internal/request"
)

// extraSeeds is how many seeds [Race.Extend] adds.
const extraSeeds = 10

// Race is a plan, with the runs that it has had. The page sets Data, Threads and
// Memory. It only reads the other fields, and changes them through methods.
type Race struct {
	Plan  Plan
	Form  Form
	Fault string // why the form makes no plan, or ""
	State activity.State

	Files     []File         // the studies that the visitor opened
	Standings call.Standings // of the plan's runs and the files together

	Data    string // the visitor's series or sequences, if the plan is for them
	Threads int    // the most runs at a time
	Memory  int64  // the bytes that the runs under way may take together, or 0 for no limit

	workers call.Workers
	cache   *request.Cache
	fail    func(error)

	locks   locks
	origins []int // for each row of the plan; see [Fields]

	trials  []trial               // the plan's runs, seed by seed, so that the rows advance together
	ownRuns map[string]call.Entry // made here, by ID, for this plan or for an earlier one that may return
	jobs    map[string]*job       // the runs under way, by ID
	held    bool                  // see [Race.Hold]
	clock   clock

	pool   pool
	report report
	chosen string // the title of the board on show, or "" for the plan's
}

// New returns a race that has not started. fail is told of errors. Several races
// may share the workers and the cache.
func New(plan Plan, workers call.Workers, cache *request.Cache, fail func(error)) *Race {
	r := &Race{
		Threads: 1,
		workers: workers,
		cache:   cache,
		fail:    fail,
		ownRuns: map[string]call.Entry{},
		jobs:    map[string]*job{},
	}
	r.Open(plan, nil)
	return r
}

// Open takes the plan of a link or a lesson, and pins the values that it has for
// the locked keys. Earlier locks are lifted, so this is not for a visitor's own
// changes. If the race has this plan already, its runs go on.
func (r *Race) Open(plan Plan, locked []string) {
	r.locks = newLocks(plan, locked)
	r.pool.mayLead = false
	r.Form = newForm(plan)
	r.Fault = ""
	r.setPlan(plan, r.Form.origins())
}

// Edit changes the form, and takes the plan that it makes. If it makes none, or
// one that breaks a lock, the plan stays and Fault says why. A change to a locked
// task, list of methods or range of seeds is undone instead.
func (r *Race) Edit(change func(*Form)) {
	before := r.Form.clone()
	change(&r.Form)
	if !r.locks.allowControls(r.Form) {
		r.Form = before
		return
	}
	seeds := r.Plan.Seeds
	r.Fault = ""
	if err := r.takeForm(); err != nil {
		r.Fault = err.Error()
	}
	if r.Plan.Seeds > seeds {
		r.halt() // The number may be half typed, so its runs wait for Start.
	}
}

// takeForm changes the plan to the one that the form makes.
func (r *Race) takeForm() error {
	keys, err := r.Form.linkKeys()
	if err != nil {
		return err
	}
	origins := r.Form.origins()
	r.locks.fillIn(keys, origins)
	plan, err := Parse(keys)
	if err != nil {
		return err
	}
	return r.changePlan(plan, origins)
}

// CanExtend reports whether more seeds may be added.
func (r *Race) CanExtend() bool {
	overflows := r.Plan.First+MostSeeds < r.Plan.First
	return r.Fault == "" && !r.Locked("seed") && r.Plan.Seeds < MostSeeds && !overflows
}

// Extend adds seeds and runs them, if [Race.CanExtend] allows it.
func (r *Race) Extend() {
	longer := r.Plan
	longer.Seeds = min(longer.Seeds+extraSeeds, MostSeeds)
	if !r.CanExtend() || r.changePlan(longer, r.origins) != nil {
		return
	}
	r.Form.Seeds = strconv.Itoa(longer.Seeds)
	r.Start()
}

// changePlan takes a plan unless it breaks a lock. Every change of plan but
// [Race.Open] must come through here.
func (r *Race) changePlan(plan Plan, origins []int) error {
	if err := r.locks.check(plan, origins); err != nil {
		return err
	}
	r.setPlan(plan, origins)
	return nil
}

// setPlan takes a plan without a check. If the plan only adds seeds, the runs under
// way and the standings are still its own. Any other change drops them.
func (r *Race) setPlan(plan Plan, origins []int) {
	r.origins = origins
	isFirst := r.trials == nil
	if !isFirst && plan.equal(r.Plan) {
		return
	}
	onlyAddsSeeds := !isFirst && plan.extends(r.Plan)
	r.Plan = plan
	r.trials = listTrials(plan)
	r.chosen = ""
	r.report.outdated = true
	if !onlyAddsSeeds {
		r.dropStandings()
	}
	if !onlyAddsSeeds || !r.Busy() {
		r.halt()
	}
}

// Reset forgets every run and file. The plan stays.
func (r *Race) Reset() {
	clear(r.ownRuns)
	r.forgetFiles()
	r.halt()
}
