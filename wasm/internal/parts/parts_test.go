// The tests of all panels share this package, since each package that links the whole page is slow to build.
package parts_test

import (
	"encoding/json"
	"testing"

	"engram/engine"
	"engram/wasm/internal/apptest"
)

const (
	// cartExample leaves out the ensemble's panels, whose tests are slow.
	cartExample = "task=double-pole&hide=inside"
	// tinyEnsemble trains in some milliseconds.
	tinyEnsemble = "task=double-pole&preset=paper&n=6&k=1&top=3&reservoir=8&hide=inside"
)

func specOf(t *testing.T, link string) engine.Spec {
	t.Helper()
	parsed, err := engine.ParseLink(link)
	if err != nil {
		t.Fatal(err)
	}
	return parsed.Spec
}

// engineScores scores a network in the world of the page's settings, without the page.
func engineScores(t *testing.T, p *apptest.Page, network json.RawMessage) engine.Result {
	t.Helper()
	result, err := engine.Result{Spec: p.Lab().Spec(), Model: network}.Rescore()
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// expectOrigin checks the whole of the badge beside the world.
func expectOrigin(t *testing.T, p *apptest.Page, want string) {
	t.Helper()
	p.Settle()
	if got := p.Texts()["origin"]; got != want || p.Trouble != "" {
		t.Errorf("%q is on show, with the trouble %q; want %q", got, p.Trouble, want)
	}
}
