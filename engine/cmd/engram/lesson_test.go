//go:build unix

package main

import (
	"strings"
	"testing"

	"engram/engine"
)

// checkLink stands in for the page's check of a demo, which package demo tests.
func checkLink(keys string) error {
	_, err := engine.ParseLink(keys)
	return err
}

func TestALessonIsBuiltIntoThePage(t *testing.T) {
	s := newShell(t)
	s.run(`mkdir site class && echo '<head><title>Engram</title></head>' > site/engram.html && printf GIF89a > class/a.gif`)
	s.run(`printf '# </title></script>\n## <!--\n![](a.gif)\n~~~engram\ntask=majority\n~~~\n' > class/a.md`)
	s.fails("engram lesson class/a.md --out a.html", exitFailure, "does not have the page inside")

	const lesson = "ENGRAM_TEST_SITE=site engram lesson "
	s.run(lesson + "class/a.md --out a.html && " + lesson + "class/a.md --out a.html")
	built := s.read("a.html")
	s.contains(built, "<title>&lt;/title&gt;&lt;/script&gt; · Engram</title>", "data:image/gif;base64,R0lGODlh", "task=majority")
	if strings.Count(built, "</script>") != strings.Count(built, "<script") || strings.Contains(built, "<!--") {
		t.Errorf("the lesson's text has become markup: %s", built)
	}

	s.fails(lesson+"class/a.md", exitBadInput, "--out")
	s.fails(lesson+"class/a.md --out class/a.md", exitBadInput, "an input")
	s.fails(lesson+"class/a.md --out site/engram.html", exitBadInput, "not a built lesson")
	s.fails("sed s/majority/majorty/ class/a.md > class/b.md; "+lesson+"class/b.md --out a.html", exitBadInput, "class/b.md: line 5: task")
	if s.read("a.html") != built {
		t.Error("a lesson with a fault has replaced the last")
	}
}
