package app_test

import (
	"fmt"
	"strings"
	"testing"

	"engram/engine/tasks/series"
	"engram/wasm/call"
	"engram/wasm/internal/apptest"
	"engram/wasm/internal/screen"
)

// These train in some milliseconds.
const (
	tinySeries    = "task=series&reservoir=5&n=4&preset=paper"
	tinySequences = "task=sequences&max-evaluations=50"
)

// trainedOnSample returns a page that has trained on the made-up file of a link's task.
func trainedOnSample(t *testing.T, link string) *apptest.Page {
	t.Helper()
	p := apptest.Open(t, link)
	p.Lab().PutSample()
	p.Settle()
	p.Evolve()
	p.Expect("origin", "Trained here")
	return p
}

func TestEvolveWaitsForAFileThatIsBeingRead(t *testing.T) {
	p := apptest.Open(t, tinySeries)
	p.Lab().PutSample()
	p.Evolve()
	p.Expect("origin", "Trained here")

	// A file that is refused starts no search, and nor does the next one.
	p = apptest.Open(t, tinySeries)
	p.Lab().EditText("no numbers")
	p.Evolve()
	p.Lab().PutSample()
	p.Settle()
	if p.Lab().Search() != nil {
		t.Error("a search started that nobody asked for")
	}
}

func TestAColumnIsChosenByNameOrFoundByItsHash(t *testing.T) {
	sender := apptest.Open(t, "task=series")
	sent := &sender.Lab().Upload
	sender.Lab().EditText("an earlier text, whose answer comes too late to count")
	sender.Shell.Update()
	sender.Drop("lake.csv", series.Sample())
	sender.Expect("data-status", "more than one column")
	sender.ExpectNothingIn("data-fault")
	menus := sent.Menus()
	if len(menus) != 1 || menus[0].Chosen != -1 {
		t.Fatalf("before a choice the menus are %+v", menus)
	}
	sender.Lab().Pick(menus[0].Items[1].Pick)
	sender.Settle()
	sender.Expect("data-status", " values from lake.csv.")
	if menus := sent.Menus(); len(menus) != 1 || menus[0].Chosen != 1 {
		t.Fatalf("after a choice the menus are %+v", menus)
	}

	reader := apptest.Open(t, sender.Tab.Fragment())
	reader.Drop("lake.csv", strings.ReplaceAll(series.Sample(), ",", ";"))
	if received := reader.Lab().Upload; received.Options.Column != "visitors" || reader.Lab().Data() != sent.Packed() {
		t.Errorf("it took the column %q, with the fault %v", received.Options.Column, received.Fault)
	}
}

func TestTwoSeriesInAFileAreAQuestionAndNoFault(t *testing.T) {
	var text strings.Builder
	text.WriteString("year,store,sales\n")
	for i := range 60 {
		fmt.Fprintf(&text, "%d-01-01,North,%d\n%[1]d-01-01,South,%[3]d\n", 1950+i, i*i%17, i*i%13)
	}
	p := apptest.Open(t, "task=series")
	p.Drop("stores.csv", text.String())
	p.Expect("data-status", "rows to keep")
	p.ExpectNothingIn("data-fault")
}

func TestSymbolsHaveAMenuOnlyWhereTheyCouldBeReadAnotherWay(t *testing.T) {
	p := apptest.Open(t, "task=sequences")
	for rows, want := range map[string]int{
		"0110,x\n1001,y\n":           0,
		"acgt,x\ntgca,y\n":           0,
		"001 101,x\n110 010,y\n":     1,
		"red green,x\ngreen red,y\n": 1,
		"1.5,x\n2.5,y\n":             1,
	} {
		p.Drop("rows.csv", "sequence,label\n"+rows)
		if got := p.Lab().Upload.Menus(); len(got) != want {
			t.Errorf("%q has the menus %+v, want %d", rows, got, want)
		}
	}
}

func TestAPickThatAFileDoesNotOfferIsLeftOut(t *testing.T) {
	p := apptest.Open(t, "task=series")
	l := p.Lab()
	l.PutSample()
	l.Pick(call.Pick{Option: "decimal", Value: "comma"})
	l.EditText(strings.Repeat("1.5\n2.5\n4\n", 30))
	p.Settle()
	if !strings.HasPrefix(l.Data(), "1.5\n") || l.Upload.Options.Column != "" {
		t.Errorf("it was read with %+v, and the fault %v", l.Upload.Options, l.Upload.Fault)
	}
}

func TestALongTextShowsTheLinesAroundItsFault(t *testing.T) {
	p := apptest.Open(t, "task=series")
	rows := strings.Repeat("1.5\n2.5\n", 10_000)
	p.Drop("long.csv", rows+"closed\n"+rows)
	long := p.Lab().Upload
	excerpt, first := long.Excerpt()
	if long.Editable() || long.FaultyLine() != 20_001 || strings.Split(excerpt, "\n")[20_001-first] != "closed" {
		t.Errorf("%v, but from line %d it shows %q", long.Fault, first, excerpt)
	}
}

func TestAModelIsOnShowOnlyBesideItsOwnData(t *testing.T) {
	p := trainedOnSample(t, tinySequences)
	sample, digest := p.Lab().Upload.Text, p.Lab().Scores().Digest
	edit := func(text string) {
		p.Lab().EditText(text)
		p.Settle()
	}
	edit(sample + "00,ends in 01\n")
	p.Expect("data-fault", "line 2")
	p.ExpectNothingIn("origin", "verdict")
	edit(sample + "0,other\n")
	p.Expect("summary", "Nothing is trained yet")
	edit(sample + "\n")
	p.Expect("provenance", digest)
}

func TestAnotherFileTakesTheOldForecastAway(t *testing.T) {
	for name, text := range map[string]string{"other.csv": strings.Repeat("1\n2\n4\n", 30), "refused.csv": "1\n2\n"} {
		p := trainedOnSample(t, tinySeries)
		p.Expect("download-future", "Download")
		p.Drop(name, text)
		p.ExpectNothingIn("download-future", "errors", "verdict", "origin")
	}
}

func TestAModelIsTestedOnTheRowsThatItWasNotTrainedOn(t *testing.T) {
	p := trainedOnSample(t, tinySequences+"&holdout=0.1")
	l := p.Lab()
	trained := *l.Scores()
	l.Set("holdout", "0.5")
	p.Settle()
	p.Expect("summary", trained.Summary)
	if got := l.Scores().Test.Cases; got != trained.Test.Cases {
		t.Errorf("it is tested on %d rows, and only %d were held out", got, trained.Test.Cases)
	}
	p.Evolve()
	if got := l.Scores().Test.Cases; got < 4*trained.Test.Cases {
		t.Errorf("the next search holds out only %d rows", got)
	}
}

func TestAReloadAsksForThePrivateFileAndGoesOn(t *testing.T) {
	for link, private := range map[string][]string{
		tinySequences: {"ends in 01", "made-up"},
		tinySeries:    {"algae", "made-up", `"probes"`},
	} {
		p := trainedOnSample(t, link)
		l := p.Lab()
		file, digest := l.Upload.Text, l.Scores().Digest
		private = append(private, strings.Split(l.Data(), "\n")[1]+`\n`)
		p.Reload()
		p.Expect("data-request", "Give the same file")
		p.ExpectNothingIn("origin", "verdict")
		stored := fmt.Sprint(p.Tab.LocalStore.Texts, p.Tab.SessionStore.Texts)
		for _, word := range private {
			if strings.Contains(stored, word) {
				t.Errorf("the storage holds %q", word)
			}
		}
		p.Drop("again.csv", file)
		p.Expect("origin", "Trained here")
		p.Expect("provenance", digest)
	}
}

func TestAFileThatALockRefusesChangesNothing(t *testing.T) {
	author := trainedOnSample(t, tinySequences)
	p := trainedOnSample(t, author.Tab.Fragment()+"&lock=data-hash")
	before := p.Tab.Fragment()
	p.Drop("words.csv", "sequence,label\nred green,x\ngreen red,y\n")
	p.Expect("data-request", "The data is locked here")
	p.Expect("origin", "Trained here")
	if p.Tab.Fragment() != before {
		t.Errorf("the address was #%s, and is #%s", before, p.Tab.Fragment())
	}
}

func TestBackAndForwardUseTheFileThatIsAtHand(t *testing.T) {
	p := apptest.Open(t, "task=sequences")
	p.Lab().Set("preset", "paper")
	p.Lab().PutSample()
	p.Settle()
	later := p.Tab.Fragment()
	p.Back()
	p.Expect("data-status", "sequences from the made-up sample")

	p.Drop("other.csv", "sequence,label\n01,x\n10,y\n")
	p.Go(later, screen.ByHistory)
	p.Expect("data-request", "not the data that the run was made with")
	p.Back()
	p.Expect("data-status", "sequences from other.csv")
}

func TestAReloadDuringASearchOnASeriesGoesOnWithTheFile(t *testing.T) {
	p := apptest.Open(t, tinySeries)
	file := strings.Repeat("1\n2\n4\n", 30)
	p.Drop("values.csv", file)
	p.Lab().Evolve()
	p.Reload()
	p.Expect("data-request", "it will go on")
	p.Drop("values.csv", file)
	p.Expect("origin", "Trained here")
}
