package sequence

import (
	"math"
	"math/bits"
	"slices"

	"engram/engine/internal/core"
	"engram/engine/internal/num"
)

// training is what all the sequence tasks share: their training cases, and the
// score of §4.1.2.
type training struct {
	stages []*core.Tapes
	// numbers has the input at each step of each tape, if the symbols are numbers. A
	// core.Tape can name only 256 codes, which is too few for them.
	numbers map[*core.Tapes][][]float32
	answers []float32 // scratch
	memory  []float32 // scratch
}

// Shape implements [core.Trial].
func (t *training) Shape() (inputs, outputs int) {
	return len(t.stages[0].Codes[0]), t.stages[0].Outputs
}

// Stages implements [core.TapeTrial].
func (t *training) Stages() []*core.Tapes { return t.stages }

// ReadStage implements [core.TapeTrial].
func (t *training) ReadStage(network core.Network, stage int, tally *core.Tally) []float32 {
	tapes := t.stages[stage]
	answers, steps := t.read(network, tapes)
	tally.Steps += steps
	grade(answers, tapes.Targets, tapes.Weights, tally)
	return answers
}

// Score implements [core.Trial]. Its parts are the wrong answers in each stage
// that should have been off, and on.
func (t *training) Score(network core.Network, dst *core.Score) {
	var tally core.Tally
	parts := dst.Parts[:0]
	for stage := range t.stages {
		before := tally.Wrong
		t.ReadStage(network, stage, &tally)
		parts = append(parts, float32(tally.Wrong[0]-before[0]), float32(tally.Wrong[1]-before[1]))
	}
	*dst = core.Score{
		Fitness: tally.Penalty, Solved: tally.Solved(), Best: tally.Unsure == 0, Steps: tally.Steps, Parts: parts,
		Behaviour: num.Mix(uint64(bits.Len(uint(tally.Wrong[0]))), uint64(bits.Len(uint(tally.Wrong[1])))),
	}
}

// check reads some tapes, and says which of them the network gets wholly right.
// The grades are added to tally.
func (t *training) check(network core.Network, tapes *core.Tapes, tally *core.Tally) []bool {
	answers, _ := t.read(network, tapes)
	right, at := make([]bool, len(tapes.List)), 0
	for i, tape := range tapes.List {
		before, end := tally.Wrong, at+len(tape.Wants)*tapes.Outputs
		grade(answers[at:end], tapes.Targets[at:end], tapes.Weights, tally)
		right[i], at = tally.Wrong == before, end
	}
	return right
}

// grade adds the penalties of Eq. 1 to tally. It has no branch, since a
// processor cannot foresee which answers are wrong.
func grade(answers []float32, targets []uint8, weights [2]float64, tally *core.Tally) {
	surcharges := [4]float64{0, 2, 9}
	penalty, wrong, wrongOn, unsure := tally.Penalty, 0, 0, 0
	for i, answer := range answers[:len(targets)] {
		target := int(targets[i] & 1)
		e := math.Abs(float64(answer) - float64(target))
		doubt, miss := above(e, 0.2), above(float64(answer), 0.5)^target
		penalty += float64((e + surcharges[(doubt+above(e, 0.6))&3]) * weights[target])
		wrong, wrongOn, unsure = wrong+miss, wrongOn+miss&target, unsure+doubt
	}
	tally.Penalty, tally.Unsure = penalty, tally.Unsure+unsure
	tally.Wrong = [2]int{tally.Wrong[0] + wrong - wrongOn, tally.Wrong[1] + wrongOn}
}

// above is 1 if x is above a bound, and otherwise 0.
func above(x, bound float64) (is int) {
	if x > bound {
		is = 1
	}
	return is
}

// fewTapes are too few to gain from being read side by side.
const fewTapes = 2

// read returns the answers that some tapes ask for, and the steps that it took.
// It takes the same number of steps whether or not the network reads side by side.
func (t *training) read(network core.Network, tapes *core.Tapes) (answers []float32, steps int) {
	t.answers = slices.Grow(t.answers[:0], len(tapes.Targets))
	if numbers := t.numbers[tapes]; numbers != nil {
		return t.readNumbers(network, numbers), tapes.Steps
	}
	few := len(tapes.List) <= fewTapes
	if reader, ok := network.(core.TapeReader); ok && !few {
		answers = t.answers[:len(tapes.Targets)]
		reader.ReadTapes(tapes, answers)
		return answers, tapes.Steps
	}
	for _, tape := range tapes.List {
		network.Reset()
		silent := tape.Symbols[:len(tape.Symbols)-len(tape.Wants)]
		if few {
			steps += t.skim(network, tapes.Codes, silent)
		} else {
			for _, symbol := range silent {
				network.Step(tapes.Codes[symbol])
			}
			steps += len(silent)
		}
		for _, symbol := range tape.Symbols[len(silent):] {
			for _, output := range network.Step(tapes.Codes[symbol]) {
				t.answers = append(t.answers, answerOf(output))
			}
		}
		steps += len(tape.Wants)
	}
	return t.answers, steps
}

// readNumbers returns the answers at the last step of each sequence of numbers.
func (t *training) readNumbers(network core.Network, sequences [][]float32) []float32 {
	for _, numbers := range sequences {
		network.Reset()
		var outputs []float32
		for step := range numbers {
			outputs = network.Step(numbers[step : step+1])
		}
		for _, output := range outputs {
			t.answers = append(t.answers, answerOf(output))
		}
	}
	return t.answers
}

// answerOf takes a network that has blown up to be undecided.
func answerOf(output float32) float32 {
	if math.IsNaN(float64(output)) {
		return 0.5
	}
	return core.Answer(output)
}

// skim feeds a network some symbols, and returns the steps that it took. Where
// a block of symbols leaves the network's memory as it was, repeats of that
// block can change nothing, and are skipped. Most networks settle within a few
// blocks of the 5,000 alternating symbols of §4.2.2.
func (t *training) skim(network core.Network, codes [][]float32, symbols []uint8) (steps int) {
	const blockLength = 12 // a multiple of the common periods
	for len(symbols) > 0 {
		block := symbols[:min(blockLength, len(symbols))]
		t.memory = append(t.memory[:0], network.Memory()...)
		for _, symbol := range block {
			network.Step(codes[symbol])
		}
		steps, symbols = steps+len(block), symbols[len(block):]
		// The memory at birth is left out: two forms of one network may differ in it.
		if steps > len(block) && slices.Equal(t.memory, network.Memory()) {
			for len(symbols) >= len(block) && string(symbols[:len(block)]) == string(block) {
				symbols = symbols[len(block):]
			}
		}
	}
	return steps
}

// oneHot returns a code for each of n symbols, and then one of all zeros.
func oneHot(n int) [][]float32 {
	codes := make([][]float32, n+1)
	for symbol := range codes {
		if codes[symbol] = make([]float32, n); symbol < n {
			codes[symbol][symbol] = 1
		}
	}
	return codes
}
