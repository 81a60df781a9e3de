package program_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"engram/engine/methods/internal/program"
	"engram/engine/num"
	"engram/engine/task"
)

var sample = program.Program{
	About:  "Squashes its input, and counts its steps.",
	Inputs: 1,
	JS:     "let steps;\nfunction reset() { steps = 0; }\nfunction step([x]) { return [tanh(x), logistic(x), answer(x), ++steps]; }",
	Python: "def reset():\n    global steps\n    steps = 0\ndef step(xs):\n    global steps\n    steps += 1\n    return [tanh(xs[0]), logistic(xs[0]), answer(xs[0]), steps]",
}

func TestFramesGiveTheBitsOfGo(t *testing.T) {
	if runtime.GOOS == "js" {
		t.Skip("WebAssembly cannot start programs")
	}
	var input strings.Builder
	var want []float32
	random := num.NewRand(1, "test", 0)
	for i := range 500 {
		x := float32(random.Normal() * num.Pow(10, random.Uniform(-9, 2)))
		fmt.Fprintf(&input, " %s\r\n", program.Number(x))
		want = append(want, num.Tanh(x), num.Logistic(x), task.Answer(x), float32(i%7+1))
		if i%7 == 6 {
			input.WriteString("\n")
		}
	}
	for lang, interpreter := range map[string]string{program.JS: "node", program.Python: "python3"} {
		text, err := sample.Text(lang)
		if err != nil {
			t.Fatal(err)
		}
		file := filepath.Join(t.TempDir(), "model")
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		run := func(input string) (string, error) {
			command := exec.Command(interpreter, file)
			command.Stdin = strings.NewReader(input)
			output, err := command.CombinedOutput()
			return string(output), err
		}

		output, err := run(input.String())
		got := strings.Fields(output)
		if err != nil || len(got) != len(want) {
			t.Fatalf("%s: %v\n%s", lang, err, output)
		}
		for i, field := range got {
			if x, _ := strconv.ParseFloat(field, 32); float32(x) != want[i] {
				t.Fatalf("%s: number %d is %s, want %v", lang, i, field, want[i])
			}
		}
		if output, err := run("1\n1 x\n"); err == nil || !strings.Contains(output, "line 2: expected 1 number") {
			t.Errorf("%s on a bad line: %v\n%s", lang, err, output)
		}
	}
}

func TestUnknownLanguage(t *testing.T) {
	if _, err := sample.Text("rust"); err == nil || err.Error() != `lang: "rust" is not one of js, python` {
		t.Errorf("got %v", err)
	}
}
