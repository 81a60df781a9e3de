// Package recent lists the runs that ended in this browser.
//
// Each run is stored under a key of its own. So two tabs never write the same key with
// different runs, and neither can lose the other's.
package recent

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	"engram/engine"
	"engram/wasm/internal/device"
	"engram/wasm/internal/words"
)

const (
	keyPrefix = "engram.run.1."   // the run's digest follows
	listKey   = "engram.recent.1" // release 0.1.0 stored all runs under this key, newest first
	probeKey  = "engram.probe"
	mostRuns  = 12
	// mostStoredBytes limits one stored run. Browsers allow a site about 5 MB in all.
	mostStoredBytes = 300 << 10
)

// Run is a run that ended in this browser.
type Run struct {
	Title  string          `json:"title"` // of its task
	Detail string          `json:"detail"`
	Digest string          `json:"digest"`
	Result json.RawMessage `json:"result"`
	Ended  int64           `json:"ended"` // in milliseconds since 1970
}

// List is the recent runs of all tabs.
type List struct {
	Runs []Run // newest first

	storage  device.Storage
	unstored map[string]Run // by digest: those of this page that the storage did not take
}

// Open returns the runs in a storage.
func Open(storage device.Storage) *List {
	l := &List{storage: storage, unstored: map[string]Run{}}
	l.migrate()
	l.Refresh()
	return l
}

// migrate moves the runs of release 0.1.0 to keys of their own. Their list stays until
// all of them have been stored.
func (l *List) migrate() {
	var runs []Run
	if json.Unmarshal([]byte(l.storage.Get(listKey)), &runs) != nil {
		return
	}
	for i, run := range runs {
		run.Ended = int64(len(runs) - i) // They have no time, so this keeps their order.
		l.store(run)
	}
	if len(l.unstored) == 0 {
		l.storage.Remove(listKey)
	}
}

// Refresh takes in what other tabs have added, and drops the oldest runs.
func (l *List) Refresh() {
	byDigest := maps.Clone(l.unstored)
	for _, key := range l.storage.Keys(keyPrefix) {
		var run Run
		if json.Unmarshal([]byte(l.storage.Get(key)), &run) == nil && run.Ended > byDigest[run.Digest].Ended {
			byDigest[run.Digest] = run
		}
	}
	runs := slices.SortedFunc(maps.Values(byDigest), func(a, b Run) int {
		return cmp.Or(cmp.Compare(b.Ended, a.Ended), cmp.Compare(a.Digest, b.Digest))
	})
	l.Runs = runs[:min(len(runs), mostRuns)]
	l.remove(runs[len(l.Runs):])
}

// Add adds a run. One on the visitor's own series or sequences is not kept, since that
// would keep their data.
func (l *List) Add(result engine.Result) {
	text, err := json.Marshal(result)
	if err != nil || result.Spec.Private() {
		return
	}
	spec := result.Spec
	run := Run{Title: spec.Task().Title, Digest: result.Digest, Result: text, Ended: time.Now().UnixMilli()}
	run.Detail = fmt.Sprintf("%s, %s, seed %s: %s",
		spec.Get("method"), spec.Get("preset"), spec.Get("seed"), words.Verdict(result))
	if len(l.Runs) > 0 {
		run.Ended = max(run.Ended, l.Runs[0].Ended+1) // The clock may have been put back.
	}
	l.store(run)
	l.Refresh()
}

func (l *List) store(run Run) {
	text, err := json.Marshal(run)
	if err != nil || len(text) > mostStoredBytes || !l.storage.Set(keyPrefix+run.Digest, string(text)) {
		l.unstored[run.Digest] = run
	}
}

func (l *List) remove(runs []Run) {
	for _, run := range runs {
		delete(l.unstored, run.Digest)
		l.storage.Remove(keyPrefix + run.Digest)
	}
}

// Forget removes every run.
func (l *List) Forget() {
	l.storage.Remove(listKey)
	l.Refresh()
	l.remove(l.Runs)
	l.Runs = nil
}

// Lasts reports whether all the runs outlast the page, and there is room for more.
func (l *List) Lasts() bool {
	defer l.storage.Remove(probeKey)
	return len(l.unstored) == 0 && l.storage.Set(probeKey, "1")
}
