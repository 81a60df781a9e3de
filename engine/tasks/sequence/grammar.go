package sequence

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"engram/engine/display"
	"engram/engine/input"
	"engram/engine/task"
)

// The letters of aⁿbⁿcⁿ, as indexes of inputs and outputs. The input s starts a word,
// and the output t, which has the same index, says that the word may end.
const (
	letterS = iota
	letterA
	letterB
	letterC
	letterT = letterS
)

var (
	grammarInputs  = []string{"s", "a", "b", "c"}
	grammarOutputs = []string{"t", "a", "b", "c"}
)

// The largest n of the training words, and of the test.
const (
	trainedUpTo = 10
	testedUpTo  = 1000
)

// grammar is the task of §4.3. A network reads a word such as s a a b b c c, and after
// each letter must switch on the outputs of exactly those letters that may come next.
type grammar struct{ scorer }

func newGrammar() *grammar {
	tapes := wordTapes(0, trainedUpTo)

	// The outputs that should be off, and on, count equally in all.
	all, on := float64(len(tapes.Targets)), float64(bytes.Count(tapes.Targets, []uint8{1}))
	tapes.Weights = [2]float64{all / 2 / (all - on), all / 2 / on}
	return &grammar{scorer{stages: []*task.Tapes{tapes}}}
}

// Ports implements [task.Scored].
func (*grammar) Ports() task.Ports {
	return task.Ports{
		Inputs:  grammarInputs,
		Outputs: grammarOutputs,
		Manual:  "An input is 1 for its letter, and otherwise 0. The outputs say which letters may\ncome next.",
	}
}

// wordTapes returns the tapes of the words from n = first to last.
func wordTapes(first, last int) *task.Tapes {
	tapes := &task.Tapes{Codes: oneHot(len(grammarInputs)), Outputs: len(grammarOutputs)}
	for n := first; n <= last; n++ {
		symbols := word(n)
		tapes.Add(task.Tape{Symbols: symbols, Wants: allowedNext(symbols)})
	}
	return tapes
}

// word returns s, and then n each of a, b and c.
func word(n int) []uint8 {
	symbols := make([]uint8, 1+3*n)
	for i := range 3 * n {
		symbols[1+i] = uint8(letterA + i/n)
	}
	return symbols
}

// allowedNext returns the letters that may follow each symbol, as bits. It stops at
// the first symbol that breaks the grammar.
func allowedNext(symbols []uint8) []uint8 {
	wants := append(make([]uint8, 0, len(symbols)), 1<<letterT|1<<letterA)
	var seen [4]int
	for step, symbol := range symbols[1:] {
		if wants[step]>>symbol&1 == 0 {
			break
		}
		seen[symbol]++
		switch {
		case symbol == letterA:
			wants = append(wants, 1<<letterA|1<<letterB)
		case seen[letterB] < seen[letterA]:
			wants = append(wants, 1<<letterB)
		case seen[letterC] < seen[letterA]:
			wants = append(wants, 1<<letterC)
		default:
			wants = append(wants, 1<<letterT)
		}
	}
	return wants
}

// letters names the outputs whose bits are set.
func letters(set uint8) (names []string) {
	for i, name := range grammarOutputs {
		if set>>i&1 == 1 {
			names = append(names, name)
		}
	}
	return names
}

// Assess implements [task.Scored].
func (g *grammar) Assess(network task.Network) task.Assessment {
	var tally task.Tally
	right := countTrue(g.gradeEach(network, g.stages[0], &tally))

	// The test ends at its first miss, so it is read in batches that grow.
	test := &task.Test{Cases: testedUpTo - trainedUpTo}
	for first := trainedUpTo + 1; first <= testedUpTo; {
		last := min(testedUpTo, first+min(first, 31))
		passed := g.gradeEach(network, wordTapes(first, last), new(task.Tally))
		if miss := slices.Index(passed, false); miss >= 0 {
			test.Passed += miss
			break
		}
		test.Passed += len(passed)
		first = last + 1
	}

	scores := task.Assessment{Fitness: tally.Penalty, Solved: tally.Solved(), Test: test}
	scores.Optimal = scores.Solved && test.Passed == test.Cases
	switch {
	case scores.Optimal:
		scores.Summary = "Trained up to n = 10, and right at every step for every n up to 1,000."
	case scores.Solved:
		scores.Summary = fmt.Sprintf("Trained up to n = 10, and right at every step until n = %d, where it first slips.",
			trainedUpTo+test.Passed+1)
	default:
		scores.Summary = fmt.Sprintf("Right at every step on %s, with %d wrong answers in %d.",
			describeShare(right, trainedUpTo+1, "training"), tally.Wrong[0]+tally.Wrong[1], len(g.stages[0].Targets))
	}
	return scores
}

// Play implements [task.Scored]. The training cases count down, since n = 0 shows nothing.
func (g *grammar) Play(network task.Network, scene task.Scene) (*task.Replay, error) {
	sizes := []int{10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0, 20, 53, 200, testedUpTo}
	cases := make([]string, len(sizes))
	for i, n := range sizes {
		cases[i] = "n = " + display.Count(n)
		if n > trainedUpTo {
			cases[i] += heldOut
		}
	}
	if err := checkScene(scene, len(cases)); err != nil {
		return nil, err
	}
	symbols := word(sizes[scene.Case])
	if scene.Sequence != "" {
		var err error
		symbols, err = typedWord(scene.Sequence)
		if err != nil {
			return nil, err
		}
	}

	inputs := lookUp(g.stages[0].Codes, symbols)
	replay, outputsOn := record(network, cases, inputs, lookUp(grammarInputs, symbols), grammarOutputs)
	wants := allowedNext(symbols)
	replay.Training = trainedUpTo + 1
	for step, want := range wants {
		recordTargets(replay.World.(*Replay), step, want)
	}

	slip := describeFirstSlip(outputsOn, wants)
	switch {
	case len(wants) < len(symbols):
		broken := fmt.Sprintf("Step %s breaks the grammar, so from there no answer is right or wrong.",
			display.Count(len(wants)+1))
		replay.Outcome = strings.TrimSpace(broken + " " + slip)
	case slip != "":
		replay.Outcome = slip
	default:
		replay.Success = true
		replay.Outcome = "Foresees which letters may come next, at every step."
	}
	return replay, nil
}

// describeFirstSlip puts the first wrong answer into a sentence. It returns "" if there is none.
func describeFirstSlip(outputsOn, wants []uint8) string {
	for step, want := range wants {
		if outputsOn[step] == want {
			continue
		}
		expected := strings.Join(letters(outputsOn[step]), " or ")
		if expected == "" {
			expected = "nothing"
		}
		return fmt.Sprintf("Slips at step %s: it expects %s, where %s may come next.",
			display.Count(step+1), expected, strings.Join(letters(want), " or "))
	}
	return ""
}

// typedWord reads a viewer's word. The opening s and the closing t may be left
// out, and a number repeats the letter before it, as in a50 b50 c50.
func typedWord(typed string) ([]uint8, error) {
	text := strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r == ',' || r == '^' {
			return -1
		}
		return unicode.ToLower(r)
	}, typed)
	if text == "" {
		return nil, input.KeyErrorf("sequence", "has no symbols")
	}
	symbols := []uint8{letterS}
	for text = strings.TrimSuffix(strings.TrimPrefix(text, "s"), "t"); text != ""; {
		letter := strings.IndexByte("abc", text[0])
		if letter < 0 {
			return nil, input.KeyErrorf("sequence",
				"cannot read %s; type the letters a, b and c, as in aabbcc or a50 b50 c50",
				input.Quote(text))
		}
		digits, repeats := text[1:], 1
		text = strings.TrimLeft(digits, "0123456789")
		digits = digits[:len(digits)-len(text)]
		if digits != "" {
			repeats = 0
		}
		for _, digit := range digits {
			repeats = min(10*repeats+int(digit-'0'), maxTyped)
		}
		if len(symbols)+repeats > maxTyped {
			return nil, tooLong()
		}
		symbols = append(symbols, slices.Repeat([]uint8{uint8(letterA + letter)}, repeats)...)
	}
	return symbols, nil
}
