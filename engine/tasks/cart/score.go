package cart

import (
	"fmt"
	"math"
	"slices"

	"engram/engine/display"
	"engram/engine/internal/lanes"
	"engram/engine/num"
	"engram/engine/task"
)

// Cost implements [task.Scored].
func (t *balancing) Cost() int { return len(t.training) }

// Score implements [task.Scored]. With the paper's preset it is the damping
// fitness from the training start. With the quick preset it is the number of
// validation starts that are survived, plus the mean fitness of an episode, which
// is below 1. Either way, to solve the task is to last from the training start.
func (t *balancing) Score(network task.Network, dst *task.Score) {
	outcomes := t.runTeam(task.Solo{Network: network}, t.training)
	*dst = task.Score{Solved: outcomes[0].Solved, Parts: dst.Parts[:0]}
	survivors := 0
	for _, outcome := range outcomes {
		dst.Fitness += outcome.Fitness
		dst.Steps += outcome.Steps
		dst.Parts = append(dst.Parts, float32(1/(1+outcome.Fitness)))
		dst.Behaviour = num.Mix(dst.Behaviour, math.Float64bits(outcome.Fitness))
		if outcome.Solved {
			survivors++
		}
	}
	dst.Fitness /= float64(len(outcomes))
	if !t.paper {
		dst.Fitness += float64(survivors)
	}
}

// RoundSize implements [task.Episodic].
func (t *balancing) RoundSize() int {
	if t.paper {
		return len(t.training)
	}
	return roundStarts
}

// RunRound implements [task.Episodic].
func (t *balancing) RunRound(round int, team task.Team) []task.Outcome {
	return t.runTeam(team, t.trialsOf(round))
}

// TrainsFromOneStart implements [task.FixedStart].
func (t *balancing) TrainsFromOneStart() bool { return t.paper }

// Endures implements [task.FixedStart]. The long trial is 100,000 steps.
func (t *balancing) Endures(network task.Network) (lasts bool, steps int) {
	outcome := t.run(network, trial{start: t.training[0].start, length: enduranceSteps})
	return outcome.Solved, outcome.Steps
}

// A fleetRunner takes each member of a fleet through some trials, side by side.
// It fills outcomes member by member, with the bits that [balancing.run] would give.
type fleetRunner func(fleet lanes.Fleet, trials []trial, outcomes []task.Outcome)

// runTeam takes each member of a team through some trials. The outcomes are
// valid until the next call.
func (t *balancing) runTeam(team task.Team, trials []trial) []task.Outcome {
	count := team.Size() * len(trials)
	t.outcomes = slices.Grow(t.outcomes[:0], count)[:count]
	// A lone episode is quicker by itself than in one lane of many.
	if count > 1 {
		if fleet := lanes.FleetOf(team); fleet != nil {
			if t.runFleet == nil {
				t.runFleet = newFleetRunner(t)
			}
			t.runFleet(fleet, trials, t.outcomes)
			return t.outcomes
		}
	}
	for member := range team.Size() {
		network := team.Member(member)
		for i, plan := range trials {
			t.outcomes[member*len(trials)+i] = t.run(network, plan)
		}
	}
	return t.outcomes
}

// Assess implements [task.Task]. Start i of the test is case i+1 of a replay.
func (t *balancing) Assess(network task.Network) task.Assessment {
	var score task.Score
	t.Score(network, &score)
	fromTrainingStart := t.outcomes[0]

	assessment := task.Assessment{Fitness: score.Fitness, Solved: score.Solved, Test: &task.Test{Cases: testStarts}}
	trials := make([]trial, testStarts)
	for i := range trials {
		trials[i] = from(testStart(i), episodeSteps)
	}
	for _, outcome := range t.runTeam(task.Solo{Network: network}, trials) {
		assessment.Passed = append(assessment.Passed, outcome.Solved)
		if outcome.Solved {
			assessment.Test.Passed++
		}
	}
	assessment.Summary = t.summary(fromTrainingStart, assessment.Test.Passed)
	return assessment
}

func (t *balancing) summary(fromTrainingStart task.Outcome, passed int) string {
	if fromTrainingStart.Solved {
		return fmt.Sprintf("%s for 1,000 steps from the training start, and from %d of the 625 test starts.",
			t.feat(), passed)
	}
	physics := "upright"
	if t.hanging {
		physics = "hanging"
	}
	return fmt.Sprintf(
		"Fails at step %s from the training start, with %s poles. Lasts 1,000 steps from %d of the 625 test starts.",
		display.Count(fromTrainingStart.Steps), physics, passed)
}

// feat begins a sentence about a success.
func (t *balancing) feat() string {
	if t.hanging {
		return "Keeps the cart and its hanging poles within bounds"
	}
	return "Balances both upright poles"
}
