package parts_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"engram/engine"
	"engram/engine/course"
	"engram/wasm/call"
	"engram/wasm/internal/activity"
	"engram/wasm/internal/app"
	"engram/wasm/internal/apptest"
	"engram/wasm/internal/lab"
	"engram/wasm/internal/panel/genes"
	"engram/wasm/internal/screen"
	"engram/wasm/internal/screen/marking"
	"engram/wasm/internal/screen/task"
)

const (
	smallMaze = "task=t-maze-signal&population=20&max-evaluations=400"
	sentence  = `Solve it <b>"quickly"</b> & well: 100% #1`
)

// setChallenge has a teacher set a task, and returns the fragment of the link.
func setChallenge(t *testing.T, fragment string, alsoLocked ...string) string {
	teacher := apptest.Open(t, fragment)
	teacher.Shell.OpenDialog("challenge")
	teacher.Shell.Challenge.Write(sentence)
	for _, key := range alsoLocked {
		teacher.Shell.Challenge.Lock(key, true)
	}
	teacher.Settle()
	_, fragment, _ = strings.Cut(teacher.Shell.Challenge.Link(), "#")
	return fragment
}

// handIn presses Hand in, and returns the file. Its name is "" if there is none.
func handIn(p *apptest.Page, name string) apptest.Download {
	current, _ := p.Current()
	dialog := &current.(*task.Task).HandIn
	p.Tab.Downloads = nil
	dialog.Open()
	dialog.Type(name)
	dialog.Save()
	if len(p.Tab.Downloads) == 0 {
		return apptest.Download{}
	}
	return p.Tab.Downloads[0]
}

func doChallenge(t *testing.T, link, name string) apptest.Download {
	student := apptest.Open(t, link)
	student.Evolve()
	return handIn(student, name)
}

func markingOf(p *apptest.Page) *marking.Marking {
	current, _ := p.Current()
	return current.(*marking.Marking)
}

func expectStatuses(t *testing.T, p *apptest.Page, want ...string) {
	t.Helper()
	texts := p.Texts()
	var got []string
	for i := range markingOf(p).Book.Files() {
		got = append(got, texts[fmt.Sprintf("mark-%d-status", i+1)])
	}
	if !slices.Equal(got, want) {
		t.Errorf("the statuses are %q, want %q\n%s", got, want, texts["marks"])
	}
}

func TestAStudentKeepsTheirSeedAndTheirWork(t *testing.T) {
	link := setChallenge(t, smallMaze, "population")
	student := apptest.Open(t, link)
	student.Expect("assignment", sentence)
	seed := student.Lab().Spec().Get("seed")
	if friend := apptest.Open(t, student.Tab.Fragment()); friend.Lab().Spec().Get("seed") == seed {
		t.Errorf("a friend who is sent the student's address gets their seed, %s", seed)
	}
	if file := handIn(student, "Ada"); file.Name != "" {
		t.Error("the trained example was handed in")
	}
	student.Expect("handed-warning", "not your own")

	student.Lab().Set("hidden", "1")
	student.Evolve()
	model := string(student.Lab().Model().Result.Model)
	student.Lab().Set("method", "cma-es") // The address now has other keys than the link.
	for _, detour := range []struct {
		name string
		take func()
	}{
		{"a reload", student.Reload},
		{"the same task from the header", func() {
			student.Go("task=t-maze-signal", screen.ByClick)
			student.ExpectNothingIn("assignment")
			student.Reload()
			student.Back()
		}},
		{"another challenge", func() { student.Go(smallMaze+"&challenge=Other", screen.ByLink); student.Back() }},
		{"the teacher's link again", func() { student.Go(link, screen.ByLink) }},
		{"Back to an earlier entry", student.Back},
	} {
		detour.take()
		spec := student.Lab().Spec()
		if spec.Get("seed") != seed || spec.Get("method") != "cma-es" || string(student.Lab().Model().Result.Model) != model {
			t.Errorf("%s lost the student's work: %s", detour.name, spec.Command())
		}
		if spec.Get("population") != "20" || !student.Lab().Locked("corridor") || !student.Lab().Locked("ancestor") {
			t.Errorf("%s lost the locks", detour.name)
		}
		student.Expect("assignment", sentence)
	}

	student.Tab.SessionStore = &apptest.Storage{Full: true}
	student.Reload()
	if got := student.Lab().Spec().Get("seed"); got != seed {
		t.Errorf("with no storage, a reload changed the seed from %s to %s", seed, got)
	}
	if got := apptest.Open(t, setChallenge(t, smallMaze+"&seed=5", "seed")).Lab().Spec().Get("seed"); got != "5" {
		t.Errorf("the locked seed has become %s", got)
	}
}

func TestPrivateDataCannotBeAChallenge(t *testing.T) {
	teacher := apptest.Open(t, "task=series")
	teacher.Lab().PutSample()
	teacher.Shell.OpenDialog("challenge")
	teacher.Shell.Challenge.Write(sentence)
	teacher.Settle()
	teacher.Expect("no-challenge", "private")
	if link := teacher.Shell.Challenge.Link(); link != "" {
		t.Errorf("the link is %s", link)
	}
	for _, link := range []string{"task=sequences&challenge=Go", "screen=compare&challenge=Go", "challenge=Go"} {
		student := apptest.Open(t, link)
		student.ExpectNothingIn("assignment")
		if student.Trouble == "" {
			t.Errorf("%s is not refused", link)
		}
	}
}

func TestThePageMarksAClassAsTheCommandLineDoes(t *testing.T) {
	link := setChallenge(t, smallMaze)
	honest := doChallenge(t, link, " =Ada/../Lövelace ")
	if honest.Name != "engram-t-maze-signal-Ada-Lövelace.json" {
		t.Errorf("the file is named %s", honest.Name)
	}
	editor := apptest.Open(t, link)
	apptest.Panel[*genes.Genes](editor, "genes").Switch(0, false)
	editor.Settle()
	edited := handIn(editor, "Ed")
	editor.Expect("handed-warning", "cannot check")

	names := []string{honest.Name, "copy.json", "false.json", "off.json", "short.json", "edited.json", "empty.json"}
	texts := []string{
		honest.Text,
		strings.Replace(honest.Text, "=Ada", "Bo", 1),
		strings.Replace(doChallenge(t, link, "Cy").Text, `"evaluations":400`, `"evaluations":399`, 1),
		doChallenge(t, smallMaze+"&corridor=3&challenge=Easier", "Di").Text,
		honest.Text[:200], edited.Text, "",
	}
	teacher := apptest.Open(t, link+"&screen=marking")
	var findings []course.Finding
	for i, text := range texts {
		teacher.Drop(names[i], text)
		read := func() ([]byte, error) { return []byte(text), nil }
		findings = append(findings, markingOf(teacher).Book.Rules().Verify(t.Context(), read, engine.Options{}))
	}
	teacher.Drop(names[0], texts[0]) // The same file again is no copy.
	want := []string{"verified", "verified", "mismatch", "off-task", "unreadable", "scored", "unreadable"}
	expectStatuses(t, teacher, want...)
	teacher.Expect("mark-1-copies", "Bo/../Lövelace")
	var table strings.Builder
	if err := course.WriteCSV(&table, course.Marks(names, findings)); err != nil {
		t.Fatal(err)
	}
	markingOf(teacher).Export()
	teacher.Settle()
	if got := teacher.Tab.Downloads[0].Text; got != table.String() || !strings.Contains(got, ",'=Ada") {
		t.Errorf("the page exports\n%s\nand the command line\n%s", got, &table)
	}

	teacher.Reload()
	expectStatuses(t, teacher, want...)
	markingOf(teacher).Play(markingOf(teacher).Book.Files()[2])
	expectOrigin(t, teacher, "Cy")
	teacher.ExpectNothingIn("effort", "assignment") // Its count is false, so the page must not tell it.
	teacher.Expect("back-to-race", "marks")
	teacher.Back()
	expectStatuses(t, teacher, want...)

	markingOf(teacher).TypeLink("no link")
	teacher.Expect("fault-link", "names no task")
	markingOf(teacher).TypeLink("")
	teacher.Settle()
	want[3] = "verified"
	expectStatuses(t, teacher, want...)
}

func TestOwnMazesAndWorldsCanBeSetAndMarked(t *testing.T) {
	const quick = "&method=cma-es&max-evaluations=200"
	for _, link := range []string{
		setChallenge(t, "task=maze"+quick), setChallenge(t, "task=world"+quick), "challenge=Draw+one.&task=maze" + quick,
	} {
		student := apptest.Open(t, link)
		student.Evolve()
		student.Reload()
		if key := student.Lab().Spec().DataKey(); student.Lab().Locked(key) != strings.Contains(link, "&"+key+"=") {
			t.Errorf("the lock on %s is wrong in %.60s", key, link)
		}
		teacher := apptest.Open(t, "screen=marking")
		teacher.Drop("a.json", handIn(student, "Ada").Text)
		markingOf(teacher).TypeLink(apptest.Site + "#" + link)
		teacher.Settle()
		expectStatuses(t, teacher, "verified")
	}
}

func TestMarkingCanBeStoppedAndGivesUpOnASlowFile(t *testing.T) {
	link := setChallenge(t, smallMaze)
	texts := []string{doChallenge(t, link, "Ada").Text, doChallenge(t, smallMaze+"&hidden=1&challenge=Go", "Bo").Text}
	teacher := apptest.Open(t, link+"&screen=marking")
	book := markingOf(teacher).Book
	for _, text := range texts {
		teacher.Receive(app.File{Name: "same name.json", Text: &text})
	}
	teacher.Receive(app.File{Name: "huge.json", Size: 1 << 30, TooLarge: true})
	for range texts { // Each is examined, and its search then starts. The newest call is the next examination.
		teacher.Shell.Update()
		teacher.Replies.Deliver(teacher.Replies.Calls() - 1)
	}
	teacher.Shell.Update()
	book.Stop()
	teacher.Settle()
	expectStatuses(t, teacher, "waiting", "waiting", "unreadable")
	if teacher.State() != activity.Paused || !slices.Equal(teacher.Replies.Paces, []call.Pace{call.Abandon, call.Abandon}) {
		t.Errorf("after Stop the page is %s, and its workers were told %v", teacher.State(), teacher.Replies.Paces)
	}

	book.Resume()
	teacher.Shell.Update()
	teacher.Tab.Elapse() // Only the second has settings that the student chose.
	teacher.Settle()
	expectStatuses(t, teacher, "verified", "scored", "unreadable")
	teacher.Expect("mark-2", "takes longer")
	markingOf(teacher).MarkAgain()
	teacher.Settle()
	expectStatuses(t, teacher, "verified", "verified", "unreadable")
}

func TestMarkingStoresNothingPrivate(t *testing.T) {
	owner := apptest.Open(t, "task=sequences&max-evaluations=50")
	owner.Drop("rows.csv", "sequence,label\nzq,quagga\nqz,zebra\nzzq,quagga\nqqz,zebra\n")
	owner.Evolve()
	saved, err := json.Marshal(owner.Lab().Scores())
	if err != nil {
		t.Fatal(err)
	}
	teacher := apptest.Open(t, "screen=marking")
	expectNothingStored := func() {
		teacher.Keep()
		if stored := fmt.Sprint(teacher.Tab.SessionStore.Texts, teacher.Tab.Messages); strings.Contains(stored, "quagga") {
			t.Fatalf("the page keeps or tells %s", stored)
		}
	}
	for _, text := range []string{string(saved), "quagga,1\n"} {
		teacher.Receive(app.File{Name: "file", Text: &text})
	}
	expectNothingStored()
	teacher.Replies.Settle(func() { teacher.Shell.Update(); expectNothingStored() })
	expectStatuses(t, teacher, "verified", "unreadable")
	markingOf(teacher).Play(markingOf(teacher).Book.Files()[0])
	teacher.Settle()
	if teacher.Lab().Model().Origin != lab.Saved {
		t.Error("the run does not play")
	}
}
