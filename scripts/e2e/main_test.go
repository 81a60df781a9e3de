//go:build browser

// Package e2e uses the built playground in Chromium, Firefox and WebKit. ./build.sh test
// builds dist/ and runs it.
package e2e

import (
	"encoding/json"
	"log"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"

	"engram/engine"
	"engram/scripts/drive"
)

const (
	dist = "../../dist"
	// policy is the one that docs/embedding.md gives. Every test runs under it.
	policy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; worker-src blob:"
	// folder shows that the site works under any path.
	folder = "/a/course/"
)

var (
	chromium *drive.Browser
	site     string // the playground's address, ready for a fragment
)

func TestMain(m *testing.M) {
	if _, err := os.Stat(dist + "/site/index.html"); err != nil {
		log.Fatalf("run ./build.sh first: %v", err)
	}
	var err error
	if chromium, err = drive.Launch(); err != nil {
		log.Fatal(err)
	}
	defer chromium.Close()
	server := httptest.NewServer(host(http.Header{"Content-Security-Policy": {policy}}))
	defer server.Close()
	site = server.URL + folder
	m.Run()
}

// host serves the site as a plain static host does, with some headers.
func host(headers http.Header) http.Handler {
	files := http.StripPrefix(folder, http.FileServer(http.Dir(dist+"/site")))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		maps.Copy(w.Header(), headers)
		files.ServeHTTP(w, r)
	})
}

// newTab returns a tab in a fresh profile. An error in its console fails the test.
func newTab(t *testing.T) *drive.Tab { return own(t, chromium.NewTab(t)) }

// own makes a tab close with a test, which then fails if there is an error in its console.
func own(t *testing.T, tab *drive.Tab) *drive.Tab {
	t.Cleanup(func() {
		for _, fault := range tab.Faults() {
			t.Errorf("console: %s", fault)
		}
		tab.Close()
	})
	return tab
}

// visit opens the playground at a fragment, in a fresh profile.
func visit(t *testing.T, fragment string) *drive.Tab {
	t.Helper()
	tab := newTab(t)
	tab.Visit(site + "#" + fragment)
	return tab
}

// follow takes a loaded page to a fragment, as a link does. It goes by way of the list of
// lessons, so that nothing which a test then waits for can be left from the screen before.
func follow(t *testing.T, tab *drive.Tab, fragment string) {
	t.Helper()
	tab.Run(`location.hash = "screen=lessons"`)
	tab.Await(`$(".lessons")`)
	tab.Run("heard.length = 0; location.hash = " + drive.Quote(fragment))
	tab.Await(`!$(".lessons")`)
}

// A tour runs subtests in one tab, since each page load costs seconds. Each must also
// pass alone.
type tour struct {
	test    *testing.T
	open    func(drive.Reporter) *drive.Tab
	prepare []func(*drive.Tab) // what a tab needs before it loads the page
	tab     *drive.Tab         // nil before the first subtest, and after one that failed
	current struct{ drive.Reporter }
}

func newTour(t *testing.T, prepare ...func(*drive.Tab)) *tour {
	return &tour{test: t, open: chromium.NewTab, prepare: prepare}
}

// at runs a subtest on the page at a fragment.
func (r *tour) at(name, fragment string, check func(*testing.T, *drive.Tab)) {
	passed := r.test.Run(name, func(t *testing.T) {
		r.current.Reporter = t
		if r.tab != nil {
			follow(t, r.tab, fragment)
		} else {
			r.tab = own(r.test, r.open(&r.current))
			for _, prepare := range r.prepare {
				prepare(r.tab)
			}
			r.tab.Visit(site + "#" + fragment)
		}
		check(t, r.tab)
	})
	if !passed && r.tab != nil {
		r.tab.Close()
		r.tab = nil
	}
}

// still asks for reduced motion, so that no replay plays unasked.
func still(tab *drive.Tab) { tab.Prefer("prefers-reduced-motion", "reduce") }

// awaitResult returns the result in the next done message that the tab's page hears.
func awaitResult(t *testing.T, tab *drive.Tab) engine.Result {
	t.Helper()
	tab.Await(`heard.some(m => m.type === "done" || m.type === "error")`)
	text := drive.Eval[string](tab, `JSON.stringify(heard.splice(0).find(m => m.type === "done" || m.type === "error"))`)
	var message struct{ Result *engine.Result }
	if err := json.Unmarshal([]byte(text), &message); err != nil || message.Result == nil {
		t.Fatalf("no result in %.300s: %v", text, err)
	}
	return *message.Result
}

func wantText(t *testing.T, tab *drive.Tab, selector, want string) {
	t.Helper()
	if got := tab.Text(selector); !strings.Contains(got, want) {
		t.Errorf("%s says %q, want %q in it", selector, got, want)
	}
}

// goldenLinks returns the small runs whose digests the engine's tests hold.
func goldenLinks(t *testing.T) (links []engine.Link) {
	t.Helper()
	text, err := os.ReadFile("../../engine/testdata/digests.txt")
	if err != nil {
		t.Fatal(err)
	}
	for fragment := range strings.FieldsSeq(string(text)) {
		link, err := engine.ParseLink(fragment)
		if err != nil {
			t.Fatal(err)
		}
		links = append(links, link)
	}
	return links
}

// goldenSample returns one of them for each preset of each family's own method, and one for each rival.
func goldenSample(t *testing.T) []engine.Link {
	seen := map[string]bool{}
	return slices.DeleteFunc(goldenLinks(t), func(link engine.Link) bool {
		kind, task := link.Spec.Get("method"), link.Spec.Task()
		if kind == task.Method {
			kind += string(task.Family) + link.Spec.Get("preset")
		}
		again := seen[kind]
		seen[kind] = true
		return again
	})
}
