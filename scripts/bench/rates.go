package main

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"runtime"
	"slices"
	"sync"
	"time"

	"engram/engine"
	"engram/engine/method"
	"engram/engine/task"
	"engram/engine/tasks/maze"
	"engram/engine/tasks/sequence"
)

// leastAgreement allows for the baselines' float64, which sends a few networks another way.
const leastAgreement = 0.9

// The searches of the rows cart, maze and sequence.
const (
	cartKeys     = "task=double-pole&preset=paper"
	mazeKeys     = "task=three-branch&max-evaluations=30000"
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

func (b *bench) hold(c contest) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	s := b.inTurns(func(seed int) []float64 {
		spec := b.spec(c.keys, seed)
		began := time.Now()
		result, err := engine.Run(context.Background(), spec, engine.Options{Threads: 1})
		native := timing{Seconds: time.Since(began).Seconds(), Result: result}
		b.check(err)
		task, want := c.task(result)

		ours := b.search(tuned, spec, 1)
		script := ask[struct {
			Work, Seconds float64
			Scores        []float64
		}](b, "baseline", c.baseline, task)
		plain := b.search(readable, spec, 1)

		b.same(result, ours.Result)
		b.same(result, plain.Result)
		agreed := agreement(script.Scores, want)
		if agreed < leastAgreement {
			b.Fatalf("%s.js does other work than %s: it finds only %.1f%% of its scores", c.baseline, spec.Command(), 100*agreed)
		}
		return []float64{c.rate(ours), script.Work / script.Seconds, c.rate(plain), c.rate(native), 100 * agreed}
	})
	show(c.unit+" a second", s[0])
	show("  in tuned JavaScript", s[1])
	show("  per cent of its scores that are the engine's", s[4])
	showRatio("Times tuned JavaScript", s[0].over(s[1]), 3)
	showRatio("Times the readable implementation", s[0].over(s[2]), 4)
	show("Native, on one core, over this", s[3].over(s[0]))
}

func (b *bench) cart() {
	b.hold(contest{
		baseline: "cart", keys: cartKeys, unit: "Cart steps",
		task: func(result engine.Result) (any, []float64) {
			var model struct{ Tables [][]float64 }
			b.check(json.Unmarshal(result.Model, &model))
			return result.Spec, slices.Concat(model.Tables...)
		},
		// Without the held-out test, whose steps are not counted.
		rate: func(t timing) float64 { return float64(t.Result.Steps) / t.Result.Seconds },
	})
}

func evaluationRate(t timing) float64 { return float64(t.Result.Evaluations) / t.Seconds }

func (b *bench) maze() {
	b.hold(contest{
		baseline: "maze", keys: mazeKeys, unit: "Maze evaluations", rate: evaluationRate,
		task: func(result engine.Result) (any, []float64) {
			r := b.record(result.Spec)
			return map[string]any{"jobs": r.address, "courses": b.courses(result)}, r.scores
		},
	})
}

func (b *bench) sequence() {
	b.hold(contest{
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
		courses = append(courses, map[string]any{"grid": walk.Grid, "x": start.X, "y": start.Y, "heading": start.Heading, "limits": limits})
	}
	return courses
}

// A recording is every genome that a search bred, and what the engine made of each.
type recording struct {
	address string // of the jobs, end to end
	scores  []float64
	steps   []uint64
}

func (b *bench) record(spec engine.Spec) recording {
	worker, err := engine.NewWorker(spec)
	b.check(err)
	var jobs, answers []byte
	var busy sync.Mutex // a job may outlast its run
	_, err = engine.Run(context.Background(), spec, engine.Options{Workers: []method.Worker{func(job []byte) ([]byte, error) {
		answer, err := worker(job)
		busy.Lock()
		defer busy.Unlock()
		jobs, answers = append(jobs, job...), append(answers, answer...)
		return answer, err
	}}})
	b.check(err)
	busy.Lock()
	defer busy.Unlock()

	r, served := recording{address: fmt.Sprintf("/jobs/%s/%d", spec.Task().Name, time.Now().UnixNano())}, jobs
	b.routes.HandleFunc(r.address, func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(served) })
	// The layout of an evaluation, in engine/methods/senn/internal/quick/jobs.go.
	for le, rest := binary.LittleEndian, answers; len(rest) > 0; rest = rest[44+4*le.Uint32(rest[40:]):] {
		r.steps, r.scores = append(r.steps, le.Uint64(rest)>>2), append(r.scores, math.Float64frombits(le.Uint64(rest[16:])))
	}
	return r
}
