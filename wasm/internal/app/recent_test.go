package app_test

import (
	"encoding/json"
	"os"
	"slices"
	"strconv"
	"testing"

	"engram/wasm/internal/apptest"
	"engram/wasm/internal/recent"
)

const releasedListKey = "engram.recent.1"

// tabWithStorage opens a tab of the browser that has a storage.
func tabWithStorage(t *testing.T, storage *apptest.Storage) *apptest.Page {
	t.Helper()
	tab := apptest.NewDevice("task=t-maze-signal&max-evaluations=50&hide=inside")
	tab.LocalStore = storage
	return apptest.OpenOn(t, tab)
}

// finishRun returns the digest of a run with a seed.
func finishRun(p *apptest.Page, seed int) string {
	p.Lab().Set("seed", strconv.Itoa(seed))
	p.Evolve()
	return p.Lab().Scores().Digest
}

func digestsOfRuns(runs []recent.Run) (digests []string) {
	for _, run := range runs {
		digests = append(digests, run.Digest)
	}
	return digests
}

func TestTwoTabsKeepEachOthersRuns(t *testing.T) {
	storage := new(apptest.Storage)
	one, other := tabWithStorage(t, storage), tabWithStorage(t, storage)
	want := []string{finishRun(one, 1), finishRun(other, 2), finishRun(one, 3)}
	got := digestsOfRuns(tabWithStorage(t, storage).Recent.Runs)
	if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
		t.Errorf("a third tab lists %v, want %v", got, want)
	}
}

func TestAFullStorageLosesNoRunWhileThePageIsOpen(t *testing.T) {
	storage := new(apptest.Storage)
	p := tabWithStorage(t, storage)
	stored := finishRun(p, 1)
	if !p.Recent.Lasts() {
		t.Error("the runs are said not to last, although there is room")
	}
	storage.Full = true
	second, third := finishRun(p, 2), finishRun(p, 3)
	if got := digestsOfRuns(p.Recent.Runs); !slices.Equal(got, []string{third, second, stored}) || p.Recent.Lasts() {
		t.Errorf("the list is %v, and lasts is %v", got, p.Recent.Lasts())
	}
	p.Reload()
	if got := digestsOfRuns(p.Recent.Runs); !slices.Equal(got, []string{stored}) {
		t.Errorf("after a reload the list is %v", got)
	}
}

func TestOnlyTheTwelveNewestRunsAreKeptUntilTheyAreForgotten(t *testing.T) {
	storage := new(apptest.Storage)
	p := tabWithStorage(t, storage)
	var newestFirst []string
	for seed := range 14 {
		newestFirst = slices.Insert(newestFirst, 0, finishRun(p, seed+1))
	}
	if got := digestsOfRuns(p.Recent.Runs); !slices.Equal(got, newestFirst[:12]) || len(storage.Texts) != 12 {
		t.Errorf("the list is %v, with %d stored; want %v", got, len(storage.Texts), newestFirst[:12])
	}
	p.Recent.Forget()
	if len(p.Recent.Runs) > 0 || len(storage.Texts) > 0 {
		t.Errorf("after Forget, %d are listed and %d stored", len(p.Recent.Runs), len(storage.Texts))
	}
}

func TestTheFirstReleasesRunsAreListedAndOpen(t *testing.T) {
	list, err := os.ReadFile("../../../engine/testdata/format1/recent.json")
	if err != nil {
		t.Fatal(err)
	}
	var released []recent.Run
	if err := json.Unmarshal(list, &released); err != nil || len(released) < 2 {
		t.Fatalf("the fixture has %d runs: %v", len(released), err)
	}
	for _, full := range []bool{false, true} {
		storage := &apptest.Storage{Texts: map[string]string{releasedListKey: string(list)}, Full: full}
		p := tabWithStorage(t, storage)
		p.Reload()
		if got := digestsOfRuns(p.Recent.Runs); !slices.Equal(got, digestsOfRuns(released)) {
			t.Fatalf("with full %v the list is %v, want %v", full, got, digestsOfRuns(released))
		}
		if kept := storage.Get(releasedListKey) != ""; kept != full {
			t.Errorf("with full %v, the old list is kept: %v", full, kept)
		}
		oldest := p.Recent.Runs[len(released)-1]
		p.OpenResult(oldest.Title, string(oldest.Result), "")
		p.Settle()
		p.Expect("provenance", oldest.Digest)
	}
}
