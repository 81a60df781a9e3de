package evolution

import (
	"engram/engine/method"
	"engram/engine/methods/internal/validation"
	"engram/engine/methods/senn"
	"engram/engine/methods/senn/internal/kernel"
	"engram/engine/methods/senn/internal/scoring"
	"engram/engine/num"
	"engram/engine/task"
)

const (
	// workBetweenReports is a millisecond or two, in network steps.
	workBetweenReports = 10_000
	// workOfABirth is about what it takes to make a child, whose score may need no step.
	workOfABirth = 20
	// scoresPerMember is how many scores the search remembers, for each member of its population.
	scoresPerMember = 2
)

// searchAsPublished runs [senn.SteadyState] on a task. That algorithm needs each
// child's score before it makes the next, so it submits no job.
func searchAsPublished(run *method.Run, problem scoring.Problem, recipe paperRecipe) (method.Stop, error) {
	settings := steadyStateSettings(run.Values)
	geneCost := run.Values.Float(geneCostKey)
	search := senn.NewSteadyState(num.NewRand(run.Values.Seed(), "published search", 0), problem.Shape, settings)
	cost := problem.Task.Cost()
	if run.Remaining() < cost {
		genome, _ := search.Ask()
		return scoring.SetUnscored(run, genome), nil
	}

	evaluate := paperEvaluator(problem, recipe.recall, settings.Size)
	best := scoring.NewBestSoFar(run, recipe.leastGain.share)
	converging := convergence{least: recipe.leastGain}
	if run.Values.Has(patienceKey) {
		converging.patience = run.Values.Int(patienceKey) * settings.Size * cost
	}
	fixed, hasLongTrial := task.OneStart(run.Task)
	watcher := newPaperWatcher(run, search, settings.Size)
	snapshot := watcher.snapshot
	work := 0 // since the last report
	var evaluation scoring.Evaluation
	for run.Remaining() >= cost {
		genome, origin := search.Ask()
		evaluate(genome, &evaluation)
		run.Spend(cost, evaluation.Steps)
		child := watcher.newMember(genome, origin, &evaluation, evaluation.Loss+float64(geneCost*float64(len(genome.Genes))))
		// Of two genomes with the best possible score, the one that the search prefers is the result.
		evaluation.Flaw = child.Cost
		isBest := best.Consider(genome, &evaluation, child.lineage)
		if isBest {
			converging.noteBest(run, child.Cost)
		}

		birth := watcher.beginBirth(genome, origin, &child, evaluation.Steps)
		place, drawn := search.Tell(child.Cost)
		if birth != nil {
			watcher.endBirth(birth, place, drawn)
		}
		watcher.record(origin, place, &child)
		if birth != nil {
			run.ShowBirth(*birth)
		}

		// The paper's runs were stopped by hand. These are our rules.
		if evaluation.Perfect && !recipe.simplifies {
			return method.StopOptimal, nil
		}
		if hasLongTrial && isBest && evaluation.Solved {
			if validation.Endures(run, fixed, senn.NewNetwork(problem.Shape, genome)) {
				return method.StopSolved, nil
			}
		}
		if !hasLongTrial && converging.reached(run) {
			return stopFor(run, method.StopSolved), nil
		}

		work += workOfABirth + evaluation.Steps
		if watcher.born == 1 || work >= workBetweenReports {
			work = 0
			if err := run.Report(snapshot); err != nil {
				return "", err
			}
		}
	}
	return stopFor(run, method.StopBudget), nil
}

// paperEvaluator returns an evaluator that gives the task's own score, with as little work as it may.
func paperEvaluator(problem scoring.Problem, recall recall, population int) scoring.Evaluator {
	switch recall {
	case recallScores:
		return scoring.Remembering(problem, problem.NewNetwork(), scoresPerMember*population)
	case recallScoresAndSteps:
		return scoring.Remembering(problem, kernel.NewAutomaton(problem.Shape), scoresPerMember*population)
	default:
		return scoring.Exact(problem)
	}
}

// stopFor returns a reason for the end of a run, unless the run has the best possible score.
func stopFor(run *method.Run, reason method.Stop) method.Stop {
	if run.Best.Perfect {
		return method.StopOptimal
	}
	return reason
}
