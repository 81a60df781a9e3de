package sequence

import (
	"strings"

	"engram/engine/internal/num"
	"engram/engine/internal/sequencefile"
)

var bitAlphabet = []string{"0", "1"}

// drawer draws examples of a rule on strings of 0s and 1s, never the same twice:
// the test then holds nothing that the search has seen.
type drawer struct {
	random *num.Rand
	seen   map[string]bool
	// candidate returns a random string that may have the label; rule decides.
	candidate func(length, label int) string
	rule      func(text string) (label int)
}

// draw returns count examples, a yes and a no in turn, of random lengths.
func (d *drawer) draw(count, shortest, longest int) []example {
	examples := make([]example, count)
	for i := range examples {
		label := 1 - i%2
		for examples[i].text == "" {
			length := shortest + d.random.IntN(longest-shortest+1)
			text := d.candidate(length, label)
			for d.rule(text) != label {
				text = d.candidate(length, label)
			}
			if !d.seen[text] {
				d.seen[text], examples[i] = true, example{text, label}
			}
		}
	}
	return examples
}

func (d *drawer) dataset(output string, training, test []example) dataset {
	return dataset{
		symbols: sequencefile.Characters, alphabet: bitAlphabet,
		labels: []string{"no", "yes"}, outputs: []string{output},
		training: training, test: test, rule: d.rule,
	}
}

func coinFlips(random *num.Rand, length int) string {
	text := make([]byte, length)
	for i := range text {
		text[i] = byte('0' + random.IntN(2))
	}
	return string(text)
}

// newMajority draws the sets of §4.1.2.
func newMajority(random *num.Rand) dataset {
	d := &drawer{random: random, seen: map[string]bool{}}
	d.candidate = func(length, _ int) string { return coinFlips(random, length) }
	d.rule = func(text string) int {
		switch lead := 2*strings.Count(text, "1") - len(text); {
		case lead > 0:
			return 1
		case lead < 0:
			return 0
		}
		return unknown
	}
	training := append(d.draw(400, 5, 21), d.draw(100, 100, 200)...)
	test := append(d.draw(400, 5, 21), d.draw(100, 100, 200)...)
	test = append(append(test, d.draw(400, 5, 210)...), d.draw(20, 5000, 6000)...)
	return d.dataset("more 1s", training, test)
}

// newTwoInARow draws the sets of §4.2.2 for N = 2.
func newTwoInARow(random *num.Rand) dataset {
	// Alternating symbols, with a 1 in the middle half swapped with the 0 before it.
	const pairs = 2500
	swapped := func(pair string, at int) example {
		text := []byte(strings.Repeat(pair, pairs))
		one := 2*at + strings.Index(pair, "1")
		text[one-1], text[one] = '1', '0'
		return example{string(text), 1}
	}
	d := inARow(random, 2)
	at := func() int { return pairs/4 + random.IntN(pairs/2) }
	training := append(d.draw(400, 5, 21), swapped("10", at()), example{strings.Repeat("10", pairs), 0})
	// The test's pair starts with the other symbol, or its "no" would have been seen.
	test := append(d.draw(400, 5, 21), swapped("01", at()), example{strings.Repeat("01", pairs), 0})
	return d.dataset("two in a row", training, append(test, d.draw(400, 5, 50)...))
}

// newThreeInARow draws the sets of §4.2.2 for N = 3.
func newThreeInARow(random *num.Rand) dataset {
	d := inARow(random, 3)
	return d.dataset("three in a row", d.draw(400, 5, 21), d.draw(400, 5, 21))
}

// inARow draws strings with and without a run of n 1s, each as likely as any
// other of its length and label.
func inARow(random *num.Rand, n int) *drawer {
	// Hardly any long string lacks a run, so those are built, not waited for.
	// ways[left][run] counts the ways to add left symbols after run 1s.
	const longest = 50
	var ways [longest + 1][4]float64
	for left := range ways {
		for run := range n {
			if ways[left][run] = 1; left > 0 {
				ways[left][run] = ways[left-1][0] + ways[left-1][run+1]
			}
		}
	}
	d := &drawer{random: random, seen: map[string]bool{}}
	d.candidate = func(length, label int) string {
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
	d.rule = func(text string) int {
		if strings.Contains(text, ones) {
			return 1
		}
		return 0
	}
	return d
}
