package methodtest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"engram/engine"
	"engram/engine/task"
	"engram/engine/tasks/environment"
)

// Languages are those in which a model can be exported.
var Languages = []string{"js", "python"}

var interpreters = map[string]string{"js": "node", "python": "python3"}

// RunProgram runs the text of a program, and returns all that it prints. The error is that of its exit.
func RunProgram(t testing.TB, language, text, stdin string) (string, error) {
	t.Helper()
	if runtime.GOOS == "js" {
		t.Skip("WebAssembly cannot start programs")
	}
	file := filepath.Join(t.TempDir(), "model")
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), interpreters[language], file)
	command.Stdin = strings.NewReader(stdin)
	output, err := command.CombinedOutput()
	return string(output), err
}

// RunExport exports the model of a result, and returns the numbers that the program prints.
func RunExport(t testing.TB, result engine.Result, language, stdin string) []float64 {
	t.Helper()
	text, err := engine.Export(result, language)
	if err != nil {
		t.Fatal(err)
	}
	output, err := RunProgram(t, language, text, stdin)
	if err != nil {
		t.Fatalf("%s: %v\n%s", language, err, output)
	}
	var numbers []float64
	for field := range strings.FieldsSeq(output) {
		number, err := strconv.ParseFloat(field, 64)
		if err != nil {
			t.Fatalf("%s: %v", language, err)
		}
		numbers = append(numbers, number)
	}
	return numbers
}

// CheckExportActsAsReplay checks that the exported programs of a result on an environment
// take the actions of its replays. It plays two episodes, so that it covers a reset too.
func CheckExportActsAsReplay(t testing.TB, result engine.Result, actions int) {
	t.Helper()
	var stdin strings.Builder
	var want []float32
	for episode := range 2 {
		recording := Replay(t, result, task.Scene{Case: episode}).World.(*environment.Replay)
		// A frame has the reward, the actions and the observations. The actions answer the frame before.
		frames := slices.Collect(slices.Chunk(recording.Values, len(recording.Columns)))
		for i, next := range frames[1:] {
			for _, observation := range frames[i][1+actions:] {
				fmt.Fprint(&stdin, float64(observation), " ")
			}
			stdin.WriteString("\n")
			want = append(want, next[1:][:actions]...)
		}
		stdin.WriteString("\n")
	}
	sameBits := func(got float64, want float32) bool { return float32(got) == want }
	for _, language := range Languages {
		if got := RunExport(t, result, language, stdin.String()); len(got) == 0 || !slices.EqualFunc(got, want, sameBits) {
			t.Errorf("%v in %s: got %v, want %v", result.Spec.Keys(), language, got, want)
		}
	}
}
