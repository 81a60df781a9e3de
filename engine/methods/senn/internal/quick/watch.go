package quick

// This file follows [Search] for those who watch it. Nothing here changes its course.

import (
	"slices"

	"engram/engine/method"
	"engram/engine/methods/senn"
	"engram/engine/methods/senn/internal/scoring"
)

// estimates is the [method.Population.Scoring] of a recipe with an evaluator of its own.
const estimates = "To save time, the search stops scoring a network that is doing badly, and estimates the rest."

func (r Recipe) scoring() string {
	if r.Evaluator == nil {
		return ""
	}
	return estimates
}

// operatorNames names some mutations, which are indices into the recipe's.
func (r Recipe) operatorNames(mutations []int) (names []string) {
	for _, index := range mutations {
		names = append(names, r.Mutations[index].Name)
	}
	return names
}

// lineagesOf files the lineages of some members under their numbers.
func lineagesOf(members []*individual) map[int]*method.Ancestor {
	lineages := map[int]*method.Ancestor{}
	for _, member := range members {
		lineages[member.number] = member.lineage
	}
	return lineages
}

// noteLineage adds a child to the lineages of its voyage, and returns its own. That is nil
// unless the run keeps them.
func (s *search) noteLineage(v voyage, child *arrival) *method.Ancestor {
	if !s.run.KeepsLineage {
		return nil
	}
	lineage := &method.Ancestor{
		Evaluation: child.number, Operators: s.operatorNames(child.mutations), Model: slices.Clone(child.genome),
	}
	switch {
	case child.parent != 0:
		lineage.Parent = v.lineages[child.parent]
	case len(child.mutations) > 0: // Only the mutants of an Ancestor are founders with mutations.
		lineage.Parent = s.givenAncestor
	case s.Ancestor != nil:
		s.givenAncestor = lineage
	}
	v.lineages[child.number] = lineage
	return lineage
}

// prunedLineage returns the record of a pruned genome, if the run keeps one.
func (s *search) prunedLineage(pruned *senn.Genome, unpruned *method.Ancestor) *method.Ancestor {
	if !s.run.KeepsLineage {
		return nil
	}
	return &method.Ancestor{
		Evaluation: s.run.Evaluations, Operators: []string{method.Simplify}, Model: pruned.Packed(), Parent: unpruned,
	}
}

func (s *search) snapshot() method.Snapshot {
	members := s.home.members
	behaviours := len(members)
	if !s.Niches {
		seen := map[uint64]bool{}
		for _, member := range members {
			seen[member.Behaviour] = true
		}
		behaviours = len(seen)
	}
	founding := s.run.Evaluations-s.era.foundedAt <= s.Population*s.scoreCost
	stage := "Searching"
	switch {
	case s.run.Best.Solved:
		stage = "Polishing"
	case founding:
		stage = scoring.FoundingStage
	}
	return method.Snapshot{
		Stage:      method.StageAfterRestarts(stage, s.era.number),
		Founding:   founding && s.era.number == 0,
		Median:     scoring.Median(s.fitnesses()),
		Behaviours: behaviours,
		Gains:      slices.Clone(s.gains),
		Population: s.describePopulation,
	}
}

func (s *search) fitnesses() []float64 {
	fitnesses := make([]float64, len(s.home.members))
	for i, member := range s.home.members {
		fitnesses[i] = member.Fitness
	}
	return fitnesses
}

func (s *search) describePopulation() method.Population {
	return method.Population{
		Noun: "genome", Fitness: s.fitnesses(), Scoring: s.scoring(),
		Model: func(index int) any { return s.home.members[index].genome },
	}
}
