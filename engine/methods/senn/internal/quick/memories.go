package quick

import (
	"slices"

	"engram/engine/methods/senn"
)

// Memories gives the chance of each kind of ready-made memory, relative to the others.
// A memory is two or three ordinary genes: some write a free state s, and one adds it to s₀.
// Evolution then has only to tune a memory, where it would otherwise have to invent one.
type Memories struct {
	Trace float64 // s ← k·s + c·s₀ with k from 0 to 1.1, which mostly fades
	Swing float64 // the same with a negative k, so that it alternates
	Sum   float64 // s ← s + c·s₀
	Echo  float64 // s ← the state before it, which is one cycle old
	Flag  float64 // s ← c if s₀ passes a threshold, and s stays until then
}

// addMemory adds the genes of a random memory in one free state.
func (b *Breeder) addMemory(genome *senn.Genome, state int, kinds Memories) {
	inflow := senn.LinearGene(state, b.step()/2, 0)
	isGated := b.Chance(0.5)
	switch b.chooseByShare(kinds.Trace, kinds.Swing, kinds.Sum, kinds.Echo, kinds.Flag) {
	case 0:
		b.keep(genome, state, float32(b.Uniform(0, 1.1)))
	case 1:
		b.keep(genome, state, float32(b.Uniform(-1.1, -0.5)))
	case 2:
		b.keep(genome, state, 1)
	case 3:
		b.keep(genome, state, 0)
		inflow = senn.LinearGene(state, 1, state-1)
		isGated = false
	default:
		inflow = senn.Gene{State: uint8(state), Coefficient: b.step()}
		isGated = true
	}
	if isGated {
		inflow.AddCondition(b.threshold(0))
	}
	genome.AddGene(inflow)

	outflow := senn.LinearGene(0, float32(b.step()*0.4), state)
	if len(genome.Roles) > 0 {
		outflow.Role = roleThatShows(state)
	}
	genome.AddGene(outflow)
}

// keep makes some share of a state last from one cycle to the next.
func (b *Breeder) keep(genome *senn.Genome, state int, share float32) {
	if b.Shape.Add {
		share-- // The whole state lasts without any gene.
	}
	if share != 0 {
		genome.AddGene(senn.LinearGene(state, share, state))
	}
}

// renewMemory replaces all the genes that write or show one free state by a new memory.
func (b *Breeder) renewMemory(genome *senn.Genome, kinds Memories) {
	state := b.freeState()
	if state == 0 {
		return
	}
	genome.Genes = slices.DeleteFunc(genome.Genes, func(gene senn.Gene) bool {
		return int(gene.State) == state || gene.State == 0 && gene.Exponents[state] != 0
	})
	if !slices.ContainsFunc(genome.Genes, func(gene senn.Gene) bool { return gene.State == 0 }) {
		b.keep(genome, 0, 1)
	}
	b.addMemory(genome, state, kinds)
}

// chooseByShare returns the index of one of some shares, each with a chance in proportion to it.
func (b *Breeder) chooseByShare(shares ...float64) int {
	total := 0.0
	for _, share := range shares {
		total += share
	}
	point := b.Uniform(0, total)
	for i, share := range shares {
		if point < share {
			return i
		}
		point -= share
	}
	return len(shares) - 1
}
