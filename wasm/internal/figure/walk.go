package figure

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"engram/engine"
	"engram/engine/methods/nk"
)

// Phase is a part of a [Walk].
type Phase int

// The phases. Each but the last has a step for every output.
const (
	Filling Phase = iota
	Adding
	Backtracking
	Weighing
)

// Walk is a step of the way from empty tables to an ensemble.
type Walk struct {
	*nk.Selection
	Step int // from 0 to Last
}

// Drafting returns the walk of a search that has scored the first entries of its tables.
func Drafting(spec engine.Spec, entries []float32) Walk {
	s := &nk.Selection{Wrap: spec.Get("wrap") == "true"}
	s.N, _ = strconv.Atoi(spec.Get("n"))
	s.K, _ = strconv.Atoi(spec.Get("k"))
	outputs, length := s.N, 2<<s.K
	if !s.Wrap {
		outputs -= s.K
	}
	scores := make([]float64, outputs*length)
	for i, score := range entries {
		scores[i] = float64(score)
	}
	s.Tables = slices.Collect(slices.Chunk(scores, length))
	return Walk{Selection: s, Step: (len(entries) - 1) / length}
}

// Last returns the last step.
func (w Walk) Last() int { return w.First(Weighing) }

// First returns the first step of a phase.
func (w Walk) First(phase Phase) int { return int(phase) * len(w.Tables) }

// Phase returns the phase of the step.
func (w Walk) Phase() Phase { return Phase(w.Step / len(w.Tables)) }

// output returns the output that the step is about.
func (w Walk) output() int {
	i := w.Step % len(w.Tables)
	if w.Phase() == Backtracking {
		return len(w.Tables) - 1 - i
	}
	return i
}

// reached reports whether a phase has dealt with an output.
func (w Walk) reached(phase Phase, output int) bool {
	if phase == Backtracking {
		output = len(w.Tables) - 1 - output
	}
	return w.Step >= w.First(phase)+output
}

// traced returns the entry of an output's table that the backtrack passes through.
func (w Walk) traced(output int) int { return w.Steps[output].Via[w.Steps[output].State] }

// Words tells what happens in the step.
func (w Walk) Words() string {
	i := w.output()
	switch phase := w.Phase(); {
	case phase == Filling:
		return fmt.Sprintf("Output %d tries the task alone, under each of the %d settings of %s. Its best score is %s.",
			i+1, len(w.Tables[i]), w.probes(i, w.K+1), ScoreText(slices.Max(w.Tables[i])))
	case phase == Adding && w.K == 0:
		return fmt.Sprintf("Add output %d. No other output reads its probe, so keep the better of on and off.", i+1)
	case phase == Adding && w.Wrap && i == 0:
		return fmt.Sprintf("Add output 1. The last outputs will read %s again, so the programme makes a pass for each such setting. This pass wins.", w.probes(0, w.K))
	case phase == Adding:
		return fmt.Sprintf("Add output %d. For each setting of %s, keep the better sum: with probe %[1]d on, or off. The rest of the past no longer matters.", i+1, w.probes(i+1, w.K))
	case phase == Backtracking:
		return fmt.Sprintf("Follow the kept choices back from the end. Probe %d is %s, and output %[1]d scores %[3]s.",
			i+1, [...]string{"off", "on"}[w.traced(i)&1], ScoreText(w.Tables[i][w.traced(i)]))
	}
	words := fmt.Sprintf("The ensemble averages its best %d outputs, with weights α in proportion to their scores.", w.Top)
	if w.Top == 1 {
		words = "The ensemble keeps its best output alone."
	}
	if !slices.Equal(w.Chosen.Bits, w.Optimum.Bits) {
		words += " Its probes are not those that the backtrack found."
	}
	return words
}

// probes names a stretch of probes, counting from 1.
func (w Walk) probes(first, count int) string {
	if count == 1 {
		return fmt.Sprintf("probe %d", first%w.N+1)
	}
	return fmt.Sprintf("probes %d to %d", first%w.N+1, (first+count-1)%w.N+1)
}

// ScoreText writes a score or a sum of scores. A good forecast's is so near a
// whole number that only the shortfall tells two apart.
func ScoreText(score float64) string {
	if whole := math.Ceil(score); score != whole && whole-score < 1e-3 {
		return fmt.Sprintf("%.0f − %s", whole, strings.Replace(strconv.FormatFloat(whole-score, 'e', 1, 64), "e-0", "e-", 1))
	}
	return strconv.FormatFloat(score, 'g', 4, 64)
}
