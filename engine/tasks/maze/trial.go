package maze

import (
	"fmt"
	"math"

	"engram/engine/display"
	"engram/engine/task"
)

// screeningPatience is the number of steps on one square after which [Trial.Screen]
// abandons an attempt. A mouse that is only turning about needs one.
const screeningPatience = 4

// Trial is a maze task: the cases on which a mouse is trained, and any on which it is tested.
type Trial struct {
	courses     []*course
	testCourses func() []*course // nil if the task has no test; they are large, so they are built on demand
	knownBound  int              // the result of bound, or 0 until it is needed
	scorer      *sharedScorer    // nil until the first score
}

var _ task.Screener = (*Trial)(nil)

// Ports implements [task.Scored].
func (t *Trial) Ports() task.Ports {
	return task.Ports{
		Inputs:  []string{"ahead-left", "ahead", "ahead-right", "reset"},
		Outputs: []string{"left", "right", "forward"},
		Manual: "A wall is 1, a free square 0 and the cheese -1. reset is 1 on the first step of\n" +
			"each attempt but the first. The mouse turns, then moves; left with right is no turn.",
	}
}

// Cost implements [task.Scored]. One evaluation is a mouse's score in all the cases.
func (t *Trial) Cost() int { return 1 }

// Score implements [task.Scored]. Its parts are the penalties of each attempt at each case.
func (t *Trial) Score(network task.Network, dst *task.Score) { t.score(network, dst, math.MaxInt) }

// Screen implements [task.Screener]. It abandons an attempt when the mouse is stuck
// on one square. It measures drift only on a task whose test has a longer corridor.
func (t *Trial) Screen(network task.Network, dst *task.Score) (drift float32) {
	return t.score(network, dst, screeningPatience)
}

func (t *Trial) score(network task.Network, dst *task.Score, patience int) (drift float32) {
	if t.scorer == nil {
		t.scorer = newSharedScorer(t.courses, t.testCourses != nil)
	}
	drift = t.scorer.run(network, dst, patience)
	dst.Perfect = dst.Solved && int(dst.Fitness) <= t.bound()
	return drift
}

// bound returns a score that no mouse can beat while finding every cheese. In the
// published mazes a mouse can reach it.
func (t *Trial) bound() int {
	if t.knownBound == 0 {
		t.knownBound = lowerBound(t.scorer.overlay, t.courses)
	}
	return t.knownBound
}

// Assess implements [task.Task]. A case of the test is passed by finding its
// cheese, but an optimal mouse wastes no step there either.
func (t *Trial) Assess(network task.Network) task.Assessment {
	var score task.Score
	t.Score(network, &score)
	assessment := task.Assessment{
		Fitness: score.Fitness,
		Solved:  score.Solved,
		Optimal: score.Perfect,
		Summary: t.describeTraining(network, score),
	}
	if t.testCourses == nil {
		return assessment
	}

	test := t.testCourses()
	found, penalty := runAll(test, network)
	direct := penalty == shortestPaths(test)
	assessment.Test = &task.Test{Passed: found, Cases: len(test)}
	assessment.Optimal = score.Perfect && direct
	assessment.Summary += " " + describeTest(found, direct)
	return assessment
}

// runAll counts the attempts that find the cheese, and adds up the penalties of all attempts.
func runAll(courses []*course, network task.Network) (found, penalty int) {
	for _, c := range courses {
		for _, attempt := range c.run(steeredBy(network), func(Frame) {}) {
			penalty += attempt.Penalty
			if attempt.Found {
				found++
			}
		}
	}
	return found, penalty
}

func (t *Trial) describeTraining(network task.Network, score task.Score) string {
	mazes := len(t.courses)
	attempts := len(t.courses[0].limits)
	if !score.Solved {
		found, _ := runAll(t.courses, network)
		if attempts > 1 {
			return fmt.Sprintf("Finds the cheese on %d of %d attempts.", found, attempts*mazes)
		}
		return fmt.Sprintf("Finds the cheese in %d of %s.", found, display.Counted(mazes, "maze"))
	}

	everywhere := "in " + allMazes(mazes)
	if attempts > 1 {
		everywhere = "on every attempt " + everywhere
	}
	if score.Perfect {
		return fmt.Sprintf("Finds the cheese %s with no wasted step.", everywhere)
	}
	return fmt.Sprintf("Finds the cheese %s, with a penalty of %s; no mouse can get below %s.",
		everywhere, display.Count(int(score.Fitness)), display.Count(t.bound()))
}

// describeTest tells how a mouse did in the two cases of a signal maze's test.
func describeTest(found int, direct bool) string {
	var result string
	switch {
	case direct:
		result = "goes straight to the cheese on both sides"
	case found == 2:
		result = "finds the cheese on both sides, but wastes steps"
	case found == 1:
		result = "finds the cheese on one side only"
	default:
		result = "misses the cheese on both sides"
	}
	return fmt.Sprintf("In a corridor of %s it %s.", display.Count(testCorridor), result)
}

func allMazes(mazes int) string {
	switch mazes {
	case 1:
		return "the maze"
	case 2:
		return "both mazes"
	default:
		return "all " + display.Counted(mazes, "maze")
	}
}
