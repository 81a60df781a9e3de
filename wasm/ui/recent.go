package ui

import (
	"encoding/json"
	"fmt"
	"slices"

	"engram/engine"
	"engram/wasm/internal/browser"
	"engram/wasm/internal/lab"
)

const (
	recentKey       = "engram.recent.1"
	mostRecent      = 12
	mostRecentBytes = 300 << 10 // of one run; browsers allow a site about 5 MB
)

// recalling is the runs that ended in this browser.
type recalling struct {
	Recent []Recent // newest first
	Stores bool     // recent runs outlast a reload
}

// Recent is a run that ended in this browser.
type Recent struct {
	Title  string          `json:"title"`
	Detail string          `json:"detail"`
	Digest string          `json:"digest"`
	Result json.RawMessage `json:"result"`
}

func (p *Page) recallRecent() {
	var stored []Recent
	if json.Unmarshal([]byte(browser.Local.Get(recentKey)), &stored) == nil {
		p.Recent = stored
	}
	p.Stores = browser.Local.Set(recentKey+".allowed", "")
}

// remember adds a run to the recent ones. A run on the visitor's own series or
// sequences is not kept, since that would keep their data.
func (p *Page) remember(result engine.Result) {
	text, err := json.Marshal(result)
	if err != nil || result.Spec.Private() || len(text) > mostRecentBytes {
		return
	}
	p.recallRecent() // another tab may have added some
	spec := result.Spec
	recent := Recent{
		Title: spec.Task().Title, Digest: result.Digest, Result: text,
		Detail: fmt.Sprintf("%s, %s, seed %s: %s", spec.Get("method"), spec.Get("preset"), spec.Get("seed"), lab.Verdict(result)),
	}
	p.Recent = slices.DeleteFunc(p.Recent, func(r Recent) bool { return r.Digest == recent.Digest })
	p.Recent = append([]Recent{recent}, p.Recent[:min(len(p.Recent), mostRecent-1)]...)
	p.storeRecent()
}

func (p *Page) forgetRecent() {
	p.Recent = nil
	p.storeRecent()
}

func (p *Page) storeRecent() {
	text, err := json.Marshal(p.Recent)
	p.Stores = err == nil && browser.Local.Set(recentKey, string(text))
}
