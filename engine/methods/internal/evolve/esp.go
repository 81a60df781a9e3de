package evolve

import (
	"math"
	"slices"

	"engram/engine/num"
)

// Trials is the number of networks in which ESP tries each neuron in a generation.
const Trials = 10

// ESP is enforced subpopulations (Gomez and Miikkulainen 1999). Each place in
// the network has a subpopulation of neurons, which are judged by the networks
// that they take part in. The number of neurons is fixed.
type ESP struct {
	rand     *num.Rand
	places   [][][]float64 // weights, by place and neuron
	cast     [][]int       // the neuron in each place, by place and network
	networks [][]float64
	Cooperation

	champion []float64 // the best network since the last burst
	record   float64   // its merit
	stale    int       // generations since it was found
}

// NewESP starts a search for neurons of the given number of weights each.
func NewESP(r *num.Rand, neurons, weights int, settings Cooperation) *ESP {
	s := &ESP{rand: r, networks: matrix(Trials*settings.Size, neurons*weights), Cooperation: settings, record: math.Inf(-1)}
	for range neurons {
		cast := make([]int, len(s.networks))
		for i := range cast {
			cast[i] = i % s.Size
		}
		s.places, s.cast = append(s.places, scatter(r, s.Size, weights, s.Spread)), append(s.cast, cast)
	}
	return s
}

// Ask implements [Search].
func (s *ESP) Ask() [][]float64 {
	for place, neurons := range s.places {
		num.Shuffle(s.rand, s.cast[place])
		for i, neuron := range s.cast[place] {
			copy(s.networks[i][place*len(neurons[0]):], neurons[neuron])
		}
	}
	return s.networks
}

// Tell implements [Search].
func (s *ESP) Tell(merits []float64) {
	s.stale++
	if best := slices.Max(merits); best > s.record {
		s.champion, s.record, s.stale = slices.Clone(s.networks[slices.Index(merits, best)]), best, 0
	}
	if s.stale >= s.Burst {
		s.burst()
		return
	}
	for place := range s.places {
		totals := make([]float64, s.Size)
		for i, neuron := range s.cast[place] {
			totals[neuron] += merits[i]
		}
		s.places[place] = ranked(s.places[place], totals)
		s.breed(s.places[place])
	}
}

// breed crosses each neuron of the best quarter with a better one. Their
// children replace the worse half.
func (s *ESP) breed(neurons [][]float64) {
	parents := s.Size / 4
	children := neurons[s.Size-2*parents:]
	for i := range parents {
		cross(s.rand, children[2*i], children[2*i+1], neurons[i], neurons[s.rand.IntN(max(i, 1))])
	}
	for _, child := range children {
		if s.rand.Chance(s.Mutation) {
			child[s.rand.IntN(len(child))] += cauchy(s.rand, s.Noise)
		}
	}
}

// burst revives a stagnant search: each subpopulation becomes a cloud around
// the champion's neuron.
func (s *ESP) burst() {
	for place, neurons := range s.places {
		for _, neuron := range neurons {
			for i := range neuron {
				neuron[i] = s.champion[place*len(neuron)+i] + cauchy(s.rand, s.Noise)
			}
		}
	}
	s.record = math.Inf(-1)
}
