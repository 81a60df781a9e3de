package app_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"engram/engine"
	"engram/wasm/call"
	"engram/wasm/internal/apptest"
	"engram/wasm/internal/screen"
	"engram/wasm/internal/screen/compare"
	"engram/wasm/internal/settings"
	"engram/wasm/internal/share"
)

// offerOf returns what Share offers on the screen on show.
func offerOf(page *apptest.Page) share.Offer {
	current, _ := page.Current()
	return current.(screen.Sharer).Offer(share.Wish{Site: apptest.Site})
}

func TestEveryExampleCanBeShared(t *testing.T) {
	paths, err := filepath.Glob("../../../site/examples/*.json")
	if err != nil || len(paths) == 0 {
		t.Fatalf("found no examples: %v", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			var example engine.Result
			text, err := os.ReadFile(path)
			if err == nil {
				err = json.Unmarshal(text, &example)
			}
			if err != nil {
				t.Fatal(err)
			}
			keys := map[string]string{"task": example.Spec.Get("task"), "preset": example.Spec.Get("preset")}
			offer := offerOf(apptest.Open(t, engine.JoinLink(keys, nil)))
			fragment := offer.Fragment(nil)
			if length := len(apptest.Site + "#" + fragment); !offer.SendsModel || length > share.LongestLink {
				t.Fatalf("the link has %d characters, and Share says %q", length, offer.Lack)
			}

			reader := apptest.Open(t, fragment)
			texts := reader.Texts()
			if !strings.Contains(texts["provenance"], example.Digest) || !strings.HasPrefix(texts["check"], "The digest matches") {
				t.Errorf("want digest %s, and the reader sees %q and %q", example.Digest, texts["provenance"], texts["check"])
			}
			if reader.Trouble != "" || reader.Lab().Search() != nil {
				t.Errorf("the link did not play at once: %q", reader.Trouble)
			}
		})
	}
}

func twoColumns() string {
	var rows strings.Builder
	rows.WriteString("zebra count,zebra weight\n")
	for i := range 60 {
		fmt.Fprintf(&rows, "%d,%d\n", i%7*(i%5), i*i%11)
	}
	return rows.String()
}

// openOneColumn returns a page whose series is the second column of twoColumns.
func openOneColumn(t *testing.T) *apptest.Page {
	t.Helper()
	page := apptest.Open(t, "task=series&method=esn&reservoir=20")
	page.Drop("zebra.csv", twoColumns())
	page.Lab().Pick(call.Pick{Option: "column", Value: "zebra weight"})
	page.Settle()
	if page.Lab().NeedsData() {
		t.Fatalf("the file was not read: %s", page.Lab().Upload.Trouble())
	}
	return page
}

// openRaceOn follows a link to a race of one run on the page's series.
func openRaceOn(page *apptest.Page) {
	hash := page.Lab().Spec().Get(settings.DataHash)
	page.Go("screen=compare&task=series&method=esn&reservoir=20&seeds=1&autorun=1&data-hash="+hash, screen.ByLink)
}

func TestTheSharedCommandAsksForTheColumnWithoutNamingIt(t *testing.T) {
	page := openOneColumn(t)
	page.Evolve()
	commands := []string{offerOf(page).Command}
	openRaceOn(page)
	for _, command := range append(commands, offerOf(page).Command) {
		if !strings.Contains(command, " --column ") || strings.Contains(command, "zebra") {
			t.Errorf("the command is %q", command)
		}
	}
}

func TestTheReaderOfAStudyIsAskedForItsSeriesAndGetsTheSameRun(t *testing.T) {
	sender := openOneColumn(t)
	openRaceOn(sender)
	current, _ := sender.Current()
	line, _ := current.(*compare.Compare).View.Race.Find(0, 1)

	reader := apptest.Open(t, "")
	wantText := func(id, want string) {
		t.Helper()
		if got := reader.Texts()[id]; !strings.Contains(got, want) {
			t.Fatalf("#%s says %q, want %q in it", id, got, want)
		}
	}
	reader.Drop("study.jsonl", strings.TrimSpace(line)+"\n")
	current, _ = reader.Current()
	current.(*compare.Compare).View.Play()
	reader.Settle()
	wantText("data-request", "Give the same file")
	reader.Drop("zebra.csv", twoColumns())
	wantText("check", "The digest matches")
	wantText("back-to-race", "Back to the race")
	reader.Back()
	wantText("race-status", "1 of 1 run")
}
