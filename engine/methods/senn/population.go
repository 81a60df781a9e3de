package senn

import (
	"slices"

	"engram/engine/num"
)

// An individual is a genome with what the quick search knows of it.
type individual struct {
	Genome
	verdict
	cost float64 // the loss and the cost of the genes
}

// A population holds at most one individual for each behaviour. That keeps it
// from filling with copies of its best, and is what the search gains most from.
type population struct {
	members []*individual
	size    int            // the most members
	holders map[uint64]int // by behaviour, an index into members
	// parts holds the members' lexicase cases, case by case, so that selection
	// reads them in a row. Each case has size places.
	parts     []float32
	order     []int // of the cases, in the last selection
	survivors []int32
	ring      []int32       // the members' indices twice over, so that a run of them can wrap
	spare     []*individual // for reuse
}

func newPopulation(size int) *population {
	return &population{size: size, holders: make(map[uint64]int, size), survivors: make([]int32, size+1)}
}

// blank returns an individual to overwrite.
func (p *population) blank() *individual {
	if len(p.spare) == 0 {
		return new(individual)
	}
	last := p.spare[len(p.spare)-1]
	p.spare = p.spare[:len(p.spare)-1]
	return last
}

func (p *population) discard(x *individual) { p.spare = append(p.spare, x) }

func (p *population) empty() {
	p.spare, p.members = append(p.spare, p.members...), p.members[:0]
	clear(p.holders)
}

// admit takes a child over. It replaces the holder of its behaviour if it is no
// worse. With a new behaviour it always gets in, in place of the worst of three.
func (p *population) admit(child *individual, r *num.Rand) {
	at, held := p.holders[child.Behaviour]
	switch {
	case held && child.cost > p.members[at].cost:
		p.discard(child)
		return
	case held:
		p.discard(p.members[at])
	case len(p.members) < p.size:
		at, p.members = len(p.members), append(p.members, nil)
		p.holders[child.Behaviour] = at
	default:
		at = p.tournament(r, -1)
		delete(p.holders, p.members[at].Behaviour)
		p.discard(p.members[at])
		p.holders[child.Behaviour] = at
	}
	p.members[at] = child

	for len(p.order) < len(child.Parts) {
		p.order, p.parts = append(p.order, len(p.order)), append(p.parts, make([]float32, p.size)...)
	}
	for i, part := range child.Parts {
		p.parts[i*p.size+at] = part
	}
}

// tournament draws three members, and returns the index of the best if sign is
// 1 and of the worst if it is −1.
func (p *population) tournament(r *num.Rand, sign float64) int {
	winner := r.IntN(len(p.members))
	for range 2 {
		if rival := r.IntN(len(p.members)); sign*p.members[rival].cost < sign*p.members[winner].cost {
			winner = rival
		}
	}
	return winner
}

// lexicase draws a run of members, goes through the cases in random order
// keeping only those with the lowest penalty, and returns the index of a
// survivor. So a member that is best at something breeds, whatever its total.
func (p *population) lexicase(r *num.Rand, draw int) int {
	n := len(p.members)
	if len(p.ring) != 2*n {
		p.ring = p.ring[:0]
		for i := range 2 * n {
			p.ring = append(p.ring, int32(i%n))
		}
	}
	survivors := p.survivors[:min(draw, n)]
	copy(survivors, p.ring[r.IntN(n):])
	for i := 0; i < len(p.order) && len(survivors) > 1; i++ {
		j := i + r.IntN(len(p.order)-i)
		p.order[i], p.order[j] = p.order[j], p.order[i]
		penalties := p.parts[p.order[i]*p.size:][:n]
		least, kept := penalties[survivors[0]], 0
		for _, member := range survivors {
			if penalty := penalties[member]; penalty <= least {
				if penalty < least {
					least, kept = penalty, 0
				}
				survivors[kept] = member
				kept++
			}
		}
		survivors = survivors[:kept]
	}
	return int(survivors[r.IntN(len(survivors))])
}

// median returns the median of some numbers, which it reorders; or 0 for none.
func median(xs []float64) float64 {
	if len(xs) == 0 {
		return 0
	}
	slices.Sort(xs)
	return xs[len(xs)/2]
}
