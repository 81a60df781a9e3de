package evolution

import (
	"slices"

	"engram/engine/display"
	"engram/engine/method"
	"engram/engine/methods/internal/validation"
	"engram/engine/methods/senn"
	"engram/engine/methods/senn/internal/scoring"
	"engram/engine/num"
	"engram/engine/task"
)

// stepsBetweenReports is a millisecond or two of work.
const stepsBetweenReports = 10_000

// searchAsPublished runs [senn.SteadyState] on a task. That algorithm needs each
// child's score before it makes the next, so it submits no job.
func searchAsPublished(run *method.Run, problem scoring.Problem, recipe paperRecipe, size int) (method.Stop, error) {
	search := senn.NewSteadyState(num.NewRand(run.Values.Seed(), "published search", 0), problem.Shape, size)
	cost := problem.Task.Cost()
	if run.Remaining() < cost {
		genome, _ := search.Ask()
		return scoring.SetUnscored(run, genome), nil
	}

	evaluate := scoring.Exact(problem)
	best := scoring.NewBestSoFar(run, recipe.leastGain)
	fixed, hasLongTrial := task.OneStart(run.Task)
	statistics := newPaperStatistics(run.Info, size)
	snapshot := statistics.snapshot
	var reportedAt int64 // in network steps
	var evaluation scoring.Evaluation
	for run.Remaining() >= cost {
		genome, origin := search.Ask()
		evaluate(genome, &evaluation)
		run.Spend(cost, evaluation.Steps)
		isBest := best.Consider(genome, &evaluation)

		// The paper's runs were stopped by hand. These are our rules.
		if evaluation.Perfect {
			return method.StopOptimal, nil
		}
		if hasLongTrial && isBest && evaluation.Solved {
			if validation.Endures(run, fixed, senn.NewNetwork(problem.Shape, genome)) {
				return method.StopSolved, nil
			}
		}
		if !hasLongTrial && recipe.patience > 0 && best.Stalled(recipe.patience*size*cost) {
			return method.StopSolved, nil
		}

		place := search.Tell(evaluation.Loss + float64(recipe.geneCost*float64(len(genome.Genes))))
		statistics.record(origin, place, &evaluation.Score)
		if statistics.born == 1 || run.Steps-reportedAt >= stepsBetweenReports {
			reportedAt = run.Steps
			if err := run.Report(snapshot); err != nil {
				return "", err
			}
		}
	}
	return method.StopBudget, nil
}

// paperStatistics follows the population of a [senn.SteadyState], to show its progress.
type paperStatistics struct {
	info    task.Info
	born    int
	members []memberScore // by place in the population
	gains   []method.Gain // by operator
	seen    map[uint64]struct{}
}

type memberScore struct {
	fitness   float64
	behaviour uint64
}

func newPaperStatistics(info task.Info, size int) *paperStatistics {
	s := &paperStatistics{info: info, members: make([]memberScore, size), seen: map[uint64]struct{}{}}
	for _, operator := range senn.Operators {
		s.gains = append(s.gains, method.Gain{Operator: operator.Name})
	}
	return s
}

// record notes a genome that has taken a place in the population.
func (s *paperStatistics) record(origin senn.Origin, place int, score *task.Score) {
	if !origin.Founder {
		gain := &s.gains[origin.Operator]
		gain.Tried++
		if s.info.Better(score.Fitness, s.members[origin.Parent].fitness) {
			gain.Improved++
		}
	}
	s.members[place] = memberScore{fitness: score.Fitness, behaviour: score.Behaviour}
	s.born++
}

func (s *paperStatistics) snapshot() method.Snapshot {
	members := s.members[:min(s.born, len(s.members))]

	// The median is that of evenly spaced members, since sorting 50,000 would be slow.
	const sampleSize = 1000
	var sample []float64
	for i := 0; i < len(members); i += 1 + len(members)/sampleSize {
		sample = append(sample, members[i].fitness)
	}
	clear(s.seen)
	for _, member := range members {
		s.seen[member.behaviour] = struct{}{}
	}

	stage := "Making the first population"
	if pseudoGeneration := s.born / len(s.members); pseudoGeneration > 0 {
		stage = "Pseudo-generation " + display.Count(pseudoGeneration)
	}
	return method.Snapshot{
		Stage:      stage,
		Median:     scoring.Median(sample),
		Behaviours: len(s.seen),
		Gains:      slices.Clone(s.gains),
	}
}
