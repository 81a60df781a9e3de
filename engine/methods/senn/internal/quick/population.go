package quick

import (
	"engram/engine/methods/senn"
	"engram/engine/methods/senn/internal/scoring"
	"engram/engine/num"
)

// tournamentSize is how many members compete to be a parent, or to be removed.
const tournamentSize = 3

// An individual is a genome with what the search knows about it.
type individual struct {
	senn.Genome
	scoring.Evaluation
	cost float64 // the loss plus the cost of the genes; lower is better
}

// A population holds at most one individual for each behaviour. That keeps it from
// filling up with copies of its best, and is what the search gains most from.
type population struct {
	members  []*individual
	capacity int
	places   map[uint64]int // for each behaviour, its index in members
	unused   []*individual  // kept for reuse, so that breeding allocates nothing

	// The rest serves lexicase selection.

	// penalties holds the members' Parts case by case, so that selection reads one
	// case from adjacent memory. Each case has capacity entries.
	penalties []float32
	caseOrder []int   // the order of the last selection, which the next one shuffles further
	ring      []int32 // the members' indices twice over, so that a stretch of them can wrap round
	survivors []int32
}

func newPopulation(capacity int) *population {
	return &population{
		capacity:  capacity,
		places:    make(map[uint64]int, capacity),
		survivors: make([]int32, capacity),
	}
}

// newIndividual returns an individual to overwrite.
func (p *population) newIndividual() *individual {
	if len(p.unused) == 0 {
		return new(individual)
	}
	last := p.unused[len(p.unused)-1]
	p.unused = p.unused[:len(p.unused)-1]
	return last
}

// recycle takes back an individual that is not a member.
func (p *population) recycle(x *individual) { p.unused = append(p.unused, x) }

func (p *population) empty() {
	p.unused = append(p.unused, p.members...)
	p.members = p.members[:0]
	clear(p.places)
}

// admit offers a child a place, and takes it over. If a member behaves as the child
// does, the child replaces it unless it is worse. A child with a new behaviour always
// gets in, if need be in place of the loser of a tournament.
func (p *population) admit(child *individual, random *num.Rand) {
	place, known := p.places[child.Behaviour]
	switch {
	case known && child.cost > p.members[place].cost:
		p.recycle(child)
		return
	case known:
		p.recycle(p.members[place])
	case len(p.members) < p.capacity:
		place = len(p.members)
		p.members = append(p.members, nil)
		p.places[child.Behaviour] = place
	default:
		place = p.tournamentLoser(random)
		delete(p.places, p.members[place].Behaviour)
		p.recycle(p.members[place])
		p.places[child.Behaviour] = place
	}
	p.members[place] = child

	for len(p.caseOrder) < len(child.Parts) {
		p.caseOrder = append(p.caseOrder, len(p.caseOrder))
		p.penalties = append(p.penalties, make([]float32, p.capacity)...)
	}
	for i, penalty := range child.Parts {
		p.penalties[i*p.capacity+place] = penalty
	}
}

// tournament returns the best of a few random members.
func (p *population) tournament(random *num.Rand) *individual {
	best := p.members[random.IntN(len(p.members))]
	for range tournamentSize - 1 {
		rival := p.members[random.IntN(len(p.members))]
		if rival.cost < best.cost {
			best = rival
		}
	}
	return best
}

// tournamentLoser returns the index of the worst of a few random members.
func (p *population) tournamentLoser(random *num.Rand) int {
	worst := random.IntN(len(p.members))
	for range tournamentSize - 1 {
		rival := random.IntN(len(p.members))
		if p.members[rival].cost > p.members[worst].cost {
			worst = rival
		}
	}
	return worst
}

// lexicase is lexicase selection (Spector, 2012). It starts from a pool of adjacent
// members, and goes through the cases in random order, each time keeping only those
// with the lowest penalty. So a member that is best at something breeds, whatever its total.
func (p *population) lexicase(random *num.Rand, pool int) *individual {
	size := len(p.members)
	if len(p.ring) != 2*size {
		p.ring = p.ring[:0]
		for i := range 2 * size {
			p.ring = append(p.ring, int32(i%size))
		}
	}
	survivors := p.survivors[:min(pool, size)]
	copy(survivors, p.ring[random.IntN(size):])

	order := p.caseOrder
	for i := 0; i < len(order) && len(survivors) > 1; i++ {
		// Shuffle only as many cases as are needed.
		j := i + random.IntN(len(order)-i)
		order[i], order[j] = order[j], order[i]

		penalties := p.penalties[order[i]*p.capacity:][:size]
		least := penalties[survivors[0]]
		kept := 0
		for _, member := range survivors {
			penalty := penalties[member]
			if penalty > least {
				continue
			}
			if penalty < least {
				least = penalty
				kept = 0
			}
			survivors[kept] = member
			kept++
		}
		survivors = survivors[:kept]
	}
	return p.members[survivors[random.IntN(len(survivors))]]
}
