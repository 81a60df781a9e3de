package race_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"engram/engine"
	"engram/wasm/internal/race"
)

func TestLockedTaskMethodsAndSeedsPutTheFormBack(t *testing.T) {
	for name, change := range map[string]func(*race.Form){
		"task":       func(f *race.Form) { f.SetTask(map[string]string{"task": "majority"}) },
		"method":     func(f *race.Form) { f.SetRow(0, "method", "neat") },
		"added row":  (*race.Form).AddRow,
		"lost row":   func(f *race.Form) { f.RemoveRow(0) },
		"seeds":      func(f *race.Form) { f.Seeds = "x" },
		"first seed": func(f *race.Form) { f.First = "2" },
	} {
		r, _ := open(t, smallRace, "method", "seed")
		before := string(r.Draft())
		r.Edit(change)
		wantEqual(t, "the race after a change of "+name, string(r.Draft()), before)
	}
}

func TestALockedSeedStopsExtend(t *testing.T) {
	r, _ := open(t, smallRace, "seed")
	r.Extend()
	wantEqual(t, "status", r.Status(), "0 of 6 runs")
	wantEqual(t, "can extend", r.CanExtend(), false)
}

func TestALockedValueSurvivesOtherChanges(t *testing.T) {
	r, _ := open(t, "task=t-maze-signal&method=senn", "population", "max-evaluations")
	population := r.Plan.Rows[0].Get("population")
	budget := r.Plan.Rows[0].Get("max-evaluations")
	r.Edit(func(f *race.Form) { f.SetRow(0, "preset", "paper") })
	r.Edit((*race.Form).AddRow)
	r.Edit(func(f *race.Form) {
		f.SetRow(1, "method", "neat")
		f.SetRow(1, "preset", "quick")
	})
	wantEqual(t, "fault", r.Fault, "")
	wantEqual(t, "presets", column(r.Plan.Rows, "preset"), "paper,quick")
	wantEqual(t, "populations", column(r.Plan.Rows, "population"), population+","+population)
	wantEqual(t, "budgets", column(r.Plan.Rows, "max-evaluations"), budget+","+budget)

	r.Edit(func(f *race.Form) { f.Rows[1].More = "population=77" })
	wantIn(t, r.Fault, "population: is locked")
	wantEqual(t, "populations", column(r.Plan.Rows, "population"), population+","+population)
}

func TestEachRowKeepsItsOwnLockedValue(t *testing.T) {
	r, _ := open(t, "task=double-pole&1.k=2&2.k=3&3.k=4", "k")
	r.Edit(func(f *race.Form) { f.RemoveRow(0) })
	r.Edit(func(f *race.Form) { f.Rows[0].More = "" })
	wantEqual(t, "k", column(r.Plan.Rows, "k"), "3,4")

	// A reload opens the address, which has the visitor's rows.
	reloaded, _ := open(t, engine.JoinLink(r.Plan.Keys(), nil), "k")
	reloaded.Restore(r.Draft())
	reloaded.Edit(func(f *race.Form) { f.SetRow(1, "method", "neat") })
	wantEqual(t, "k after a reload and a change of method", column(reloaded.Plan.Rows, "k"), "3,")
	reloaded.Edit(func(f *race.Form) { f.Rows[0].More = "k=2" })
	wantIn(t, reloaded.Fault, `k: is locked at "3"`)
}

func TestAFileIsPooledButBreaksNoLock(t *testing.T) {
	r, w := open(t, smallRace, "max-evaluations")
	before := engine.JoinLink(r.Plan.AllKeys(), nil)
	opened := 0
	for _, link := range []string{"task=majority&max-evaluations=20", "task=double-t-maze&max-evaluations=30"} {
		r.AddFile("other.jsonl", studyFile(t, link+"&seeds=1"), func() { opened++ })
		w.settle()
	}
	for _, board := range r.Standings.Boards {
		r.Choose(board.Race.Title)
	}
	wantEqual(t, "files opened", opened, 2)
	wantEqual(t, "boards", len(r.Standings.Boards), 2)
	wantEqual(t, "plan", engine.JoinLink(r.Plan.AllKeys(), nil), before)
}

func TestAnyLockHoldsTheTaskUntilTheNextOpen(t *testing.T) {
	r, _ := open(t, smallRace, "seed")
	wantEqual(t, "locks", fmt.Sprint(r.HasLocks(), r.Locked("task"), r.Locked("method")), "true true false")
	r.Open(r.Plan, nil)
	wantEqual(t, "locks", fmt.Sprint(r.HasLocks(), r.Locked("task"), r.Locked("seed")), "false false false")
}

func TestLockableOffersEachKeyOnceAndNoText(t *testing.T) {
	keys := parse(t, "task=double-pole&method=senn,nk").Lockable()
	wantEqual(t, "first keys", strings.Join(keys[:3], " "), "method seed preset")
	for key, want := range map[string]bool{"physics": true, "k": true, "states": true, "ancestor": false, "task": false} {
		wantEqual(t, key, slices.Contains(keys, key), want)
	}
	wantEqual(t, "different keys", len(slices.Compact(slices.Sorted(slices.Values(keys)))), len(keys))
}
