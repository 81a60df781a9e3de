package sequence

import (
	"strings"

	"engram/engine/num"
	"engram/engine/tasks/internal/sequencefile"
)

var bitAlphabet = []string{"0", "1"}

// sampler draws examples of a rule on strings of 0s and 1s, never the same twice:
// the test then holds nothing that the search has seen.
type sampler struct {
	random *num.Rand
	seen   map[string]bool
	// candidate returns a random string that may have the label; rule decides.
	candidate func(length, label int) string
	rule      func(text string) (label int)
}

// draw returns count examples, a yes and a no in turn, of random lengths.
func (s *sampler) draw(count, shortest, longest int) []example {
	examples := make([]example, count)
	for i := range examples {
		label := 1 - i%2
		for examples[i].text == "" {
			length := shortest + s.random.IntN(longest-shortest+1)
			text := s.candidate(length, label)
			for s.rule(text) != label {
				text = s.candidate(length, label)
			}
			if !s.seen[text] {
				s.seen[text] = true
				examples[i] = example{text, label}
			}
		}
	}
	return examples
}

func (s *sampler) dataset(output string, training, test []example) dataset {
	return dataset{
		symbols: sequencefile.Characters, alphabet: bitAlphabet,
		labels: []string{"no", "yes"}, outputs: []string{output},
		training: training, test: test, rule: s.rule,
	}
}

func coinFlips(random *num.Rand, length int) string {
	text := make([]byte, length)
	for i := range text {
		text[i] = byte('0' + random.IntN(2))
	}
	return string(text)
}

// newMajority draws the training and test sets of §4.1.2. The label is yes if most symbols are 1s.
func newMajority(random *num.Rand) dataset {
	s := &sampler{random: random, seen: map[string]bool{}}
	s.candidate = func(length, _ int) string { return coinFlips(random, length) }
	s.rule = func(text string) int {
		switch lead := 2*strings.Count(text, "1") - len(text); {
		case lead > 0:
			return 1
		case lead < 0:
			return 0
		}
		return noLabel
	}
	training := append(s.draw(400, 5, 21), s.draw(100, 100, 200)...)
	test := append(s.draw(400, 5, 21), s.draw(100, 100, 200)...)
	test = append(append(test, s.draw(400, 5, 210)...), s.draw(20, 5000, 6000)...)
	return s.dataset("more 1s", training, test)
}

// newTwoInARow draws the sets of §4.2.2 for N = 2.
func newTwoInARow(random *num.Rand) dataset {
	// The long cases alternate 0 and 1. withPair swaps one 1 with the 0 before it, which
	// puts two 1s side by side. That happens somewhere in the middle half of the string.
	const pairs = 2500
	withPair := func(pair string, at int) example {
		text := []byte(strings.Repeat(pair, pairs))
		one := 2*at + strings.Index(pair, "1")
		text[one-1], text[one] = '1', '0'
		return example{string(text), 1}
	}
	s := inARow(random, 2)
	at := func() int { return pairs/4 + random.IntN(pairs/2) }
	training := append(s.draw(400, 5, 21), withPair("10", at()), example{strings.Repeat("10", pairs), 0})
	// The test's pair starts with the other symbol, or its "no" would have been seen.
	test := append(s.draw(400, 5, 21), withPair("01", at()), example{strings.Repeat("01", pairs), 0})
	return s.dataset("two in a row", training, append(test, s.draw(400, 5, 50)...))
}

// newThreeInARow draws the sets of §4.2.2 for N = 3.
func newThreeInARow(random *num.Rand) dataset {
	s := inARow(random, 3)
	return s.dataset("three in a row", s.draw(400, 5, 21), s.draw(400, 5, 21))
}

// inARow draws strings with and without a run of n 1s, each as likely as any
// other of its length and label.
func inARow(random *num.Rand, n int) *sampler {
	// Hardly any long random string lacks a run, so such a string is built symbol by symbol.
	// ways[left][run] counts the ways to add left more symbols, without completing a run
	// of n, to a string that ends in run 1s.
	const longest = 50
	var ways [longest + 1][4]float64
	for left := range ways {
		for run := range n {
			ways[left][run] = 1
			if left > 0 {
				ways[left][run] = ways[left-1][0] + ways[left-1][run+1]
			}
		}
	}
	s := &sampler{random: random, seen: map[string]bool{}}
	s.candidate = func(length, label int) string {
		if label == 1 {
			return coinFlips(random, length)
		}
		text, run := make([]byte, length), 0
		for i := range text {
			if left := length - i; random.Chance(ways[left-1][0] / ways[left][run]) {
				text[i], run = '0', 0
			} else {
				text[i], run = '1', run+1
			}
		}
		return string(text)
	}
	ones := strings.Repeat("1", n)
	s.rule = func(text string) int {
		if strings.Contains(text, ones) {
			return 1
		}
		return 0
	}
	return s
}
