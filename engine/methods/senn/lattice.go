package senn

import "math"

// snapToLattice rounds the input weights to whole numbers and the coefficients to
// ±2ᵏ or ±1.5·2ᵏ. Sums of such numbers are exact, and a state multiplied by exactly
// 1 does not leak, so what counts to 10 is likely to count to 1,000. Rounding goes
// up or down at random, in proportion to the distance, so small steps are not lost.
func (b *breeder) snapToLattice(g *Genome) {
	first := g.Weights
	if b.shape.Hidden > 0 {
		first = first[:b.shape.Inputs*b.shape.Hidden]
	}
	for i, w := range first {
		if below := float32(math.Floor(float64(w))); below != w {
			first[i] = b.either(w, below, below+1)
		}
	}
	const rung = 1 << 22 // the first bit of a float32's fraction
	for i := range g.Genes {
		c := &g.Genes[i].Coefficient
		if bits := math.Float32bits(*c); bits%rung != 0 {
			inner := bits &^ (rung - 1)
			*c = b.either(*c, math.Float32frombits(inner), math.Float32frombits(inner+rung))
		}
	}
}

// either returns one of the two numbers on either side of x, so that the mean is x.
func (b *breeder) either(x, first, second float32) float32 {
	if abs(second) <= Limit && b.Chance(float64((x-first)/(second-first))) {
		return second
	}
	return first
}

// integrator makes a genome whose nodes add up their input, s₁ ← s₁ + c·s₀, and
// show the sum, s₀ ← s₀ ± s₁, with up to two random genes besides.
func (b *breeder) integrator(g *Genome) {
	b.initialise(g, 0, 0)
	free := min(1, g.States-1)
	if !b.shape.Add {
		g.add(linear(0, 1, 0))
		g.add(linear(free, 1, free))
	}
	g.add(linear(0, float32(2*b.IntN(2)-1), free))
	g.add(linear(free, b.step()/2, 0))
	for range b.IntN(3) {
		g.add(b.plainGene())
	}
}

// plainGene returns a random gene whose one condition, if it has any, is a
// threshold on a free state.
func (b *breeder) plainGene() Gene {
	gene := linear(b.IntN(b.shape.States), float32(2*b.IntN(2)-1), b.IntN(b.shape.States))
	if b.Chance(0.3) {
		gene.require(b.freeThreshold())
	}
	return gene
}

func (b *breeder) freeThreshold() Condition {
	return b.threshold(b.shape.States - 1 - b.IntN(max(1, b.shape.States-1)))
}
