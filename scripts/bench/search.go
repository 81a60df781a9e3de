package main

// This file compares whole runs of senn's quick search with the release's.

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"sync"

	"engram/engine"
)

const (
	// searchTurns is the default number of seeds of the row search, and wholeRunTurns of the row whole-run.
	searchTurns   = 20
	wholeRunTurns = 3
	// firstFreshSeed begins the seeds of those rows. No recipe was tuned on them.
	firstFreshSeed = 601
	// rivalBudget is where a run of cma-es that has not solved its maze is given up.
	rivalBudget = 100_000
)

var (
	mazeTasks = []string{
		"t-maze-signal", "t-maze-counting", "many-branch", "t-maze-exploration", "double-t-maze", "three-branch",
	}
	allTasks = slices.Concat(mazeTasks, []string{"majority", "two-in-a-row", "three-in-a-row", "anbncn"})
)

// outcomes are those of one build on one task, seed by seed.
type outcomes struct {
	toSolve, evaluations, fitness, seconds series
	solved, optimal                        int
}

// An outcome is what a row needs of one run. A run that never solves its task counts as
// solving it with its last evaluation.
type outcome struct {
	SolvedAt, Evaluations int
	Fitness               float64
	Solved, Optimal       bool
	processorSeconds      float64
}

// searchQuality runs every maze and sequence task to its end, on both command lines.
func (b *bench) searchQuality() {
	const columns = "%-19s %-24s %-8s %-8s %-16s %-6s %-6s %s\n"
	fmt.Printf("Seeds %d to %d. Each pair is %s and then today.\n", firstFreshSeed, firstFreshSeed+b.turns-1, b.commit)
	fmt.Println("Evaluations and processor time are geometric means, and the penalty is a mean.")
	fmt.Printf(columns, "Task", "Evaluations to solve", "Solved", "Optimal", "Final penalty", "Spent", "Time", "cma-es")
	var sooner, quicker series
	for i, task := range allTasks {
		before := b.onEverySeed(b.commandRunner(".cache/bench/release", task))
		now := b.onEverySeed(b.commandRunner(".cache/bench/today", task))
		toSolve := now.toSolve.geometricMean()
		sooner = append(sooner, toSolve/before.toSolve.geometricMean())
		quicker = append(quicker, now.seconds.geometricMean()/before.seconds.geometricMean())
		rival := ""
		if i < len(mazeTasks) {
			other := b.onEverySeed(b.rivalRunner(task))
			rival = fmt.Sprintf("%.0f, solving %d; ours over it %.2f",
				other.toSolve.geometricMean(), other.solved, toSolve/other.toSolve.geometricMean())
		}
		fmt.Printf(columns, task,
			fmt.Sprintf("%.0f, %.0f (%.2f)", before.toSolve.geometricMean(), toSolve, sooner[i]),
			fmt.Sprintf("%d, %d", before.solved, now.solved), fmt.Sprintf("%d, %d", before.optimal, now.optimal),
			fmt.Sprintf("%.1f, %.1f", before.fitness.mean(), now.fitness.mean()),
			fmt.Sprintf("%.2f", now.evaluations.geometricMean()/before.evaluations.geometricMean()),
			fmt.Sprintf("%.2f", quicker[i]), rival)
	}
	show("Evaluations to solve over the release's, all ten tasks", rounded(sooner.geometricMean()))
	show("Processor time over the release's, all ten tasks", rounded(quicker.geometricMean()))
}

// onEverySeed makes a run for each turn, as many at once as there are cores.
func (b *bench) onEverySeed(run func(seed int) outcome) (all outcomes) {
	each := make([]outcome, b.turns)
	cores := make(chan struct{}, runtime.NumCPU())
	var running sync.WaitGroup
	for turn := range each {
		cores <- struct{}{}
		running.Go(func() {
			each[turn] = run(firstFreshSeed + turn)
			<-cores
		})
	}
	running.Wait()

	for _, o := range each {
		toSolve := o.Evaluations
		if o.Solved {
			toSolve = o.SolvedAt
			all.solved++
		}
		if o.Optimal {
			all.optimal++
		}
		all.toSolve = append(all.toSolve, float64(toSolve))
		all.evaluations = append(all.evaluations, float64(o.Evaluations))
		all.fitness = append(all.fitness, o.Fitness)
		all.seconds = append(all.seconds, o.processorSeconds)
	}
	return all
}

// commandRunner runs a task at its defaults with some command line, on one core.
func (b *bench) commandRunner(program, task string) func(seed int) outcome {
	return func(seed int) (o outcome) {
		keys := fmt.Sprintf("task=%s&seed=%d", task, seed)
		o.processorSeconds = b.runCommand(program, keys, &o)
		return o
	}
}

// runCommand makes a run on one core, and reads its result into dst. It returns the user
// and system time, which other programs on the machine disturb less than they do the elapsed time.
func (b *bench) runCommand(program, keys string, dst any) (seconds float64) {
	command := exec.Command(program, "run", "--link", keys, "--workers", "1", "--json")
	command.Env = append(os.Environ(), "GOMAXPROCS=1") // Idle cores would add the time that they spin.
	command.Stderr = os.Stderr
	output, err := command.Output()
	if err != nil {
		b.Fatalf("%s: %v", command, err)
	}
	b.check(json.Unmarshal(output, dst))
	return (command.ProcessState.UserTime() + command.ProcessState.SystemTime()).Seconds()
}

// rivalRunner runs cma-es up to its first solution.
func (b *bench) rivalRunner(task string) func(seed int) outcome {
	return func(seed int) outcome {
		spec := b.spec(fmt.Sprintf("task=%s&method=cma-es&max-evaluations=%d", task, rivalBudget), seed)
		ctx, stop := context.WithCancel(context.Background())
		defer stop()
		stopIfSolved := func(progress engine.Progress) {
			if progress.Solved {
				stop()
			}
		}
		result, err := engine.Run(ctx, spec, engine.Options{Threads: 1, Progress: stopIfSolved})
		b.check(err)
		o := outcome{Evaluations: result.Evaluations, Solved: result.Solved}
		if result.SolvedAt != nil {
			o.SolvedAt = *result.SolvedAt
		}
		return o
	}
}

// wholeRun times each maze and sequence task from Evolve to its result, on both sites.
func (b *bench) wholeRun() {
	fmt.Printf("Seconds on the page, as geometric means over seeds %d to %d: %s, today, and their ratio.\n",
		firstFreshSeed, firstFreshSeed+b.turns-1, b.commit)
	var ratios series
	for _, task := range allTasks {
		before, now := b.secondsOnSite("/release/", task), b.secondsOnSite("/site/", task)
		ratios = append(ratios, now/before)
		show(task, fmt.Sprintf("%.2f, %.2f (%.2f)", before, now, now/before))
	}
	show("A whole run over the release's, all ten tasks", rounded(ratios.geometricMean()))
}

// secondsOnSite returns the geometric mean of a task's runs at the defaults of some site.
func (b *bench) secondsOnSite(site, task string) float64 {
	tab := b.chromium.NewTab(b)
	defer tab.Close()
	tab.Visit(b.address + site + "#task=" + task)
	var seconds series
	for turn := range b.turns {
		keys := map[string]any{"task": task, "seed": firstFreshSeed + turn}
		seconds = append(seconds, secondsOnPage(tab, keys))
	}
	return seconds.geometricMean()
}
