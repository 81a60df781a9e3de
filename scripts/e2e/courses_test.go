//go:build browser

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"engram/scripts/drive"
)

func TestAChallengeIsSetHandedInAndMarked(t *testing.T) {
	const sentence = `Find the cheese <img src=x> & don't "waste" a step.`
	teacher := visitStill(t, "task=t-maze-signal&max-evaluations=2000")
	teacher.Click("#share")
	teacher.Click("#set-challenge")
	teacher.Fill("#challenge-text", sentence)
	teacher.Click("#lock-population")
	teacher.Await(`$("#link").value.includes("waste") && /lock=[^&]*population/.test($("#link").value)`)
	link := teacher.Text("#link")
	teacher.Click("#mark-challenge")
	teacher.AwaitText("#terms", "population")

	student := newTab(t)
	still(student)
	student.Visit(link)
	student.AwaitText("#assignment", sentence)
	seed := student.Text("#key-seed")
	student.Click("#full-speed")
	student.Click("#evolve")
	if result := awaitResult(t, student); seed == "1" || result.Spec.Get("seed") != seed {
		t.Errorf("the student was dealt the seed %s, and ran %s", seed, result.Spec.Command())
	}
	student.Click("#hand-in")
	student.Fill("#student", "=Zoë <b>")
	name, text := student.Download("#save-hand-in")
	if name != "engram-t-maze-signal-Zoë-b.json" {
		t.Errorf("the file is named %q", name)
	}
	student.Load("about:blank")

	files := [][2]string{
		{"a.json", text},
		{"copy.json", strings.Replace(text, "=Zoë", "Bo", 1)},
		{"edited.json", strings.Replace(text, `"fitness":`, `"fitness":1`, 1)},
		{"off.json", cli(t, "run", "--link", link, "--population", "17", "--json")},
		{"short.json", text[:200]},
	}
	folder := t.TempDir()
	for _, file := range files {
		teacher.Drop(file[0], file[1])
		teacher.Await(`$("#marks").textContent.includes(` + drive.Quote(file[0]) + `)`)
		if err := os.WriteFile(filepath.Join(folder, file[0]), []byte(file[1]), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	teacher.AwaitText("#tally", "5 files: 2 verified, 1 mismatch, 1 off-task, 1 unreadable. 3 share")
	wantText(t, teacher, "#mark-2-copies", "=Zoë <b>")

	table := filepath.Join(t.TempDir(), "marks.csv")
	cli(t, "verify", "--link", link, "--csv", table, folder)
	written, err := os.ReadFile(table)
	if err != nil {
		t.Fatal(err)
	}
	want := strings.NewReplacer("\uFEFF", "", folder+"/", "").Replace(string(written))
	if got := downloadCSV(t, teacher, "#save-marks"); got != want {
		t.Errorf("the page exports\n%s\nand the command line\n%s", got, want)
	}

	teacher.Click("#mark-1-play")
	teacher.AwaitText("#origin", "=Zoë <b>")
	teacher.Click("#back-to-race")
	teacher.AwaitText("#mark-1-status", "verified")
}
