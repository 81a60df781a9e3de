package main

import (
	"fmt"
	"strings"

	"engram/engine"
)

const (
	// releaseCommit is release 0.1.0.
	releaseCommit = "2b67b788429950ffd5067e8851aa23fe6114623a"
	// releaseTurns is the default number of turns of a comparison with the release.
	releaseTurns = 15
)

// workloads are short runs that between them use every method and every kernel.
// Each takes up to about a second natively. They use only keys that the release knows.
var workloads = []string{
	"task=three-branch&max-evaluations=50000",
	"task=three-in-a-row&preset=paper&population=2000&max-evaluations=10000",
	"task=three-in-a-row&max-evaluations=14000",
	"task=anbncn&max-evaluations=12000",
	"task=double-pole&rounds=80",
	"task=double-pole&preset=paper&n=200",
	"task=double-pole&method=senn&max-evaluations=4000",
	"task=double-t-maze&method=neat&max-evaluations=18000",
	"task=double-t-maze&method=feedforward&max-evaluations=25000",
	"task=majority&method=ctrnn&max-evaluations=800",
	"task=three-in-a-row&method=esp&max-evaluations=2000",
	"task=double-pole&method=cma-es&hidden=8&max-evaluations=10000",
	"task=double-pole&method=cosyne&max-evaluations=15000",
	"task=mackey-glass&reservoir=400",
	"task=mackey-glass&method=esn&reservoir=600",
}

// A timedRun is how long one build took over a workload, and the digest that it got.
type timedRun struct {
	seconds float64
	digest  string
}

// A timer runs a workload, given as the keys of a link, on one build.
type timer func(keys string) timedRun

// release compares today's command line with the release's.
func (b *bench) release() {
	fmt.Printf("Processor time on one core, today over %s.\n", b.commit)
	b.showComparisons(workloads, b.commandTimer(".cache/bench/today"), b.commandTimer(".cache/bench/release"))
}

// releaseInBrowser compares today's worker with the release's, on the searches
// of the rows cart, maze and sequence.
func (b *bench) releaseInBrowser() {
	fmt.Printf("Elapsed time of one worker, today over %s.\n", b.commit)
	searches := []string{cartKeys, strings.Replace(mazeKeys, "&roles=false", "", 1), sequenceKeys}
	b.showComparisons(searches, b.workerTimer(tuned), b.workerTimer(released))
}

// commandTimer measures a command line's processor time.
func (b *bench) commandTimer(program string) timer {
	return func(keys string) timedRun {
		var result struct{ Digest string }
		seconds := b.runCommand(program, keys, &result)
		return timedRun{seconds: seconds, digest: result.Digest}
	}
}

// workerTimer measures a build of the worker. It sends only the workload's own
// keys, since the release would refuse a key that was added after it.
func (b *bench) workerTimer(build string) timer {
	return func(keys string) timedRun {
		spec, _, err := engine.SplitLink(keys)
		b.check(err)
		run := callHarness[timing](b, "search", map[string]any{"spec": spec}, map[string]any{"build": build})
		return timedRun{seconds: run.Seconds, digest: run.Result.Digest}
	}
}

// A comparison is the times of two builds on one workload, turn by turn.
type comparison struct {
	today, release series
	sameDigests    bool
}

// alternate runs a workload on both builds, once to warm up and then in turns.
// They take turns to go first, so that a drift in the machine's speed favours neither.
func alternate(keys string, turns int, today, release timer) comparison {
	today(keys)
	release(keys)
	result := comparison{sameDigests: true}
	for turn := range turns {
		var todayRun, releaseRun timedRun
		if turn%2 == 0 {
			todayRun = today(keys)
			releaseRun = release(keys)
		} else {
			releaseRun = release(keys)
			todayRun = today(keys)
		}
		result.today = append(result.today, todayRun.seconds)
		result.release = append(result.release, releaseRun.seconds)
		if todayRun.digest != releaseRun.digest {
			result.sameDigests = false
		}
	}
	return result
}

func (b *bench) showComparisons(workloads []string, today, release timer) {
	const columns = "%-62s %-7s %-14s %-10s %s\n"
	fmt.Printf("Medians of %d turns. A ratio above 1 means that today is slower.\n", b.turns)
	fmt.Printf(columns, "Workload", "Ratio", "95% interval", "Release, s", "Digests")
	for _, keys := range workloads {
		times := alternate(keys, b.turns, today, release)
		ratios := times.today.over(times.release)
		interval := "too few turns"
		if low, high, found := ratios.medianInterval(); found {
			interval = fmt.Sprintf("%.3f–%.3f", low, high)
		}
		digests := "equal"
		if !times.sameDigests {
			digests = "DIFFERENT"
		}
		label := strings.ReplaceAll(strings.TrimPrefix(keys, "task="), "&", " ")
		ratio := fmt.Sprintf("%.3f", ratios.median())
		fmt.Printf(columns, label, ratio, interval, rounded(times.release.median()), digests)
	}
}
