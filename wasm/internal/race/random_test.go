package race_test

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"

	"engram/wasm/internal/race"
)

// visitor does random things to one race.
type visitor struct {
	*rand.Rand
	race    *race.Race
	workers *workers
	files   []string
	drafts  []json.RawMessage
}

func pick[T any](v visitor, choices ...T) T { return choices[v.IntN(len(choices))] }

func (v visitor) edit(f *race.Form) {
	row := v.IntN(len(f.Rows))
	pick(v,
		f.AddRow,
		func() { f.RemoveRow(row) },
		func() { f.SetRow(row, "method", pick(v, "senn", "feedforward", "neat")) },
		func() { f.SetRow(row, "preset", pick(v, "quick", "paper")) },
		func() { f.Rows[row].More = pick(v, "", "", "population=12", "population=30", "oops") },
		func() { f.Shared.Keys[race.BudgetKey] = pick(v, "", "20", "30") },
		func() { f.Seeds = pick(v, "1", "2", "3") },
		func() { f.First = pick(v, "1", "2") },
		func() { f.SetTask(map[string]string{"task": pick(v, "double-t-maze", "t-maze-signal")}) },
	)()
}

func (v visitor) deliver() {
	for range 1 + v.IntN(6) {
		if v.workers.Calls() > 0 {
			v.workers.Deliver(v.IntN(v.workers.Calls()))
		}
	}
}

func (v visitor) act() {
	r := v.race
	rare := pick(v,
		r.Reset, r.Pause, r.Extend,
		func() { r.AddFile("file.jsonl", pick(v, v.files...), func() {}) },
		func() { r.Restore(pick(v, append(v.drafts, r.Draft())...)) },
		func() {
			if boards := r.Standings.Boards; boards != nil {
				r.Choose(pick(v, boards...).Race.Title)
			}
		},
	)
	pick(v, rare, r.Start, func() { r.Edit(v.edit) }, v.deliver, v.deliver, v.deliver)()
	v.workers.update()
}

func TestLocksAndStandingsHoldWhateverTheVisitorDoes(t *testing.T) {
	const link = "task=double-t-maze&method=senn,feedforward&population=12&max-evaluations=20&seeds=1-2"
	var files []string
	var drafts []json.RawMessage
	for _, swap := range [][2]string{{"1-2", "5-6"}, {"=12", "=30"}, {"double-t-maze", "t-maze-signal"}, {"senn,", ""}} {
		other, _ := run(t, strings.Replace(link, swap[0], swap[1], 1))
		files = append(files, other.Study())
		drafts = append(drafts, other.Draft())
	}
	runsChecked := 0
	for seed := range uint64(12) {
		locked := [][]string{{"population"}, {"seed", "population"}, {"method", "preset"}}[seed%3]
		r, w := open(t, link, append(locked, race.BudgetKey)...)
		r.Threads = 3
		v := visitor{rand.New(rand.NewPCG(seed, 0)), r, w, files, drafts}
		for step := range 120 {
			v.act()
			checkLocks(t, r)
			runsChecked += checkStandings(t, r)
			if t.Failed() {
				t.Fatalf("seed %d, step %d", seed, step)
			}
		}
		w.settle()
		wantEqual(t, "errors", strings.Join(w.errors, "; "), "")
	}
	if runsChecked < 1000 {
		t.Errorf("only %d runs were ever on show", runsChecked)
	}
}

func checkLocks(t *testing.T, r *race.Race) {
	t.Helper()
	wantEqual(t, "task", r.Plan.Task().Name, "double-t-maze")
	for key, want := range map[string]string{"population": "12", "preset": "quick", race.BudgetKey: "20"} {
		for _, row := range r.Plan.Rows {
			if r.Locked(key) && row.Get(key) != "" {
				wantEqual(t, key, row.Get(key), want)
			}
		}
	}
	wantEqual(t, "the budget is locked", r.Locked(race.BudgetKey), true)
	if r.Locked("seed") {
		wantEqual(t, "seeds", r.Plan.Keys()["seeds"], "1-2")
	}
	if r.Locked("method") {
		wantEqual(t, "methods", column(r.Plan.Rows, "method"), "senn,feedforward")
	}
}

// checkStandings checks that the race would save each run on show, which it does only
// for the runs of its plan and its files. It returns how many runs are on show.
func checkStandings(t *testing.T, r *race.Race) int {
	t.Helper()
	saved := r.Study()
	count := 0
	for _, board := range r.Standings.Boards {
		for _, row := range board.Race.Rows {
			for _, run := range row.Runs {
				wantEqual(t, "a run on show is the race's own", strings.Contains(saved, run.Digest), true)
				count++
			}
		}
	}
	return count
}
