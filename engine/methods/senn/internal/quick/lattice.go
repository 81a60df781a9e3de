package quick

import (
	"math"

	"engram/engine/methods/senn"
	"engram/engine/methods/senn/internal/floats"
)

// RoundToLattice is a repair for a [Recipe]. It rounds the weights of the inputs to
// whole numbers, and the coefficients to ±2ᵏ or ±1.5·2ᵏ. Sums of such numbers are
// exact, and a state that is multiplied by exactly 1 does not leak. So a network that
// counts to 10 is likely to count to 1,000.
func RoundToLattice(b *Breeder, genome *senn.Genome) {
	inputWeights := genome.Weights
	if b.Shape.Hidden > 0 {
		inputWeights, _ = b.Shape.Layers(genome.Weights)
	}
	for i, weight := range inputWeights {
		if below := float32(math.Floor(float64(weight))); below != weight {
			inputWeights[i] = b.roundAtRandom(weight, below, below+1)
		}
	}

	// The lattice is the numbers that use only the first bit of a float32's fraction.
	const firstFractionBit = 1 << 22
	for i := range genome.Genes {
		gene := &genome.Genes[i]
		bits := math.Float32bits(gene.Coefficient)
		truncated := bits &^ (firstFractionBit - 1)
		if truncated != bits {
			inner := math.Float32frombits(truncated)
			outer := math.Float32frombits(truncated + firstFractionBit)
			gene.Coefficient = b.roundAtRandom(gene.Coefficient, inner, outer)
		}
	}
}

// roundAtRandom returns one of the two numbers on either side of x, such that the mean
// is x. Rounding to the nearest would undo every small mutation.
func (b *Breeder) roundAtRandom(x, first, second float32) float32 {
	if floats.Abs(second) <= senn.Limit && b.Chance(float64((x-first)/(second-first))) {
		return second
	}
	return first
}
