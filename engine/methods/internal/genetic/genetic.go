// Package genetic is a simple genetic algorithm on bit strings. It is of the kind
// that Blynel and Floreano (2003) use in "Exploring the T-Maze: Evolving
// Learning-Like Robot Behaviors Using CTRNNs".
//
// A genome has a gene of five bits for each number of a vector. [Search.Ask] decodes
// the genomes, and [Search.Tell] breeds them by truncation selection, one-point
// crossover and bit flips.
package genetic

import (
	"slices"

	"engram/engine/methods/internal/evolve"
	"engram/engine/num"
)

const (
	geneBits          = 5
	maxGene           = 1<<geneBits - 1
	childrenPerParent = 5    // so the best fifth of a generation breeds
	crossoverRate     = 0.04 // the chance that a child has a second parent
	flipRate          = 0.02 // the chance that each bit of a child flips
	genomesPerElite   = 40   // one genome in this many goes on unchanged
)

// A genome holds each gene in a byte of its own.
type genome []uint8

// Search is a search in progress. It implements [evolve.Search].
type Search struct {
	random  *num.Rand
	genomes []genome
	vectors [][]float64
}

// New starts a search of n numbers, with a population of at least 4.
func New(random *num.Rand, n, population int) *Search {
	genomes := make([]genome, population)
	for k := range genomes {
		genomes[k] = make(genome, n)
		for i := range n {
			genomes[k][i] = uint8(random.IntN(maxGene + 1))
		}
	}
	return &Search{random: random, genomes: genomes, vectors: evolve.Matrix(population, n)}
}

// Ask decodes each genome as a vector of numbers from −1 to 1. They are valid until Tell.
func (s *Search) Ask() [][]float64 {
	for k, genes := range s.genomes {
		for i, gene := range genes {
			s.vectors[k][i] = float64(2*int(gene)-maxGene) / maxGene
		}
	}
	return s.vectors
}

// Tell takes each vector's fitness, of which higher is better, and breeds the next generation.
func (s *Search) Tell(fitness []float64) {
	size := len(s.genomes)
	parentCount := (size + childrenPerParent - 1) / childrenPerParent
	childCount := size - max(1, size/genomesPerElite)
	parents := evolve.Ranked(s.genomes, fitness)[:parentCount]

	for k := range childCount {
		child := slices.Clone(parents[k%parentCount])
		if s.random.Chance(crossoverRate) {
			cut := s.random.IntN(len(child))
			mate := parents[s.random.IntN(parentCount)]
			copy(child[cut:], mate[cut:])
		}
		s.mutate(child)
		s.genomes[k] = child
	}
	// The elite go last. Ties rank in order, so a child that is as good takes their place.
	copy(s.genomes[childCount:], parents)
}

// mutate flips each bit with the chance flipRate. Flips are rare, so it draws the
// gaps between them, which saves a random number for each bit.
func (s *Search) mutate(child genome) {
	for bit := s.gap(); bit < geneBits*len(child); bit += 1 + s.gap() {
		child[bit/geneBits] ^= 1 << (bit % geneBits)
	}
}

// gap draws the number of bits before the next flip, from a geometric distribution.
func (s *Search) gap() int { return int(num.Log(1-s.random.Float64()) / logNoFlip) }

var logNoFlip = num.Log(1 - flipRate)
