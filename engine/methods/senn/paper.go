package senn

import (
	"slices"

	"engram/engine/display"
	"engram/engine/method"
	"engram/engine/methods/internal/validation"
	"engram/engine/num"
	"engram/engine/task"
)

// The constants of §3.3 and §4.1.2.
const (
	parentTournament  = 7
	removalTournament = 10
	fewestGenes       = 3
	mostGenes         = 15
	publishedGeneCost = 0.1
)

// cartGeneCost is a tenth of what a step earns, as the published cost is in a maze.
const cartGeneCost = 1e-5

// steadyState is the paper's genetic algorithm (§3.3). It makes and places one
// child at a time, so it is serial and submits no job.
type steadyState struct {
	run     *method.Run
	breeder *breeder
	members []member
	gains   []method.Gain
	second  Genome              // the mate of a crossover
	seen    map[uint64]struct{} // scratch for counting behaviours
}

// A member keeps its genome packed: populations run to 50,000.
type member struct {
	genome    []byte
	cost      float64
	fitness   float64
	behaviour uint64
}

func searchAsPublished(run *method.Run) (method.Stop, error) {
	b := &breeder{Rand: num.NewRand(run.Values.Seed(), "published search", 0), shape: ShapeOf(run.Problem)}
	size := run.Values.Int(populationKey)
	s := &steadyState{run: run, breeder: b, members: make([]member, 0, size), seen: map[uint64]struct{}{}}
	b.mate = func() *Genome {
		s.second.unpack(s.tournament(parentTournament, 1).genome)
		return &s.second
	}
	for _, operator := range publishedOperators {
		s.gains = append(s.gains, method.Gain{Operator: operator.name})
	}

	var child Genome
	var v verdict
	var packed []byte
	throne, snapshot, reportedAt := newThrone(run), s.snapshot, run.Steps
	geneCost := publishedGeneCost
	fixed, oneStart := task.OneStart(run.Task)
	if run.Info.Family == "cart" {
		geneCost = cartGeneCost
	}
	for run.Remaining() > 0 {
		var parent *member
		var operator int
		if len(s.members) < size {
			b.initialise(&child, fewestGenes, mostGenes)
		} else {
			parent, operator = s.tournament(parentTournament, 1), b.IntN(len(publishedOperators))
			child.unpack(parent.genome)
			publishedOperators[operator].apply(b, &child)
		}

		throne.exact(&child, &v)
		run.Spend(1, v.Steps)
		crowned := run.Updates
		if throne.challenge(&child, &v); v.Perfect {
			return method.StopOptimal, nil
		}
		if oneStart && run.Updates > crowned && v.Solved && validation.Endures(run, fixed, NewNetwork(b.shape, &child)) {
			return method.StopSolved, nil
		}

		var place *member
		if parent == nil {
			s.members = append(s.members, member{})
			place = &s.members[len(s.members)-1]
		} else {
			if s.gains[operator].Tried++; run.Info.Better(v.Fitness, parent.fitness) {
				s.gains[operator].Improved++
			}
			place = s.tournament(removalTournament, -1)
		}
		packed = child.pack(packed[:0])
		if cap(place.genome) < len(packed) {
			place.genome = nil // so that it grows to fit, and not to double
		}
		*place = member{
			genome: append(place.genome[:0], packed...), fitness: v.Fitness, behaviour: v.Behaviour,
			cost: v.Loss + float64(geneCost*float64(len(child.Genes))),
		}

		const stepsBetweenReports = 10_000 // a millisecond or two
		if run.Steps-reportedAt >= stepsBetweenReports || run.Evaluations == 1 {
			reportedAt = run.Steps
			if err := run.Report(snapshot); err != nil {
				return "", err
			}
		}
	}
	return method.StopBudget, nil
}

// tournament draws some members, and returns the best if sign is 1 and the worst
// if it is −1.
func (s *steadyState) tournament(size int, sign float64) *member {
	winner := &s.members[s.breeder.IntN(len(s.members))]
	for range size - 1 {
		if rival := &s.members[s.breeder.IntN(len(s.members))]; sign*rival.cost < sign*winner.cost {
			winner = rival
		}
	}
	return winner
}

// snapshot takes the median of at most about 1,000 evenly spaced members.
func (s *steadyState) snapshot() method.Snapshot {
	var sample []float64
	for i := 0; i < len(s.members); i += 1 + len(s.members)/1000 {
		sample = append(sample, s.members[i].fitness)
	}
	clear(s.seen)
	for i := range s.members {
		s.seen[s.members[i].behaviour] = struct{}{}
	}
	stage := "Pseudo-generation " + display.Count(s.run.Evaluations/cap(s.members))
	if len(s.members) < cap(s.members) {
		stage = "Making the first population"
	}
	return method.Snapshot{Stage: stage, Median: median(sample), Behaviours: len(s.seen), Gains: slices.Clone(s.gains)}
}
