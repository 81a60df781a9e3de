// Package program writes a trained model as a small standalone program with no
// dependencies. It supplies what all such programs share: float32 arithmetic,
// the squashing functions, and the loop that reads a line of inputs and prints
// a line of outputs. A method supplies the rest, which is two functions:
//
//	reset()       starts a new lifetime
//	step(inputs)  takes a list of inputs and returns a list of outputs
//
// They may call these, which give the bits that Go gives:
//
//	f(x)         x rounded to float32; wrap every operation in it
//	floats(xs)   a list rounded to float32; see [Floats]
//	tanh(x)      [num.Tanh]
//	logistic(x)  [num.Logistic]
//	answer(x)    [task.Answer]
//
// In mazes and on sequences a program prints the answer of each output, which
// is on above 0.5. On the cart it prints the force in newtons, and on a series
// the next value in the series' own units.
package program

import (
	_ "embed"
	"strconv"
	"strings"

	"engram/engine/num"
	"engram/engine/param"
)

// The languages.
const (
	JS     = "js"
	Python = "python"
)

// Program is a method's part of a standalone program.
type Program struct {
	// About is the opening comment, without comment marks: what the model is,
	// and what its inputs and outputs mean.
	About  string
	Inputs int // numbers on a line
	// Wide keeps inputs and outputs in float64, for a user's own numbers.
	Wide bool
	// JS and Python define reset and step.
	JS, Python string
}

var (
	//go:embed frame.js.txt
	jsFrame string
	//go:embed frame.py.txt
	pythonFrame string
)

// Text returns the whole program in a language, which may be as a user typed it.
func (p Program) Text(lang string) (string, error) {
	lang, err := param.Canonical(param.Param{Key: "lang", Kind: param.Choice, Choices: []string{JS, Python}}, lang)
	if err != nil {
		return "", err
	}
	frame, body, comment, list := jsFrame, p.JS, "// ", "Array.from"
	if lang == Python {
		frame, body, comment, list = pythonFrame, p.Python, "# ", "list"
	}
	round, digits := "floats", "9"
	if p.Wide {
		round, digits = list, "15"
	}

	// A function is left out if nothing calls it. Each calls the one after it.
	parts := strings.Split(frame, "----\n")
	head, functions, loop := parts[0], parts[1:4], parts[4]
	for i, name := range []string{"answer(", "logistic(", "tanh("} {
		if strings.Contains(body, name) {
			head += strings.Join(functions[i:], "")
			break
		}
	}
	fill := strings.NewReplacer(
		"$ROUND", round, "$DIGITS", digits, "$INPUTS", strconv.Itoa(p.Inputs), "$LIMIT", Number(num.TanhLimit),
		"$P1", Number(num.TanhP1), "$P2", Number(num.TanhP2), "$P3", Number(num.TanhP3),
		"$Q1", Number(num.TanhQ1), "$Q2", Number(num.TanhQ2), "$Q3", Number(num.TanhQ3),
	)

	var text strings.Builder
	for line := range strings.SplitSeq(strings.TrimSpace(p.About)+"\n", "\n") {
		text.WriteString(strings.TrimSpace(comment+line) + "\n")
	}
	return text.String() + fill.Replace(head) + strings.TrimSpace(body) + "\n\n" + fill.Replace(loop), nil
}

// Number writes x so that f(x) gives it back, in either language.
func Number(x float32) string {
	text := strconv.FormatFloat(float64(x), 'g', -1, 32)
	// Both languages read a float64 first, and rounding twice can go astray.
	if wide, _ := strconv.ParseFloat(text, 64); float32(wide) != x {
		return strconv.FormatFloat(float64(x), 'g', -1, 64)
	}
	return text
}

// Floats writes a list of float32 numbers as an expression of either language.
func Floats(xs []float32) string {
	const perLine = 8
	var text strings.Builder
	for i, x := range xs {
		switch {
		case len(xs) > perLine && i%perLine == 0:
			text.WriteString("\n    ")
		case i > 0:
			text.WriteString(" ")
		}
		text.WriteString(Number(x))
		if i < len(xs)-1 {
			text.WriteString(",")
		}
	}
	return "floats([" + text.String() + "])"
}

// Rows writes a matrix, stored row by row, as a list of [Floats].
func Rows(xs []float32, columns int) string {
	var text strings.Builder
	for ; len(xs) > 0; xs = xs[columns:] {
		text.WriteString("  " + Floats(xs[:columns]) + ",\n")
	}
	return "[\n" + text.String() + "]"
}
