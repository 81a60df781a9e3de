package lab

import (
	"errors"
	"slices"

	"engram/engine"
	"engram/engine/task"
	"engram/wasm/call"
	"engram/wasm/internal/activity"
)

// Search is a run that is under way, or has ended.
type Search struct {
	Subject   call.Subject    // its spec and data
	Progress  engine.Progress // the latest report
	Champions []*Model        // one for each gain and for each still, in order
	Gains     []Gain
	Film      []*engine.Still
	Samples   []Sample
	Restarts  []int  // the evaluations at the first few
	FoundedAt int    // the evaluations at the last report of the first, random population
	Outcome   *Model // nil until it has ended well

	best       *Model          // the champion of the latest gain, or nil
	claimed    string          // the digest that it is expected to reach, or ""
	steer      func(call.Pace) // nil once it has ended
	paused     bool
	stepping   call.Pace // [call.Step] or [call.Birth] until that has been taken, and otherwise ""
	stopped    bool      // the visitor has pressed Stop
	highlights call.Highlights
	followedAt float64  // the search's seconds when the picture last caught up with it
	backlog    []func() // what the workers reported during a pause
	previous   *Search  // the one before, until this one has a champion
}

// Search returns the search under way or else the last, or nil.
func (l *Lab) Search() *Search { return l.search }

// Busy reports whether a search is under way, paused or not.
func (l *Lab) Busy() bool { return l.search != nil && l.search.steer != nil }

// State tells what the search is doing.
func (l *Lab) State() activity.State {
	switch {
	case l.Busy() && l.search.paused:
		return activity.Paused
	case l.Busy():
		return activity.Running
	case l.search != nil && l.search.Outcome != nil:
		return activity.Done
	default:
		return activity.Ready
	}
}

// Evolve starts a search with the settings.
func (l *Lab) Evolve() { l.startSearch("") }

// startSearch starts a search, which may begin with a step. If a file is being read, it waits for that.
func (l *Lab) startSearch(step call.Pace) {
	if l.Reading() {
		l.onceRead = func() { l.startSearch(step) }
		return
	}
	if faulty := l.settings.FaultyKeys(); len(faulty) > 0 {
		l.Fail(l.settings.Fault(faulty[0]))
		return
	}
	if err := l.settleSource(); err != nil {
		l.Fail(err)
		return
	}
	if l.NeedsData() {
		l.Fail(engine.PublicError(errors.New("this task needs " + l.Spec().Task().Input + " first")))
		return
	}
	search := &Search{Subject: call.Subject{Spec: l.Spec(), Data: l.data}, claimed: l.claimed, stepping: step}
	// A forecast is fitted at once, so it has no population to film.
	order := call.Order{Subject: search.Subject, Film: l.Spec().Task().Offers(task.Scores)}
	search.highlights.Filmed = order.Film
	if !l.Busy() {
		search.previous = l.search
	}
	l.abandonSearch()
	l.search = search
	l.autorun = false

	hear := func(news func()) {
		switch {
		case l.search != search:
		case search.paused:
			search.backlog = append(search.backlog, news)
		default:
			news()
		}
	}
	onProgress := func(progress engine.Progress) { hear(func() { l.report(progress) }) }
	onEnd := func(result engine.Result, err error) {
		search.paused = search.paused && err == nil // A failure does not wait for Resume.
		hear(func() { l.finish(result, err) })
	}
	search.steer = l.Workers.Search(order, l.Threads, l.pace(), onProgress, onEnd)
	l.events.Started()
}

func (l *Lab) pace() call.Pace {
	switch {
	case l.search.paused || l.held:
		return call.Paused
	case l.search.stepping != "":
		return l.search.stepping
	case l.watching:
		return call.Watch
	default:
		return call.Full
	}
}

func (l *Lab) sendPace() {
	if l.Busy() {
		l.search.steer(l.pace())
	}
}

// Watching reports whether searches go at the watching pace, and not at full speed.
func (l *Lab) Watching() bool { return l.watching }

// SetWatching chooses the watching pace or full speed.
func (l *Lab) SetWatching(watching bool) {
	l.watching = watching
	l.sendPace()
}

// Hold rests the search while the page is out of sight.
func (l *Lab) Hold(held bool) {
	if held != l.held {
		l.held = held
		l.sendPace()
	}
}

// Pause halts the search. What the workers report meanwhile waits for Resume.
func (l *Lab) Pause() {
	if l.Busy() {
		l.search.paused = true
		l.search.stepping = ""
		l.sendPace()
		l.followSearch()
	}
}

// Resume goes on from a pause.
func (l *Lab) Resume() {
	if l.Busy() && l.search.stepping == "" && l.model != nil && l.model.Birth != nil {
		l.ShowChampion(len(l.search.Champions) - 1)
	}
	l.wake()
	l.sendPace()
}

// Step goes on until the search next reports, and then pauses. It reports at each gain,
// and otherwise about twelve times a second.
func (l *Lab) Step() {
	if l.Busy() {
		l.search.stepping = call.Step
		l.Resume()
	}
}

// Breeds reports whether the search under way, or else the next, can go one birth at a time.
func (l *Lab) Breeds() bool {
	if l.Busy() {
		return l.search.Subject.Spec.Notes().Breeds
	}
	return l.Spec().Notes().Breeds
}

// StepBirth goes on until the next child has been born, and then pauses with that child and
// its parent on show. It starts a search if none is under way.
func (l *Lab) StepBirth() {
	switch {
	case !l.Breeds():
	case l.Busy():
		l.search.stepping = call.Birth
		l.Resume()
	default:
		l.startSearch(call.Birth)
	}
}

// Stop ends the search with the best so far, if there is any.
func (l *Lab) Stop() {
	if l.Busy() {
		l.search.stepping = ""
		l.search.stopped = true
	}
	l.wake()
	if l.Busy() {
		l.search.steer(call.Stop)
	}
}

// wake ends a pause, and takes in the reports that came during it.
func (l *Lab) wake() {
	if !l.Busy() {
		return
	}
	search := l.search
	search.paused = false
	for !search.paused && len(search.backlog) > 0 {
		news := search.backlog[0]
		search.backlog = search.backlog[1:]
		news()
	}
}

// abandonSearch stops any search, and forgets it.
func (l *Lab) abandonSearch() {
	if l.Busy() {
		l.search.steer(call.Stop)
	}
	l.search = nil
	l.StopTracing()
	l.retireLiveModel()
}

// retireLiveModel relabels a live champion whose search has ended without an outcome.
func (l *Lab) retireLiveModel() {
	if retired := l.model.Retired(); retired != l.model {
		l.setModel(retired)
	}
}

func (l *Lab) finish(result engine.Result, err error) {
	search := l.search
	search.steer = nil
	if err != nil {
		if len(search.Champions) == 0 {
			l.search = search.previous
			if search.stopped {
				return // It had no model yet, as a forecast has none until its end. That is no fault.
			}
		}
		if !search.Subject.Spec.Private() {
			err = engine.PublicError(err) // It is about the spec, which a host is sent anyway.
		}
		l.retireLiveModel()
		l.Fail(err)
		return
	}
	search.previous = nil
	search.Outcome = &Model{Result: result, Scored: true, Origin: Trained, Claimed: search.claimed}
	search.Outcome.Still = search.latestStill()
	// A model that the visitor chose or made during the search stays on show.
	if len(search.Champions) == 0 || l.model == nil || slices.Contains([]Origin{Live, Earlier, Relative}, l.model.Origin) {
		l.showFromStart(search.Outcome)
	}
	l.events.Done(result)
}
