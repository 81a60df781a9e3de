// Package program writes a trained model as a small standalone program with no
// dependencies, in JavaScript or Python. Read [Program] first.
//
// The package supplies what all such programs share: float32 arithmetic, the
// squashing functions, and the loop that reads a line of inputs and prints a line
// of outputs. A method supplies the rest, which is two functions:
//
//	reset()       starts a new lifetime
//	step(inputs)  takes a list of inputs and returns a list of outputs
//
// They may call these, which give the same bits as Go:
//
//	f(x)         x rounded to float32; wrap every operation in it
//	floats(xs)   a list rounded to float32; see [Floats]
//	tanh(x)      [num.Tanh]
//	logistic(x)  [num.Logistic]
//	answer(x)    [task.Answer]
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
	// About is the opening comment, without comment marks. It says what the model
	// is, and what its inputs and outputs mean.
	About string
	// Inputs is how many numbers the program reads on each line.
	Inputs int
	// Wide keeps inputs and outputs in float64, for a user's own numbers.
	Wide bool
	// JS and Python define reset and step.
	JS, Python string
}

// A frame is the code that goes around a method's own. It has five sections, with a
// line of "----" between them: the opening, answer, logistic, tanh and the main loop.
var (
	//go:embed frame.js.txt
	jsFrame string
	//go:embed frame.py.txt
	pythonFrame string
)

// syntax is what differs between the languages.
type syntax struct {
	frame   string
	comment string // what starts a line of comment
	toList  string // the function that makes a list, and rounds nothing
}

var syntaxes = map[string]syntax{
	JS:     {frame: jsFrame, comment: "// ", toList: "Array.from"},
	Python: {frame: pythonFrame, comment: "# ", toList: "list"},
}

var languageParam = param.Param{Key: "lang", Kind: param.Choice, Choices: []string{JS, Python}}

// Text returns the whole program in a language, whose name may be as a user typed it.
func (p Program) Text(language string) (string, error) {
	language, err := param.Canonical(languageParam, language)
	if err != nil {
		return "", err
	}
	s := syntaxes[language]
	body := p.JS
	if language == Python {
		body = p.Python
	}

	sections := strings.Split(p.fillFrame(s), "----\n")
	opening := sections[0]
	functions := calledFunctions(body, sections[1:4])
	mainLoop := sections[4]
	return comment(p.About, s) + opening + functions + strings.TrimSpace(body) + "\n\n" + mainLoop, nil
}

// fillFrame returns a language's frame with its placeholders filled in.
func (p Program) fillFrame(s syntax) string {
	readInputs := "floats"
	digits := "9" // enough to tell any two float32 numbers apart
	if p.Wide {
		readInputs = s.toList
		digits = "15"
	}
	return strings.NewReplacer(
		"$ROUND", readInputs,
		"$DIGITS", digits,
		"$INPUTS", strconv.Itoa(p.Inputs),
		"$LIMIT", Number(num.TanhLimit),
		"$P1", Number(num.TanhP1), "$P2", Number(num.TanhP2), "$P3", Number(num.TanhP3),
		"$Q1", Number(num.TanhQ1), "$Q2", Number(num.TanhQ2), "$Q3", Number(num.TanhQ3),
	).Replace(s.frame)
}

// calledFunctions takes the definitions of answer, logistic and tanh, and returns
// those that a body needs. Each of the three calls the one after it.
func calledFunctions(body string, definitions []string) string {
	for i, call := range []string{"answer(", "logistic(", "tanh("} {
		if strings.Contains(body, call) {
			return strings.Join(definitions[i:], "")
		}
	}
	return ""
}

// comment returns some text as a comment, with an empty line of comment after it.
func comment(text string, s syntax) string {
	// The text may quote a task's names. Any of these would end a comment in one of the languages.
	text = strings.NewReplacer("\r", "\n", "\u2028", "\n", "\u2029", "\n").Replace(text)
	var lines strings.Builder
	for line := range strings.SplitSeq(strings.TrimSpace(text)+"\n", "\n") {
		lines.WriteString(strings.TrimSpace(s.comment+line) + "\n")
	}
	return lines.String()
}
