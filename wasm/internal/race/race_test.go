package race_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"engram/engine"
	"engram/engine/load"
	"engram/engine/study"
	"engram/wasm/call"
	"engram/wasm/internal/activity"
	"engram/wasm/internal/race"
)

func TestUnsolvedRunsCountAndPlay(t *testing.T) {
	r, _ := run(t, smallRace)
	wantIn(t, table(r), "|\n| feedforward | 0 of 3 (0–56%) | ∞ |")
	line, here := r.Find(1, 2)
	result, err := engine.ParseResult([]byte(line))
	if err != nil || !here || result.Spec.Get("method") != "senn" || result.Spec.Get("seed") != "2" {
		t.Errorf("found %.200s: %v", line, err)
	}
	if dots := strings.Count(r.Board().Race.ScoreChart(400).String(), "unsolved</title>"); dots != 6 {
		t.Errorf("%d hollow dots", dots)
	}
}

// The page draws from a report that has crossed as JSON, which has no infinity.
func TestThePageDrawsWhatTheCommandLineDraws(t *testing.T) {
	r, _ := run(t, smallRace)
	var pool study.Study
	if _, err := study.Read(strings.NewReader(r.Study()), pool.Add); err != nil {
		t.Fatal(err)
	}
	got, want := r.Board().Race, pool.Report(map[string]string{"method": "feedforward"}).Races[0]
	if got.SolvedChart(400).String() != want.SolvedChart(400).String() ||
		got.ScoreChart(400).String() != want.ScoreChart(400).String() {
		t.Error("the charts differ")
	}
}

func TestNeitherWorkersNorPausesShowInTheStandings(t *testing.T) {
	export := func(r *race.Race, w *workers) (svg string) {
		r.Export(call.ChartsSVG, func(text string) { svg = text })
		w.settle()
		return table(r) + svg
	}
	want := export(run(t, smallRace))
	for seed := range uint64(8) {
		random := rand.New(rand.NewPCG(seed, 0))
		r, w := open(t, smallRace)
		r.Threads = 1 + random.IntN(4)
		r.Start()
		for r.State != activity.Done {
			if w.Calls() > 0 {
				w.deliver(random.IntN(w.Calls()))
			}
			[]func(){r.Pause, r.Start}[random.IntN(2)]()
		}
		if got := export(r, w); got != want || w.searches != 6 {
			t.Errorf("seed %d: %d searches gave\n%s", seed, w.searches, table(r))
		}
	}
}

func TestAPauseStartsNothing(t *testing.T) {
	r, w := open(t, smallRace)
	r.Start()
	r.Pause()
	w.settle()
	if w.searches != 1 || r.Status() != "1 of 6 runs · paused" || !slices.Equal(w.Paces, []call.Pace{call.Paused}) {
		t.Errorf("%s, after %d searches and orders %v", r.Status(), w.searches, w.Paces)
	}
	wantIn(t, strings.Join(r.Notes(), " "), "not over")
}

func TestOnlyWhatIsMissingRuns(t *testing.T) {
	r, w := run(t, smallRace)
	r.Extend()
	w.settle()
	if w.searches != 26 || r.Plan.Keys()["seeds"] != "1-13" || r.State != activity.Done {
		t.Errorf("%s after %d searches", r.State, w.searches)
	}
	r.Edit(func(f *race.Form) { f.Seeds, f.Rows[1].More = "2", "states" })
	wantIn(t, r.Fault, "needs a value")
	r.Edit(func(f *race.Form) { f.Rows[1].More = "states=2" })
	r.Start()
	w.settle()
	if w.searches != 28 || r.Board().Race.Rows[1].Label != "senn states=2" || r.Board().Race.Rows[0].Count != 2 {
		t.Errorf("%d searches gave\n%s", w.searches, table(r))
	}
	r.Reset()
	if r.State != activity.Ready || r.Board() != nil {
		t.Errorf("%s after a reset", r.State)
	}
}

func TestAFailedRunStopsTheRace(t *testing.T) {
	r, w := open(t, smallRace)
	w.death = errors.New("a worker died")
	r.Start()
	w.settle()
	if r.Busy() || !slices.Equal(w.errors, []string{"feedforward, seed 1: a worker died"}) {
		t.Errorf("%s, %q", r.State, w.errors)
	}
}

func TestStandingsKeepUpWhenRunsEndFasterThanReports(t *testing.T) {
	r, w := open(t, "task=double-t-maze&max-evaluations=20&seeds=1-9")
	r.Start()
	w.finishRun(0)
	// From here on, the calls are the next run and the report that is under way.
	w.finishRun(0)
	w.finishRun(1)
	w.deliver(0)
	wantEqual(t, "runs in the first standings", r.Board().Race.Rows[0].Count, 1)
	w.finishRun(0)
	w.deliver(0)
	wantEqual(t, "runs in the second standings", r.Board().Race.Rows[0].Count, 3)
}

func TestALateReportNeverShows(t *testing.T) {
	for name, change := range map[string]func(*race.Race){
		"reset": (*race.Race).Reset,
		"edit":  func(r *race.Race) { r.Edit(func(f *race.Form) { f.First = "50" }) },
	} {
		r, w := run(t, smallRace)
		r.Extend()
		w.update()
		wantEqual(t, "standings stay while seeds are added", r.Board() != nil, true)
		change(r)
		w.Settle(func() {
			w.update()
			wantEqual(t, "boards after "+name, len(r.Standings.Boards), 0)
		})
	}
}

func TestAnUpdateAsksNothingWhileNothingChanges(t *testing.T) {
	r, w := run(t, smallRace)
	wantEqual(t, "allocations", testing.AllocsPerRun(10, r.Update), 0)
	wantEqual(t, "calls", w.Calls(), 0)
}

func TestMemoryLimitsTheRunsAtATime(t *testing.T) {
	const link = "task=double-t-maze&max-evaluations=20&1.population=20&2.population=300&seeds=1-3"
	heaviest := load.Bytes(parse(t, link).Rows[1])
	for memory, want := range map[int64]int{0: 4, 1: 1, 3*heaviest - 1: 2, 3 * heaviest: 3, 9 * heaviest: 4} {
		r, w := open(t, link)
		r.Threads = 4
		r.Memory = memory
		wantEqual(t, "bytes", r.Bytes(), int64(want)*heaviest)
		r.Start()
		wantEqual(t, "runs at a time", w.searches, want)
	}
}
