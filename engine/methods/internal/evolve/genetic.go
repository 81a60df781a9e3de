package evolve

import (
	"slices"

	"engram/engine/num"
)

const (
	geneBits      = 5
	offspring     = 5 // of each parent: the best fifth of the population
	crossoverRate = 0.04
	flipRate      = 0.02 // of each bit
	eliteShare    = 40   // one in so many goes on unchanged
)

// Genetic is a simple genetic algorithm on bit strings, of the kind with which
// Blynel and Floreano (2003) evolve their networks. Each number has five bits
// and lies within ±1.
type Genetic struct {
	rand    *num.Rand
	genomes [][]uint8 // a gene a byte
	vectors [][]float64
}

// NewGenetic starts a search of n numbers with a population of at least 4.
func NewGenetic(r *num.Rand, n, population int) *Genetic {
	s := &Genetic{rand: r, vectors: matrix(population, n)}
	for range population {
		genome := make([]uint8, n)
		for i := range genome {
			genome[i] = uint8(r.IntN(1 << geneBits))
		}
		s.genomes = append(s.genomes, genome)
	}
	return s
}

// Ask implements [Search].
func (s *Genetic) Ask() [][]float64 {
	const top = 1<<geneBits - 1
	for k, genome := range s.genomes {
		for i, gene := range genome {
			s.vectors[k][i] = float64(2*int(gene)-top) / top
		}
	}
	return s.vectors
}

// Tell implements [Search].
func (s *Genetic) Tell(merits []float64) {
	parents := ranked(s.genomes, merits)[:(len(merits)+offspring-1)/offspring]
	children := s.genomes[:len(merits)-max(1, len(merits)/eliteShare)]
	// The elite go last, so that a child that is as good takes their place.
	copy(s.genomes[len(children):], parents)
	for k := range children {
		child := slices.Clone(parents[k%len(parents)])
		if s.rand.Chance(crossoverRate) {
			cut := s.rand.IntN(len(child))
			copy(child[cut:], parents[s.rand.IntN(len(parents))][cut:])
		}
		for bit := s.skip(); bit < geneBits*len(child); bit += 1 + s.skip() {
			child[bit/geneBits] ^= 1 << (bit % geneBits)
		}
		children[k] = child
	}
}

// skip draws the number of bits before the next one that flips.
func (s *Genetic) skip() int { return int(num.Log(1-s.rand.Float64()) / logNoFlip) }

var logNoFlip = num.Log(1 - flipRate)
