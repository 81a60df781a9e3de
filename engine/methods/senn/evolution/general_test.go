package evolution_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"engram/engine"
	"engram/engine/method"
	"engram/engine/tasks/environment"
)

var presets = []string{"quick", "paper"}

// expectSolved runs some keys with their default budget, on the first few seeds. Every
// run must solve its task, and then stop by itself.
func expectSolved(t *testing.T, keys string, seeds int) {
	t.Helper()
	if testing.Short() {
		seeds = 1
	}
	for seed := 1; seed <= seeds; seed++ {
		result := run(t, fmt.Sprintf("%s&seed=%d", keys, seed))
		if !result.Solved || result.Stop != method.StopSolved {
			t.Errorf("%s, seed %d: stopped by %s, with a fitness of %v", keys, seed, result.Stop, result.Fitness)
			continue
		}
		t.Logf("%s, seed %d: solved after %d evaluations, and stopped after %d. %s",
			keys, seed, *result.SolvedAt, result.Evaluations, result.Summary)
	}
}

func TestQuickSolvesEpisodesThatNeedMemory(t *testing.T) {
	expectSolved(t, "task=recall", 10)
	expectSolved(t, "task=mountain-car", 10)
}

func TestQuickGoesOnWhereNoFilterWillDo(t *testing.T) {
	if testing.Short() {
		t.Skip("each run takes about 200,000 episodes")
	}
	const seeds = 5
	solved := 0
	for seed := 1; seed <= seeds; seed++ {
		if run(t, fmt.Sprintf("task=same-cues&seed=%d", seed)).Solved {
			solved++
		}
	}
	t.Logf("solved %d of %d", solved, seeds)
	if solved <= seeds/2 {
		t.Errorf("solved only %d of %d", solved, seeds)
	}
}

func TestPaperSolvesEpisodesThatNeedMemory(t *testing.T) {
	expectSolved(t, "task=recall&preset=paper", 2)
}

func TestBothPresetsSolveAPlainScoreInEitherDirection(t *testing.T) {
	for _, preset := range presets {
		expectSolved(t, "task=delayed-error&preset="+preset, 3)
		expectSolved(t, "task=delayed-reward&preset="+preset, 3)
	}
}

func TestEveryScoreIsPaidFor(t *testing.T) {
	for _, preset := range presets {
		for _, budget := range []int{1, 2, 3, 101, 3_001} {
			before := delayedScores.Load()
			result := run(t, fmt.Sprintf("task=delayed-reward&population=20&preset=%s&max-evaluations=%d", preset, budget))
			scores := int(delayedScores.Load() - before)
			if result.Evaluations != scores*delayedCost || result.Evaluations > budget {
				t.Errorf("%s, budget %d: %d scores counted as %d evaluations", preset, budget, scores, result.Evaluations)
			}
			if result.Stop == method.StopBudget && budget-result.Evaluations >= delayedCost {
				t.Errorf("%s: stopped after %d of %d evaluations", preset, result.Evaluations, budget)
			}
		}
	}
}

func TestSmallBudgetsAreKeptOnEpisodes(t *testing.T) {
	for _, preset := range presets {
		for _, keys := range []string{"task=recall&states=1", "task=recall-five&hidden=3&update=add", "task=mountain-car"} {
			for _, budget := range []int{1, 31, 32, 35, 36, 100, 700} {
				keys := fmt.Sprintf("%s&population=5&preset=%s&max-evaluations=%d", keys, preset, budget)
				result := run(t, keys)
				if result.Evaluations > budget {
					t.Errorf("%s: spent %d", keys, result.Evaluations)
				}
				history := result.History
				if (len(history) == 0) != (result.Evaluations == 0) {
					t.Errorf("%s: the history is %v after %d evaluations", keys, history, result.Evaluations)
				}
				if len(history) > 0 && !result.Solved && history[len(history)-1][1] != result.Fitness {
					t.Errorf("%s: the history is %v, and the fitness %v", keys, history, result.Fitness)
				}
			}
		}
	}
}

func TestNotesOnAnUnknownTaskNameNoOther(t *testing.T) {
	others := regexp.MustCompile(`(?i)\b(cart|poles?|mazes?|mouse|mice|sequences?|far fewer)\b`)
	for _, preset := range presets {
		for _, name := range []string{"recall", "delayed-error"} {
			spec, err := catalogue.ParseSpec(map[string]string{"task": name, "method": "senn", "preset": preset}, "")
			if err != nil {
				t.Fatal(err)
			}
			notes := spec.Notes()
			if notes.Published != "" || notes.Evaluations != 0 || others.MatchString(fmt.Sprint(notes)) {
				t.Errorf("%s, %s: %+v", name, preset, notes)
			}
		}
	}
}

func TestAnExportWithSeveralOutputsActsAsItsReplay(t *testing.T) {
	if runtime.GOOS == "js" {
		t.Skip("WebAssembly cannot start programs")
	}
	const actions = 5
	for _, keys := range []string{"preset=quick", "preset=quick&hidden=3&update=add", "preset=paper"} {
		result := run(t, "task=recall-five&max-evaluations=1000&"+keys)
		model, err := engine.Load(result.Spec, result.Model)
		if err != nil {
			t.Fatal(err)
		}
		replay, err := model.Replay(engine.Scene{})
		if err != nil {
			t.Fatal(err)
		}

		// A frame has the reward, the actions and the observations. The next frame has the answer to them.
		recording := replay.World.(*environment.Replay)
		frames := slices.Collect(slices.Chunk([]float32(recording.Values), len(recording.Columns)))
		var inputs strings.Builder
		var want []float32
		for i := 1; i < len(frames); i++ {
			fmt.Fprintln(&inputs, strings.Trim(fmt.Sprint(frames[i-1][1+actions:]), "[]"))
			want = append(want, frames[i][1:][:actions]...)
		}
		for language, interpreter := range map[string]string{"js": "node", "python": "python3"} {
			if got := runExport(t, result, language, interpreter, inputs.String()); !slices.Equal(got, want) {
				t.Errorf("%s, %s: got %v, want %v", keys, language, got, want)
			}
		}
	}
}

// runExport returns the numbers that an exported program prints.
func runExport(t *testing.T, result engine.Result, language, interpreter, inputs string) []float32 {
	t.Helper()
	text, err := engine.Export(result, language)
	if err != nil {
		t.Fatal(err)
	}
	file := filepath.Join(t.TempDir(), "model")
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	command := exec.Command(interpreter, file)
	command.Stdin = strings.NewReader(inputs)
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", interpreter, err, output)
	}
	var numbers []float32
	for field := range strings.FieldsSeq(string(output)) {
		number, err := strconv.ParseFloat(field, 32)
		if err != nil {
			t.Fatal(err)
		}
		numbers = append(numbers, float32(number))
	}
	return numbers
}
