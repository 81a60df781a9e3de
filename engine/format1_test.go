package engine_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"maps"
	"os"
	"strconv"
	"strings"
	"testing"

	"engram/engine"
	"engram/engine/course"
	"engram/engine/internal/jsontest"
)

// recordedReplay is how a release played a model in one scene.
type recordedReplay struct {
	Scene   json.RawMessage
	Outcome string
	Trace   string // the SHA-256 of the trace's CSV
}

// recordedLink is a link of a release, and what that release read in it.
type recordedLink struct {
	Name   string
	Link   string
	DataOf string // the saved run with the series or sequences that the link needs, if any
	Opens  struct {
		Spec   json.RawMessage
		Digest string
		Step   int
		Page   map[string]string
	}
	Scores json.RawMessage
	Replay *recordedReplay // nil if the link has no model
}

func readFrozen(t *testing.T, path string) []byte {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

// openWhole opens a saved result. It checks that every field survives, and that
// scoring the model afresh gives the stored scores and digest.
func openWhole(t *testing.T, file []byte) engine.Result {
	t.Helper()
	saved, err := engine.ParseResult(file)
	if err != nil {
		t.Fatal(err)
	}
	jsontest.WantKept(t, file, saved)

	rescored, err := saved.Rescore()
	if err != nil {
		t.Fatal(err)
	}
	rescored.Summary = saved.Summary // A later release may word the scores differently.
	jsontest.WantKept(t, file, rescored)
	return saved
}

func wantSameReplay(t *testing.T, result engine.Result, scene engine.Scene, want recordedReplay) {
	t.Helper()
	jsontest.WantKept(t, want.Scene, scene)
	model, err := engine.Load(result.Spec, result.Model)
	if err != nil {
		t.Fatal(err)
	}
	replay, err := model.Replay(scene)
	if err != nil {
		t.Fatal(err)
	}
	if replay.Outcome != want.Outcome {
		t.Errorf("the outcome is %q, want %q", replay.Outcome, want.Outcome)
	}
	hash := sha256.New()
	if err := engine.WriteTrace(hash, model, scene); err != nil {
		t.Fatal(err)
	}
	if got := hex.EncodeToString(hash.Sum(nil)); got != want.Trace {
		t.Errorf("the trace has the hash %s, want %s", got, want.Trace)
	}
}

func TestFilesAndLinksOfFormat1StillOpen(t *testing.T) {
	jsontest.EachRelease(t, "testdata", openResultsAndLinks)
}

func openResultsAndLinks(t *testing.T, folder string) {
	fragments := strings.Fields(string(readFrozen(t, folder+"links.txt")))
	replays := jsontest.ReadLines[recordedReplay](t, folder+"replays.jsonl")
	for i, file := range jsontest.ReadLines[json.RawMessage](t, folder+"results.jsonl") {
		t.Run("line "+strconv.Itoa(i+1), func(t *testing.T) {
			saved := openWhole(t, file)
			opened, err := linked(fragments[i], saved.Data)
			wantSameScores(t, "linked", opened, err, saved)

			var scene engine.Scene
			if err := json.Unmarshal(replays[i].Scene, &scene); err != nil {
				t.Fatal(err)
			}
			wantSameReplay(t, saved, scene, replays[i])
		})
	}
}

func TestSavedRunsOfFormat1OpenWhole(t *testing.T) {
	jsontest.EachRelease(t, "testdata", openSavedRuns)
}

func openSavedRuns(t *testing.T, folder string) {
	type recordedRun struct {
		File   string
		Replay recordedReplay
	}
	for _, want := range jsontest.ReadLines[recordedRun](t, folder+"runs.jsonl") {
		t.Run(want.File, func(t *testing.T) {
			saved := openWhole(t, readFrozen(t, folder+want.File))
			var scene engine.Scene
			if saved.Scene != nil {
				scene = *saved.Scene
			}
			wantSameReplay(t, saved, scene, want.Replay)

			// A run that is saved again by this release must lose nothing either.
			savedAgain, err := json.Marshal(saved)
			if err != nil {
				t.Fatal(err)
			}
			wantSameReplay(t, openWhole(t, savedAgain), scene, want.Replay)
		})
	}
}

func TestLinksOfFormat1KeepTheirScenesAndPageKeys(t *testing.T) {
	jsontest.EachRelease(t, "testdata", openScenes)
}

func openScenes(t *testing.T, folder string) {
	for _, want := range jsontest.ReadLines[recordedLink](t, folder+"scenes.jsonl") {
		t.Run(want.Name, func(t *testing.T) {
			link, err := engine.ParseLink("https://example.org/engram/#" + want.Link)
			if err != nil {
				t.Fatal(err)
			}
			jsontest.WantKept(t, want.Opens.Spec, link.Spec)
			if link.Digest != want.Opens.Digest || link.Step != want.Opens.Step {
				t.Errorf("digest %s at step %d, want %s at %d", link.Digest, link.Step, want.Opens.Digest, want.Opens.Step)
			}
			if !maps.Equal(link.Page, want.Opens.Page) {
				t.Errorf("the page's keys are %v, want %v", link.Page, want.Opens.Page)
			}
			if want.Replay != nil {
				result := scoreLink(t, folder, want)
				jsontest.WantKept(t, want.Scores, result)
				wantSameReplay(t, result, link.Scene, *want.Replay)
			}
		})
	}
}

// scoreLink scores a link's model afresh, on the reader's own data if it needs any.
func scoreLink(t *testing.T, folder string, recorded recordedLink) engine.Result {
	t.Helper()
	var data string
	if recorded.DataOf != "" {
		data = openWhole(t, readFrozen(t, folder+recorded.DataOf)).PackedData()
	}
	result, err := linked(recorded.Link, data)
	if err != nil {
		t.Fatal(err)
	}
	result, err = result.Rescore()
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// No search is repeated here, since a later release may search better. So a hand-in must
// come out either as scored or as ready for its search, with the scores that it had.
func TestHandInsOfFormat1KeepTheirScores(t *testing.T) {
	const folder = "testdata/release-0.2.0/"
	type recordedMark struct {
		File      string
		Challenge string // the teacher's link
		Text      string
		Locks     engine.Locks
		Mark      json.RawMessage
	}
	for _, want := range jsontest.ReadLines[recordedMark](t, folder+"marks.jsonl") {
		t.Run(want.File, func(t *testing.T) {
			challenge, err := course.ParseLink(want.Challenge)
			if err != nil {
				t.Fatal(err)
			}
			if challenge.Text != want.Text || !maps.Equal(challenge.Locks, want.Locks) {
				t.Errorf("the challenge is %q with the locks %v, want %q with %v", challenge.Text, challenge.Locks, want.Text, want.Locks)
			}
			file := readFrozen(t, folder+want.File)
			openWhole(t, file)

			rules := course.Rules{Challenge: &challenge}
			found := rules.Examine(file)
			if found.Search == nil && found.Mark.Status != course.Scored {
				t.Errorf("it is marked %s: %s", found.Mark.Status, found.Mark.Reason)
			}
			jsontest.WantKept(t, want.Mark, found.Mark)

			// To a later release, the file is that of another release.
			found = rules.Examine(bytes.Replace(file, []byte(`"version":"0.2.0"`), []byte(`"version":"0.0.1"`), 1))
			if found.Mark.Status != course.Scored {
				t.Errorf("from another release it is marked %q: %s", found.Mark.Status, found.Mark.Reason)
			}
			jsontest.WantKept(t, want.Mark, found.Mark)
		})
	}
}
