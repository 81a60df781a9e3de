package maze

import (
	"fmt"
	"math"
	"strings"

	"engram/engine/display"
	"engram/engine/input"
	"engram/engine/task"
)

// Trial is a set of mazes. It implements [task.Scored] and [task.Screener].
type Trial struct {
	courses []*course
	heldOut func() []*course // nil if nothing is held out
	least   int              // see bound; 0 until it is known
	pack    *pack            // nil until the first score
}

// Ports implements [task.Scored].
func (t *Trial) Ports() task.Ports {
	return task.Ports{
		Inputs:  []string{"ahead-left", "ahead", "ahead-right", "reset"},
		Outputs: []string{"left", "right", "forward"},
		Manual: "A wall is 1, a free square 0 and the cheese -1. reset is 1 on the first step of\n" +
			"each attempt but the first. The mouse turns, then moves; left with right is no turn.",
	}
}

// Cost implements [task.Scored]. One evaluation is a mouse's score in all the mazes.
func (t *Trial) Cost() int { return 1 }

// Score implements [task.Scored]. Its parts are the penalties of each attempt
// at each case.
func (t *Trial) Score(network task.Network, dst *task.Score) { t.score(network, dst, math.MaxInt) }

// Screen implements [task.Screener]. It gives up an attempt when the mouse has
// spent four steps on one square; turning about takes only one.
func (t *Trial) Screen(network task.Network, dst *task.Score) float32 {
	return t.score(network, dst, 4)
}

func (t *Trial) score(network task.Network, dst *task.Score, patience int) (drift float32) {
	if t.pack == nil {
		t.pack = newPack(t.courses, t.heldOut != nil)
	}
	drift = t.pack.run(network, dst, patience)
	dst.Perfect = dst.Solved && int(dst.Fitness) <= t.bound()
	return drift
}

// bound returns a score that no mouse that finds every cheese can beat. For the
// built-in mazes it can be reached.
func (t *Trial) bound() int {
	if t.least == 0 {
		t.least = lowerBound(t.pack.atlas, t.courses)
	}
	return t.least
}

// Assess implements [task.Scored]. A held-out case is passed by finding its
// cheese, but an optimal mouse wastes no step there either.
func (t *Trial) Assess(network task.Network) task.Assessment {
	var score task.Score
	t.Score(network, &score)
	a := task.Assessment{Fitness: score.Fitness, Solved: score.Solved, Optimal: score.Perfect}

	everywhere := "in " + all(len(t.courses), "maze")
	tries := len(t.courses[0].limits)
	if tries > 1 {
		everywhere = "on every attempt " + everywhere
	}
	switch {
	case score.Perfect:
		a.Summary = fmt.Sprintf("Finds the cheese %s with no wasted step.", everywhere)
	case score.Solved:
		a.Summary = fmt.Sprintf("Finds the cheese %s, with a penalty of %s; no mouse can get below %s.",
			everywhere, display.Count(int(score.Fitness)), display.Count(t.bound()))
	default:
		found, _ := tally(t.courses, network)
		if a.Summary = fmt.Sprintf("Finds the cheese in %d of %s.", found, count(len(t.courses), "maze")); tries > 1 {
			a.Summary = fmt.Sprintf("Finds the cheese on %d of %d attempts.", found, tries*len(t.courses))
		}
	}
	if t.heldOut == nil {
		return a
	}

	test := t.heldOut()
	found, penalty := tally(test, network)
	direct := penalty == shortest(test)
	a.Test, a.Optimal = &task.Test{Passed: found, Cases: len(test)}, a.Optimal && direct
	verdict := [...]string{"misses the cheese on both sides", "finds the cheese on one side only", "finds the cheese on both sides, but wastes steps"}[found]
	if direct {
		verdict = "goes straight to the cheese on both sides"
	}
	a.Summary += fmt.Sprintf(" In a corridor of %s it %s.", display.Count(heldOutCorridor), verdict)
	return a
}

// tally counts the attempts that find the cheese, and adds up their penalties.
func tally(courses []*course, network task.Network) (found, penalty int) {
	for _, c := range courses {
		for _, attempt := range c.run(steeredBy(network), func(Frame) {}) {
			if penalty += attempt.Penalty; attempt.Found {
				found++
			}
		}
	}
	return found, penalty
}

// Play implements [task.Scored]. Under Scene.Hand the network watches: it gets
// the same senses, and its moves are ignored.
func (t *Trial) Play(network task.Network, scene task.Scene) (*task.Replay, error) {
	if scene.Case < 0 || scene.Case >= len(t.courses) {
		return nil, input.KeyErrorf("case", "%d is not one of 0 to %d", scene.Case, len(t.courses)-1)
	}
	m := steeredBy(network)
	if scene.Hand != nil {
		var err error
		if m, err = steeredByHand(*scene.Hand, m); err != nil {
			return nil, err
		}
	}
	names := make([]string, len(t.courses))
	for i, c := range t.courses {
		names[i] = c.name
	}
	c, replay := t.courses[scene.Case], task.NewReplay(network, names)
	replay.Training = len(t.courses)
	recording := &Replay{Grid: marked(c.rows, c.goal, cheese)}
	replay.World = recording
	recording.Attempts = c.run(m, func(frame Frame) {
		recording.Frames = append(recording.Frames, frame)
		replay.AddFrame(network)
	})
	replay.Outcome, replay.Success = outcome(recording.Attempts)
	return replay, nil
}

func steeredByHand(moves []float64, watcher mouse) (mouse, error) {
	for i, move := range moves {
		if move != math.Trunc(move) || move < 0 || move > TurnLeft+TurnRight+Forward {
			return nil, input.KeyErrorf("hand", "move %d is %v, and must be a sum of 1 (left), 2 (right) and 4 (forward)", i+1, move)
		}
	}
	return func(senses []float32) (move int, ok bool) {
		if len(moves) == 0 {
			return 0, false
		}
		watcher(senses)
		move, moves = int(moves[0]), moves[1:]
		return move, true
	}, nil
}

// outcome tells how a lifetime went, and whether every attempt found the cheese.
func outcome(attempts []Attempt) (sentence string, success bool) {
	success = true
	clauses, bumps := make([]string, len(attempts)), 0
	for i, a := range attempts {
		object := "it"
		if i == 0 {
			object = "the cheese"
		}
		switch {
		case a.Found && i > 0 && attempts[i-1].Found:
			clauses[i] = "in " + display.Count(a.Steps)
		case a.Found:
			clauses[i] = "finds " + object + " in " + count(a.Steps, "step")
		case a.Steps == a.Limit:
			clauses[i] = "misses " + object + " in its " + count(a.Steps, "step")
		case a.Steps == 0:
			clauses[i] = "stands at the start"
		default:
			clauses[i] = "is looking for " + object + " after " + count(a.Steps, "step")
		}
		success, bumps = success && a.Found, bumps+a.Bumps
	}
	sentence = strings.Join(clauses, ", then ")
	if bumps > 0 {
		sentence += ", with " + count(bumps, "bump")
	}
	return strings.ToUpper(sentence[:1]) + sentence[1:] + ".", success
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return display.Count(n) + " " + noun + "s"
}

func all(n int, noun string) string {
	switch n {
	case 1:
		return "the " + noun
	case 2:
		return "both " + noun + "s"
	}
	return "all " + count(n, noun)
}
