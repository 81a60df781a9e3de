package main

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// slowTurns is the most turns of a row that has many runs and no target.
const slowTurns = 3

// A series is one measure, turn by turn.
type series []float64

// inTurns takes some measures side by side, with the seeds 1, 2 and so on. Turn
// 0 is not kept: it lets the browser optimise the code on both sides.
func (b *bench) inTurns(measure func(seed int) []float64) []series {
	all := make([]series, len(measure(0)))
	for seed := 1; seed <= b.turns; seed++ {
		for i, x := range measure(seed) {
			all[i] = append(all[i], x)
		}
	}
	return all
}

func (s series) median() float64 {
	sorted := slices.Sorted(slices.Values(s))
	return (sorted[(len(s)-1)/2] + sorted[len(s)/2]) / 2
}

// medianInterval returns a 95% confidence interval for the median, which takes
// at least 6 turns. The number of turns below the true median is binomial, so
// the interval runs between two of the sorted turns, whatever their distribution.
func (s series) medianInterval() (low, high float64, found bool) {
	const tail = 0.025
	below := distuv.Binomial{N: float64(len(s)), P: 0.5}
	rank := 0 // of the lower end, counting from 1
	for below.CDF(float64(rank)) <= tail {
		rank++
	}
	if rank == 0 {
		return 0, 0, false
	}
	sorted := slices.Sorted(slices.Values(s))
	return sorted[rank-1], sorted[len(s)-rank], true
}

// over returns the ratio of each turn.
func (s series) over(other series) (ratios series) {
	for i, x := range s {
		ratios = append(ratios, x/other[i])
	}
	return ratios
}

func (s series) String() string {
	if len(s) == 1 {
		return rounded(s[0])
	}
	return fmt.Sprintf("%s (%s–%s)", rounded(s.median()), rounded(slices.Min(s)), rounded(slices.Max(s)))
}

// rounded keeps three digits, and writes no exponent.
func rounded(x float64) string {
	x, _ = strconv.ParseFloat(fmt.Sprintf("%.3g", x), 64)
	return strconv.FormatFloat(x, 'f', -1, 64)
}

func show(label string, figure any) { fmt.Printf("%-58s %v\n", label, figure) }

// showRatio prints some ratios, and whether their median reaches a target.
func showRatio(label string, ratios series, target float64) {
	showTarget(label, ratios, fmt.Sprint(target), ratios.median() >= target)
}

// showShare prints some ratios, and whether their median stays within a target.
func showShare(label string, ratios series, target float64) {
	showTarget(label, ratios, fmt.Sprint("at most ", target), ratios.median() <= target)
}

func showTarget(label string, ratios series, target string, reached bool) {
	outcome := "MISSED"
	if reached {
		outcome = "reached"
	}
	show(label, fmt.Sprintf("%-22v target %s: %s", ratios, target, outcome))
}

// agreement is the share of some scores that are within 1% of those wanted.
func agreement(got, want []float64) float64 {
	near := 0.0
	for i := range min(len(got), len(want)) {
		if math.Abs(got[i]-want[i]) <= 0.01*want[i] {
			near++
		}
	}
	return near / float64(max(len(got), len(want)))
}

func (s series) mean() float64 { return stat.Mean(s, nil) }

func (s series) geometricMean() float64 { return stat.GeometricMean(s, nil) }
