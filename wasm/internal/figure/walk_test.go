package figure_test

import (
	"strings"
	"testing"

	"engram/chart"
	"engram/engine/methods/nk"
	"engram/wasm/internal/figure"
)

func TestSumsThatDoNotCloseTheRingAreSaidAndShownNotToCount(t *testing.T) {
	// The pass began with probe 1 on and probe 2 off, which is state 1. Every sum is a
	// number of its own: its tens are its output, and its units its state.
	ring := &nk.Selection{N: 4, K: 2, Wrap: true, Top: 1}
	for output := range 4 {
		tens := float64(10 * (output + 1))
		ring.Tables = append(ring.Tables, make([]float64, 8))
		ring.Steps = append(ring.Steps, nk.SelectionStep{
			Best: []float64{tens, tens + 1, tens + 2, tens + 3}, Via: make([]int, 4), State: 1,
		})
	}
	for output, want := range []struct{ words, struckOut string }{
		{"This pass wins.", ""},
		{"keep the better sum", ""},
		{"It reads probe 1 again", "30 31"}, // Probe 1 is the higher bit of these states.
		{"it is the optimum: 41. The others do not close the ring", "40 42 43"},
	} {
		walk := figure.Walk{Selection: ring}
		walk.Step = walk.First(figure.Adding) + output
		if !strings.Contains(walk.Words(), want.words) {
			t.Errorf("output %d: the words are %q, want %q", output+1, walk.Words(), want.words)
		}

		svg := walk.Draw(400).String()
		var struckOut []string
		for _, rest := range strings.Split(svg, `font-size="11" fill="`+string(chart.Red)+`">`)[1:] {
			sum, _, _ := strings.Cut(rest, "<")
			struckOut = append(struckOut, sum)
		}
		if got := strings.Join(struckOut, " "); got != want.struckOut {
			t.Errorf("output %d: the sums %q are struck out, want %q", output+1, got, want.struckOut)
		}
		if explained := strings.Contains(svg, "Red ones do not close the ring"); explained != (struckOut != nil) {
			t.Errorf("output %d: that the heading explains the red is %v", output+1, explained)
		}
	}
}

func TestTheSumThatClosesTheRingIsTheOptimum(t *testing.T) {
	for keys, isRing := range map[string]bool{"n=12&k=2": true, "n=3&k=2": true, "n=12&k=2&wrap=false": false} {
		_, selection := ensembleOf(t, keys)
		walk := figure.Walk{Selection: selection}
		walk.Step = walk.First(figure.Backtracking) - 1
		want := "it is the optimum: " + figure.ScoreText(selection.Optimum.Objective) + "."
		if strings.Contains(walk.Words(), want) != isRing {
			t.Errorf("%s: the words are %q", keys, walk.Words())
		}
		if strings.Contains(walk.Draw(400).String(), string(chart.Red)) != isRing {
			t.Errorf("%s: want something drawn in red: %v", keys, isRing)
		}
	}
}
