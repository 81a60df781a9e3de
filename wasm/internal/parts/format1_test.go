package parts_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"engram/engine/course"
	"engram/lesson/markdown"
	"engram/wasm/call"
	"engram/wasm/demo"
	"engram/wasm/internal/apptest"
	"engram/wasm/internal/bench"
	"engram/wasm/internal/gradebook"
	"engram/wasm/internal/panel/genes"
	"engram/wasm/internal/panel/mazeeditor"
	"engram/wasm/internal/panel/mouse"
	"engram/wasm/internal/race"
	"engram/wasm/internal/screen/compare"
	"engram/wasm/internal/screen/landscape"
	"engram/wasm/internal/screen/marking"
	"engram/wasm/internal/screen/task"
)

// frozen holds what release 0.2.0 stored, and what it made of each file. Its
// README describes them. If a test here fails, mend the code and not the file.
const frozen = "../../../engine/testdata/release-0.2.0/"

func readFrozen(name string) ([]byte, error) { return os.ReadFile(frozen + name) }

func mustReadFrozen(t *testing.T, name string) []byte {
	t.Helper()
	text, err := readFrozen(name)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

// A recordedVisit is a way to arrive at the page, and what release 0.2.0 then showed.
type recordedVisit struct {
	Name    string            `json:"name"`
	Link    string            `json:"link"`
	Local   map[string]string `json:"local,omitempty"`
	Session map[string]string `json:"session,omitempty"` // if there is any, the visit is a reload
	Drops   []string          `json:"drops,omitempty"`   // the files that the visitor then drops
	Shows   facts             `json:"shows"`
}

func (v recordedVisit) open(t *testing.T) *apptest.Page {
	t.Helper()
	tab := apptest.NewDevice(v.Link)
	tab.LocalStore.Texts = maps.Clone(v.Local)
	tab.SessionStore.Texts = maps.Clone(v.Session)
	tab.Facts.Returning = v.Session != nil
	p := apptest.OpenOn(t, tab)
	for _, name := range v.Drops {
		p.Drop(name, string(mustReadFrozen(t, name)))
	}
	return p
}

// facts are what a visitor has, by name. They leave out the page's wording, which may change.
type facts map[string]string

func (f facts) add(name string, value any) { f[name] = fmt.Sprint(value) }

func (f facts) addKeys(prefix string, keys map[string]string) {
	for key, value := range keys {
		f.add(prefix+" "+key, value)
	}
}

// expect fails the test for each recorded fact that no longer holds. There may be new ones.
func (f facts) expect(t *testing.T, recorded facts) {
	t.Helper()
	if len(recorded) == 0 {
		t.Error("nothing is recorded")
	}
	for _, name := range slices.Sorted(maps.Keys(recorded)) {
		if got, known := f[name]; !known || got != recorded[name] {
			t.Errorf("%s is %q, want %q", name, got, recorded[name])
		}
	}
}

func factsOfPage(p *apptest.Page) facts {
	f := facts{"screen": p.ScreenName(), "trouble": p.Trouble}
	if p.Bench() != nil {
		f.addBench(p.Bench())
	}
	switch current, _ := p.Current(); current := current.(type) {
	case *task.Task:
		f.addChallenge(p, current)
	case *compare.Compare:
		f.addRace(current.View.Race)
	case *marking.Marking:
		f.addMarks(current.Book)
	case *landscape.Landscape:
		work := current.View.Draft()
		f.addKeys("key", work.Keys)
		f.add("bits", work.Bits)
	}
	for i, run := range slices.Clone(p.Recent.Runs) {
		p.OpenResult(run.Title, string(run.Result), "")
		p.Settle()
		if p.Bench() != nil && p.Lab().Scores() != nil {
			f.add(fmt.Sprint("recent run ", i+1), p.Lab().Scores().Digest)
		}
	}
	return f
}

func (f facts) addBench(b *bench.Bench) {
	l := b.Lab
	f.addKeys("key", l.Spec().Keys())
	for key := range l.Spec().Keys() {
		if l.Locked(key) {
			f.add("locked "+key, true)
		}
	}
	f.add("locked ancestor", l.Locked("ancestor")) // A spec has this key only if there is one.
	f.add("tab", b.Tab)
	f.add("focus", b.Focus)
	f.add("versus", l.Versus())
	f.add("lacks its data", l.NeedsData() || l.HasOtherData())
	f.add("typed world", l.Source().Text)
	f.add("case", l.Scene().Case)
	f.add("false signal", l.Scene().FalseSignal)
	f.add("sequence", l.Scene().Sequence)
	if scores := l.Scores(); scores != nil {
		f.add("digest", scores.Digest)
	}
	if editor, offered := b.Panel("genes").(*genes.Genes); offered {
		f.add("edits of genes", len(editor.History))
	}
	if editor, offered := b.Panel("draw").(*mazeeditor.Editor); offered {
		f.add("can undo a stroke", editor.Sketch.CanUndo())
	}
	if player, offered := b.Panel("play").(*mouse.Mouse); offered {
		f.add("rounds played", len(player.Game.Rounds))
	}
}

// addChallenge adds what a student was set and has typed, and what a teacher has typed and ticked.
func (f facts) addChallenge(p *apptest.Page, screen *task.Task) {
	if _, isSet := p.Texts()["assignment"]; isSet {
		f.add("shows the assignment", strings.Contains(p.Texts()["assignment"], sentence))
		screen.HandIn.Open()
		f.add("student", screen.HandIn.Name)
		return
	}
	p.Shell.OpenDialog("challenge")
	p.Settle()
	if challenge, err := course.ParseLink(p.Shell.Challenge.Link()); err == nil {
		f.add("new challenge", challenge.Text)
		f.addKeys("new lock", challenge.Locks)
	}
}

func (f facts) addRace(r *race.Race) {
	f.add("seeds", r.Plan.Seeds)
	f.add("first seed", r.Plan.First)
	f.add("has locks", r.HasLocks())
	for i, row := range r.Plan.Rows {
		f.addKeys(fmt.Sprint("row ", i+1), row.Keys())
	}
	for _, file := range r.Files {
		f.add("runs in "+file.Name, len(file.Entries))
	}
	// A later release does not count these runs towards its own plan, but it must keep them.
	var kept struct{ Runs []call.Entry }
	if json.Unmarshal(r.Draft(), &kept) == nil {
		for _, run := range kept.Runs {
			f.add("keeps the run "+run.Digest, true)
		}
	}
}

func (f facts) addMarks(book *gradebook.Book) {
	if challenge := book.Rules().Challenge; challenge != nil {
		f.add("challenge", challenge.Text)
		f.addKeys("lock", challenge.Locks)
	}
	for _, file := range book.Files() {
		mark := file.Found.Mark
		f.add("student of "+file.Name, mark.Student)
		if mark.Status == course.Verified || mark.Status == course.Scored {
			f.add("fitness of "+file.Name, *mark.Fitness)
		}
	}
}

func TestLinksFilesAndStorageOfFormat1ShowWhatTheyDid(t *testing.T) {
	for line := range bytes.Lines(mustReadFrozen(t, "visits.jsonl")) {
		var visit recordedVisit
		if err := json.Unmarshal(line, &visit); err != nil {
			t.Fatal(err)
		}
		t.Run(visit.Name, func(t *testing.T) { factsOfPage(visit.open(t)).expect(t, visit.Shows) })
	}
}

var markup = regexp.MustCompile(`<[^>]*>`)

// wordsOf returns the words in some HTML, since a later release may mark them up differently.
func wordsOf(html string) string {
	return strings.Join(strings.Fields(markup.ReplaceAllString(html, " ")), " ")
}

func factsOfFrozenLesson(t *testing.T) facts {
	t.Helper()
	own, err := markdown.Parse(mustReadFrozen(t, "lesson/lesson.md"), markdown.Options{
		CheckDemo: demo.Check,
		ReadImage: func(name string) ([]byte, error) { return readFrozen("lesson/" + name) },
		Warn:      func(warning error) { t.Error(warning) },
	})
	if err != nil {
		t.Fatal(err)
	}
	f := facts{"title": own.Title, "introduction": wordsOf(own.Introduction)}
	f.add("images", own.Images)
	for i, part := range own.Parts {
		f.addKeys(fmt.Sprint("part ", i+1), facts{
			"title": part.Title, "text": wordsOf(part.HTML), "answer": wordsOf(part.Answer), "demo": part.Demo,
		})
	}
	return f
}

func TestALessonOfFormat1KeepsItsPartsAndDemos(t *testing.T) {
	var recorded facts
	if err := json.Unmarshal(mustReadFrozen(t, "lesson/parts.json"), &recorded); err != nil {
		t.Fatal(err)
	}
	factsOfFrozenLesson(t).expect(t, recorded)
}
