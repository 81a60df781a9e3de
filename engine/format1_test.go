package engine_test

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"maps"
	"os"
	"strconv"
	"strings"
	"testing"

	"engram/engine"
	"engram/engine/internal/jsontest"
)

// format1 holds what release 0.1.0 stored, and what it made of each file. Its
// README describes them. If a test here fails, mend the code and not the file.
const format1 = "testdata/format1/"

// recordedReplay is how release 0.1.0 played a model in one scene.
type recordedReplay struct {
	Scene   json.RawMessage
	Outcome string
	Trace   string // the SHA-256 of the trace's CSV
}

// recordedLink is a link of release 0.1.0, and what that release read in it.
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

func readFormat1(t *testing.T, name string) []byte {
	t.Helper()
	text, err := os.ReadFile(format1 + name)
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
	fragments := strings.Fields(string(readFormat1(t, "links.txt")))
	replays := jsontest.ReadLines[recordedReplay](t, format1+"replays.jsonl")
	for i, file := range jsontest.ReadLines[json.RawMessage](t, format1+"results.jsonl") {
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
	type recordedRun struct {
		File   string
		Replay recordedReplay
	}
	for _, want := range jsontest.ReadLines[recordedRun](t, format1+"runs.jsonl") {
		t.Run(want.File, func(t *testing.T) {
			saved := openWhole(t, readFormat1(t, want.File))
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
	for _, want := range jsontest.ReadLines[recordedLink](t, format1+"scenes.jsonl") {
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
				result := scoreLink(t, want)
				jsontest.WantKept(t, want.Scores, result)
				wantSameReplay(t, result, link.Scene, *want.Replay)
			}
		})
	}
}

// scoreLink scores a link's model afresh, on the reader's own data if it needs any.
func scoreLink(t *testing.T, recorded recordedLink) engine.Result {
	t.Helper()
	var data string
	if recorded.DataOf != "" {
		data = openWhole(t, readFormat1(t, recorded.DataOf)).Data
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
