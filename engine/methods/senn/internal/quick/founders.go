package quick

import (
	"cmp"

	"engram/engine/methods/senn"
)

// Founders says how the first genomes of a population are made.
//
// The paper's first weights, within ±2, leave most networks deaf: a logistic node passes on
// only a quarter of a change, so the outputs hardly move with the inputs. Larger weights
// give founders that react, and memories give them something to tune.
type Founders struct {
	// WithMemories is the share of them that have a memory in each free state, and up to
	// ExtraGenes random genes. The others have 2 to 8 random genes.
	WithMemories float64
	ExtraGenes   int
	// Integrators makes every one of them an integrator instead.
	Integrators bool

	// HiddenGain and OutputGain, unless they are 0, multiply the weights into those nodes.
	HiddenGain, OutputGain float32
	// Unwired is the chance that a weight into a hidden node is 0, so that nodes differ in what they see.
	Unwired float64
}

// found overwrites a genome with a member of a first population.
func (b *Breeder) found(genome *senn.Genome, recipe *Recipe) {
	f := recipe.Founders
	switch {
	case f.Integrators:
		b.makeIntegrator(genome)
	case b.Chance(f.WithMemories):
		b.Initialise(genome, 0, f.ExtraGenes)
		b.keep(genome, 0, 1)
		for state := 1; state < genome.States; state++ {
			b.addMemory(genome, state, recipe.Memories)
		}
	default:
		b.Initialise(genome, 2, 8)
	}

	toHidden, toOutputs := b.Shape.Layers(genome.Weights)
	for i := range toHidden {
		toHidden[i] *= cmp.Or(f.HiddenGain, 1)
		if b.Chance(f.Unwired) {
			toHidden[i] = 0
		}
	}
	for i := range toOutputs {
		toOutputs[i] *= cmp.Or(f.OutputGain, 1)
	}
	if recipe.roles {
		b.divideLabour(genome)
	}
}

// makeIntegrator makes a genome whose nodes add up their input, s₁ ← s₁ + c·s₀, and
// show the sum, s₀ ← s₀ ± s₁. It has up to two random genes besides.
func (b *Breeder) makeIntegrator(genome *senn.Genome) {
	b.Initialise(genome, 0, 0)
	sum := min(1, genome.States-1) // the state that holds the sum
	b.keep(genome, 0, 1)
	b.keep(genome, sum, 1)
	genome.AddGene(senn.LinearGene(0, float32(b.Sign()), sum))
	genome.AddGene(senn.LinearGene(sum, b.step()/2, 0))
	for range b.IntN(3) {
		genome.AddGene(b.countingGene())
	}
}
