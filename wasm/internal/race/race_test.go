package race_test

import (
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"engram/engine"
	"engram/engine/input"
	"engram/engine/study"
	"engram/wasm/call"
	"engram/wasm/call/answer"
	"engram/wasm/internal/lab"
	"engram/wasm/internal/race"
)

// smallRace has six runs, none of which can solve its maze.
const smallRace = "task=double-t-maze&method=feedforward,senn&max-evaluations=20&seeds=1-3"

// workers does each call at once with the real engine, and holds the replies
// until the test lets them arrive.
type workers struct {
	desk     answer.Desk
	replies  []func()
	searches int
	paces    []call.Pace
	death    error // of every search, if not nil
	errors   []string
}

func (w *workers) Ask(name string, query []byte, then func([]byte, error)) {
	text, err := w.desk.Answer(name, query)
	w.replies = append(w.replies, func() { then(text, err) })
}

func (w *workers) Search(subject call.Subject, _ int, _ call.Pace, _ func(engine.Progress), done func(engine.Result, error)) func(call.Pace) {
	result, err := engine.Run(context.Background(), subject.Spec, engine.Options{Threads: 1})
	w.searches++
	w.replies = append(w.replies, func() { done(result, errors.Join(err, w.death)) })
	return func(pace call.Pace) { w.paces = append(w.paces, pace) }
}

func (w *workers) deliver(i int) {
	reply := w.replies[i]
	w.replies = slices.Delete(w.replies, i, i+1)
	reply()
}

func (w *workers) settle() {
	for len(w.replies) > 0 {
		w.deliver(0)
	}
}

func parse(t *testing.T, link string) race.Plan {
	t.Helper()
	plan, err := race.ParseLink(link)
	if err != nil {
		t.Fatalf("%s: %v", link, err)
	}
	return plan
}

func open(t *testing.T, link string) (*race.Race, *workers) {
	t.Helper()
	w := new(workers)
	return race.New(parse(t, link), &race.Queue{Workers: w}, func(err error) { w.errors = append(w.errors, err.Error()) }), w
}

func run(t *testing.T, link string) (*race.Race, *workers) {
	t.Helper()
	r, w := open(t, link)
	r.Start()
	if w.settle(); r.State != lab.Done || w.errors != nil {
		t.Fatalf("%s: %s, %q", link, r.State, w.errors)
	}
	return r, w
}

func table(r *race.Race) string { return study.Report{}.Markdown(r.Board().Table) }

func wantIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("want %q in:\n%s", part, text)
		}
	}
}

func TestEveryReadyMadeRaceSurvivesItsLinksAndItsForm(t *testing.T) {
	for _, shelf := range race.Shelves {
		for _, ready := range shelf.Studies {
			r, _ := open(t, ready.Link)
			want := r.Plan.AllKeys()
			r.Edit(func(*race.Form) {})
			for _, plan := range []race.Plan{r.Plan, parse(t, engine.JoinLink(r.Plan.Keys(), nil)), parse(t, engine.JoinLink(want, nil))} {
				if !maps.Equal(plan.AllKeys(), want) || r.Fault != "" {
					t.Errorf("%s became %v. %s", ready.Link, plan.Keys(), r.Fault)
				}
			}
			if r.Plan.Study() != ready || len(r.Plan.Rows) < 2 {
				t.Errorf("%s is taken for %q, with %d rows", ready.Link, r.Plan.Study().Title, len(r.Plan.Rows))
			}
		}
	}
}

func TestThePapersRowsHaveTheirPublishedFigures(t *testing.T) {
	var published strings.Builder
	for _, shelf := range race.Shelves[1:3] {
		for _, ready := range shelf.Studies {
			r, _ := open(t, ready.Link)
			for _, claim := range r.Claims() {
				published.WriteString(claim.Published + "\n")
			}
		}
	}
	wantIn(t, published.String(),
		" 13,000 ", " 63,000 ", " 850,000 ", " 2,300,000 ", " 320,000 ", " 1,250,000 ", " 800,000 ", " 1,900,000 ", " 3,000,000 ", " 2,800,000 ",
		"229 ± 160", "304 ± 154", "321 ± 151", "377 ± 126", "323 ± 115", "396 ± 108", "437 ± 83", "450 ± 79", "478 ± 56", "490 ± 48",
		"169,000", "26,342", "33,184", "6,929", "3,416", "four times")
}

func TestARaceHasOnePhysics(t *testing.T) {
	for methods, want := range map[string]string{"nk,neat": "hanging", "neat,nk": "upright"} {
		plan := parse(t, "task=double-pole&preset=paper&method="+methods)
		for _, row := range parse(t, engine.JoinLink(plan.Keys(), nil)).Rows {
			if row.Get("physics") != want {
				t.Errorf("%s: %s has %s poles", methods, row.Get("method"), row.Get("physics"))
			}
		}
	}
}

func TestBadKeysAreNamed(t *testing.T) {
	for keys, want := range map[string]string{
		"2.physics=hanging":        "physics: is part of the task",
		"2.k=99":                   "k: 99 is above the limit of 8 (in row 2)",
		"9.k=1":                    "names no row",
		"x.k=1":                    "names no row",
		"2.k=2":                    "rows 1 and 2 are the same",
		"method=nk,neat&2.k=3":     "k: does not apply to method neat",
		"popluation=5":             `"popluation"`,
		"corridor=5":               "corridor: does not apply",
		"seed=3":                   "takes seeds",
		"seeds=1-201":              "at most 200",
		"seeds=1,3":                "one range",
		"method=a,b,c,d,e,f,g,h,i": "at most 8 rows",
	} {
		if _, err := race.ParseLink("task=double-pole&" + keys); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %q", keys, err, want)
		}
	}
}

func TestUnsolvedRunsCountAndPlay(t *testing.T) {
	r, _ := run(t, smallRace)
	wantIn(t, table(r), "|\n| feedforward | 0 of 3 (0–56%) | ∞ |")
	line, here := r.Find(1, 2)
	if result, err := engine.ParseResult([]byte(line)); err != nil || !here || result.Spec.Get("method") != "senn" || result.Spec.Get("seed") != "2" {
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
	if got.SolvedChart(400).String() != want.SolvedChart(400).String() || got.ScoreChart(400).String() != want.ScoreChart(400).String() {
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
		for r.Start(); r.State != lab.Done; {
			if len(w.replies) > 0 {
				w.deliver(random.IntN(len(w.replies)))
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
	if w.settle(); w.searches != 1 || r.Status() != "1 of 6 runs · paused" || !slices.Equal(w.paces, []call.Pace{call.Paused}) {
		t.Errorf("%s, after %d searches and orders %v", r.Status(), w.searches, w.paces)
	}
	wantIn(t, strings.Join(r.Notes(), " "), "not over")
}

func TestOnlyWhatIsMissingRuns(t *testing.T) {
	r, w := run(t, smallRace)
	r.Extend()
	if w.settle(); w.searches != 26 || r.Plan.Keys()["seeds"] != "1-13" || r.State != lab.Done {
		t.Errorf("%s after %d searches", r.State, w.searches)
	}
	r.Edit(func(f *race.Form) { f.Seeds, f.Rows[1].More = "2", "states" })
	wantIn(t, r.Fault, "needs a value")
	r.Edit(func(f *race.Form) { f.Rows[1].More = "states=2" })
	r.Start()
	if w.settle(); w.searches != 28 || r.Board().Race.Rows[1].Label != "senn states=2" || r.Board().Race.Rows[0].Count != 2 {
		t.Errorf("%d searches gave\n%s", w.searches, table(r))
	}
	if r.Reset(); r.State != lab.Ready || r.Board() != nil {
		t.Errorf("%s after a reset", r.State)
	}
}

func TestAFailedRunStopsTheRace(t *testing.T) {
	r, w := open(t, smallRace)
	w.death = errors.New("a worker died")
	r.Start()
	if w.settle(); r.Busy() || !slices.Equal(w.errors, []string{"feedforward, seed 1: a worker died"}) {
		t.Errorf("%s, %q", r.State, w.errors)
	}
}

func TestAClassPoolsItsFiles(t *testing.T) {
	whole, _ := run(t, "task=double-t-maze&method=senn,feedforward&max-evaluations=20&seeds=1-3")
	lines := slices.Collect(strings.Lines(whole.Study()))
	r, w := open(t, "task=majority")
	for i, text := range []string{strings.Join(lines[:4], "") + lines[4][:100], strings.Join(lines[2:], ""), "x,y\n1,2\n", ""} {
		r.AddFile(strconv.Itoa(i)+".jsonl", text, func() {})
	}
	if w.settle(); table(r) != table(whole) || r.Study() != whole.Study() {
		t.Errorf("pooled:\n%s\nwant:\n%s", table(r), table(whole))
	}
	wantIn(t, strings.Join(r.Notes(), " "), "break off, left out: 1", "counted once: 2")
	wantIn(t, strings.Join(w.errors, "\n"), "2.jsonl: line 1: not an Engram result", "3.jsonl: there are no runs")
	if !maps.Equal(r.Plan.Keys(), whole.Plan.Keys()) || r.State != lab.Done || w.searches != 0 {
		t.Errorf("%s with the plan %v", r.State, r.Plan.Keys())
	}
}

func TestARaceFillsTheGapsOfAFile(t *testing.T) {
	whole, _ := run(t, "task=double-t-maze&max-evaluations=20&seeds=4-6")
	lines := slices.Collect(strings.Lines(whole.Study()))
	r, w := open(t, smallRace)
	r.AddFile("ends.jsonl", lines[0]+lines[2], r.Start)
	if w.settle(); w.searches != 1 || table(r) != table(whole) {
		t.Errorf("%d searches gave\n%s", w.searches, table(r))
	}
}

func TestFilesWithTwoKindsOfPhysicsMakeTwoRaces(t *testing.T) {
	r, w := open(t, smallRace)
	for _, physics := range []string{"upright", "hanging"} {
		other, _ := run(t, "task=double-pole&method=feedforward&max-evaluations=5&seeds=1&physics="+physics)
		r.AddFile(physics, other.Study(), func() {})
	}
	w.settle()
	for _, title := range []string{"double-pole physics=upright", "double-pole physics=hanging"} {
		if r.Choose(title); r.Board().Race.Title != title || len(r.Board().Race.Rows) != 1 {
			t.Errorf("%s shows\n%s", title, table(r))
		}
	}
}

func TestCommand(t *testing.T) {
	got := parse(t, "task=majority&method=neat,senn,senn&3.states=3&max-evaluations=50&seeds=4-9").Command(input.Options{})
	want := "engram study --task majority --method neat,senn --max-evaluations 50 --seeds 4-9 --out race.jsonl\n" +
		"engram study --task majority --method senn --max-evaluations 50 --states 3 --seeds 4-9 --out race.jsonl\n" +
		"engram report race.jsonl --baseline method=neat"
	if got != want {
		t.Error(got)
	}
}

func TestADoubleClickRemovesOneRow(t *testing.T) {
	for row := range 2 {
		r := race.New(parse(t, smallRace), &race.Queue{Workers: new(workers)}, func(err error) { t.Error(err) })
		for range 2 {
			r.Edit(func(f *race.Form) { f.RemoveRow(row) })
		}
		if len(r.Plan.Rows) != 1 || r.Fault != "" {
			t.Errorf("row %d: %d rows are left, with the fault %q", row, len(r.Plan.Rows), r.Fault)
		}
	}
}

func TestFilesSavedBeforeTheEndSayThatTheRaceIsUnfinished(t *testing.T) {
	r, w := open(t, smallRace)
	r.Start()
	w.deliver(0)
	r.Pause()
	var pool study.Study
	if _, err := study.Read(strings.NewReader(r.Study()), pool.Add); err != nil {
		t.Fatal(err)
	}
	wantIn(t, pool.Report().Unfinished, "The study is unfinished.")
	for _, form := range []call.Form{call.SettingsCSV, call.RunsCSV, call.ChartsSVG} {
		var saved string
		r.Export(form, func(text string) { saved = text })
		w.settle()
		wantIn(t, saved, "The study is unfinished.")
	}
}
