package controller_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"engram/engine"
	"engram/engine/method"
	"engram/engine/num"
	"engram/engine/param"
	"engram/engine/task"
	"engram/engine/tasks/environment"
)

// smallRuns are links to quick runs with each recipe.
var smallRuns = []string{
	"task=puck&rounds=2&n=6",
	"task=puck&preset=paper&n=6&k=2&reservoir=12&top=4",
	"task=double-pole&rounds=6&n=6",
	"task=double-pole&preset=paper&n=6&k=2&reservoir=12&top=4",
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func specOf(link string) engine.Spec { return must(catalogue.ParseLink(link)).Spec }

func train(t testing.TB, link string) engine.Result {
	return must(engine.Run(t.Context(), specOf(link), engine.Options{Threads: 1}))
}

func TestLearnsToRecallAndStops(t *testing.T) {
	for _, name := range []string{"recall", "brittle"} {
		for seed := 1; seed <= 3; seed++ {
			result := train(t, fmt.Sprintf("task=%s&seed=%d", name, seed))
			if !result.Solved || result.Stop != method.StopSolved || result.Test.Passed < 90 {
				t.Errorf("%s, seed %d: stop %s. %s", name, seed, result.Stop, result.Summary)
			}
		}
	}
}

func TestLearnsTwoActions(t *testing.T) {
	result := train(t, "task=puck&rounds=12")
	first := result.History[0][1]
	// Rewards are negative, so half of one is better.
	if result.Fitness < first/2 {
		t.Errorf("the fitness went from %v to %v", first, result.Fitness)
	}
}

// TestGeneralRecipe measures the figures in docs/nk.md. It takes a few minutes.
func TestGeneralRecipe(t *testing.T) {
	if os.Getenv("ENGRAM_MEASURE") == "" {
		t.Skip("set ENGRAM_MEASURE=1 to measure the general recipe")
	}
	for _, name := range []string{"recall", "mountain-car", "single-pole", "puck"} {
		t.Run(name, func(t *testing.T) {
			var passed, evaluations []int
			for seed := 1; seed <= 10; seed++ {
				result := train(t, fmt.Sprintf("task=%s&seed=%d", name, seed))
				passed = append(passed, result.Test.Passed)
				evaluations = append(evaluations, result.Evaluations)
			}
			slices.Sort(passed)
			slices.Sort(evaluations)
			t.Logf("test starts solved %v, evaluations %v", passed, evaluations)
			if passed[4] < 90 {
				t.Error("half of the runs solve fewer than 90 test starts")
			}
		})
	}
}

func TestWorkersDoNotChangeTheResult(t *testing.T) {
	for _, link := range smallRuns {
		one := train(t, link)
		three := must(engine.Run(t.Context(), one.Spec, engine.Options{Threads: 3}))
		if one.Digest != three.Digest || one.Evaluations != three.Evaluations || !slices.Equal(one.History, three.History) {
			t.Errorf("%s: one worker gives %s, and three give %s", link, one.Digest, three.Digest)
		}
	}
}

// counted is recall, with a count of its episodes.
type counted struct {
	recall
	episodes *atomic.Int64
}

func (c *counted) Reset(random *num.Rand) {
	c.episodes.Add(1)
	c.recall.Reset(random)
}

// countedSpec returns a spec of recall whose environments add to a count.
func countedSpec(keys string, episodes *atomic.Int64) engine.Spec {
	definition := environment.Define(environment.Description{
		Name: "counted", Steps: 11, Observations: []string{"cue", "answer now"}, Actions: []string{"answer"},
		New: func(param.Values) environment.Environment { return &counted{episodes: episodes} },
	})
	return must(engine.Builtin().WithTasks(definition).ParseLink("task=counted&" + keys)).Spec
}

func TestEveryBudgetIsKept(t *testing.T) {
	for _, keys := range []string{"preset=quick", "selection=all", "selection=random", "preset=paper"} {
		for budget := 1; budget < 250; budget += 1 + budget/40 {
			keys := fmt.Sprintf("%s&n=3&k=1&reservoir=4&max-evaluations=%d", keys, budget)
			var played atomic.Int64
			worker := must(engine.NewWorker(countedSpec(keys, &played)))
			options := engine.Options{Workers: []method.Worker{worker}}
			result := must(engine.Run(t.Context(), countedSpec(keys, new(atomic.Int64)), options))
			if result.Evaluations > budget || int(played.Load()) != result.Evaluations {
				t.Fatalf("%s: counted %d evaluations, and played %d", keys, result.Evaluations, played.Load())
			}
		}
	}
	for _, budget := range []int{1, 2, 3, 69, 70, 71, 139, 140, 141, 400} {
		for _, preset := range []string{param.Quick, param.Paper} {
			link := fmt.Sprintf("task=double-pole&preset=%s&n=3&k=1&reservoir=4&max-evaluations=%d", preset, budget)
			if result := train(t, link); result.Evaluations > budget {
				t.Errorf("%s: spent %d", link, result.Evaluations)
			}
		}
	}
}

func TestExtremeKeysRun(t *testing.T) {
	for _, keys := range []string{"n=1&k=0&reservoir=1", "n=3&k=2&wrap=false&radius=0", "n=4&k=1&reservoir=5&radius=2"} {
		for _, run := range []string{"task=brittle&rounds=30", "task=puck&rounds=2", "task=brittle&preset=paper"} {
			if result := train(t, run+"&"+keys); result.Stop != method.StopComplete {
				t.Errorf("%s&%s: stop %s", run, keys, result.Stop)
			}
		}
	}
}

func TestProgressShowsTablesAndAModel(t *testing.T) {
	for _, link := range smallRuns[:2] {
		spec := specOf(link)
		ctx, interrupt := context.WithCancel(t.Context())
		var draft *method.Draft
		result := must(engine.Run(ctx, spec, engine.Options{Threads: 1, Progress: func(progress engine.Progress) {
			draft = progress.Snapshot.Draft
			interrupt()
		}}))
		if result.Stop != method.StopInterrupted {
			t.Errorf("%s: stop %s", link, result.Stop)
		}
		// The puck's rewards are all negative.
		if draft.Round != 1 || slices.Min(draft.Tables) != 0 || slices.Max(draft.Tables) != 1 {
			t.Errorf("%s: the draft is %+v, want scores from 0 to 1", link, draft)
		}
	}
}

func TestSavedModelsLoadAndReselect(t *testing.T) {
	for _, link := range smallRuns {
		result := train(t, link)
		parsed := must(catalogue.ParseResult(must(json.Marshal(result))))
		model := must(engine.Load(parsed.Spec, parsed.Model))
		if got, want := model.Assess().Fitness, result.History[len(result.History)-1][1]; got != want {
			t.Errorf("%s: the loaded model scores %v, and the search saw %v", link, got, want)
		}

		selection, _ := model.Selection()
		if !slices.Equal(selection.Chosen.Bits, selection.Optimum.Bits) {
			t.Errorf("%s: chose %v, and the optimum is %v", link, selection.Chosen, selection.Optimum)
		}
		if same := must(model.Reselect(selection.Chosen.Bits, selection.Top)); !bytes.Equal(same, result.Model) {
			t.Errorf("%s: the same selection gives another model", link)
		}
		single := must(engine.Load(result.Spec, must(model.Reselect(selection.Single.Bits, 1))))
		if single.Assess().Fitness == result.Fitness {
			t.Errorf("%s: one output scores as the ensemble does", link)
		}
	}
}

func TestLoadRefusesWhatDoesNotFit(t *testing.T) {
	const selection = `"selection":[1],"tables":[[0,1]]`
	for _, c := range []struct{ preset, model, want string }{
		{"quick", `{` + selection + `,"probes":[[1,2,3,4]]}`, "<nil>"},
		{"quick", `{` + selection + `,"probes":[[1,2]]}`, "probe 0 has 2 weights"},
		{"quick", `{` + selection + `,"probes":[[1,2,3,4e6]]}`, "a weight beyond"},
		{"quick", `{` + selection + `}`, `has 0 "probes"`},
		{"paper", `{` + selection + `,"probes":[]}`, "only preset quick"},
		{"paper", `{"top":"two"}`, `"top" cannot hold`},
		{"paper", `[]`, "must be an object"},
	} {
		_, err := engine.Load(specOf("task=puck&n=1&k=0&reservoir=1&preset="+c.preset), []byte(c.model))
		if !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%s: got %v, want %q", c.model, err, c.want)
		}
	}
}

func TestReplayNamesTheTasksPorts(t *testing.T) {
	for _, link := range smallRuns[:2] {
		result := train(t, link)
		replay := must(must(engine.Load(result.Spec, result.Model)).Replay(task.Scene{}))
		var names []string
		for _, node := range replay.Inside.Nodes {
			if node.Layer != 1 {
				names = append(names, node.Name)
			}
		}
		if want := []string{"east", "north", "left jet", "right jet"}; !slices.Equal(names, want) {
			t.Errorf("%s: the nodes are %q, want %q", link, names, want)
		}
		// The last frame of the world is the reward, two actions and two observations.
		world := replay.World.(*environment.Replay).Values
		activity := replay.Inside.Activity
		if len(activity) != replay.Frames*len(replay.Inside.Nodes) ||
			!slices.Equal(activity[len(activity)-2:], world[len(world)-4:len(world)-2]) {
			t.Errorf("%s: the last nodes are not the actions that the world got", link)
		}
	}
}

func TestExportedProgramsActAsTheReplay(t *testing.T) {
	if runtime.GOOS == "js" {
		t.Skip("WebAssembly cannot start programs")
	}
	for _, link := range smallRuns {
		result := train(t, link)
		scale := float32(1)
		if strings.Contains(link, "double-pole") {
			scale = 10
		}
		lines, want := recordActions(must(engine.Load(result.Spec, result.Model)), scale)

		for language, interpreter := range map[string]string{"js": "node", "python": "python3"} {
			file := filepath.Join(t.TempDir(), "model")
			if err := os.WriteFile(file, []byte(must(engine.Export(result, language))), 0o600); err != nil {
				t.Fatal(err)
			}
			command := exec.CommandContext(t.Context(), interpreter, file)
			command.Stdin = strings.NewReader(lines)
			output, err := command.CombinedOutput()
			if err != nil {
				t.Fatalf("%s in %s: %v\n%s", link, language, err, output)
			}
			var got []float32
			for field := range strings.FieldsSeq(string(output)) {
				got = append(got, float32(must(strconv.ParseFloat(field, 32))))
			}
			if !slices.Equal(got, want) {
				t.Errorf("%s in %s: got %v, want %v", link, language, got, want)
			}
		}
	}
}

// recordActions replays two cases. It returns their inputs as an exported program
// reads them, and all the actions.
func recordActions(model *engine.Model, scale float32) (lines string, actions []float32) {
	var text strings.Builder
	for scene := range 2 {
		inside := must(model.Replay(task.Scene{Case: scene})).Inside
		afterStart := inside.Activity[len(inside.Nodes):]
		for frame := range slices.Chunk(afterStart, len(inside.Nodes)) {
			for i, node := range inside.Nodes {
				switch node.Layer {
				case 0:
					fmt.Fprint(&text, float64(frame[i]), " ")
				case 2:
					actions = append(actions, scale*frame[i])
				}
			}
			text.WriteString("\n")
		}
		text.WriteString("\n")
	}
	return text.String(), actions
}

func TestPaperPresetHasNoBiasesOnOtherTasks(t *testing.T) {
	result := train(t, "task=recall&preset=paper&n=6&k=2&reservoir=12&radius=0")
	inside := must(must(engine.Load(result.Spec, result.Model)).Replay(task.Scene{})).Inside
	// With no echo, the second step has no input and nothing to remember.
	for i, value := range inside.Activity[2*len(inside.Nodes):][:len(inside.Nodes)] {
		if value != 0 {
			t.Errorf("node %s is %v", inside.Nodes[i].Name, value)
		}
	}
}

func TestNotesSpeakOnlyOfTheirTask(t *testing.T) {
	for _, link := range smallRuns {
		spec := specOf(link)
		notes := spec.Notes()
		text := strings.Join(append(notes.How, notes.Published, notes.Caveat), " ")
		for _, word := range []string{"cart", "pole", "force"} {
			if strings.Contains(text, word) != (spec.Task().Name == "double-pole") {
				t.Errorf("%s: the word %q is out of place or missing in %q", link, word, text)
			}
		}
	}
}

func BenchmarkSearch(b *testing.B) {
	for _, link := range []string{"task=double-pole&rounds=20", "task=double-pole&preset=paper&n=20", "task=recall"} {
		b.Run(link, func(b *testing.B) {
			for b.Loop() {
				train(b, link)
			}
		})
	}
}
