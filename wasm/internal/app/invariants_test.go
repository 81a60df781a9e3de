package app_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"engram/engine"
	"engram/wasm/call"
	"engram/wasm/call/answer"
	"engram/wasm/internal/apptest"
	"engram/wasm/internal/lab"
	"engram/wasm/internal/panel/genes"
	"engram/wasm/internal/screen"
	"engram/wasm/internal/words"
)

// filesOfEachKind returns names and texts. A file's name starts with the task that it suits.
func filesOfEachKind(t *testing.T) [][2]string {
	t.Helper()
	saved := func(link string) string {
		page := apptest.Open(t, link)
		page.Evolve()
		text, err := json.Marshal(page.Lab().Scores())
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	signal := saved("task=t-maze-signal&seed=9" + small)
	return [][2]string{
		{"t-maze-signal.json", signal},
		{"t-maze-signal.same-locks.json", saved("task=t-maze-signal&seed=4&corridor=6&hidden=1" + small)},
		{"majority.json", saved("task=majority&seed=9&population=30&max-evaluations=200")},
		{"study.jsonl", signal + "\n" + saved("task=t-maze-signal&seed=10"+small) + "\n"},
		{"maze.txt", "#####\n#..C#\n#^###\n#####\n"},
		{"series.csv", "value\n" + strings.Repeat("1\n2\n4\n", 30)},
		{"sequences.csv", "sequence,label\nzq,quagga\nqz,zebra\nzzq,quagga\nqqz,zebra\nzqq,quagga\nqzz,zebra\n"},
		{"sequences.broken.csv", "sequence,label\nzq\n"},
	}
}

var rescored sync.Map // by a subject's JSON

// rescore scores a subject with the engine alone.
func (v *visit) rescore(subject call.Subject) engine.Result {
	key, _ := json.Marshal(subject)
	if known, found := rescored.Load(string(key)); found {
		return known.(engine.Result)
	}
	result, err := engine.Result{Spec: v.specOf(subject), Model: subject.Model}.Rescore()
	if err != nil {
		v.fail("what is on show cannot be scored: %v", err)
	}
	rescored.Store(string(key), result)
	return result
}

func (v *visit) specOf(subject call.Subject) engine.Spec {
	spec, err := answer.Spec(subject)
	if err != nil {
		v.fail("what is on show has no spec: %v", err)
	}
	return spec
}

// checkClaims reads the page as it would be drawn, and works each claim out afresh.
func (v *visit) checkClaims() {
	texts, take := v.Texts(), v.Lab().Take()
	says := func(id, want string) {
		if got := texts[id]; got != "" && !strings.Contains(got, want) {
			v.fail("#%s says %q, which lacks %q", id, got, want)
		}
	}
	if take.Shown == nil {
		for _, id := range []string{"verdict", "origin", "provenance", "edited-score"} {
			says(id, "nothing, since no model is in the picture")
		}
		return
	}
	pictured := take.Shown.Subject
	if texts["outcome"] != "" && !v.Lab().Steering {
		says("outcome", v.replayOutcome(take))
	}
	if take.Scene.Hand == nil && v.isMoved(take.Shown) {
		says("origin", "in a changed world")
	}
	if texts["verdict"] == "" {
		for _, id := range []string{"provenance", "edited-score", "effort"} {
			says(id, "nothing, since there are no scores")
		}
		return
	}

	v.checkPictureIsWhatWasAskedFor(pictured)
	truth := v.rescore(pictured)
	says("summary", truth.Summary)
	says("provenance", truth.Digest)
	says("edited-score", " "+words.Score(truth.Fitness))
	if texts["verdict"] != words.Verdict(truth) {
		v.fail("the verdict is %q, and the truth is %q", texts["verdict"], words.Verdict(truth))
	}
	if truth.Test != nil {
		says("coping", fmt.Sprintf("survives %d of", truth.Test.Passed))
	}
	if editor, ok := v.Bench().Panel("genes").(*genes.Genes); ok && v.Bench().Tab == "genes" {
		v.checkKnockouts(editor, pictured, truth)
	}
}

func (v *visit) replayOutcome(take lab.Take) string {
	model, err := engine.Load(v.specOf(take.Shown.Subject), take.Shown.Model)
	if err != nil {
		v.fail("the model in the picture does not load: %v", err)
	}
	replay, err := model.Replay(take.Scene)
	if err != nil {
		return "nothing, since the scene cannot be played"
	}
	if !take.SideBySide() {
		return replay.Outcome
	}
	passed := 0
	for index := range replay.Training {
		if other, err := model.Replay(engine.Scene{Case: index}); err == nil && other.Success {
			passed++
		}
	}
	return fmt.Sprintf(" %d of %d mazes", passed, replay.Training)
}

func (v *visit) isMoved(shown *lab.Shown) bool {
	return fmt.Sprint(shown.Spec.Keys()) != fmt.Sprint(shown.Source.Result.Spec.Keys())
}

// checkPictureIsWhatWasAskedFor holds the picture against the controls and the visitor's data.
func (v *visit) checkPictureIsWhatWasAskedFor(pictured call.Subject) {
	l := v.Lab()
	for _, p := range l.Spec().Params() {
		want := l.Spec().Get(p.Key)
		if p.Splits { // A model is tested on the rows that it did not learn from.
			want = l.Model().Result.Spec.Get(p.Key)
		}
		if p.World && pictured.Spec.Get(p.Key) != want {
			v.fail("the scores are for %s=%q, and should be for %q", p.Key, pictured.Spec.Get(p.Key), want)
		}
	}
	if pictured.Data != l.Data() || string(pictured.Model) != string(l.Model().Result.Model) {
		v.fail("the scores are for another model, or other data")
	}
}

func (v *visit) checkKnockouts(editor *genes.Genes, pictured call.Subject, truth engine.Result) {
	knockouts, err := engine.Knockouts(v.specOf(pictured), pictured.Model)
	rows := slices.DeleteFunc(editor.Rows(), func(row genes.GeneRow) bool { return row.Off })
	if err != nil || len(rows) != len(knockouts) {
		v.fail("the editor has %d genes on, and the model has %d (%v)", len(rows), len(knockouts), err)
	}
	for i, row := range rows {
		want := words.Score(knockouts[i].Fitness)
		if knockouts[i].Fitness == truth.Fitness {
			want = "the same"
		}
		if row.Cost != "…" && !strings.HasPrefix(row.Cost, want) {
			v.fail("without %s the editor says %q, and the truth is %q", row.Name, row.Cost, want)
		}
	}
}

func (v *visit) lockedValues() map[string]string {
	_, visit := v.Current()
	values := map[string]string{}
	for _, key := range visit.Options.List("lock") {
		values["task"] = v.Lab().Spec().Get("task")
		values[key] = v.Lab().Spec().Get(key)
	}
	return values
}

// checkLocks looks at the settings, the address, and any search.
func (v *visit) checkLocks() {
	if v.ScreenName() != screen.Task {
		v.fail("the page has moved to the screen %s", v.ScreenName())
	}
	if len(v.locked) == 0 {
		return
	}
	link, err := engine.ParseLink(v.Tab.Fragment())
	if err != nil {
		v.fail("the address is refused: %v", err)
	}
	specs := map[string]engine.Spec{"the settings": v.Lab().Spec(), "the address": link.Spec}
	if search := v.Lab().Search(); search != nil {
		specs["the search"] = search.Subject.Spec
	}
	for where, spec := range specs {
		for key, want := range v.locked {
			if got := spec.Get(key); got != want && got != "" {
				v.fail("%s is locked at %s, and is %s in %s", key, want, got, where)
			}
		}
	}
}

// work is what the visitor has made.
type work struct {
	typed    string // the values in the fields, the maze among them
	model    string // its origin and its network; "" for a live champion, which a newer one may replace
	edited   string // the network, if the visitor edited it
	sequence string
	rules    string // the editor's text, with the genes that are off
	awaited  bool   // one of the visitor's actions waits for its answer
}

func (v *visit) work() work {
	l := v.Lab()
	w := work{sequence: l.Scene().Sequence, awaited: v.Opening().Waiting() || l.Revising() || l.Reading()}
	for _, p := range l.Spec().Params() {
		w.typed += p.Key + "=" + string(engine.WithoutEncoding([]byte(l.Settings().Value(p.Key)))) + " "
	}
	// What a search shows as it goes is not the visitor's work.
	if model := l.Model(); model != nil && model.Origin != lab.Live && (model.Birth == nil || !l.Busy()) {
		network := string(engine.WithoutEncoding(model.Result.Model))
		w.model = string(model.Origin) + " " + network
		if model.Origin == lab.Edited {
			w.edited = network
		}
	}
	if editor, ok := v.Bench().Panel("genes").(*genes.Genes); ok && v.Bench().Tab == "genes" && w.model != "" {
		w.rules = editor.Text
	}
	return w
}

// checkAnswerLostNothing allows a search to replace an edited model, if there is a way back to it.
func (v *visit) checkAnswerLostNothing(before work) {
	after := v.work()
	if before.awaited {
		return
	}
	if after.typed != before.typed || after.sequence != before.sequence {
		v.fail("an answer changed what was typed, from %+v to %+v", before, after)
	}
	if replaced := v.Lab().Replaced(); replaced != nil && after.edited == "" {
		after.edited = string(engine.WithoutEncoding(replaced.Result.Model))
	}
	if before.edited != "" && after.edited != before.edited {
		v.fail("an answer replaced an edited model for good")
	}
}

func (v *visit) checkSameWork(before work, event string) {
	after := v.work()
	if before.model == "" {
		after.model, after.rules = "", ""
	}
	if v.Lab().NeedsData() { // The editor shows its text again once the file is back.
		after.rules = before.rules
	}
	if after != before {
		v.fail("%s changed the work\nfrom %+v\nto   %+v", event, before, after)
	}
}

func (v *visit) checkNothingPrivateIsStored() {
	stored := fmt.Sprint(v.Tab.LocalStore.Texts, v.Tab.SessionStore.Texts)
	for _, private := range []string{"quagga", "ends in 01", "sequences.csv"} {
		if strings.Contains(stored, private) {
			v.fail("the storage holds %q", private)
		}
	}
}

func (v *visit) checkRecentRuns() {
	for _, message := range slices.Backward(v.Tab.Messages) {
		result, done := message["result"].(map[string]any)
		if !done || v.Lab().Spec().Private() {
			continue
		}
		if len(v.Recent.Runs) == 0 || v.Recent.Runs[0].Digest != result["digest"] {
			v.fail("the last run that ended is not the first of the recent runs")
		}
		return
	}
}
