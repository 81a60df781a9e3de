package main

import (
	"context"
	"encoding/json"
	"runtime"
	"slices"
	"time"

	"engram/engine"
	"engram/engine/task"
	"engram/engine/tasks/maze"
	"engram/engine/tasks/sequence"
)

// leastAgreement is the share of a baseline's scores that must match the engine's. It is
// below 1 because the baselines use float64, in which a few networks behave differently.
const leastAgreement = 0.9

// The searches of the rows cart, maze and sequence. The baselines in JavaScript know no roles.
const (
	cartKeys     = "task=double-pole&preset=paper"
	mazeKeys     = "task=three-branch&roles=false&max-evaluations=30000"
	sequenceKeys = "task=three-in-a-row&max-evaluations=15000"
)

// A contest is one search on one worker, against JavaScript that scores the same networks.
type contest struct {
	baseline, keys, unit string
	// task returns what the baseline needs, and the scores that it must find.
	task func(engine.Result) (task any, scores []float64)
	// rate counts a run's work in a second.
	rate func(timing) float64
}

// runContest measures a search in each build and in its baseline, and prints the rates.
func (b *bench) runContest(c contest) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	measures := b.inTurns(func(seed int) []float64 {
		spec := b.spec(c.keys, seed)
		began := time.Now()
		result, err := engine.Run(context.Background(), spec, engine.Options{Threads: 1})
		native := timing{Seconds: time.Since(began).Seconds(), Result: result}
		b.check(err)
		task, want := c.task(result)

		ours := b.search(tuned, spec, 1)
		script := callHarness[struct {
			Work, Seconds float64
			Scores        []float64
		}](b, "baseline", c.baseline, task)
		plain := b.search(readable, spec, 1)

		b.requireSameDigest(result, ours.Result)
		b.requireSameDigest(result, plain.Result)
		agreed := agreement(script.Scores, want)
		if agreed < leastAgreement {
			b.Fatalf("%s.js does other work than %s: it finds only %.1f%% of its scores",
				c.baseline, spec.Command(), 100*agreed)
		}
		return []float64{c.rate(ours), script.Work / script.Seconds, c.rate(plain), c.rate(native), 100 * agreed}
	})
	worker, script, plain, native, agreed := measures[0], measures[1], measures[2], measures[3], measures[4]
	show(c.unit+" a second", worker)
	show("  in tuned JavaScript", script)
	show("  per cent of its scores that are the engine's", agreed)
	showRatio("Times tuned JavaScript", worker.over(script), 3)
	showRatio("Times the readable implementation", worker.over(plain), 4)
	show("Native, on one core, over this", native.over(worker))
}

func (b *bench) cart() {
	b.runContest(contest{
		baseline: "cart", keys: cartKeys, unit: "Cart steps",
		task: func(result engine.Result) (any, []float64) {
			var model struct{ Tables [][]float64 }
			b.check(json.Unmarshal(result.Model, &model))
			return result.Spec, slices.Concat(model.Tables...)
		},
		// The result's own time leaves out the held-out test, whose steps are not counted.
		rate: func(t timing) float64 { return float64(t.Result.Steps) / t.Result.Seconds },
	})
}

func evaluationRate(t timing) float64 { return float64(t.Result.Evaluations) / t.Seconds }

func (b *bench) maze() {
	b.runContest(contest{
		baseline: "maze", keys: mazeKeys, unit: "Maze evaluations", rate: evaluationRate,
		task: func(result engine.Result) (any, []float64) {
			r := b.record(result.Spec)
			return map[string]any{"jobs": r.address, "courses": b.courses(result)}, r.scores
		},
	})
}

func (b *bench) sequence() {
	b.runContest(contest{
		baseline: "sequence", keys: sequenceKeys, unit: "Sequence evaluations", rate: evaluationRate,
		task: func(result engine.Result) (any, []float64) {
			var tapes []any
			for _, replay := range b.trainingCases(result) {
				tape := replay.World.(*sequence.Replay)
				bits := make([]int, len(tape.Symbols))
				for i, symbol := range tape.Symbols {
					if symbol == "1" {
						bits[i] = 1
					}
				}
				tapes = append(tapes, map[string]any{"bits": bits, "target": tape.Targets[len(bits)-1]})
			}
			r := b.record(result.Spec)
			return map[string]any{"jobs": r.address, "tapes": tapes, "steps": r.steps}, r.scores
		},
	})
}

// trainingCases replays a result on each case that it was trained on.
func (b *bench) trainingCases(result engine.Result) (replays []*task.Replay) {
	model, err := engine.Load(result.Spec, result.Model)
	b.check(err)
	for len(replays) == 0 || len(replays) < replays[0].Training {
		replay, err := model.Replay(engine.Scene{Case: len(replays)})
		b.check(err)
		replays = append(replays, replay)
	}
	return replays
}

// courses returns a run's mazes as walk.js takes them.
func (b *bench) courses(result engine.Result) (courses []any) {
	for _, replay := range b.trainingCases(result) {
		walk := replay.World.(*maze.Replay)
		var limits []int
		for _, attempt := range walk.Attempts {
			limits = append(limits, attempt.Limit)
		}
		start := walk.Frames[0]
		courses = append(courses, map[string]any{
			"grid": walk.Grid, "x": start.X, "y": start.Y, "heading": start.Heading, "limits": limits,
		})
	}
	return courses
}
