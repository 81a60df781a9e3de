package quick

import "engram/engine/methods/senn"

// RandomFounder is the paper's initialisation, with fewer genes.
func RandomFounder(b *Breeder, genome *senn.Genome) { b.Initialise(genome, 2, 8) }

// LeakyFounder makes half of its genomes as [RandomFounder] does. In the others each
// free state is a leaky integrator, s ← k·s + c·s₀, and adds to s₀. Such a node has a
// short memory from the start, which evolution only has to lengthen.
func LeakyFounder(b *Breeder, genome *senn.Genome) {
	if !b.Chance(0.5) {
		RandomFounder(b, genome)
		return
	}
	b.Initialise(genome, 0, 2)
	var keptAnyway float32 // the share of a state that survives without a gene to keep it
	if b.Shape.Add {
		keptAnyway = 1
	} else {
		genome.AddGene(senn.LinearGene(0, 1, 0))
	}
	for state := 1; state < genome.States; state++ {
		kept := float32(b.Uniform(0, 1.1))
		genome.AddGene(senn.LinearGene(state, kept-keptAnyway, state))
		inflow := senn.LinearGene(state, b.step()/2, 0)
		if b.Chance(0.5) {
			inflow.AddCondition(b.threshold(0))
		}
		genome.AddGene(inflow)
		genome.AddGene(senn.LinearGene(0, b.step()/2, state))
	}
}

// IntegratorFounder makes a genome whose nodes add up their input, s₁ ← s₁ + c·s₀, and
// show the sum, s₀ ← s₀ ± s₁. It has up to two random genes besides.
func IntegratorFounder(b *Breeder, genome *senn.Genome) {
	b.Initialise(genome, 0, 0)
	sum := min(1, genome.States-1) // the state that holds the sum
	if !b.Shape.Add {
		genome.AddGene(senn.LinearGene(0, 1, 0))
		genome.AddGene(senn.LinearGene(sum, 1, sum))
	}
	genome.AddGene(senn.LinearGene(0, float32(b.Sign()), sum))
	genome.AddGene(senn.LinearGene(sum, b.step()/2, 0))
	for range b.IntN(3) {
		genome.AddGene(b.countingGene())
	}
}
