package senn

import "engram/engine/num"

// The constants of §3.3 and §3.3.2.
const (
	parentTournament  = 7
	removalTournament = 10
	fewestGenes       = 3
	mostGenes         = 15
)

// SteadyState is the paper's genetic algorithm (§3.3). It has no generations: it
// makes one child at a time, and each child takes the place of a poor member.
//
// Call [SteadyState.Ask] for a genome, score it, give the score to
// [SteadyState.Tell], and repeat. The caller decides when to stop.
type SteadyState struct {
	breeder Breeder
	size    int
	members []member

	child  Genome
	mate   Genome
	packed []byte // the child, on its way into the population
}

// A member keeps its genome packed, since the paper's populations run to 50,000.
type member struct {
	genome []byte
	cost   float64
}

// Origin says how a genome was made.
type Origin struct {
	// Founder marks a random genome of the first population. The other fields are then 0.
	Founder  bool
	Parent   int // the parent's place in the population
	Operator int // an index into [Operators]
}

// NewSteadyState returns a search whose population will grow to size members.
func NewSteadyState(random *num.Rand, shape Shape, size int) *SteadyState {
	s := &SteadyState{size: size, members: make([]member, 0, size)}
	s.breeder = Breeder{Rand: random, Shape: shape, Mate: s.selectMate}
	return s
}

// Ask returns the next genome to score, which is valid until the next call. The
// paper gives no rates for its operators, so all are equally likely.
func (s *SteadyState) Ask() (*Genome, Origin) {
	if len(s.members) < s.size {
		s.breeder.Initialise(&s.child, fewestGenes, mostGenes)
		return &s.child, Origin{Founder: true}
	}
	parent := s.selectParent()
	operator := s.breeder.IntN(len(Operators))
	s.child.Unpack(s.members[parent].genome)
	Operators[operator].Apply(&s.breeder, &s.child)
	return &s.child, Origin{Parent: parent, Operator: operator}
}

// Tell puts the genome of the last Ask into the population, and returns its place
// there. A lower cost is better.
func (s *SteadyState) Tell(cost float64) (place int) {
	if len(s.members) < s.size {
		place = len(s.members)
		s.members = append(s.members, member{})
	} else {
		place = s.selectForRemoval()
	}

	s.packed = s.child.Pack(s.packed[:0])
	storage := s.members[place].genome[:0]
	if cap(storage) < len(s.packed) {
		storage = nil // Appending to a slice that is too short would double its size.
	}
	s.members[place] = member{genome: append(storage, s.packed...), cost: cost}
	return place
}

// selectParent returns the place of the best member in a tournament.
func (s *SteadyState) selectParent() int {
	best := s.breeder.IntN(len(s.members))
	for range parentTournament - 1 {
		rival := s.breeder.IntN(len(s.members))
		if s.members[rival].cost < s.members[best].cost {
			best = rival
		}
	}
	return best
}

// selectForRemoval returns the place of the worst member in a tournament.
func (s *SteadyState) selectForRemoval() int {
	worst := s.breeder.IntN(len(s.members))
	for range removalTournament - 1 {
		rival := s.breeder.IntN(len(s.members))
		if s.members[rival].cost > s.members[worst].cost {
			worst = rival
		}
	}
	return worst
}

func (s *SteadyState) selectMate() *Genome {
	s.mate.Unpack(s.members[s.selectParent()].genome)
	return &s.mate
}
