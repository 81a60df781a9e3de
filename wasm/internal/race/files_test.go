package race_test

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"engram/engine/study"
	"engram/wasm/call"
	"engram/wasm/internal/activity"
	"engram/wasm/internal/race"
)

func TestAClassPoolsItsFiles(t *testing.T) {
	whole, _ := run(t, "task=double-t-maze&method=senn,feedforward&max-evaluations=20&seeds=1-3")
	lines := slices.Collect(strings.Lines(whole.Study()))
	r, w := open(t, "task=majority")
	cutShort := strings.Join(lines[:4], "") + lines[4][:100]
	for i, text := range []string{cutShort, strings.Join(lines[2:], ""), "x,y\n1,2\n", ""} {
		r.AddFile(strconv.Itoa(i)+".jsonl", text, func() {})
	}
	w.settle()
	if table(r) != table(whole) || r.Study() != whole.Study() {
		t.Errorf("pooled:\n%s\nwant:\n%s", table(r), table(whole))
	}
	wantIn(t, strings.Join(r.Notes(), " "), "break off, left out: 1", "counted once: 2")
	wantIn(t, strings.Join(w.errors, "\n"), "2.jsonl: line 1: not an Engram result", "3.jsonl: there are no runs")
	if !maps.Equal(r.Plan.Keys(), whole.Plan.Keys()) || r.State != activity.Done || w.searches != 0 {
		t.Errorf("%s with the plan %v", r.State, r.Plan.Keys())
	}
}

func TestARaceFillsTheGapsOfAFile(t *testing.T) {
	whole, _ := run(t, "task=double-t-maze&max-evaluations=20&seeds=4-6")
	lines := slices.Collect(strings.Lines(whole.Study()))
	r, w := open(t, smallRace)
	r.AddFile("ends.jsonl", lines[0]+lines[2], r.Start)
	w.settle()
	if w.searches != 1 || table(r) != table(whole) {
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
		r.Choose(title)
		if r.Board().Race.Title != title || len(r.Board().Race.Rows) != 1 {
			t.Errorf("%s shows\n%s", title, table(r))
		}
	}
}

func TestFilesSavedBeforeTheEndSayThatTheRaceIsUnfinished(t *testing.T) {
	r, w := open(t, smallRace)
	r.Start()
	w.finishRun(0)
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

// threeRows is in an order that neither the catalogue nor smallRace has.
const threeRows = "task=double-t-maze&method=neat,senn,feedforward&max-evaluations=20"

func addFiles(t *testing.T, texts ...string) (*race.Race, *workers) {
	t.Helper()
	r, w := open(t, smallRace)
	for i, text := range texts {
		r.AddFile(strconv.Itoa(i)+".jsonl", text, func() {})
		w.settle()
	}
	return r, w
}

func TestFinishedFilesWithSeedsFarApartReadAsFinished(t *testing.T) {
	r, _ := addFiles(t, studyFile(t, threeRows+"&seeds=1001-1003"), studyFile(t, threeRows+"&seeds=1-20"))
	wantEqual(t, "status", r.Status(), "60 of 60 runs · 9 more from files")
	wantEqual(t, "state", r.State, activity.Done)
	wantEqual(t, "planned seeds", r.Plan.Keys()["seeds"], "1-20")
	wantEqual(t, "seeds on the board", r.Board().Race.Rows[2].Seeds, "1-20,1001-1003")
	wantEqual(t, "planned rows", column(r.Plan.Rows, "method"), "neat,senn,feedforward")
	wantEqual(t, "rows on the board", column(boardRows(r), "method"), "neat,senn,feedforward")
	if notes := strings.Join(r.Notes(), " "); strings.Contains(notes, "not over") || strings.Contains(notes, "unfinished") {
		t.Error(notes)
	}
}

func TestRowsWithSeedsOfTheirOwnLackNoRuns(t *testing.T) {
	const task = "task=double-t-maze&max-evaluations=20"
	r, _ := addFiles(t, studyFile(t, task+"&method=neat&seeds=1-3"), studyFile(t, task+"&method=senn&seeds=7-8"))
	wantEqual(t, "status", r.Status(), "3 of 3 runs · 2 more from files")
	wantEqual(t, "rows on the board", column(boardRows(r), "method"), "neat,senn")
}

func TestRowsKeepTheOrderOfTheirStudyWhicheverRunEndedFirst(t *testing.T) {
	lines := slices.Collect(strings.Lines(studyFile(t, threeRows+"&seeds=1")))
	slices.Reverse(lines)
	r, _ := addFiles(t, strings.Join(lines, ""))
	wantEqual(t, "rows on the board", column(boardRows(r), "method"), "neat,senn,feedforward")
}

func TestAnUnfinishedFileSaysSoAndCanBeFinished(t *testing.T) {
	lines := slices.Collect(strings.Lines(studyFile(t, threeRows+"&seeds=11-13")))
	r, w := addFiles(t, studyFile(t, threeRows+"&seeds=1-4"), strings.Join(lines[:4], ""))
	wantEqual(t, "status", r.Status(), "4 of 9 runs · 12 more from files")
	wantIn(t, strings.Join(r.Notes(), " "), "not over", "Planned runs that are missing: 5.")
	r.Start()
	w.settle()
	wantEqual(t, "searches", w.searches, 5)
	wantEqual(t, "seeds on the board", r.Board().Race.Rows[0].Seeds, "1-4,11-13")
}

func TestResetForgetsAFileThatIsStillBeingRead(t *testing.T) {
	r, w := open(t, smallRace)
	r.AddFile("late.jsonl", studyFile(t, smallRace), func() { t.Error("the file was opened") })
	r.Reset()
	w.settle()
	wantEqual(t, "status", r.Status(), "0 of 6 runs")
}
