package rivals_test

import (
	"errors"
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
	"engram/engine/input"
	"engram/engine/method"
	"engram/engine/task"
	"engram/engine/tasks/environment"
)

// The tests of this file are mostly of tasks for which no rival has a recipe.

// BenchmarkGeneralDefaults measures the table of tasks with no recipe in docs/rivals.md.
func BenchmarkGeneralDefaults(b *testing.B) {
	const seeds = 10
	for _, name := range []string{"test-recall", "test-mountain-car", "test-puck"} {
		for _, rival := range allRivals {
			b.Run(name+"/"+rival, func(b *testing.B) {
				var solvedAt []int
				for seed := 1; seed <= seeds; seed++ {
					if result := train(b, fmt.Sprintf("task=%s method=%s seed=%d", name, rival, seed)); result.Solved {
						solvedAt = append(solvedAt, *result.SolvedAt)
					}
				}
				b.ReportMetric(float64(len(solvedAt)), "solved")
				if len(solvedAt) > 0 {
					slices.Sort(solvedAt)
					middle := solvedAt[(len(solvedAt)-1)/2] + solvedAt[len(solvedAt)/2]
					b.ReportMetric(float64(middle)/2, "median-evaluations")
				}
			})
		}
	}
}

func TestRivalsWithAMemorySolveSmallTasksThatNeedOne(t *testing.T) {
	for _, keys := range []string{
		"task=t-maze-exploration max-evaluations=20000",
		"task=test-recall max-evaluations=20000",
		"task=test-mountain-car max-evaluations=10000",
		"task=test-puck max-evaluations=50000",
		"task=test-echo max-evaluations=20000",
		"task=test-echo-higher max-evaluations=20000",
		"task=test-echo-unstable max-evaluations=20000",
	} {
		for _, rival := range withMemory {
			solves := func(seed int) bool {
				return train(t, fmt.Sprintf("%s method=%s seed=%d", keys, rival, seed)).Solved
			}
			if !slices.ContainsFunc([]int{1, 2, 3, 4, 5}, solves) {
				t.Errorf("%s: %s solved it with none of five seeds", keys, rival)
			}
		}
	}
}

func TestFeedForwardHasNoMemory(t *testing.T) {
	for _, name := range []string{"test-recall", "test-echo", "t-maze-exploration"} {
		result := train(t, "method=feedforward max-evaluations=20000 task="+name)
		if result.Solved || result.Stop != method.StopBudget {
			t.Errorf("%s: stopped as %s: %s", name, result.Stop, result.Summary)
		}
	}
}

func TestASolvedRunEndsWhenItStopsGaining(t *testing.T) {
	for _, name := range []string{"test-recall", "test-echo"} {
		for _, preset := range []string{"quick", "paper"} {
			result := train(t, fmt.Sprintf("method=cma-es max-evaluations=1000000 task=%s preset=%s", name, preset))
			if result.Stop != method.StopSolved || !result.Solved {
				t.Errorf("%s with %s: stopped as %s after %d evaluations", name, preset, result.Stop, result.Evaluations)
			}
		}
	}
}

func TestEachScoreSpendsItsCost(t *testing.T) {
	const scores = 100
	for _, rival := range allRivals {
		result := train(t, fmt.Sprintf("task=test-echo method=%s max-evaluations=%d", rival, scores*echoCost+1))
		if result.Evaluations != scores*echoCost || result.Steps != int64(scores*len(echoBits)) {
			t.Errorf("%s spent %d evaluations on %d steps", rival, result.Evaluations, result.Steps)
		}
	}
}

func TestTheDirectionOfFitnessChangesNoSearch(t *testing.T) {
	for _, rival := range allRivals {
		lower := train(t, "task=test-echo max-evaluations=3000 method="+rival)
		higher := train(t, "task=test-echo-higher max-evaluations=3000 method="+rival)
		if string(lower.Model) != string(higher.Model) {
			t.Errorf("%s reached %v and %v", rival, lower.Fitness, higher.Fitness)
		}
	}
}

func TestATaskTooWideToSaveIsRefusedBeforeTraining(t *testing.T) {
	for _, rival := range allRivals {
		_, err := engine.Run(t.Context(), specOf(t, "task=test-echo-wide method="+rival), engine.Options{})
		var fault *input.Error
		if !errors.As(err, &fault) || fault.Key != "method" {
			t.Errorf("%s: got %v", rival, err)
		}
	}
}

func TestNotesSayNothingOfOtherTasks(t *testing.T) {
	untrue := regexp.MustCompile(`\b(cart|poles?|mazes?|family|same start|100,000)\b`)
	forEachPairing(t, func(t *testing.T, keys string) {
		if !strings.HasPrefix(keys, "task=test-") {
			return
		}
		spec := specOf(t, keys)
		notes := fmt.Sprint(spec.Notes())
		episodic := !strings.HasPrefix(keys, "task=test-echo")
		if untrue.MatchString(notes) || strings.Contains(notes, "validation starts") != episodic {
			t.Error(notes)
		}
	})
}

func TestExportedProgramsAgreeWithReplays(t *testing.T) {
	if runtime.GOOS == "js" {
		t.Skip("WebAssembly cannot start programs")
	}
	for _, rival := range allRivals {
		result := train(t, "task=test-puck max-evaluations=2000 method="+rival)
		// A frame has a reward, two actions and two observations. The actions answer the frame before.
		frames := slices.Collect(slices.Chunk(play(t, result, task.Scene{}).World.(*environment.Replay).Values, 5))
		var observations strings.Builder
		var want []float32
		for i, frame := range frames[1:] {
			fmt.Fprintln(&observations, float64(frames[i][3]), float64(frames[i][4]))
			want = append(want, frame[1:3]...)
		}
		for language, interpreter := range map[string]string{"js": "node", "python": "python3"} {
			text, err := engine.Export(result, language)
			if err != nil {
				t.Fatal(err)
			}
			if got := runProgram(t, interpreter, text, observations.String()); !slices.Equal(got, want) {
				t.Errorf("%s in %s: got %v, want %v", rival, language, got, want)
			}
		}
	}
}

// runProgram returns the numbers that a program prints.
func runProgram(t *testing.T, interpreter, text, stdin string) []float32 {
	t.Helper()
	file := filepath.Join(t.TempDir(), "model")
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	command := exec.Command(interpreter, file)
	command.Stdin = strings.NewReader(stdin)
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", interpreter, err, output)
	}
	var numbers []float32
	for field := range strings.FieldsSeq(string(output)) {
		x, err := strconv.ParseFloat(field, 32)
		if err != nil {
			t.Fatal(err)
		}
		numbers = append(numbers, float32(x))
	}
	return numbers
}
