package program_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"engram/engine/internal/methodtest"
	"engram/engine/methods/internal/program"
	"engram/engine/num"
	"engram/engine/task"
)

var sample = program.Program{
	About:  "Squashes its input,\rand counts its steps.\u2028Each kind of line break stays within the comment.",
	Inputs: 1,
	JS: `
let steps;
function reset() { steps = 0; }
function step([x]) { return [tanh(x), logistic(x), answer(x), ++steps]; }`,
	Python: `
def reset():
    global steps
    steps = 0
def step(xs):
    global steps
    steps += 1
    return [tanh(xs[0]), logistic(xs[0]), answer(xs[0]), steps]`,
}

// runSample returns all that the sample prints in one language.
func runSample(t *testing.T, language, stdin string) (string, error) {
	t.Helper()
	text, err := sample.Text(language)
	if err != nil {
		t.Fatal(err)
	}
	return methodtest.RunProgram(t, language, text, stdin)
}

func TestProgramsGiveTheBitsOfGo(t *testing.T) {
	var stdin strings.Builder
	var want []float32
	random := num.NewRand(1, "test", 0)
	for range 70 {
		for step := range 7 {
			x := float32(random.Normal() * num.Pow(10, random.Uniform(-9, 2)))
			fmt.Fprintf(&stdin, " %s\r\n", program.Number(x))
			want = append(want, num.Tanh(x), num.Logistic(x), task.Answer(x), float32(step+1))
		}
		stdin.WriteString("\n")
	}
	for _, language := range methodtest.Languages {
		output, err := runSample(t, language, stdin.String())
		got := strings.Fields(output)
		if err != nil || len(got) != len(want) {
			t.Fatalf("%s: %v\n%s", language, err, output)
		}
		for i, field := range got {
			if x, _ := strconv.ParseFloat(field, 32); float32(x) != want[i] {
				t.Fatalf("%s: number %d is %s, want %v", language, i, field, want[i])
			}
		}
	}
}

func TestProgramsNameABadLine(t *testing.T) {
	for _, language := range methodtest.Languages {
		output, err := runSample(t, language, "1\n1 x\n")
		if err == nil || !strings.Contains(output, "line 2: expected 1 number") {
			t.Errorf("%s: %v\n%s", language, err, output)
		}
	}
}

func TestAnUnknownLanguageIsRefused(t *testing.T) {
	_, err := sample.Text("rust")
	if err == nil || err.Error() != `lang: "rust" is not one of js, python` {
		t.Errorf("got %v", err)
	}
}
