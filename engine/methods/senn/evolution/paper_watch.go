package evolution

// This file follows the paper's search for those who watch it. Nothing here changes its course.

import (
	"slices"

	"engram/engine/display"
	"engram/engine/method"
	"engram/engine/methods/senn"
	"engram/engine/methods/senn/internal/scoring"
)

// paperWatcher keeps a record of each member of a [senn.SteadyState].
type paperWatcher struct {
	run     *method.Run
	search  *senn.SteadyState
	born    int
	members []paperMember // by place in the population
	gains   []method.Gain // by operator
	seen    map[uint64]struct{}
}

type paperMember struct {
	method.Member
	behaviour uint64
	lineage   *method.Ancestor // nil unless the run keeps one
}

func newPaperWatcher(run *method.Run, search *senn.SteadyState, size int) *paperWatcher {
	w := &paperWatcher{run: run, search: search, members: make([]paperMember, size), seen: map[uint64]struct{}{}}
	for _, operator := range senn.Operators {
		w.gains = append(w.gains, method.Gain{Operator: operator.Name})
	}
	return w
}

// newMember returns the record of a genome that has just been scored.
func (w *paperWatcher) newMember(
	genome *senn.Genome, origin senn.Origin, evaluation *scoring.Evaluation, cost float64,
) paperMember {
	member := paperMember{
		Member:    method.Member{Number: w.run.Evaluations, Fitness: evaluation.Fitness, Genes: len(genome.Genes), Cost: cost},
		behaviour: evaluation.Behaviour,
	}
	if w.run.KeepsLineage {
		member.lineage = &method.Ancestor{Evaluation: member.Number, Model: genome.Packed()}
		if !origin.Founder {
			member.lineage.Parent = w.members[origin.Parent].lineage
			member.lineage.Operators = []string{senn.Operators[origin.Operator].Name}
		}
	}
	return member
}

// beginBirth tells how a child was made, if anyone wants to know. It must come before the
// child takes a place, since that may be its parent's.
func (w *paperWatcher) beginBirth(genome *senn.Genome, origin senn.Origin, child *paperMember, steps int) *method.Birth {
	if origin.Founder || !w.run.WantsBirths() {
		return nil
	}
	birth := &method.Birth{
		Choice:      method.Choice{Drawn: w.membersAt(origin.Drawn)},
		Parent:      w.members[origin.Parent].Member,
		Operators:   []string{senn.Operators[origin.Operator].Name},
		Child:       child.Member,
		Steps:       steps,
		ParentModel: slices.Clone(w.search.Member(origin.Parent)),
		ChildModel:  genome.Packed(),
	}
	if origin.Mate >= 0 {
		birth.Mate = new(w.members[origin.Mate].Member)
	}
	return birth
}

// endBirth adds who left for a child. It must come before that child is recorded.
func (w *paperWatcher) endBirth(birth *method.Birth, place int, drawn []int) {
	birth.Fate = method.ReplacesLoser
	birth.Rivals = w.membersAt(drawn)
	birth.Leaver = new(w.members[place].Member)
}

func (w *paperWatcher) membersAt(places []int) []method.Member {
	members := make([]method.Member, len(places))
	for i, place := range places {
		members[i] = w.members[place].Member
	}
	return members
}

// record notes a genome that has taken a place in the population.
func (w *paperWatcher) record(origin senn.Origin, place int, child *paperMember) {
	if !origin.Founder {
		gain := &w.gains[origin.Operator]
		gain.Tried++
		if w.run.Info.Better(child.Fitness, w.members[origin.Parent].Fitness) {
			gain.Improved++
		}
	}
	w.members[place] = *child
	w.born++
}

// living returns the records of the places that are filled.
func (w *paperWatcher) living() []paperMember { return w.members[:min(w.born, len(w.members))] }

func (w *paperWatcher) snapshot() method.Snapshot {
	members := w.living()

	// The median is that of evenly spaced members, since sorting 50,000 would be slow.
	const sampleSize = 1000
	var sample []float64
	for i := 0; i < len(members); i += 1 + len(members)/sampleSize {
		sample = append(sample, members[i].Fitness)
	}
	clear(w.seen)
	for i := range members {
		w.seen[members[i].behaviour] = struct{}{}
	}

	pseudoGeneration := w.born / len(w.members)
	stage := scoring.FoundingStage
	if pseudoGeneration > 0 {
		stage = "Pseudo-generation " + display.Count(pseudoGeneration)
	}
	snapshot := method.Snapshot{
		Stage:      stage,
		Founding:   pseudoGeneration == 0,
		Median:     scoring.Median(sample),
		Behaviours: len(w.seen),
		Gains:      slices.Clone(w.gains),
	}
	if w.born > 1 { // The first founder alone is no population yet.
		snapshot.Population = w.population
	}
	return snapshot
}

func (w *paperWatcher) population() method.Population {
	population := method.Population{Noun: "genome", Model: func(place int) any { return w.search.Member(place) }}
	for _, member := range w.living() {
		population.Fitness = append(population.Fitness, member.Fitness)
	}
	return population
}
