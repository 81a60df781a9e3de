package lab

import (
	"encoding/json"
	"errors"
	"slices"

	"engram/engine"
	"engram/wasm/call"
)

// mostKept bounds the champions and the samples of a long run.
const mostKept = 300

// Search is the run under way, or the last one.
type Search struct {
	Watching  bool            // the pace: lingering over early champions, or full speed
	Searched  call.Subject    // the run's spec and data
	Progress  engine.Progress // the latest report
	Champions []Champion      // one for each gain
	Samples   []Sample
	Result    *engine.Result // nil until the run ends
	Claimed   string         // the digest that a link's sender got with these settings, or ""

	run      *run
	held     bool // the page is out of sight
	stepping bool
}

// run tells one search's late news from that of the next.
type run struct {
	steer   func(call.Pace)
	backlog []func() // news that came after a pause
}

// Champion was the best model after a number of evaluations.
type Champion struct {
	Evaluations int
	Fitness     float64
	Model       json.RawMessage
}

// Sample is the population after a number of evaluations.
type Sample struct {
	Evaluations int
	Median      float64
	Behaviours  int
}

// Busy reports whether a run is under way, paused or not.
func (s *Search) Busy() bool { return s.run != nil }

// Evolve starts a search with the settings.
func (l *Lab) Evolve() {
	if faulty := l.Faulty(); len(faulty) > 0 {
		l.Fail(l.faults[faulty[0]])
		return
	}
	if l.NeedsData() {
		l.Fail(engine.PublicError(errors.New("this task needs " + l.Spec.Task().Input + " first")))
		return
	}
	l.abandon()
	this := new(run)
	l.Search = Search{Watching: l.Watching, Claimed: l.Claimed, held: l.held, Searched: l.Subject(nil), run: this}
	l.State, l.Trouble = Running, ""

	hear := func(news func()) {
		switch {
		case l.run != this:
		case l.State == Paused:
			this.backlog = append(this.backlog, news)
		default:
			news()
		}
	}
	this.steer = l.Workers.Search(l.Searched, l.Threads, l.pace(),
		func(progress engine.Progress) { hear(func() { l.report(progress) }) },
		func(result engine.Result, err error) {
			if err != nil && l.run == this {
				l.State = Running // a failure does not wait for Resume
			}
			hear(func() { l.finish(result, err) })
		})
}

func (l *Lab) pace() call.Pace {
	switch {
	case l.State == Paused || l.held:
		return call.Paused
	case l.stepping:
		return call.Step
	case l.Watching:
		return call.Watch
	default:
		return call.Full
	}
}

func (l *Lab) steer() {
	if l.Busy() {
		l.run.steer(l.pace())
	}
}

// SetWatching chooses the watching pace or full speed.
func (l *Lab) SetWatching(watching bool) {
	l.Watching = watching
	l.steer()
}

// Hold rests the search while the page is out of sight.
func (l *Lab) Hold(held bool) {
	l.held = held
	l.steer()
}

// Pause halts the search. What the workers report meanwhile waits for Resume.
func (l *Lab) Pause() {
	if l.State == Running {
		l.State, l.stepping = Paused, false
		l.steer()
		if !l.follow() && len(l.Champions) > 0 && l.Shown.Result == nil {
			l.score() // so that it can be saved
		}
	}
}

// Resume goes on from a pause.
func (l *Lab) Resume() {
	l.wake()
	l.steer()
}

// Step goes on from a pause until the next gain.
func (l *Lab) Step() {
	l.stepping = l.State == Paused
	l.Resume()
}

// Stop ends the search with the best so far.
func (l *Lab) Stop() {
	if l.wake(); l.Busy() {
		l.run.steer(call.Stop)
	}
}

func (l *Lab) wake() {
	if l.State != Paused {
		return
	}
	l.State = Running
	for this := l.run; l.State == Running && len(this.backlog) > 0; {
		news := this.backlog[0]
		this.backlog = this.backlog[1:]
		news()
	}
}

func (l *Lab) abandon() {
	if l.Busy() {
		l.run.steer(call.Stop)
		l.run = nil
	}
}

func (l *Lab) report(progress engine.Progress) {
	l.Progress = progress
	if census := progress.Snapshot; census.Behaviours > 0 || census.Median != 0 {
		// Evenly spaced on the curve's logarithmic axis.
		if n := len(l.Samples); n == 0 || progress.Evaluations*100 > l.Samples[n-1].Evaluations*105 {
			l.Samples = append(l.Samples, Sample{progress.Evaluations, census.Median, census.Behaviours})
		}
	}
	l.Events.Progress(progress)

	n := len(l.Champions)
	if progress.Model == nil || n > 0 && progress.Fitness == l.Champions[n-1].Fitness {
		return
	}
	if n == mostKept {
		l.Champions = slices.Delete(l.Champions, n/2, n/2+1)
	}
	l.Champions = append(l.Champions, Champion{progress.Evaluations, progress.Fitness, progress.Model})
	if l.stepping {
		l.Pause()
	}
	if n == 0 {
		l.Scene = engine.Scene{}
		l.showChampion(0, Live)
	} else if l.State == Paused || !l.Playing {
		l.follow()
	}
}

// follow moves on to a newer champion, unless the visitor is looking at something else.
func (l *Lab) follow() bool {
	last := len(l.Champions) - 1
	if !l.Busy() || last < 0 || l.Shown.Origin != Live || l.Shown.At == l.Champions[last].Evaluations {
		return false
	}
	l.showChampion(last, Live)
	return true
}

func (l *Lab) showChampion(i int, origin Origin) {
	subject := l.Searched
	subject.Model = l.Champions[i].Model
	l.Shown = &Shown{Subject: subject, Origin: origin, At: l.Champions[i].Evaluations}
	l.restage(false)
	if origin == Earlier || l.State == Paused {
		l.score()
	}
}

// Champion returns the index of the champion on show, or −1.
func (l *Lab) Champion() int {
	switch {
	case l.Shown == nil:
		return -1
	case l.Shown.Origin == Trained:
		return len(l.Champions) - 1
	case l.Shown.Origin == Live || l.Shown.Origin == Earlier:
		return slices.IndexFunc(l.Champions, func(c Champion) bool { return c.Evaluations == l.Shown.At })
	default:
		return -1
	}
}

// Record returns the finished search that there is to show: this one, or else
// the one that made the model on show. It is nil while a search is under way.
func (l *Lab) Record() *engine.Result {
	if l.Result != nil || l.Busy() || l.Shown == nil {
		return l.Result
	}
	return l.Shown.Run
}

// Pick plays one of the champions. The last leads back to the search or its result.
func (l *Lab) Pick(i int) {
	switch last := len(l.Champions) - 1; {
	case i < 0 || i > last:
	case i == last && l.Result != nil:
		l.showResult(*l.Result, Trained)
	case i == last && l.Busy():
		l.showChampion(i, Live)
	default:
		l.showChampion(i, Earlier)
	}
}

func (l *Lab) finish(result engine.Result, err error) {
	l.run = nil
	if !l.Searched.Spec.Private() {
		err = engine.PublicError(err) // it is about the spec, which a host is sent anyway
	}
	if !l.sound(err) {
		if l.Shown != nil && l.Shown.Origin == Live {
			kept := *l.Shown
			kept.Origin = Earlier
			l.Show(kept)
		}
		return
	}
	l.State, l.Result = Done, &result
	l.Scene = engine.Scene{}
	l.showResult(result, Trained)
	l.Shown.Claimed = l.Claimed
	l.Events.Done(result)
}
