//go:build unix

package main

import (
	"io"
	"net/http"
	"os"
	"strings"
	"testing"

	"engram/engine"
	"engram/engine/method"
)

const smallRun = "engram run --task t-maze-signal --max-evaluations 100"

func TestFlagsLinkAndFileAreOneRun(t *testing.T) {
	s := newShell(t)
	printed := s.run(smallRun + " --seed 7 --workers 1 --json --out mouse.json")
	if printed != s.read("mouse.json") {
		t.Error("the file differs from what was printed")
	}
	want := must(engine.ParseResult([]byte(printed)))
	link := "https://example.org/#" + engine.Link{Spec: want.Spec, Digest: want.Digest}.Fragment()
	for _, line := range []string{
		smallRun + " --seed=7 --workers 3 --json",
		"engram run --json --link '" + link + "'",
		"engram run --json --seed 7 --link '#task=t-maze-signal&max-evaluations=100&seed=8&autorun=1'",
		"engram replay mouse.json --json",
		"cat mouse.json | engram replay /dev/stdin --json",
	} {
		if got := s.result(line); got.Digest != want.Digest || got.Evaluations != want.Evaluations {
			t.Errorf("%s: digest %s, want %s", line, got.Digest, want.Digest)
		}
	}
	s.contains(s.run("engram run --link '"+link+"' 2>&1"), want.Summary, want.Digest, "digest matches")
}

func TestFlagsChangeTheRecipeOfASharedLink(t *testing.T) {
	s := newShell(t)
	spec := must(engine.ParseSpec(map[string]string{"task": "double-pole", "preset": "paper", "seed": "7", "max-evaluations": "40"}, ""))
	got := s.result("engram run --json --method neat --link '#" + engine.Link{Spec: spec}.Fragment() + "'").Spec
	for _, key := range []string{"seed", "preset", "physics", "max-evaluations"} {
		if got.Get(key) != spec.Get(key) {
			t.Errorf("%s is %s, and was %s in the link", key, got.Get(key), spec.Get(key))
		}
	}
	// The default of top follows n, unless the link spells it.
	if top := s.result("engram run --json --n 6 --k 1 --link '#task=double-pole&preset=paper'").Spec.Get("top"); top != "6" {
		t.Errorf("top is %s", top)
	}
}

func TestCtrlCEndsACommandThatWaitsOnAPipe(t *testing.T) {
	s := newShell(t)
	s.run("mkfifo pipe")
	for _, command := range []string{"replay", "report", "export --lang js"} {
		p := s.start("exec engram " + command + " pipe")
		pipe := must(os.OpenFile(s.folder+"/pipe", os.O_WRONLY, 0)) // waits for the reader
		_ = p.Process.Signal(os.Interrupt)
		s.wait(p, exitInterrupted)
		pipe.Close()
	}
}

func TestBadInputIsOneLineThatNamesIt(t *testing.T) {
	s := newShell(t)
	s.run(smallRun + ` --out good.json; head -c 200 good.json > cut.json; printf '#?#\n' > maze.txt; echo precious > notes.txt`)
	const study = "engram study --task majority --out s.jsonl "
	for line, want := range map[string]string{
		"engram rn":                 `did you mean "run"?`,
		"engram run":                "task: is missing",
		"engram run majority":       `got "majority"`,
		"engram run --task majorty": `did you mean "majority"?`,
		"engram run --task mackey-glass --method senn":        "senn cannot attempt mackey-glass; the methods that can are nk, esn",
		"engram run --task mackey-glass --method ens":         `did you mean "esn"?`,
		"engram run -task majority":                           "two dashes",
		"engram run --link '#task=majority&v=9'":              "newer",
		"engram run --task maze":                              "data: task maze needs",
		"engram run --task maze --data maze.txt":              "maze.txt: ",
		"engram run --task maze --data missing.txt":           "missing.txt: no such file",
		"engram run --task series --data /dev/zero":           "/dev/zero: the file is larger than the limit",
		smallRun + " --popluation 5":                          `unknown option "popluation"; did you mean "population"?`,
		smallRun + " --population 500000000":                  "population: 500000000 is above the limit",
		smallRun + " --population":                            "population: a value is missing",
		smallRun + " --k 3":                                   "k: does not apply to method senn with preset quick",
		"engram run --link https://example.org/":              "names no task",
		"engram study --link '#screen=compare'":               "is to a race",
		smallRun + " --workers 0":                             "workers: 0 is below",
		smallRun + " --column x":                              "column: needs a file",
		smallRun + " --from cut.json":                         "cut.json: ",
		smallRun + " --out no/where.json":                     "no/where.json: no such file",
		smallRun + " --out .":                                 "is a directory",
		smallRun + " --seed x --out notes.txt":                "seed: ",
		"engram replay":                                       "needs one file",
		"engram replay cut.json":                              "cut.json: ",
		"engram replay good.json --seed 2":                    "seed: belongs to the search",
		"engram replay good.json --trace good.json":           "would replace an input",
		"engram replay 'two\nlines'":                          `two\nlines`,
		"engram export good.json":                             "lang: is missing",
		"engram export good.json --lang pyton":                `did you mean "python"?`,
		"engram list --task mackey-glass --method senn":       "the methods that can are nk, esn",
		"engram list --method nothing":                        "there is no method",
		"engram list --task nothing":                          "task: ",
		"engram serve --addr 8080":                            "addr: ",
		study:                                                 "seeds: is missing",
		study + "--seed 3":                                    "takes --seeds",
		study + "--seeds 9-1":                                 "backwards",
		study + "--seeds 0-18446744073709551615":              "limit",
		study + "--seeds 1-3 --shard 0/2":                     "shard: ",
		study + "--seeds 1-3 --method senn,naet":              "method: ",
		study + "--seeds 1-3 --data maze.txt":                 "takes no file",
		study + "--seeds 1-3 --out notes.txt":                 "notes.txt: line 1: not an Engram result",
		"engram study --task series --seeds 1 --out s.jsonl":  "data: task series needs",
		"engram report":                                       "one or more files",
		"engram report /dev/null":                             "no runs",
		"engram report good.json --columns solvd":             `did you mean "solved"?`,
		"engram report good.json --baseline method=something": "baseline: ",
		"engram report good.json --csv good.json":             "would replace an input",
	} {
		s.fails(line, exitBadInput, want)
	}
	if files := s.run("ls -A; cat notes.txt"); files != "cut.json\ngood.json\nmaze.txt\nnotes.txt\nprecious\n" {
		t.Errorf("failed commands left:\n%s", files)
	}
}

func TestCtrlCKeepsTheBestSoFar(t *testing.T) {
	s := newShell(t)
	old := s.run(smallRun + " --json --out best.json")
	p := s.startEndlessRun("exec", "--json --out best.json")
	if s.read("best.json") != old {
		t.Error("the old file went before there was a new one")
	}
	_ = p.Process.Signal(os.Interrupt)
	printed := s.wait(p, exitInterrupted).stdout.String()
	best := s.result("engram replay best.json --json")
	if best.Stop != method.StopInterrupted || best.Digest != decode[engine.Result](printed).Digest {
		t.Errorf("saved %+v", best)
	}
}

func TestReplayChangesTheTaskAndTraces(t *testing.T) {
	s := newShell(t)
	s.run(smallRun + " --out mouse.json")
	changed := s.result("engram replay mouse.json --corridor 40 --trace steps.csv --json")
	if changed.Spec.Get("corridor") != "40" || changed.Stop != "" || changed.Evaluations != 0 {
		t.Errorf("a changed task must not claim the old search: %+v", changed)
	}
	s.contains(s.read("steps.csv"), "case,attempt,step,x,y,heading")
	if moved := s.result("engram replay mouse.json --task double-t-maze --json"); moved.Spec.Get("task") != "double-t-maze" {
		t.Errorf("ran %v", moved.Spec.Keys())
	}
	s.contains(s.run(`sed 's/"digest":"./"digest":"x/' mouse.json > edited.json; engram replay edited.json 2>&1`), "not that of its model")
}

func TestFromStartsWithTheSavedModel(t *testing.T) {
	s := newShell(t)
	parent := s.result("engram run --task t-maze-signal --max-evaluations 1000 --out parent.json --json")
	child := s.result(smallRun + " --seed 2 --from parent.json --json")
	if child.Spec.Get("ancestor") == "" || child.Fitness > parent.Fitness {
		t.Errorf("the child scores %v and its ancestor %v", child.Fitness, parent.Fitness)
	}
}

func TestOwnSeriesTravelsInTheFileAndNotInTheStudy(t *testing.T) {
	s := newShell(t)
	s.run(`awk 'BEGIN { print "rain,units"; for (i = 0; i < 300; i++) print i % 7 "," sin(i / 5) }' > sales.csv`)
	const keys = " --task series --method esn --reservoir 20 --data sales.csv --column units"
	want := s.result("engram run --json --out forecast.json" + keys)
	s.run("engram study --seeds 1 --out s.jsonl" + keys)
	s.fails("engram replay s.jsonl", exitBadInput, "s.jsonl: this run has neither its data nor its model")
	for _, line := range []string{"engram replay forecast.json --json", "engram replay s.jsonl --json --data sales.csv --column units"} {
		if got := s.result(line); got.Digest != want.Digest {
			t.Errorf("%s: digest %s, want %s", line, got.Digest, want.Digest)
		}
	}
	if s.run("engram export forecast.json --lang Python") != must(engine.Export(want, "python")) {
		t.Error("the exported program is not the engine's")
	}
}

func TestListHasEveryTaskAndItsKeys(t *testing.T) {
	s := newShell(t)
	text, list := s.run("engram list"), decode[catalogue](s.run("engram list --json"))
	for i, task := range engine.Builtin().Tasks() {
		s.contains(text, task.Name, task.Summary)
		if got, want := len(list.Tasks[i].Recipes), 2*len(engine.Builtin().Methods(task)); got != want {
			t.Errorf("%s has %d recipes, want %d", task.Name, got, want)
		}
	}
	s.contains(s.run("engram list --task double-pole"), "--k ", "--wrap ", "true, false")
}

func TestServe(t *testing.T) {
	s := newShell(t)
	if site == nil {
		s.fails("engram serve --addr 127.0.0.1:0", exitFailure, "./build.sh serve")
	}
	s.run("mkdir site; echo Hello > site/index.html; echo Program | gzip > site/page.bin")
	p := s.start("ENGRAM_TEST_SITE=site exec engram serve --addr 127.0.0.1:0 > log")
	s.until("the address", func() bool { return strings.HasSuffix(s.read("log"), "\n") })
	address := strings.TrimSpace(strings.TrimPrefix(s.read("log"), "Engram is at "))
	for path, want := range map[string]string{"": "text/html; charset=utf-8 Hello\n", "page.bin": "application/wasm Program\n"} {
		response := must(http.Get(address + path))
		if got := response.Header.Get("Content-Type") + " " + string(must(io.ReadAll(response.Body))); got != want {
			t.Errorf("/%s is %q, want %q", path, got, want)
		}
		response.Body.Close()
	}
	s.fails("ENGRAM_TEST_SITE=site engram serve --addr "+strings.Trim(strings.TrimPrefix(address, "http:"), "/"), exitFailure, "--addr")
	_ = p.Process.Signal(os.Interrupt)
	s.wait(p, exitInterrupted)
}

func TestReplayWithAnotherHoldoutCallsNothingHeldOut(t *testing.T) {
	s := newShell(t)
	s.run(`printf 'sequence,label\n0,no\n00,no\n000,no\n0000,no\n1,yes\n01,yes\n001,yes\n11,yes\n' > rows.csv`)
	s.run("engram run --task sequences --data rows.csv --max-evaluations 100 --out model.json")
	s.contains(s.run("engram replay model.json"), "2 held-out sequences")

	const unlabelled = "4 test sequences, which an earlier run may have trained it on."
	s.contains(s.run("engram replay model.json --holdout 0.5"), unlabelled)
	s.contains(s.run("engram replay model.json --holdout 0.5 --json | engram replay /dev/stdin"), unlabelled)
	s.fails("engram replay model.json --seed 2", 2, "seed: belongs to the search")
}

func TestAFailedRunPrintsItsMethodsAdviceInPlaceOfTheGeneralOne(t *testing.T) {
	s := newShell(t)
	const general = "Try another --seed"
	s.contains(s.run("engram run --task anbncn --max-evaluations 10"), general)

	printed := s.run("engram run --task anbncn --preset paper --max-evaluations 10")
	s.contains(printed, "Try the quick preset")
	if strings.Contains(printed, general) {
		t.Errorf("it also gives the general advice:\n%s", printed)
	}
}

func TestALineageEndsInTheResultsModel(t *testing.T) {
	s := newShell(t)
	const run = "engram run --task t-maze-signal --max-evaluations 3000 --json"
	want := s.result(run)
	for range 2 { // A second run replaces the first one's file.
		if got := s.result(run + " --lineage line.jsonl"); got.Digest != want.Digest {
			t.Errorf("the digest is %s, and %s without a lineage", got.Digest, want.Digest)
		}
	}
	lines := strings.Split(strings.TrimSpace(s.read("line.jsonl")), "\n")
	s.contains(lines[0], `"operators":[]`)
	last := decode[engine.Ancestor](lines[len(lines)-1])
	if len(lines) < 2 || string(last.Model) != string(want.Model) || last.Fitness != want.Fitness {
		t.Errorf("the last of %d lines is %s, and the model is %s", len(lines), lines[len(lines)-1], want.Model)
	}

	s.run("echo precious > notes.txt")
	s.fails(run+" --lineage notes.txt", 2, "not a line of descent")
	s.fails(run+" --lineage a.json --out ./a.json", 2, "same file")
	s.fails(run+" --method neat --lineage other.jsonl", 2, "keeps no line of descent")
}
