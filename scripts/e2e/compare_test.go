//go:build browser

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"engram/scripts/drive"
)

const smallRace = "screen=compare&task=double-t-maze&method=senn,feedforward&max-evaluations=300&seeds=1-3&workers=2"

func TestAVisitorRacesPlaysARunAndComesBack(t *testing.T) {
	tab := visitStill(t, smallRace)
	tab.Click("#add-row")
	tab.Choose("#method-3", "senn")
	tab.AwaitText("#race-fault", "rows 1 and 3 are the same")
	tab.Fill("#keys-3", "states=2")
	tab.AwaitText("#race-status", "0 of 9 runs")
	tab.Click("#race")
	tab.AwaitState("done")
	wantText(t, tab, "#standings", "senn states=2")
	standings := tab.Text("#standings")

	tab.Click(`[data-pick="1:2"]`)
	tab.AwaitText("#origin", "Trained here")
	tab.Await(`location.hash.includes("method=feedforward") && location.hash.includes("seed=2")`)
	tab.Run("history.back()")
	tab.AwaitText("#race-status", "9 of 9 runs")

	tab.Choose("#play-seed", "3")
	tab.Run(`$("#play-run").focus()`)
	tab.Press("\r")
	tab.Await(`location.hash.includes("seed=3")`)
	tab.Click("#back-to-race")
	tab.AwaitState("done")
	tab.Box(`[data-pick="1:2"]`)
	wantText(t, tab, "#standings", standings)

	tab.Click("#extend")
	tab.AwaitText("#race-status", "39 of 39 runs")
	tab.Await(`location.hash.includes("seeds=1-13")`)

	// A host steers a race as it does a search.
	followLink(tab, "#screen=compare&task=double-t-maze&method=feedforward&max-evaluations=2000000000&autorun=1&embed=1&workers=1")
	tab.AwaitState("running")
	for _, step := range [][2]string{{"pause", "paused"}, {"run", "running"}, {"reset", "ready"}} {
		tab.Run(`postMessage({engram: 1, type: "` + step[0] + `"})`)
		tab.AwaitState(step[1])
	}
}

func TestASharedRaceAndItsCommandGiveTheSameRuns(t *testing.T) {
	tab := visit(t, smallRace)
	tab.Click("#share")
	tab.Box("#link")
	link, command := drive.Eval[string](tab, `$("#link").value`), drive.Eval[string](tab, `$("#share-command").value`)

	folder := t.TempDir()
	programs, _ := filepath.Abs(dist)
	shell := exec.Command("sh", "-ec", command+" --svg race.svg")
	shell.Dir, shell.Env = folder, append(os.Environ(), "PATH="+programs)
	if out, err := shell.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", command, err, out)
	}
	wantSVG, _ := os.ReadFile(filepath.Join(folder, "race.svg"))
	file, _ := os.ReadFile(filepath.Join(folder, "race.jsonl"))

	// The page has made no run yet, and leaves the race so that only the link can bring it back.
	followLink(tab, "#screen=compare&task=majority&seeds=1")
	tab.Await(`!$("dialog") && !$("#race-status").innerText.includes("of 6 runs")`)
	followLink(tab, link)
	tab.AwaitState("done")
	if _, svg := tab.Download("#save-svg"); svg != string(wantSVG) {
		t.Error("the page's charts differ from the command line's")
	}
	tab.Drop("race.jsonl", string(file))
	tab.AwaitText("#race-notes", "counted once: 6")
	if _, saved := tab.Download("#save-study"); strings.Count(saved, "\n") != 6 {
		t.Errorf("the page's runs and the command's are not the same 6:\n%s", saved)
	}
	if _, runs := tab.Download("#save-runs"); strings.Count(runs, "\n") != 7 {
		t.Errorf("want a heading and 6 runs:\n%s", runs)
	}
}

func TestFilesDroppedTogetherArePooled(t *testing.T) {
	path := filepath.Join(t.TempDir(), "study.jsonl")
	cli(t, "study", "--task", "three-branch", "--max-evaluations", "50", "--seeds", "1-4", "--workers", "1", "--out", path)
	file, _ := os.ReadFile(path)
	lines := slices.Collect(strings.Lines(string(file)))

	tab := visitStill(t, "")
	tab.Run(`const dataTransfer = new DataTransfer();
		for (const text of ` + drive.Quote([]string{lines[0] + lines[1] + lines[2][:99], lines[1] + lines[2], lines[3]}) + `)
			dataTransfer.items.add(new File([text], "mine.jsonl"));
		document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}))`)
	tab.AwaitText("#standings", "0 of 4")
	tab.AwaitText("#race-status", "4 of 4 runs")
	wantText(t, tab, "#race-notes", "break off")
	wantText(t, tab, "#race-notes", "counted once: 1")
	tab.Click(`[data-pick="0:3"]`)
	tab.AwaitText("#origin", "Saved run")
	tab.Run("history.back()")
	tab.AwaitText("#standings", "0 of 4")
}
