package tray_test

import (
	"fmt"
	"strings"
	"testing"

	"engram/engine/tasks/series"
	"engram/wasm/call"
	"engram/wasm/internal/lab/labtest"
	"engram/wasm/ui/tray"
)

func nothing() {}

func TestAColumnIsChosenByNameOrFoundByItsHash(t *testing.T) {
	l, w := labtest.Open(t, "task=series")
	text := series.Sample()
	sent := tray.Tray{Task: "series"}
	sent.Put(l, "", "an earlier text", func() { t.Error("its answer came too late to count") })
	sent.Put(l, "", text, nothing)
	w.Settle()
	menus := sent.Menus()
	if len(menus) != 1 || menus[0].Chosen != -1 || sent.Question() == "" || sent.Trouble() != "" {
		t.Fatalf("before a choice: %+v, with the fault %v", menus, sent.Fault)
	}
	sent.Choose(l, menus[0].Items[1].Pick, nothing)
	w.Settle()
	if menus := sent.Menus(); len(menus) != 1 || menus[0].Chosen != 1 || sent.Data == "" {
		t.Fatalf("after a choice: %+v, with the fault %v", menus, sent.Fault)
	}

	l, w = labtest.Open(t, "task=series&data-hash="+sent.Hash())
	received := tray.Tray{Task: "series"}
	received.Put(l, "lake.csv", strings.ReplaceAll(text, ",", ";"), nothing)
	w.Settle()
	if received.Options.Column != "algae" || received.Data != sent.Data {
		t.Errorf("took the column %q, with the fault %v", received.Options.Column, received.Fault)
	}
}

func TestTwoSeriesInAFileAreAQuestionAndNoFault(t *testing.T) {
	l, w := labtest.Open(t, "task=series")
	text := "year,store,sales\n"
	for i := range 60 {
		text += fmt.Sprintf("%d-01-01,North,%d\n%[1]d-01-01,South,%[3]d\n", 1950+i, i*i%17, i*i%13)
	}
	own := tray.Tray{Task: "series"}
	own.Put(l, "stores.csv", text, nothing)
	w.Settle()
	if !strings.Contains(own.Question(), "rows to keep") || own.Trouble() != "" {
		t.Errorf("the question is %q, and the trouble %q", own.Question(), own.Trouble())
	}
}

func TestSymbolsHaveAMenuOnlyWhereTheyCouldBeReadAnotherWay(t *testing.T) {
	l, w := labtest.Open(t, "task=sequences")
	for rows, want := range map[string]int{
		"0110,x\n1001,y\n":           0,
		"acgt,x\ntgca,y\n":           0,
		"001 101,x\n110 010,y\n":     1,
		"red green,x\ngreen red,y\n": 1,
		"1.5,x\n2.5,y\n":             1,
	} {
		own := tray.Tray{Task: "sequences"}
		own.Put(l, "", "sequence,label\n"+rows, nothing)
		w.Settle()
		if got := own.Menus(); len(got) != want {
			t.Errorf("%q has the menus %+v, want %d", rows, got, want)
		}
	}
}

func TestAPickThatAFileDoesNotOfferIsLeftOut(t *testing.T) {
	l, w := labtest.Open(t, "task=series")
	own := tray.Tray{Task: "series"}
	own.PutSample(l, nothing)
	own.Choose(l, call.Pick{Option: "decimal", Value: "comma"}, nothing)
	own.Edit(l, strings.Repeat("1.5\n2.5\n4\n", 30), nothing)
	w.Settle()
	if !strings.HasPrefix(own.Data, "1.5\n") || own.Options.Column != "" {
		t.Errorf("read with %+v, and the fault %v", own.Options, own.Fault)
	}
}

func TestALongTextShowsTheLinesAroundItsFault(t *testing.T) {
	l, w := labtest.Open(t, "task=series")
	rows := strings.Repeat("1.5\n2.5\n", 10_000)
	long := tray.Tray{Task: "series"}
	long.Put(l, "long.csv", rows+"closed\n"+rows, nothing)
	w.Settle()
	excerpt, first := long.Excerpt()
	lines := strings.Split(excerpt, "\n")
	if long.Editable() || long.FaultyLine() != 20_001 || lines[20_001-first] != "closed" {
		t.Errorf("%v, but from line %d it shows %q", long.Fault, first, excerpt)
	}
}

func TestOnlyOtherDataDropsTheModel(t *testing.T) {
	l, w := labtest.Open(t, "task=sequences&max-evaluations=50")
	own := tray.Tray{Task: "sequences"}
	use := func() { l.UseData(own.Reading.Reading) }
	edit := func(text string) {
		own.Edit(l, text, use)
		w.Settle()
	}
	own.PutSample(l, use)
	w.Settle()
	sample := own.Text
	l.Evolve()
	w.Settle()
	trained := l.Shown
	edit(sample + "00,ends in 01\n")
	if !strings.Contains(own.Trouble(), "line 2") || !l.NeedsData() || trained == nil || l.Shown != trained {
		t.Errorf("after the fault %q the lab shows %v, and needs data: %v", own.Fault, l.Shown, l.NeedsData())
	}
	edit(sample + "\n")
	if l.Shown != trained || l.NeedsData() {
		t.Error("the same data again lost the model")
	}
	edit(sample + "0,other\n")
	if l.Shown != nil {
		t.Error("the model of other data is still on show")
	}
}
