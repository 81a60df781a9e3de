package sequence

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"engram/engine/internal/core"
)

// example is a sequence and the index of its label.
type example struct {
	text  string
	label int
}

// unknown is the label of a sequence that has none, such as a tie.
const unknown = -1

// dataset is a task of labelling whole sequences.
type dataset struct {
	alphabet       []rune
	labels         []string
	outputs        []string // one for two labels, and otherwise one for each
	training, test []example
	rule           func(text string) (label int)
	private        bool // the sequences are a user's, so a summary must not quote them
}

// classifier is the trial of a dataset.
type classifier struct {
	training
	data  dataset
	codes [][]float32 // the last is that of an extra step
	extra int         // steps after the last symbol
	held  *core.Tapes // the test, built when first needed
	cases []example   // those that can be played, likewise
	names []string    // theirs
}

// stageEnds are the numbers of training cases, shortest first, after which a
// search may give up. The built-in tasks have 400 short ones.
var stageEnds = []int{128, 400, maxRows}

func newClassifier(data dataset, values core.Values) *classifier {
	c := &classifier{data: data, codes: oneHot(len(data.alphabet)), extra: 1}
	if len(data.alphabet) == 2 {
		c.codes = [][]float32{{0}, {1}, {0}}
	}
	if values.Int("hidden") > 0 {
		c.extra = 3 // §4.1.3
	}
	sorted := slices.SortedStableFunc(slices.Values(data.training), shorter)
	begin := 0
	for _, end := range stageEnds {
		if end = min(end, len(sorted)); end > begin {
			c.stages, begin = append(c.stages, c.tapes(sorted[begin:end])), end
		}
	}

	// The first case is the one that a viewer meets: long enough to need a
	// memory, and short enough to follow.
	const telling = 14
	c.data.training = slices.Clone(data.training)
	first := slices.IndexFunc(c.data.training, func(e example) bool { return e.label > 0 && length(e.text) == telling })
	if first > 0 {
		c.data.training[0], c.data.training[first] = c.data.training[first], c.data.training[0]
	}
	return c
}

// Names returns the names of the inputs and the outputs. With two symbols the
// one input is on for the second.
func (c *classifier) Names() (inputs, outputs []string) {
	switch inputs = strings.Split(string(c.data.alphabet), ""); {
	case string(c.data.alphabet) == "01":
		inputs = []string{"bit"}
	case len(inputs) == 2:
		inputs = inputs[1:]
	}
	return inputs, c.data.outputs
}

// ExtraSteps returns the number of steps after a sequence, with every input 0,
// at the last of which the answer is read.
func (c *classifier) ExtraSteps() int { return c.extra }

func length(text string) int { return utf8.RuneCountInString(text) }

func shorter(a, b example) int { return cmp.Compare(length(a.text), length(b.text)) }

func (c *classifier) tapes(examples []example) *core.Tapes {
	tapes := &core.Tapes{Codes: c.codes, Outputs: len(c.data.outputs), Weights: [2]float64{1, 1}}
	for _, e := range examples {
		symbols := make([]uint8, 0, len(e.text)+c.extra)
		for _, symbol := range e.text {
			symbols = append(symbols, uint8(slices.Index(c.data.alphabet, symbol)))
		}
		for range c.extra {
			symbols = append(symbols, uint8(len(c.data.alphabet)))
		}
		tapes.Add(core.Tape{Symbols: symbols, Wants: []uint8{c.wants(e.label)}})
	}
	return tapes
}

// wants returns a bit for each output that stands for a label.
func (c *classifier) wants(label int) uint8 {
	if label == unknown {
		return 0
	}
	if len(c.data.outputs) == 1 {
		return uint8(label)
	}
	return 1 << label
}

// Assess implements [core.Trial].
func (c *classifier) Assess(network core.Network) core.Assessment {
	var tally core.Tally
	right := 0
	for _, tapes := range c.stages {
		right += count(c.check(network, tapes, &tally))
	}
	scores := core.Assessment{Fitness: tally.Penalty, Solved: tally.Solved(), Optimal: tally.Solved()}
	scores.Summary = "Right on " + share(right, len(c.data.training), "training")
	if len(c.data.test) == 0 {
		scores.Summary += ". None was held out to test it."
		return scores
	}

	if c.held == nil {
		c.held = c.tapes(c.data.test)
	}
	passed := c.check(network, c.held, new(core.Tally))
	scores.Test = &core.Test{Passed: count(passed), Cases: len(passed)}
	scores.Optimal = scores.Solved && scores.Test.Passed == scores.Test.Cases
	scores.Summary += " and on " + share(scores.Test.Passed, scores.Test.Cases, "held-out") + "."
	if scores.Solved && !scores.Optimal && !c.data.private {
		var misses []example
		for i, e := range c.data.test {
			if !passed[i] {
				misses = append(misses, e)
			}
		}
		scores.Summary += " The shortest that it misses is " + abridge(slices.MinFunc(misses, shorter).text) + "."
	}
	return scores
}

func count(flags []bool) (n int) {
	for _, flag := range flags {
		if flag {
			n++
		}
	}
	return n
}

// share writes "all 400 training sequences" or "3 of 400 training sequences".
func share(right, all int, kind string) string {
	switch {
	case all == 1:
		return fmt.Sprintf("%d of 1 %s sequence", right, kind)
	case right == all:
		return fmt.Sprintf("all %s %s sequences", core.Thousands(all), kind)
	}
	return fmt.Sprintf("%s of %s %s sequences", core.Thousands(right), core.Thousands(all), kind)
}

func abridge(text string) string {
	const whole, head = 32, 16
	if length(text) <= whole {
		return text
	}
	return fmt.Sprintf("%s… (%s symbols)", string([]rune(text)[:head]), core.Thousands(length(text)))
}

// listCases offers every training case, and the last few of the test, which
// in the paper's tasks are its longest.
func (c *classifier) listCases() {
	const offered = 20
	c.cases = slices.Concat(c.data.training, c.data.test[max(0, len(c.data.test)-offered):])
	for i, e := range c.cases {
		name := abridge(e.text) + " → " + c.data.labels[e.label]
		if i >= len(c.data.training) {
			name += heldOut
		}
		c.names = append(c.names, name)
	}
}

// Play implements [core.Trial].
func (c *classifier) Play(network core.Network, scene core.Scene) (*core.Replay, error) {
	if c.cases == nil {
		c.listCases()
	}
	if err := checkScene(scene, len(c.cases)); err != nil {
		return nil, err
	}
	played := c.cases[scene.Case]
	if scene.Sequence != "" {
		text, err := typedSymbols(scene.Sequence, c.data.alphabet)
		if err != nil {
			return nil, err
		}
		played = example{text, c.data.rule(text)}
	}

	tape := c.tapes([]example{played}).List[0]
	symbols := append(strings.Split(string(c.data.alphabet), ""), "")
	replay, said := record(network, slices.Clone(c.names), c.codes, tape.Symbols, symbols, c.data.outputs)
	last := len(said) - 1
	replay.Training = len(c.data.training)
	answer := "Gives no single label"
	for label, name := range c.data.labels {
		if said[last] == c.wants(label) {
			answer = fmt.Sprintf("Answers “%s”", name)
		}
	}
	if played.label == unknown {
		replay.Outcome = answer + ". This sequence has no known label."
		return replay, nil
	}
	ask(replay.Tape, last, tape.Wants[0])
	if replay.Success = said[last] == tape.Wants[0]; replay.Success {
		replay.Outcome = answer + ", which is right."
	} else {
		replay.Outcome = fmt.Sprintf("%s; the right answer is “%s”.", answer, c.data.labels[played.label])
	}
	return replay, nil
}
