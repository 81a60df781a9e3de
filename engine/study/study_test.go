package study_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"engram/engine"
	"engram/engine/method"
	"engram/engine/param"
	"engram/engine/study"
	"engram/engine/task"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// result makes up a run of a link's keys that was solved at an evaluation, or never if that is 0.
func result(link string, seed uint64, solvedAt int) engine.Result {
	r := engine.Result{
		Format: engine.Format, Version: engine.Version, Spec: must(study.Seeded(must(engine.ParseLink(link)).Spec, seed)),
		Stop: method.StopBudget, Evaluations: 1000, Model: json.RawMessage("{}"), Digest: "00", Test: &task.Test{Cases: 2},
	}
	if solvedAt > 0 {
		r.Stop, r.Solved, r.SolvedAt, r.Evaluations, r.Test.Passed = method.StopSolved, true, &solvedAt, solvedAt, 2
	}
	return r
}

func results(link string, solvedAt ...int) []engine.Result {
	var list []engine.Result
	for i, at := range solvedAt {
		list = append(list, result(link, uint64(i+1), at))
	}
	return list
}

func report(lists ...[]engine.Result) study.Report {
	var pool study.Study
	for _, r := range slices.Concat(lists...) {
		if err := pool.Add(r); err != nil {
			panic(err)
		}
	}
	return pool.Report()
}

const maze = "task=t-maze-signal"

func TestUnsolvedRunsAreNeverDropped(t *testing.T) {
	r := report(results(maze, 100, 200, 300, 400, 0, 0, 0), results(maze+"&hidden=3", 1, 2, 3, 0, 0, 0, 0))
	got := must(r.Table("solved", "solved-at", "solved-at-mean", "solved-at-ratio"))[1:]
	want := study.Table{{"senn hidden=8", "4 of 7 (25–84%)", "400 (100–∞)", "∞", ""}, {"senn hidden=3", "3 of 7 (16–75%)", "∞ (1–∞)", "∞", ""}}
	if !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRatioPairsBySeed(t *testing.T) {
	r := report(results(maze, 10, 200, 3000, 5), results(maze+"&hidden=3", 999, 400, 6000, 10, 7)[1:])
	if c := r.Races[0].Rows[1].Versus["solvedAt"]; c.Pairs != 3 || math.Abs(float64(c.Ratio.Value-2)) > 1e-12 || c.Ratio.High-c.Ratio.Low > 1e-12 {
		t.Errorf("%+v", c)
	}
}

func TestALargerBudgetWinsNoRankTest(t *testing.T) {
	r := report(results(maze+"&max-evaluations=1000", 0, 0, 0, 0, 0, 0), results(maze+"&max-evaluations=9000", 2001, 2002, 2003, 2004, 2005, 2006))
	if c := r.Races[0].Rows[1].Versus["solvedAt"]; c.P != 1 || !strings.Contains(strings.Join(r.Notes, " "), "budget differs") {
		t.Errorf("%+v, with notes %q", c, r.Notes)
	}
}

func TestReleasesAndPhysicsAreKeptApart(t *testing.T) {
	older := results(maze, 5)
	older[0].Version = "0.0.9"
	lists := [][]engine.Result{older, results(maze, 5), results(maze+"&preset=paper", 5)}
	spec := must(engine.ParseLink("task=double-pole")).Spec
	kinds := spec.Params()[slices.IndexFunc(spec.Params(), func(p param.Param) bool { return p.Key == "physics" })].Choices
	for _, physics := range kinds {
		lists = append(lists, results("task=double-pole&physics="+physics, 5))
	}
	r := report(lists...)
	var titles []string
	for _, race := range r.Races {
		titles = append(titles, race.Title)
	}
	if slices.Sort(titles); len(slices.Compact(titles)) != 2+len(kinds) || r.Duplicates != 0 || len(r.Races[1].Rows) != 2 {
		t.Errorf("races: %q", titles)
	}
}

func TestAFinishedRunReplacesAnInterruptedOne(t *testing.T) {
	stopped, finished := results(maze, 0), results(maze, 50)
	stopped[0].Stop, stopped[0].Digest = method.StopInterrupted, "11"
	if r := report(stopped); r.Races[0].Rows[0].Interrupted != 1 || len(r.Notes) != 1 {
		t.Errorf("an interrupted run must count, and be noted: %+v", r)
	}
	for _, r := range []study.Report{report(stopped, finished), report(finished, stopped)} {
		if row := r.Races[0].Rows[0]; row.Count != 1 || row.Solved.Count != 1 || r.Unfinished != "" {
			t.Errorf("%+v", r)
		}
	}
}

func TestOrderAndDuplicatesChangeNoFigure(t *testing.T) {
	all := slices.Concat(results(maze, 5, 0, 9), results(maze+"&hidden=3", 7, 8), results(maze+"&hidden=12", 1), results("task=majority", 3, 0))
	want := must(json.Marshal(report(all).Races))
	rapid.Check(t, func(t *rapid.T) {
		again := rapid.SliceOfN(rapid.SampledFrom(all), 0, 5).Draw(t, "duplicates")
		r := report(rapid.Permutation(slices.Concat(all, again)).Draw(t, "order"))
		if got := must(json.Marshal(r.Races)); !bytes.Equal(got, want) || r.Duplicates != len(again) {
			t.Fatalf("got %s", got)
		}
	})
}

func TestAFilesTextCannotBecomeAFormula(t *testing.T) {
	list := results(maze, 5)
	list[0].Version, list[0].Digest = "-A1", "+A1"
	r := report(list)
	for _, write := range []func(io.Writer) error{r.WriteCSV, r.WriteRunsCSV} {
		var text bytes.Buffer
		if err := write(&text); err != nil {
			t.Fatal(err)
		}
		if cells := must(csv.NewReader(&text).ReadAll())[1]; !slices.Contains(cells, "'-A1") || slices.Contains(cells, "+A1") {
			t.Errorf("%q", cells)
		}
	}
	list[0].Version = "\x1b[2J<b>"
	if new(study.Study).Add(list[0]) == nil {
		t.Error("markup and control codes passed for a release's name")
	}
}

func TestSeedsRoundTrip(t *testing.T) {
	if got := study.FormatSeeds(must(study.ParseSeeds(" 7, 1–3 ,2-4,18446744073709551615"))); got != "1-4,7,18446744073709551615" {
		t.Error(got)
	}
	for _, text := range []string{"", "-3", "1-", "1..3", "3-1", "1-1000001", "1-600000,1-600000"} {
		if _, err := study.ParseSeeds(text); err == nil {
			t.Errorf("%q passed", text)
		}
	}
}
