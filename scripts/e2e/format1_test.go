//go:build browser

package e2e

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"engram/scripts/drive"
)

// readFormat1 returns a file that release 0.1.0 wrote. The README beside it describes it.
func readFormat1(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile("../../engine/testdata/format1/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func decodeJSON[T any](t *testing.T, text string) T {
	t.Helper()
	var value T
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func TestLinksOfFormat1StillOpen(t *testing.T) {
	tab := newTab(t)
	tab.Prefer("prefers-reduced-motion", "reduce")
	wantALinkOpensInItsScene(t, tab)
	wantARaceLinkRunsEveryRow(t, tab)
}

func wantARaceLinkRunsEveryRow(t *testing.T, tab *drive.Tab) {
	type recordedRace struct {
		Link  string
		Seeds int
		Rows  []map[string]string
	}
	want := decodeJSON[recordedRace](t, readFormat1(t, "race.json"))
	runs := want.Seeds * len(want.Rows)

	followLink(tab, "#"+want.Link)
	tab.AwaitText("#race-status", fmt.Sprintf("%d of %d runs", runs, runs))
	for _, label := range []string{"states=2", "update=add", "neat"} {
		tab.AwaitText("#standings", label)
	}
}

func wantALinkOpensInItsScene(t *testing.T, tab *drive.Tab) {
	type recordedLink struct {
		Name, Link string
		Opens      struct{ Step int }
		Replay     struct{ Outcome, Trace string }
	}
	links := map[string]recordedLink{}
	for line := range strings.Lines(readFormat1(t, "scenes.jsonl")) {
		link := decodeJSON[recordedLink](t, line)
		links[link.Name] = link
	}
	want := links["cart-from-pushes"]

	tab.Visit(site + "#" + want.Link)
	tab.AwaitText("#check", "The digest matches")
	tab.AwaitText("#outcome", want.Replay.Outcome)
	tab.AwaitText("#moment", fmt.Sprintf("Step %d", want.Opens.Step))
	tab.Click("#take-away summary")
	trace := downloadCSV(t, tab, "#save-trace")
	if got := fmt.Sprintf("%x", sha256.Sum256([]byte(trace))); got != want.Replay.Trace {
		t.Errorf("the trace has the hash %s, want %s", got, want.Replay.Trace)
	}
}
