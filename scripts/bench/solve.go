package main

import (
	"fmt"

	"engram/wasm/call"
)

const (
	solveSeeds  = 20
	solveTarget = 20
	// neataptic gets this many times our median, which shows the target with room to spare.
	solveAllowance = 30
)

// solve times the first mouse that finds every cheese.
func (b *bench) solve() {
	for _, task := range []string{"t-maze-signal", "t-maze-exploration"} {
		courses := b.courses(b.search(tuned, b.spec("task="+task, 0), 1).Result)
		ours, oursSolved := b.solveWithEngram(task)
		theirs, theirsSolved := b.solveWithNeataptic(courses, solveAllowance*ours.median())
		show(fmt.Sprintf("Seconds to solve %s, %d of %d seeds", task, oursSolved, solveSeeds), ours)
		show(fmt.Sprintf("  with neataptic, %d of %d in the time allowed", theirsSolved, solveSeeds), theirs)
		label := "Ratio of the medians"
		if 2*theirsSolved <= solveSeeds {
			label += ", at least"
		}
		showRatio(label, series{theirs.median() / ours.median()}, solveTarget)
	}
}

// solveWithEngram returns the time that each seed took, and how many seeds solved the task.
func (b *bench) solveWithEngram(task string) (seconds series, solved int) {
	for seed := 1; seed <= solveSeeds; seed++ {
		subject := call.Subject{Spec: b.spec("task="+task, seed)}
		run := callHarness[timing](b, "search", subject, map[string]any{"untilSolved": true})
		seconds = append(seconds, run.Seconds)
		if run.Result.Solved {
			solved++
		}
	}
	return seconds, solved
}

// solveWithNeataptic does the same with neataptic, which stops each seed after the seconds allowed.
func (b *bench) solveWithNeataptic(courses []any, allowed float64) (seconds series, solved int) {
	type outcome struct {
		Seconds float64
		Solved  bool
	}
	for seed := 1; seed <= solveSeeds; seed++ {
		task := map[string]any{"courses": courses, "seed": seed, "seconds": allowed}
		run := callHarness[outcome](b, "baseline", "neataptic", task)
		seconds = append(seconds, run.Seconds)
		if run.Solved {
			solved++
		}
	}
	return seconds, solved
}
