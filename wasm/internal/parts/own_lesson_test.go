package parts_test

import (
	"encoding/json"
	"strings"
	"testing"

	"engram/lesson"
	"engram/site"
	"engram/wasm/demo"
	"engram/wasm/internal/activity"
	"engram/wasm/internal/apptest"
	"engram/wasm/internal/screen"
)

func TestATeachersLessonPlaysAsItsAuthorSetItUp(t *testing.T) {
	const address = "screen=lessons&lesson=own&embed=1&part="
	own, _ := json.Marshal(lesson.Lesson{Name: lesson.OwnName, Title: "Mine", Introduction: "Welcome", Parts: []lesson.Part{
		{Title: "Only text", HTML: "Read"},
		{Title: "A maze", Demo: "task=t-maze-signal&lock=corridor&focus=world"},
		{Title: "A race", Demo: "screen=compare&task=majority&seeds=1-2&max-evaluations=20&autorun=1"},
	}})
	tab := apptest.NewDevice(address + "1")
	tab.Facts.OwnLesson = string(own)
	p := apptest.OpenOn(t, tab)
	if texts := p.Texts(); texts["introduction"] != "Welcome" || texts["lesson-part"] != "Read" || p.Bench() != nil {
		t.Errorf("the first part has %q. %s", texts, p.Trouble)
	}
	p.ExpectNothingIn("in-full")

	p.Go(address+"2", screen.ByClick)
	p.Reload()
	p.ExpectNothingIn("introduction")
	if !p.Lab().Locked("corridor") || p.Bench().Focus != "world" {
		t.Error("the demo's lock or focus is lost")
	}

	p.Go(address+"3", screen.ByClick)
	if p.State() != activity.Done || p.Texts()["onward"] != "Start again" {
		t.Errorf("the race is %s, and the way on is %q", p.State(), p.Texts()["onward"])
	}
}

func TestTheCommandLineChecksADemoAsThePageDoes(t *testing.T) {
	for _, ours := range site.Lessons() {
		for _, part := range ours.Parts {
			if err := demo.Check(part.Demo); err != nil {
				t.Errorf("%s: %v", part.Demo, err)
			}
		}
	}
	for keys, want := range map[string]string{
		"task=majority&hide=curves":             "hide: ",
		"task=majority&tab=gene":                "tab: ",
		"task=majority&lock=sede":               "lock: ",
		"task=majority&versus=neat":             "versus: ",
		"task=t-maze-signal&case=99":            "case: ",
		"task=t-maze-signal&example=paper":      "example: ",
		"task=world&world=x":                    "world: ",
		"screen=papers":                         "screen: ",
		"screen=landscape&n=99":                 "n: ",
		"screen=compare&task=majority&seeds=a-": "seeds: ",
	} {
		if err := demo.Check(keys); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s gives error %v, want %q", keys, err, want)
		}
	}
}
