package environment

import (
	"fmt"
	"math"
	"strings"

	"engram/engine/num"
	"engram/engine/task"
)

// Ports implements [task.Scored].
func (t *episodic) Ports() task.Ports {
	d := t.description
	manual := fmt.Sprintf("Inputs: %s.\nOutputs, each from -1 to 1: %s.",
		strings.Join(d.Observations, ", "), strings.Join(d.Actions, ", "))
	return task.Ports{Inputs: d.Observations, Outputs: d.Actions, ActionScale: 1, Manual: manual}
}

// RoundSize implements [task.Episodic].
func (t *episodic) RoundSize() int { return roundStarts }

// RunRound implements [task.Episodic].
func (t *episodic) RunRound(round int, team task.Team) []task.Outcome {
	t.outcomes = t.outcomes[:0]
	for member := range team.Size() {
		network := team.Member(member)
		for i := range roundStarts {
			t.outcomes = append(t.outcomes, t.run(network, roundStart(round, i), nil))
		}
	}
	return t.outcomes
}

// Cost implements [task.Scored].
func (t *episodic) Cost() int { return validationStarts }

// Score implements [task.Scored].
func (t *episodic) Score(network task.Network, dst *task.Score) {
	*dst = task.Score{Solved: true, Parts: dst.Parts[:0]}
	for i := range validationStarts {
		outcome := t.run(network, validationStart(i), nil)
		dst.Fitness += outcome.Fitness
		dst.Solved = dst.Solved && outcome.Solved
		dst.Steps += outcome.Steps
		dst.Parts = append(dst.Parts, float32(-outcome.Fitness))
		dst.Behaviour = num.Mix(dst.Behaviour, math.Float64bits(outcome.Fitness))
	}
	dst.Fitness /= validationStarts
}

// Assess implements [task.Task]. A network is optimal if it solves every start,
// those of the test included.
func (t *episodic) Assess(network task.Network) task.Assessment {
	var score task.Score
	t.Score(network, &score)
	assessment := task.Assessment{Fitness: score.Fitness, Solved: score.Solved, Test: &task.Test{Cases: testStarts}}
	totalReward := 0.0
	for i := range testStarts {
		outcome := t.run(network, testStart(i), nil)
		totalReward += outcome.Fitness
		assessment.Passed = append(assessment.Passed, outcome.Solved)
		if outcome.Solved {
			assessment.Test.Passed++
		}
	}
	assessment.Optimal = score.Solved && assessment.Test.Passed == testStarts
	assessment.Summary = fmt.Sprintf("Solves %d of the %d test starts, with a mean reward of %.4g.",
		assessment.Test.Passed, testStarts, totalReward/testStarts)
	return assessment
}
