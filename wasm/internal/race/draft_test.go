package race_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"engram/engine"
	"engram/wasm/internal/activity"
	"engram/wasm/internal/race"
)

func TestADraftCarriesTheWorkOverAReload(t *testing.T) {
	r, w := open(t, smallRace, "max-evaluations")
	r.Start()
	r.AddFile("friend.jsonl", studyFile(t, strings.Replace(smallRace, "1-3", "8-9", 1)), func() {})
	w.settle()
	r.Edit(func(f *race.Form) { f.Rows[1].More = "states= " })

	reloaded, later := open(t, "task=majority")
	reloaded.Restore(r.Draft())
	later.settle()
	wantEqual(t, "status", reloaded.Status(), "6 of 6 runs · 4 more from files")
	wantEqual(t, "state", reloaded.State, activity.Done)
	wantEqual(t, "typed keys", reloaded.Form.Rows[1].More, "states= ")
	wantIn(t, reloaded.Fault, "needs a value")
	wantEqual(t, "lock", reloaded.Locked("max-evaluations"), true)
	wantEqual(t, "table", table(reloaded), table(r))
	wantEqual(t, "study", reloaded.Study(), r.Study())
	wantIn(t, strings.Join(reloaded.Notes(), " "), "friend.jsonl")
}

func TestADraftBreaksNoLock(t *testing.T) {
	other, _ := run(t, strings.Replace(smallRace, "1-3", "3-4", 1))
	r, _ := open(t, smallRace, "seed")
	r.Restore(other.Draft())
	wantEqual(t, "first seed", r.Form.First, "1")
	wantEqual(t, "status", r.Status(), "2 of 6 runs")
	wantEqual(t, "lock", r.Locked("seed"), true)
}

func TestADamagedDraftIsIgnored(t *testing.T) {
	saved, _ := run(t, smallRace)
	draft := string(saved.Draft())
	damaged := []string{"", "null", "{}", "[1]", draft[:len(draft)/2]}
	for _, swap := range [][2]string{
		{`"double-t-maze"`, `"gone"`}, {`"Origins":[0,1]`, `"Origins":[0]`}, {`"Rows"`, `"x"`}, {`"Keys"`, `"x"`},
		{`"Scores"`, `"x"`}, {`"Line":"{`, `"Line":"`}, {`"Locked":null`, `"Locked":["seed"]`},
	} {
		damaged = append(damaged, strings.Replace(draft, swap[0], swap[1], 1))
	}
	for i, text := range damaged {
		r, _ := open(t, "task=majority")
		before := string(r.Draft())
		r.Restore([]byte(text))
		if string(r.Draft()) != before {
			t.Errorf("draft %d was taken", i)
		}
	}
}

func TestALargeDraftKeepsTheFormAndWhatFits(t *testing.T) {
	r, w := run(t, smallRace)
	file := r.Study()
	r.AddFile("large.jsonl", strings.Repeat(file, 1+1_500_000/len(file)), func() {})
	r.AddFile("small.jsonl", file, func() {})
	w.settle()
	wantEqual(t, "files opened", len(r.Files), 2)

	for _, want := range []struct{ typed, files, runs int }{{10, 1, 6}, {1_497_000, 0, 0}} {
		r.Edit(func(f *race.Form) { f.Shared.More = strings.Repeat("x", want.typed) })
		draft := r.Draft()
		wantEqual(t, "the draft fits", len(draft) <= 1_500_000, true)
		reloaded, _ := open(t, "task=majority")
		reloaded.Restore(draft)
		wantEqual(t, "typed bytes", len(reloaded.Form.Shared.More), want.typed)
		wantEqual(t, "files", len(reloaded.Files), want.files)
		wantEqual(t, "runs", reloaded.Finished(), want.runs)
	}
}

func TestADraftHoldsNothingPrivate(t *testing.T) {
	var data strings.Builder
	for i := range 32 {
		fmt.Fprintf(&data, "%05b,zebra%c\n", i, 'a'+i>>4)
	}
	spec, err := engine.ParseSpec(map[string]string{"task": "sequences", "max-evaluations": "20"}, data.String())
	if err != nil {
		t.Fatal(err)
	}
	first, err := engine.Run(t.Context(), spec, engine.Options{Threads: 1})
	if err != nil {
		t.Fatal(err)
	}
	wantIn(t, string(first.Model), "zebra")
	keys := spec.Keys()
	delete(keys, "seed")
	keys["seeds"] = "1-2"
	keys["ancestor"] = string(first.Model)
	plan, err := race.Parse(keys)
	if err != nil {
		t.Fatal(err)
	}

	r, w := open(t, smallRace)
	r.Open(plan, []string{"seed"})
	r.Data = spec.Data()
	r.Start()
	w.settle()
	r.AddFile("zebra.jsonl", r.Study(), func() {})
	w.settle()
	r.Edit(func(f *race.Form) { f.Rows[0].More = "ancestor=" + string(first.Model) })
	wantEqual(t, "runs and files", fmt.Sprint(r.Finished(), len(r.Files)), "2 1")
	wantEqual(t, "the draft names a zebra", bytes.Contains(r.Draft(), []byte("zebra")), false)

	reloaded, _ := open(t, smallRace)
	reloaded.Restore(r.Draft())
	wantEqual(t, "data-hash", reloaded.Plan.Rows[0].Get("data-hash"), spec.Get("data-hash"))
	wantEqual(t, "status", reloaded.Status(), "0 of 2 runs")
	wantEqual(t, "runs in the draft", bytes.Contains(r.Draft(), []byte(`"Runs":null`)), true)
}
