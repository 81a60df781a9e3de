package quick

import (
	"engram/engine/method"
	"engram/engine/methods/senn"
	"engram/engine/methods/senn/internal/scoring"
	"engram/engine/num"
)

// An individual is a genome with what the search knows about it.
type individual struct {
	scoring.Evaluation
	genome            senn.Packed // Most members travel far more often than they breed.
	genes, conditions int
	cost              float64 // the loss plus the cost of the genes; lower is better

	number  int              // the evaluation in which it was scored
	lineage *method.Ancestor // nil unless the run keeps one
}

// setGenome gives x a copy of a genome. It reuses the storage of the last one.
func (x *individual) setGenome(genome *senn.Genome) {
	x.genome = genome.Pack(x.genome[:0])
	x.genes = len(genome.Genes)
	x.conditions = genesAndConditions(genome) - x.genes
}

// A population is the members of one era. Its methods that select can also tell how they
// did it: each fills in a record, unless that is nil.
type population struct {
	recipe   Recipe
	members  []*individual
	capacity int
	solved   bool           // one of them has solved the task
	children map[uint64]int // how many each behaviour has had, even if it has since died out
	places   map[uint64]int // for each behaviour, its index in members; empty without niches
	sampled  []*individual  // the storage of the last sample
	unused   []*individual  // kept for reuse, so that breeding allocates nothing

	// The rest serves lexicase selection.

	// penalties holds the members' Parts case by case, so that selection reads one
	// case from adjacent memory. Each case has capacity entries.
	penalties []float32
	caseOrder []int   // the order of the last selection, which the next one shuffles further
	ring      []int32 // the members' indices twice over, so that a stretch of them can wrap round
	survivors []int32
}

func newPopulation(capacity int, recipe Recipe) *population {
	return &population{
		capacity:  capacity,
		recipe:    recipe,
		children:  make(map[uint64]int, capacity),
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
	p.solved = false
	clear(p.places)
	clear(p.children)
	for i := range p.caseOrder {
		p.caseOrder[i] = i
	}
}

// sample returns all the members, or a stretch of them if there are more than some number.
func (p *population) sample(random *num.Rand, most int) []*individual {
	if len(p.members) <= most {
		return p.members
	}
	start := random.IntN(len(p.members))
	p.sampled = p.sampled[:0]
	for i := range most {
		p.sampled = append(p.sampled, p.members[(start+i)%len(p.members)])
	}
	return p.sampled
}

// costOf returns an individual's loss plus the cost of its genes and conditions.
func (p *population) costOf(x *individual) float64 {
	geneCost := p.recipe.GeneCost
	if p.solved {
		geneCost = p.recipe.SolvedGeneCost
	}
	forGenes := float64(geneCost * float64(max(0, x.genes-p.recipe.FreeGenes)))
	return x.Loss + forGenes + float64(p.recipe.ConditionCost*float64(x.conditions))
}

// admit offers a child a place, and takes it over. With niches, a child that behaves as a
// member does replaces that member, unless it is worse. Any other child gets in, if need
// be in place of the loser of a tournament.
func (p *population) admit(child *individual, random *num.Rand, record *method.Birth) {
	if child.Solved && !p.solved {
		p.solved = true
		for _, member := range p.members {
			member.cost = p.costOf(member)
		}
	}
	child.cost = p.costOf(child)
	if record != nil {
		record.Child = child.member()
	}

	place, hasTwin := p.places[child.Behaviour]
	switch {
	case hasTwin && child.cost > p.members[place].cost:
		noteFate(record, method.LosesToTwin, p.members[place], nil)
		p.recycle(child)
		return
	case hasTwin:
		noteFate(record, method.ReplacesTwin, p.members[place], p.members[place])
		p.recycle(p.members[place])
	case len(p.members) < p.capacity:
		noteFate(record, method.TakesFreePlace, nil, nil)
		place = len(p.members)
		p.members = append(p.members, nil)
	default:
		place = p.tournamentLoser(random, record)
		noteFate(record, method.ReplacesLoser, nil, p.members[place])
		delete(p.places, p.members[place].Behaviour)
		p.recycle(p.members[place])
	}
	p.members[place] = child
	if p.recipe.Niches && !hasTwin {
		p.places[child.Behaviour] = place
	}

	penalties := child.Parts
	if len(penalties) == 0 {
		penalties = []float32{float32(child.Loss)} // With no cases, the whole task is the one case.
	}
	for len(p.caseOrder) < len(penalties) {
		p.caseOrder = append(p.caseOrder, len(p.caseOrder))
		p.penalties = append(p.penalties, make([]float32, p.capacity)...)
	}
	for i, penalty := range penalties {
		p.penalties[i*p.capacity+place] = penalty
	}
}

// tournament returns the best of a few random members.
func (p *population) tournament(random *num.Rand, size int, record *method.Choice) *individual {
	var best *individual
	for range size {
		rival := p.members[random.IntN(len(p.members))]
		if best == nil || rival.cost < best.cost {
			best = rival
		}
		if record != nil {
			record.Drawn = append(record.Drawn, rival.member())
		}
	}
	return best
}

// tournamentLoser returns the index of the worst of a few random members.
func (p *population) tournamentLoser(random *num.Rand, record *method.Birth) int {
	worst := -1
	for range p.recipe.Removal {
		rival := random.IntN(len(p.members))
		if worst < 0 || p.members[rival].cost > p.members[worst].cost {
			worst = rival
		}
		if record != nil {
			record.Rivals = append(record.Rivals, p.members[rival].member())
		}
	}
	return worst
}

// lexicase is lexicase selection (Spector, 2012). It starts from a pool of adjacent
// members, and goes through the cases in random order, each time keeping only those
// with the lowest penalty. So a member that is best at something breeds, whatever its total.
func (p *population) lexicase(
	random *num.Rand, pool int, record *method.Choice, caseName func(part int) string,
) *individual {
	size := len(p.members)
	if len(p.ring) != 2*size {
		p.ring = p.ring[:0]
		for i := range 2 * size {
			p.ring = append(p.ring, int32(i%size))
		}
	}
	survivors := p.survivors[:min(pool, size)]
	copy(survivors, p.ring[random.IntN(size):])
	if record != nil {
		record.Pool = len(survivors)
	}

	order := p.caseOrder
	for i := 0; i < len(order) && len(survivors) > 1; i++ {
		// Shuffle only as many cases as are needed.
		j := i + random.IntN(len(order)-i)
		order[i], order[j] = order[j], order[i]

		var least float32
		survivors, least = keepLeast(survivors, p.penalties[order[i]*p.capacity:][:size])
		if record != nil {
			round := method.Round{Case: caseName(order[i]), Penalty: float64(least), Left: len(survivors)}
			record.Rounds = append(record.Rounds, round)
		}
	}
	return p.members[survivors[random.IntN(len(survivors))]]
}

// keepLeast drops all of some members but those with the least penalty, which it also returns.
// Its second loop counts where it might branch, since which members tie is hard to predict.
func keepLeast(members []int32, penalties []float32) (kept []int32, least float32) {
	least = penalties[members[0]]
	for _, member := range members {
		if penalty := penalties[member]; penalty < least {
			least = penalty
		}
	}
	count := 0
	for _, member := range members {
		members[count] = member
		stays := 1
		if penalties[member] > least {
			stays = 0
		}
		count += stays
	}
	return members[:count], least
}
