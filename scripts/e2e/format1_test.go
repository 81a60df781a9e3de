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

func TestRecentRunsOfFormat1StillOpen(t *testing.T) {
	type recentRun struct{ Title, Digest string }
	stored := readFormat1(t, "recent.json")
	runs := decodeJSON[[]recentRun](t, stored)

	tab := visitStill(t, "")
	tab.Run(`localStorage.setItem("engram.recent.1", ` + drive.Quote(stored) + `)`)

	// A new run goes to the top of the list, and must not push the old ones out.
	tab.Visit(site + "#task=majority&max-evaluations=100&autorun=1")
	awaitResult(t, tab)
	tab.Visit(site)
	for i, run := range runs {
		button := fmt.Sprintf(".recent li:nth-child(%d) button", i+2)
		tab.Click("#open")
		tab.AwaitText(button, run.Title)
		tab.Click(button)
		tab.AwaitText("#provenance", run.Digest)
		tab.Await(`!$("dialog")`)
	}
}

func TestARaceLinkOfFormat1RunsEveryRow(t *testing.T) {
	type recordedRace struct {
		Link  string
		Seeds int
		Rows  []map[string]string
	}
	want := decodeJSON[recordedRace](t, readFormat1(t, "race.json"))
	runs := want.Seeds * len(want.Rows)

	tab := visit(t, want.Link)
	tab.AwaitText("#race-status", fmt.Sprintf("%d of %d runs", runs, runs))
	for _, label := range []string{"states=2", "update=add", "neat"} {
		tab.AwaitText("#standings", label)
	}
}

func TestALinkOfFormat1OpensInItsScene(t *testing.T) {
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

	tab := visitStill(t, want.Link)
	tab.AwaitText("#check", "The digest matches")
	tab.AwaitText("#outcome", want.Replay.Outcome)
	tab.AwaitText("#moment", fmt.Sprintf("Step %d", want.Opens.Step))
	tab.Click("#take-away summary")
	_, trace := tab.Download("#save-trace")
	trace = strings.TrimPrefix(trace, "\uFEFF")
	if got := fmt.Sprintf("%x", sha256.Sum256([]byte(trace))); got != want.Replay.Trace {
		t.Errorf("the trace has the hash %s, want %s", got, want.Replay.Trace)
	}
}
