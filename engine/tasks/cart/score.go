package cart

import (
	"fmt"
	"math"
	"slices"

	"engram/engine/display"
	"engram/engine/internal/lanes"
	"engram/engine/internal/trials"
	"engram/engine/num"
	"engram/engine/task"
)

// Cost implements [task.Scored].
func (t *doublePole) Cost() int { return len(t.scored) }

// Score implements [task.Scored]. With the paper's preset it is the damping
// fitness from the training start. With the quick preset it is the number of
// validation starts that are survived, plus the mean fitness of an episode, which
// is below 1. Either way, to solve the task is to last from the training start.
func (t *doublePole) Score(network task.Network, dst *task.Score) {
	t.ScoreTrials(t.runTeam(task.Solo{Network: network}, t.scored), dst)
}

// ScoreTrials implements [trials.Task].
func (t *doublePole) ScoreTrials(outcomes []task.Outcome, dst *task.Score) {
	*dst = task.Score{Solved: outcomes[0].Solved, Parts: dst.Parts[:0]}
	solved := 0
	for _, outcome := range outcomes {
		dst.Fitness += outcome.Fitness
		dst.Steps += outcome.Steps
		dst.Parts = append(dst.Parts, float32(1/(1+outcome.Fitness)))
		dst.Behaviour = num.Mix(dst.Behaviour, math.Float64bits(outcome.Fitness))
		if outcome.Solved {
			solved++
		}
	}
	dst.Fitness /= float64(len(outcomes))
	if !t.paper {
		dst.Fitness += float64(solved)
	}
}

// RoundSize implements [task.Episodic].
func (t *doublePole) RoundSize() int {
	if t.paper {
		return len(t.scored)
	}
	return roundStarts
}

// RunRound implements [task.Episodic].
func (t *doublePole) RunRound(round int, team task.Team) []task.Outcome {
	return t.runTeam(team, t.plansOfRound(round))
}

// TrainsFromOneStart implements [task.FixedStart].
func (t *doublePole) TrainsFromOneStart() bool { return t.paper }

// Endures implements [task.FixedStart]. The long trial is 100,000 steps.
func (t *doublePole) Endures(network task.Network) (lasts bool, steps int) {
	outcome := t.run(network, plan{start: t.scored[0].start, steps: enduranceSteps})
	return outcome.Solved, outcome.Steps
}

// A fleetRunner takes each member of a fleet through some episodes, side by side.
// It fills outcomes member by member, with the bits that [doublePole.run] would give.
type fleetRunner func(fleet lanes.Fleet, plans []plan, outcomes []task.Outcome)

// runTeam takes each member of a team through some episodes. The outcomes are
// valid until the next call.
func (t *doublePole) runTeam(team task.Team, plans []plan) []task.Outcome {
	count := team.Size() * len(plans)
	t.outcomes = slices.Grow(t.outcomes[:0], count)[:count]
	// A lone episode is quicker by itself than in one lane of many.
	if count > 1 {
		if fleet := lanes.FleetOf(team); fleet != nil {
			if t.runFleet == nil {
				t.runFleet = newFleetRunner(t)
			}
			t.runFleet(fleet, plans, t.outcomes)
			return t.outcomes
		}
	}
	for member := range team.Size() {
		network := team.Member(member)
		for i, p := range plans {
			t.outcomes[member*len(plans)+i] = t.run(network, p)
		}
	}
	return t.outcomes
}

var _ trials.Task = (*doublePole)(nil)

// Trials implements [trials.Task].
func (t *doublePole) Trials() int { return len(t.scored) + testStarts }

// RunTrials implements [trials.Task].
func (t *doublePole) RunTrials(network task.Network, from, to int) []task.Outcome {
	plans := make([]plan, 0, to-from)
	for trial := from; trial < to; trial++ {
		if trial < len(t.scored) {
			plans = append(plans, t.scored[trial])
		} else {
			plans = append(plans, newPlan(testStart(trial-len(t.scored)), episodeSteps))
		}
	}
	return t.runTeam(task.Solo{Network: network}, plans)
}

// Assess implements [task.Task]. Start i of the test is case i+1 of a replay.
func (t *doublePole) Assess(network task.Network) task.Assessment {
	return t.AssessTrials(t.RunTrials(network, 0, t.Trials()))
}

// AssessTrials implements [trials.Task].
func (t *doublePole) AssessTrials(outcomes []task.Outcome) task.Assessment {
	fromTrainingStart := outcomes[0]
	var score task.Score
	t.ScoreTrials(outcomes[:len(t.scored)], &score)
	assessment := task.Assessment{Fitness: score.Fitness, Solved: score.Solved, Test: &task.Test{Cases: testStarts}}
	for _, outcome := range outcomes[len(t.scored):] {
		assessment.Passed = append(assessment.Passed, outcome.Solved)
		if outcome.Solved {
			assessment.Test.Passed++
		}
	}
	assessment.Summary = t.summarise(fromTrainingStart, assessment.Test.Passed)
	return assessment
}

func (t *doublePole) summarise(fromTrainingStart task.Outcome, passed int) string {
	if fromTrainingStart.Solved {
		return fmt.Sprintf("%s for 1,000 steps from the training start, and from %d of the 625 test starts.",
			t.describeSuccess(), passed)
	}
	poles := "upright"
	if t.hanging {
		poles = "hanging"
	}
	return fmt.Sprintf(
		"Fails at step %s from the training start, with %s poles. Lasts 1,000 steps from %d of the 625 test starts.",
		display.Count(fromTrainingStart.Steps), poles, passed)
}
