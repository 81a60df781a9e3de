//go:build browser

package e2e

import (
	"encoding/xml"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"engram/engine"
	"engram/scripts/drive"
)

// cli runs dist/engram, and returns its standard output.
func cli(t *testing.T, args ...string) string {
	t.Helper()
	out, err := exec.Command(dist+"/engram", args...).Output()
	if err != nil {
		t.Fatalf("engram %v: %v", args, err)
	}
	return string(out)
}

func TestASharedLinkGivesItsReaderTheSameRun(t *testing.T) {
	tab := visit(t, "task=t-maze-signal&seed=3&max-evaluations=3000&autorun=1")
	digest := awaitResult(t, tab).Digest
	tab.AwaitText("#origin", "Trained here")
	tab.Choose("#case", "3")
	tab.Await(`$("#position").max > 12`)
	tab.Choose("#position", "4")
	tab.Click("#share")
	withModel := tab.Text("#link")
	tab.Box("#local")
	tab.Box("dialog x-figure path")
	tab.Click("#send-settings")
	tab.Await(`!$("#link").value.includes("model=")`)
	withSettings := tab.Text("#link")
	tab.Fill("#public", "example.org/engram/")
	tab.Await(`$("#link").value.startsWith("https://example.org/engram/#v=1&") && $("#local").hidden`)

	reader := newTab(t)
	reader.Visit(withModel)
	reader.AwaitText("#check", "The digest matches")
	wantText(t, reader, "#case", "3")
	wantText(t, reader, "#moment", "Step 4")
	reader.Visit(withSettings)
	reader.AwaitText("#check", "The digest matches")
	reader.Visit(strings.Replace(withSettings, digest, "0123456789abcdef", 1))
	reader.AwaitText("#check", "The digest differs")

	for _, args := range [][]string{{"run", "--link", withSettings}, strings.Fields(tab.Text("#share-command"))[1:]} {
		if !strings.Contains(cli(t, append(args, "--json")...), digest) {
			t.Errorf("engram %v does not give digest %s", args, digest)
		}
	}
}

func TestThePageAndTheCommandLineReadEachOthersFiles(t *testing.T) {
	golden := goldenLinks(t)[0]
	tab := visit(t, "")
	tab.Drop("run.json", cli(t, "run", "--link", golden.Fragment(), "--json"))
	tab.AwaitText("#provenance", golden.Digest)

	name, text := tab.Download("#save")
	saved := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(saved, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(cli(t, "replay", saved, "--json", "--trace", saved+".csv"), golden.Digest) {
		t.Errorf("the page's file does not replay to digest %s", golden.Digest)
	}
	tab.Click("#take-away summary")
	_, trace := tab.Download("#save-trace")
	if want, err := os.ReadFile(saved + ".csv"); err != nil || trace != "\uFEFF"+string(want) {
		t.Errorf("the page's trace differs from the command line's (%v): %.200s", err, trace)
	}
	if _, chart := tab.Download("#save-curve"); xml.Unmarshal([]byte(chart), new(struct{})) != nil || strings.Contains(chart, "var(") {
		t.Errorf("the chart does not stand alone: %.300s", chart)
	}
}

func TestRecentRunsAndTheHistoryLeadBack(t *testing.T) {
	golden := goldenLinks(t)[0]
	tab := visit(t, golden.Fragment()+"&autorun=1")
	awaitResult(t, tab)
	tab.Visit(site)
	tab.Click("#open")
	tab.Click(".recent button")
	tab.AwaitText("#provenance", golden.Digest)

	tab.Click(`header [data-section="cart"]`)
	tab.AwaitText(".task h1", "Two poles")
	tab.Fill("#key-seed", "42")
	tab.Await(`location.hash.includes("seed=42")`)
	tab.Run("history.back()")
	tab.AwaitText(".task h1", golden.Spec.Task().Title)
	tab.Run("history.forward()")
	tab.Await(`$(".task h1").innerText.includes("Two poles") && $("#key-seed").value === "42"`)
}

func TestBadInputGetsAMessageAndTheScreenStays(t *testing.T) {
	tab := visit(t, "task=t-maze-signal")
	tab.Click("#share")
	link := tab.Text("#link")
	tab.Click("dialog [data-closes]")
	provenance := tab.Text("#provenance")
	const markup = `<img src=x onerror=console.error(1)>`
	refused := func(want string) {
		t.Helper()
		tab.AwaitText(".alerts", want)
		wantText(t, tab, "#provenance", provenance)
		if drive.Eval[bool](tab, `!!$("#app img")`) {
			t.Errorf("markup became an element, with %q", want)
		}
	}
	for address, want := range map[string]string{
		link[:len(link)-20]:      "cut off",
		"#v=2&task=majority":     "newer Engram",
		"#task=majority&hide=it": "hide",
		"#" + engine.JoinLink(map[string]string{"task": "majority", "hidden": markup}, nil): "hidden: \"<img",
	} {
		tab.Run("location.href = " + drive.Quote(address))
		refused(want)
	}
	tab.Drop(markup, `{"format": 1, "spec": {"ta`)
	refused(markup + ": line 1: not an Engram result, or a damaged one")
	tab.Drop("newer.json", `{"format": 2}`)
	refused("newer.json: the file has format 2")
	tab.Drop("other.json", `{"format": 1, "spec": {"task": "majority"}, "model": {"genes": 7}}`)
	refused("other.json: model")

	tab.Click("#settings summary")
	tab.Fill("#key-hidden", "5")
	tab.Fill("#key-population", strings.Repeat("9", 20_000)) // more than Vugu's buffer holds
	tab.AwaitText("#help-key-population", "population: ")
	tab.Click("#evolve")
	tab.AwaitText(".alerts", "population: ")
	if got := tab.Text("#key-hidden") + tab.Text("#key-population"); len(got) != 20_001 {
		t.Errorf("what was typed is gone: %.50s", got)
	}

	tab.Visit(site + "#task=majority&hidden=3&population=0")
	tab.AwaitText(".alerts", "population: ")
	wantText(t, tab, "#key-hidden", "3")
}
