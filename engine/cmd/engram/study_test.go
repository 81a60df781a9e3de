//go:build unix

package main

import (
	"encoding/csv"
	"encoding/xml"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"engram/engine"
	"engram/engine/method"
	"engram/engine/study"
)

const smallStudy = "engram study --task double-t-maze,three-branch --max-evaluations 50 "

// outcomes lists each line of a study by its spec and digest, in sorted order.
func (s shell) outcomes(name string) []string {
	var list []string
	for line := range strings.Lines(s.read(name)) {
		result := must(engine.ParseResult([]byte(line)))
		list = append(list, engine.Link{Spec: result.Spec, Digest: result.Digest}.Fragment())
	}
	return slices.Sorted(slices.Values(list))
}

func (s shell) sameStudy(a, b string, runs int) {
	s.Helper()
	if x, y := s.outcomes(a), s.outcomes(b); len(x) != runs || !slices.Equal(x, y) {
		s.Errorf("want the same %d runs in %s and %s:\n%q\n%q", runs, a, b, x, y)
	}
}

func TestStudyResumesAfterAKillInMidLine(t *testing.T) {
	s := newShell(t)
	s.run(smallStudy + "--seeds 1-2 --out whole.jsonl")
	whole := s.read("whole.jsonl")
	end := strings.Index(whole, "\n")
	for _, cut := range []int{3, end - 1, end, end + 1, end + 200, len(whole)} {
		if err := os.WriteFile(filepath.Join(s.folder, "cut.jsonl"), []byte(whole[:cut]), 0o666); err != nil {
			t.Fatal(err)
		}
		s.run(smallStudy + "--seeds 1-2 --workers 1 --out cut.jsonl")
		s.sameStudy("whole.jsonl", "cut.jsonl", 4)
		if cut >= end && !strings.HasPrefix(s.read("cut.jsonl"), whole[:end]) {
			t.Errorf("cut at %d: a finished run was not kept", cut)
		}
	}
}

func TestStoppedStudyHoldsOnlyFinishedRuns(t *testing.T) {
	s := newShell(t)
	p := s.start("exec " + smallStudy + "--seeds 1-10000 --out s.jsonl")
	s.until("two runs", func() bool { return strings.Count(s.read("s.jsonl"), "\n") >= 2 })
	_ = p.Process.Signal(syscall.SIGTERM) // as Slurm does at a time limit
	s.contains(s.wait(p, exitInterrupted).stderr.String(), "the same command goes on")
	if len(s.outcomes("s.jsonl")) < 2 || strings.Contains(s.read("s.jsonl"), string(method.StopInterrupted)) {
		t.Error(s.read("s.jsonl"))
	}
}

// The manual's own lines are what runs.
func TestShardsUnderGNUParallelMakeTheWhole(t *testing.T) {
	s := newShell(t)
	_, manual, _ := strings.Cut(string(must(os.ReadFile("../../../docs/studies.md"))), "### GNU parallel")
	lines := strings.TrimPrefix(strings.Split(manual, "```")[1], "sh\n")
	s.run("set -e; export PARALLEL_HOME=$PWD; engram study --task double-t-maze --max-evaluations 500 --seeds 1-10 --out one.jsonl\n" + lines)
	s.sameStudy("one.jsonl", "whole.jsonl", 10)
}

func TestSlurmArraysInOneFolderKeepToTheirOwnFiles(t *testing.T) {
	s := newShell(t)
	job := "SLURM_ARRAY_TASK_MIN=1 SLURM_ARRAY_TASK_MAX=2 sh '" + must(filepath.Abs("../../../scripts/study.sbatch")) + "'" +
		strings.TrimPrefix(smallStudy, "engram study") + "--seeds 1-3"
	array := func(job string) string {
		return s.run("set -e; for i in 1 2; do SLURM_ARRAY_TASK_COUNT=2 SLURM_ARRAY_TASK_ID=$i " + job + " 2>&1; done")
	}
	array(job)
	s.run("cat shard-* > whole.jsonl; " + smallStudy + "--seeds 1-3 --out one.jsonl")
	s.sameStudy("one.jsonl", "whole.jsonl", 6)

	array(job + " --hidden 3")
	if again := array(job); strings.Count(again, "0 new, 3 from before") != 2 {
		t.Errorf("the first array did not resume: %s", again)
	}
	if files := strings.Fields(s.run("ls shard-*.jsonl")); len(files) != 4 {
		t.Errorf("two arrays of two jobs wrote %q", files)
	}
	s.fails("SLURM_ARRAY_TASK_COUNT=1 SLURM_ARRAY_TASK_ID=2 "+job, exitBadInput, "no gaps")
}

func TestEveryReportOfTwoShardsOfThreeSaysSo(t *testing.T) {
	s := newShell(t)
	s.run("set -e; for i in 1 2 3; do " + smallStudy + "--seeds 1-3 --shard $i/3 --out $i.jsonl; done")
	for _, form := range []string{
		"", "--grid", "--json", "--markdown", "--markdown --grid",
		"--csv out >&2; cat out", "--runs-csv out >&2; cat out", "--svg out >&2; cat out",
	} {
		// The shards that are left have the seeds 1 and 2, with no gap to give them away.
		s.contains(s.run("rm -f out; engram report 1.jsonl 2.jsonl "+form), "The study is unfinished.")
		if whole := s.run("engram report ?.jsonl " + form); strings.Contains(whole, "unfinished.") {
			t.Errorf("with %q, the whole study is called unfinished", form)
		}
	}
}

func TestStudySaysWhatItLeavesOut(t *testing.T) {
	s := newShell(t)
	said := s.run("engram study --task t-maze-signal,mackey-glass --method nk,senn --corridor 5 --max-evaluations 300 --seeds 1 --out s.jsonl 2>&1")
	s.contains(said, "senn cannot attempt mackey-glass", "corridor does not apply to nk on mackey-glass", "complete, with 3 runs")
}

func TestAGridIsItsSettingsRunOneByOne(t *testing.T) {
	s := newShell(t)
	const small = "engram study --task t-maze-signal --max-evaluations 50 --seeds 1-2 "
	const grid = small + "--vary hidden=1,2 --vary corridor=3/3,4 "
	s.run("set -e; for h in 1 2; do for c in 3 3,4; do " + small + "--hidden $h --corridor $c --out loop.jsonl; done; done")

	s.run(grid + "--shard 1/2 --out grid.jsonl")
	s.contains(s.run("engram report grid.jsonl"), "The study is unfinished.")
	s.contains(s.run(grid+"--out grid.jsonl 2>&1"), "4 new, 4 from before")
	s.sameStudy("loop.jsonl", "grid.jsonl", 8)
	report := decode[study.Report](s.run("engram report grid.jsonl --json --baseline corridor=3,4 --baseline hidden=2"))
	if rows := report.Races[0].Rows; report.Unfinished != "" || rows[0].Label != "senn corridor=3,4 hidden=2" {
		t.Errorf("the first row is %q, and the report says %q", rows[0].Label, report.Unfinished)
	}

	s.fails(grid+"--hidden 3 --out other.jsonl", exitBadInput, "hidden is also set by --hidden")
}

func TestAVariedPresetBringsItsOwnDefaultsToALink(t *testing.T) {
	s := newShell(t)
	s.run("engram study --link '#task=majority&hidden=0&max-evaluations=20' --vary preset=quick,paper --seeds 1 --out s.jsonl")
	s.contains(s.read("s.jsonl"), `"hidden":0`, `"hidden":4`)
}

// The specs of release 0.1.0 lack the keys that came later.
func TestAStudyWithFewerKeysPoolsAndResumes(t *testing.T) {
	s := newShell(t)
	stored := must(filepath.Abs("../../testdata/format1/studies/settings.jsonl"))
	const again = "engram study --task t-maze-signal --corridor 3 --hidden 2 --population 200 --batch 64 " +
		"--max-evaluations 3000 --seeds 1-5 --out "

	// Releases may search differently, so each has a race of its own.
	s.contains(s.run("cat '"+stored+"' > old.jsonl; "+again+"old.jsonl 2>&1"), "5 new, 0 from before")
	s.contains(s.run("engram report old.jsonl"), "(release 0.1.0)", "(release "+engine.Version+")")

	// Within a release, a missing key is the same as its default.
	s.run(`sed 's/"version":"0.1.0"/"version":"` + engine.Version + `"/' '` + stored + `' > same.jsonl`)
	s.contains(s.run(again+"same.jsonl 2>&1"), "1 new, 4 from before")
	if row := decode[study.Report](s.run("engram report same.jsonl --json")).Races[0].Rows[0]; row.Seeds != "1-5" {
		t.Errorf("the row %q has the seeds %s, want 1-5", row.Label, row.Seeds)
	}
}

func TestReportInEveryForm(t *testing.T) {
	s := newShell(t)
	s.run(smallStudy + "--seeds 1-2 --out a.jsonl; " + smallStudy + "--seeds 1-2 --hidden 3 --out a.jsonl; head -c 300 a.jsonl | cat - a.jsonl > b.jsonl")
	s.contains(s.run("engram report a.jsonl b.jsonl --csv rows.csv --runs-csv runs.csv --svg race.svg"),
		"three-branch", "hidden=3", "0 of 2 (0–66%)", "∞", "counted once: 8", "b.jsonl: Results that break off")
	for name, want := range map[string]int{"rows.csv": 5, "runs.csv": 9} {
		if rows := must(csv.NewReader(strings.NewReader(s.read(name))).ReadAll()); len(rows) != want {
			t.Errorf("%s has %d rows, want %d", name, len(rows), want)
		}
	}
	if svg := s.read("race.svg"); xml.Unmarshal([]byte(svg), new(struct{})) != nil || strings.Count(svg, "<circle") != 8 {
		t.Errorf("want an SVG file with a dot for each run: %s", svg)
	}
	report := decode[study.Report](s.run("engram report a.jsonl --json --baseline hidden=3"))
	if report.Runs != 8 || len(report.Races) != 2 || report.Races[0].Rows[0].Spec.Get("hidden") != "3" {
		t.Errorf("%+v", report)
	}
	s.contains(s.run("engram report a.jsonl --markdown --columns seeds,budget"), "| Task | Setting | Seeds | Budget |\n|---|---|---|---|\n", "| 1-2 | 50 |")
	s.contains(s.run("engram report a.jsonl --markdown --grid"), "| double-t-maze | 0/2 | 0/2 |")
}
