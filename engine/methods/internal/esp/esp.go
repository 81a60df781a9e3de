// Package esp is Enforced Subpopulations, from Gomez and Miikkulainen (1999),
// "Solving Non-Markovian Control Tasks with Neuroevolution".
//
// What evolves is not a network but a neuron, which is a list of weights. Each
// position in the network has a subpopulation of neurons that breed only among
// themselves. [Search.Ask] assembles networks from one neuron of each, and
// [Search.Tell] credits each neuron with the fitness of the networks that it joined.
// The number of positions is fixed.
package esp

import (
	"math"
	"slices"

	"engram/engine/methods/internal/evolve"
	"engram/engine/num"
)

// Trials is the number of networks that each neuron joins in a generation.
const Trials = 10

// Settings are the sizes and rates of a search.
type Settings struct {
	Size          int     // the number of neurons in each subpopulation; at least 4
	InitialRange  float64 // the first weights lie within ±InitialRange
	MutationRate  float64 // the chance that a child gets Cauchy noise on one of its weights
	MutationScale float64 // the scale of that noise
	BurstAfter    int     // the generations with no gain that bring on a burst mutation
}

// A subpopulation holds the candidates for one position in the network.
type subpopulation struct {
	neurons [][]float64
	chosen  []int // for each network of the generation, the index of the neuron that joins it
}

// Search is a search in progress. It implements [evolve.Search].
type Search struct {
	settings       Settings
	random         *num.Rand
	perNeuron      int
	subpopulations []subpopulation
	networks       [][]float64 // the generation; a network lists its weights neuron by neuron

	best        []float64 // the best network since the last burst mutation
	bestFitness float64
	stagnation  int // the generations since it was found
}

// New starts a search for a network of some neurons, each with perNeuron weights.
func New(random *num.Rand, neurons, perNeuron int, settings Settings) *Search {
	s := &Search{
		settings:    settings,
		random:      random,
		perNeuron:   perNeuron,
		networks:    evolve.Matrix(Trials*settings.Size, neurons*perNeuron),
		bestFitness: math.Inf(-1),
	}
	for range neurons {
		chosen := make([]int, len(s.networks))
		for network := range chosen {
			chosen[network] = network % settings.Size
		}
		s.subpopulations = append(s.subpopulations, subpopulation{
			neurons: evolve.UniformMatrix(random, settings.Size, perNeuron, settings.InitialRange),
			chosen:  chosen,
		})
	}
	return s
}

// Ask assembles networks at random, and returns their weights. They are valid until Tell.
func (s *Search) Ask() [][]float64 {
	for position, sub := range s.subpopulations {
		num.Shuffle(s.random, sub.chosen)
		for network, neuron := range sub.chosen {
			copy(s.networks[network][position*s.perNeuron:], sub.neurons[neuron])
		}
	}
	return s.networks
}

// Tell takes each network's fitness, of which higher is better, and breeds the neurons.
func (s *Search) Tell(fitness []float64) {
	s.stagnation++
	if top := slices.Max(fitness); top > s.bestFitness {
		s.best = slices.Clone(s.networks[slices.Index(fitness, top)])
		s.bestFitness = top
		s.stagnation = 0
	}
	if s.stagnation >= s.settings.BurstAfter {
		s.burstMutate()
		return
	}
	for position := range s.subpopulations {
		sub := &s.subpopulations[position]
		// All neurons have the same number of trials, so their totals rank as their means do.
		totals := make([]float64, len(sub.neurons))
		for network, neuron := range sub.chosen {
			totals[neuron] += fitness[network]
		}
		sub.neurons = evolve.Ranked(sub.neurons, totals)
		s.breed(sub.neurons)
	}
}

// breed takes neurons in order of rank, and crosses each of the best quarter with
// a better one. The best mates with itself. Their children replace the worse half.
func (s *Search) breed(neurons [][]float64) {
	parents := neurons[:len(neurons)/4]
	children := neurons[len(neurons)-2*len(parents):]
	for rank, parent := range parents {
		mate := parents[s.random.IntN(max(rank, 1))]
		evolve.Crossover(s.random, children[2*rank], children[2*rank+1], parent, mate)
	}
	for _, child := range children {
		if s.random.Chance(s.settings.MutationRate) {
			weight := s.random.IntN(len(child))
			child[weight] += evolve.Cauchy(s.random, s.settings.MutationScale)
		}
	}
}

// burstMutate revives a stagnant search, as the paper's delta-coding does. Each
// subpopulation becomes noisy copies of the neuron that the best network has there.
func (s *Search) burstMutate() {
	for position, sub := range s.subpopulations {
		centre := s.best[position*s.perNeuron:]
		for _, neuron := range sub.neurons {
			for i := range neuron {
				neuron[i] = centre[i] + evolve.Cauchy(s.random, s.settings.MutationScale)
			}
		}
	}
	s.bestFitness = math.Inf(-1)
}
