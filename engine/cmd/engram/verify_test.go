//go:build unix

package main

import (
	"slices"
	"strings"
	"testing"

	"engram/engine/course"
)

func TestVerifyMarksAClass(t *testing.T) {
	s := newShell(t)
	const link = "'https://example.org/#task=t-maze-signal&population=20&max-evaluations=400&challenge=Go&lock=population'"
	s.run(`mkdir -p class/ada class/.trash && engram run --link ` + link + ` --out run.json &&
		sed 's/^{/{"student":"=Ada\\u001b[2J",/' run.json >class/ada/a.json &&
		cp run.json class/copy.json && cp run.json class/.trash/old.json &&
		sed 's/"fitness":/"fitness":1/' run.json >class/edited.json &&
		engram run --link ` + link + ` --population 30 --out class/off.json &&
		head -c 200 run.json >class/short.json`)

	marks := decode[[]course.Mark](s.run("engram verify --json --csv class/marks.csv --link " + link + " /dev/zero class gone.json"))
	var got []string
	for _, mark := range marks {
		got = append(got, mark.File+" "+string(mark.Status)+" "+strings.Join(mark.SameAs, ","))
	}
	want := []string{
		"/dev/zero unreadable ",
		"class/ada/a.json verified class/copy.json,class/edited.json",
		"class/copy.json verified class/ada/a.json,class/edited.json",
		"class/edited.json mismatch class/ada/a.json,class/copy.json",
		"class/off.json off-task ", "class/short.json unreadable ", "gone.json unreadable ",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
	s.contains(s.read("class/marks.csv"), "\uFEFFfile,student,status,", "class/ada/a.json,'=Ada")

	// The table of the first marking is replaced, and is no hand-in.
	table := s.run("engram verify --limit 10 --csv class/marks.csv class")
	s.contains(table, "=Ada\uFFFD[2J", "past the limit of 10", "5 files: 3 scored, 1 mismatch, 1 unreadable.")
	s.contains(s.run("engram verify --json class/short.json"), `"evaluations":null,"sameAs":[]`)

	s.fails("engram verify", 2, "needs the files")
	s.fails("engram verify --link '' run.json", 2, "names no task")
	s.fails("engram verify --link '#task=series' run.json", 2, "private")
	s.fails("engram verify --limit 0 run.json", 2, "limit")
	s.fails("engram verify class --csv run.json", 2, "is not a table of marks")
}
