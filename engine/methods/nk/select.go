package nk

import (
	"math"
	"slices"

	"engram/engine/num"
)

// The values of the key "selection".
const (
	Exact  = "exact"
	All    = "all"
	Random = "random"
)

// Select chooses the probes to turn on, in the way that the key "selection"
// names. Only a random selection depends on the seed and the round.
func (l Landscape) Select(how string, seed uint64, round int) []int {
	switch how {
	case All:
		return slices.Repeat([]int{1}, l.N)
	case Random:
		random := num.NewRand(seed, "selection", round)
		bits := make([]int, l.N)
		for j := range bits {
			bits[j] = random.IntN(2)
		}
		return bits
	default:
		bits, _ := l.Optimum()
		return bits
	}
}

// Optimum returns the selection that maximises Σ fᵢ(x), and the steps of the
// dynamic programme that found it. Section 3, step 3.
//
// Outputs after i share only probes i+1 to i+K with those up to i, so the best
// sum for each setting of these K probes, a state, is all that must be kept. On
// a ring the last outputs read the first K probes again: the programme makes one
// pass for each setting of those, and must end in the state where it began.
func (l Landscape) Optimum() (bits []int, steps []SelectionStep) {
	states := 1 << l.K
	steps = make([]SelectionStep, l.Outputs())
	sums, entries := make([]float64, len(steps)*states), make([]int, len(steps)*states)
	for i := range steps {
		steps[i].Best, steps[i].Via = sums[i*states:][:states:states], entries[i*states:][:states:states]
	}

	start := make([]float64, states)
	if !l.Wrap {
		end := l.pass(start, steps)
		return l.backtrack(steps, slices.Index(end, slices.Max(end))), steps
	}
	around := func(first int) float64 {
		for state := range start {
			start[state] = math.Inf(-1)
		}
		start[first] = 0
		return l.pass(start, steps)[first]
	}
	winner, most := 0, math.Inf(-1)
	for first := range states {
		if sum := around(first); sum >= most {
			winner, most = first, sum
		}
	}
	around(winner)
	return l.backtrack(steps, winner), steps
}

// pass adds the outputs one at a time, and returns the last step's sums. A tie
// leaves a probe on.
func (l Landscape) pass(best []float64, steps []SelectionStep) []float64 {
	last := len(best) - 1 // masks an entry to the state before it
	for i, table := range l.Tables {
		for state := range best {
			off, on := state<<1, state<<1|1
			sum, via := best[on&last]+table[on], on
			if other := best[off&last] + table[off]; other > sum {
				sum, via = other, off
			}
			steps[i].Best[state], steps[i].Via[state] = sum, via
		}
		best = steps[i].Best
	}
	return best
}

// backtrack reads the selection off the steps, from the last state to the first.
func (l Landscape) backtrack(steps []SelectionStep, state int) []int {
	bits := make([]int, l.N)
	for j := range l.K {
		bits[l.Probe(len(steps), j)] = state >> j & 1
	}
	for i := len(steps) - 1; i >= 0; i-- {
		entry := steps[i].Via[state]
		steps[i].State, bits[i] = state, entry&1
		state = entry & (1<<l.K - 1)
	}
	return bits
}
