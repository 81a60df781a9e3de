package quick

// This file has our two operators that take weights from a second parent.

import "engram/engine/methods/senn"

// takeNode copies one hidden node from a mate: the weights into and out of it, and its role.
func (b *Breeder) takeNode(genome *senn.Genome) {
	hidden, outputs := b.Shape.Hidden, b.Shape.Outputs
	if hidden == 0 {
		return
	}
	mate := b.Mate()
	node := b.IntN(hidden)
	toHidden, toOutputs := b.Shape.Layers(genome.Weights)
	mateToHidden, mateToOutputs := b.Shape.Layers(mate.Weights)
	for i := node; i < len(toHidden); i += hidden {
		toHidden[i] = mateToHidden[i]
	}
	copy(toOutputs[node*outputs:][:outputs], mateToOutputs[node*outputs:])
	if len(genome.Roles) > 0 && len(mate.Roles) > 0 {
		genome.Roles[node] = mate.Roles[node]
	}
}

// blendWithMate moves all the weights a random way towards a mate's, or away from them.
// So does each coefficient, if the mate has a gene of the same form in the same place.
func (b *Breeder) blendWithMate(genome *senn.Genome) {
	mate := b.Mate()
	way := b.step() / 3
	blend := func(own, other float32) float32 { return senn.Clamp(own + float32(way*(other-own))) }
	for i, weight := range genome.Weights {
		genome.Weights[i] = blend(weight, mate.Weights[i])
	}
	if len(mate.Genes) != len(genome.Genes) {
		return
	}
	for i := range genome.Genes {
		if own, other := &genome.Genes[i], &mate.Genes[i]; own.State == other.State && own.Exponents == other.Exponents {
			own.Coefficient = blend(own.Coefficient, other.Coefficient)
		}
	}
}
