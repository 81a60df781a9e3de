package lab

import (
	"errors"

	"engram/engine"
	"engram/wasm/call"
	"engram/wasm/internal/activity"
)

// Search is a run that is under way, or has ended.
type Search struct {
	Subject   call.Subject    // its spec and data
	Progress  engine.Progress // the latest report
	Champions []*Model        // one for each gain
	Samples   []Sample
	Outcome   *Model // nil until it has ended well

	claimed  string          // the digest that it is expected to reach, or ""
	steer    func(call.Pace) // nil once it has ended
	paused   bool
	stepping bool     // it pauses at its next report
	backlog  []func() // what the workers reported during a pause
	previous *Search  // the one before, until this one has a champion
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
func (l *Lab) Evolve() {
	if faulty := l.settings.FaultyKeys(); len(faulty) > 0 {
		l.Fail(l.settings.Fault(faulty[0]))
		return
	}
	if l.NeedsData() {
		l.Fail(engine.PublicError(errors.New("this task needs " + l.Spec().Task().Input + " first")))
		return
	}
	search := &Search{Subject: call.Subject{Spec: l.Spec(), Data: l.data}, claimed: l.claimed}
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
	search.steer = l.Workers.Search(search.Subject, l.Threads, l.pace(), onProgress, onEnd)
	l.events.Started()
}

func (l *Lab) pace() call.Pace {
	switch {
	case l.search.paused || l.held:
		return call.Paused
	case l.search.stepping:
		return call.Step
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
		l.search.stepping = false
		l.sendPace()
		l.followSearch()
	}
}

// Resume goes on from a pause.
func (l *Lab) Resume() {
	l.wake()
	l.sendPace()
}

// Step goes on until the search next reports, and then pauses. It reports at each gain,
// and otherwise about twelve times a second.
func (l *Lab) Step() {
	if l.Busy() {
		l.search.stepping = true
		l.Resume()
	}
}

// Stop ends the search with the best so far.
func (l *Lab) Stop() {
	if l.Busy() {
		l.search.stepping = false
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
	// A model that the visitor chose or made during the search stays on show.
	if len(search.Champions) == 0 || l.model == nil || l.model.Origin == Live || l.model.Origin == Earlier {
		l.showFromStart(search.Outcome)
	}
	l.events.Done(result)
}
