package app_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"engram/engine"
	"engram/wasm/call"
	"engram/wasm/internal/activity"
	"engram/wasm/internal/apptest"
	"engram/wasm/internal/lab"
	"engram/wasm/internal/panel/genes"
	"engram/wasm/internal/screen"
)

// shortSearch has several champions, and takes some milliseconds.
const shortSearch = "task=t-maze-signal&max-evaluations=2000"

// scriptedSearch stands in for the workers of a search, so that a test can write its reports.
type scriptedSearch struct {
	call.Workers
	report func(engine.Progress)
	end    func(engine.Result, error)
	paces  []call.Pace
}

func (s *scriptedSearch) Search(
	_ call.Order, _ int, _ call.Pace, report func(engine.Progress), end func(engine.Result, error),
) func(call.Pace) {
	s.report, s.end = report, end
	return func(pace call.Pace) { s.paces = append(s.paces, pace) }
}

func startScriptedSearch(l *lab.Lab) *scriptedSearch {
	script := &scriptedSearch{Workers: l.Workers}
	l.Workers = script
	l.Evolve()
	return script
}

func TestAnExampleToursItsCasesAndRests(t *testing.T) {
	p := apptest.Open(t, shortSearch)
	l := p.Lab()
	for ticks := 0; l.Playing; ticks++ {
		if ticks > 1000 {
			t.Fatal("it plays for ever")
		}
		l.Advance(0.5)
		p.Settle()
	}
	p.Expect("origin", "Trained example")
	if l.Scene().Case != 5 || l.Frame() != l.LastFrame() {
		t.Errorf("it rests in case %d, at frame %d of %d", l.Scene().Case, l.Frame(), l.LastFrame())
	}
}

func TestReportsWaitThroughAPause(t *testing.T) {
	p := apptest.Open(t, shortSearch)
	l := p.Lab()
	p.EvolveUntil(1)
	l.Pause()
	status := l.Status()
	p.Settle()
	if l.Status() != status || l.State() != activity.Paused || !slices.Equal(p.Replies.Paces, []call.Pace{call.Paused}) {
		t.Errorf("it paused at %q, and is %s at %q after the orders %v", status, l.State(), l.Status(), p.Replies.Paces)
	}
	if scores := l.Scores(); scores == nil || scores.Fitness != l.Search().Progress.Fitness {
		t.Errorf("the paused champion has the scores %+v", scores)
	}
	l.Step()
	if l.Status() == status || len(l.Search().Champions) > 2 || l.State() != activity.Paused {
		t.Errorf("a step leads to %q, with %d champions", l.Status(), len(l.Search().Champions))
	}
	l.Resume()
	p.Settle()
	p.Expect("origin", "Trained here")
	if l.State() != activity.Done {
		t.Errorf("after Resume it is %s", l.State())
	}
}

func TestASearchIsSeenEvenIfEachReplayComesAfterTheNextChampion(t *testing.T) {
	p := apptest.Open(t, shortSearch)
	l := p.Lab()
	l.Evolve()
	for len(l.Search().Champions) == 0 {
		p.Replies.Deliver(0)
	}
	p.Shell.Update() // This asks for the first champion's replay.
	for l.Search().Progress.Evaluations < 1500 {
		p.Replies.Deliver(0)
	}
	for range p.Replies.Calls() - 1 { // Call 0 is the search.
		p.Replies.Deliver(1)
	}
	p.Shell.Update()
	p.Expect("origin", "Live")
}

func TestEachChampionScoresAsItDidInTheSearch(t *testing.T) {
	p := apptest.Open(t, shortSearch)
	l := p.Lab()
	p.Evolve()
	if len(l.Search().Champions) < 3 {
		t.Fatalf("there are only %d champions", len(l.Search().Champions))
	}
	for i, champion := range l.Search().Champions {
		l.ShowChampion(i)
		p.Settle()
		if l.ChampionIndex() != i || l.Scores().Fitness != champion.Result.Fitness {
			t.Errorf("champion %d had %v, but %d plays with %v", i, champion.Result.Fitness, l.ChampionIndex(), l.Scores().Fitness)
		}
	}
}

func TestResetIgnoresTheLateReportsOfItsSearch(t *testing.T) {
	p := apptest.Open(t, shortSearch)
	p.EvolveUntil(2)
	p.Lab().Reset()
	p.Settle()
	p.Expect("origin", "Trained example")
	if p.State() != activity.Ready || len(p.Recent.Runs) > 0 || !slices.Contains(p.Replies.Paces, call.Stop) {
		t.Errorf("it is %s, with %d recent runs, after the orders %v", p.State(), len(p.Recent.Runs), p.Replies.Paces)
	}
}

func TestAStepEndsAtAReportThatIsNoGain(t *testing.T) {
	p := apptest.Open(t, "task=t-maze-signal&preset=paper&population=20")
	l := p.Lab()
	network := l.Shown().Model
	script := startScriptedSearch(l)
	script.report(engine.Progress{Evaluations: 20, Fitness: 300, Model: network})
	l.Pause()
	l.Step()
	script.report(engine.Progress{Evaluations: 500, Fitness: 300, Model: network})
	script.report(engine.Progress{Evaluations: 900, Fitness: 300, Model: network})
	p.Expect("status", "500 evaluations · paused")
	if want := []call.Pace{call.Paused, call.Step, call.Paused}; !slices.Equal(script.paces, want) {
		t.Errorf("the orders were %v, want %v", script.paces, want)
	}
}

func TestTheTimeLeftIsGivenOnlyOnceItMeansSomething(t *testing.T) {
	p := apptest.Open(t, shortSearch)
	script := startScriptedSearch(p.Lab())
	for _, c := range []struct {
		seconds, done float64
		want          string
	}{
		{2, 0.00012, "under 1% of the budget"}, // At this rate the budget would take 4.6 hours.
		{10, 0.1, "10% of the budget"},
		{30, 0.5, "at most 30 s left"},
		{60, 1, "testing"},
	} {
		script.report(engine.Progress{Evaluations: 100, Seconds: c.seconds, Done: c.done})
		p.Expect("status", "100 evaluations · "+c.want)
	}
}

func TestASearchThatCannotStartLeavesTheLastOnesChampions(t *testing.T) {
	p := apptest.Open(t, shortSearch)
	p.Evolve()
	last := p.Lab().Search()
	startScriptedSearch(p.Lab()).end(engine.Result{}, errors.New("out of memory"))
	p.Expect("origin", "Trained here")
	if p.Lab().Search() != last || p.Trouble != "out of memory" {
		t.Errorf("the search is %+v, with the trouble %q", p.Lab().Search(), p.Trouble)
	}
}

func TestTheStatusGivesNoVerdictBesideAnotherModel(t *testing.T) {
	p := apptest.Open(t, shortSearch)
	p.Lab().EvolveFromShown()
	p.Settle()
	p.Expect("verdict", "optimal")
	editor := apptest.Panel[*genes.Genes](p, "genes")
	for gene := range editor.Rows() {
		editor.Switch(gene, false)
	}
	p.Settle()
	p.Expect("verdict", "not solved")
	p.Expect("status", " evaluation")
	if status := p.Texts()["status"]; strings.Contains(status, "optimal") || strings.Contains(status, "solved") {
		t.Errorf("the status is %q", status)
	}
}

func TestAnEarlierChampionPlaysInTheWorldOnShow(t *testing.T) {
	p := apptest.Open(t, shortSearch)
	l := p.Lab()
	p.Evolve()
	l.Set("corridor", "100")
	l.ShowChampion(l.ChampionIndex() - 1)
	p.Settle()
	p.Expect("origin", "Champion after ")
	p.Expect("origin", ", in a changed world")
	if rows := len(l.Replay().Maze.Grid); rows < 100 || l.Scores().Spec.Get("corridor") != "100" {
		t.Errorf("it plays in %d rows, and is scored in a corridor of %s", rows, l.Scores().Spec.Get("corridor"))
	}
}

func TestASlowLinkDoesNotUndoALaterOne(t *testing.T) {
	p := apptest.Open(t, shortSearch)
	shown := p.Lab().Shown()
	p.Visit("#"+engine.Link{Spec: shown.Spec, Model: shown.Model}.Fragment(), screen.ByLink)
	p.Shell.Update()
	if !p.Opening().Waiting() {
		t.Fatal("the link did not wait for a worker")
	}
	p.Go("task=majority", screen.ByLink)
	if task := p.Lab().Shown().Spec.Get("task"); task != "majority" {
		t.Errorf("%s is on show", task)
	}
}

func TestATrainedModelOutlastsMovesAroundThePage(t *testing.T) {
	for name, move := range map[string]func(*apptest.Page){
		"a reload":                       (*apptest.Page).Reload,
		"a click on the current section": func(p *apptest.Page) { p.Go("task=t-maze-signal", screen.ByClick) },
		"Back from another preset": func(p *apptest.Page) {
			p.Lab().Set("preset", "paper")
			p.Settle()
			p.Back()
		},
	} {
		p := apptest.Open(t, shortSearch)
		p.Evolve()
		trained := *p.Lab().Scores()
		move(p)
		p.Expect("origin", "Trained here")
		p.Expect("provenance", trained.Digest)
		if got := p.Lab().Spec(); got.Get("preset") != "quick" || got.Get("max-evaluations") != "2000" {
			t.Errorf("after %s the settings are %v", name, got.Keys())
		}
	}
}

func TestAReloadDuringASearchKeepsItsBestSoFar(t *testing.T) {
	p := apptest.Open(t, shortSearch)
	p.Lab().SetWatching(false)
	p.EvolveUntil(2)
	best := p.Lab().Search().Champions[1]
	if len(p.Lab().Search().Gains) != 2 || p.Lab().ChampionIndex() == 1 {
		t.Fatal("the best is on show already, so the test would show nothing")
	}
	p.Reload()
	p.Expect("origin", best.Label())
	if got := p.Lab().Scores().Fitness; got != best.Result.Fitness || p.Lab().Busy() {
		t.Errorf("the model scores %v, and the best scored %v", got, best.Result.Fitness)
	}
}

func TestOnlyASearchThatTakesAnAncestorIsOffered(t *testing.T) {
	for task, want := range map[string]bool{"majority": true, "t-maze-signal": true, "double-pole": false} {
		p := apptest.Open(t, "method=senn&max-evaluations=100&task="+task)
		l := p.Lab()
		p.Evolve()
		_, err := l.Spec().With(map[string]string{"ancestor": string(l.Shown().Model)})
		if l.CanDescend() != want || (err == nil) != want {
			t.Errorf("%s: offered is %v, and the engine says %v", task, l.CanDescend(), err)
		}
	}
}

func TestAnotherShapeDropsTheAncestor(t *testing.T) {
	p := apptest.Open(t, "task=t-maze-signal&max-evaluations=200")
	l := p.Lab()
	l.EvolveFromShown()
	p.Settle()
	p.Expect("ancestry", "Starts from a genome")
	l.Set("hidden", "3")
	p.Evolve()
	p.ExpectNothingIn("ancestry")
	if p.Trouble != "" || l.Scores().Spec.Get("hidden") != "3" {
		t.Errorf("the model has %s hidden nodes, with the trouble %q", l.Scores().Spec.Get("hidden"), p.Trouble)
	}
}
