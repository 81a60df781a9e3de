package evolve

import "engram/engine/num"

// CoSyNE is cooperative synapse neuroevolution (Gomez, Schmidhuber and
// Miikkulainen 2008). Each column of its matrix is one weight's subpopulation,
// and each row a network.
type CoSyNE struct {
	rand   *num.Rand
	rows   [][]float64
	neuron int
	Cooperation
}

// Cooperation holds the settings that CoSyNE and ESP share.
type Cooperation struct {
	Size     int     // of each subpopulation; at least 4
	Spread   float64 // weights are born within ±Spread
	Mutation float64 // the chance that a child, or each of its weights in CoSyNE, gets noise
	Noise    float64 // the scale of that Cauchy noise
	Burst    int     // ESP only: the generations without gain that bring on a burst mutation
}

// NewCoSyNE starts a search for neurons of the given number of weights each.
func NewCoSyNE(r *num.Rand, neurons, weights int, settings Cooperation) *CoSyNE {
	return &CoSyNE{rand: r, rows: scatter(r, settings.Size, neurons*weights, settings.Spread), neuron: weights, Cooperation: settings}
}

// Ask implements [Search].
func (s *CoSyNE) Ask() [][]float64 { return s.rows }

// Tell implements [Search].
func (s *CoSyNE) Tell(merits []float64) {
	s.rows = ranked(s.rows, merits)
	parents := s.Size / 4
	elders := s.rows[:s.Size-2*parents]

	// The best quarter breeds, neuron by neuron, and its children replace the worse half.
	for i := range parents {
		a, b := s.rows[len(elders)+2*i], s.rows[len(elders)+2*i+1]
		for at := 0; at < len(a); at += s.neuron {
			end := at + s.neuron
			cross(s.rand, a[at:end], b[at:end], s.rows[i][at:end], s.rows[s.rand.IntN(max(i, 1))][at:end])
		}
	}
	for _, child := range s.rows[len(elders):] {
		for i := range child {
			if s.rand.Chance(s.Mutation) {
				child[i] += cauchy(s.rand, s.Noise)
			}
		}
	}

	// The other weights change places within their columns, and so meet new partners.
	for column := range elders[0] {
		for i, row := range elders {
			other := elders[s.rand.IntN(i+1)]
			row[column], other[column] = other[column], row[column]
		}
	}
}
