// Package neat is NeuroEvolution of Augmenting Topologies (Stanley and
// Miikkulainen 2002), whose sections the comments cite. Networks start with no
// hidden node and grow, and species shelter a new structure until it pays.
package neat

import (
	"cmp"
	"math"
	"slices"

	"engram/engine/methods/internal/recurrent"
	"engram/engine/num"
)

// The settings of §4.1 that are the same in all of the paper's experiments.
const (
	steepness     = 4.9 // of the sigmoid
	weightRate    = 0.8 // the chance that a child's weights change
	redrawRate    = 0.1 // and then that a weight is drawn afresh
	addNodeRate   = 0.03
	staysDisabled = 0.75
	asexualRate   = 0.25
	outbreedRate  = 0.001
	patience      = 15 // generations without gain, after which a species may not breed
	eliteAbove    = 5  // a species of more members keeps its champion
)

// Our own settings.
const (
	survivors    = 5   // one member in so many may breed
	mostNewLinks = 400 // bounds the time and memory of a long run
)

// Settings are those that vary by task.
type Settings struct {
	Size      int
	C3        float64 // how much weights count in the distance between genomes
	Threshold float64 // δt: the distance within which genomes are one species
	AddLink   float64 // the chance that a child gets a new link
	Power     float64 // a weight is born within ±Power, and moves by as much
	InputGain float64 // multiplies the weights from the inputs
	Sigmoid   recurrent.Sigmoid
	Bias      bool
}

type species struct {
	founder *genome // a member of the last generation, with which newcomers are compared
	members []*genome
	record  float64 // its best merit ever
	stale   int     // generations since
}

// Population is a search in progress.
type Population struct {
	Settings
	rand            *num.Rand
	inputs, outputs int
	genomes         []*genome
	species         []*species
	splits          map[[2]int]int // the hidden node made by splitting each link
}

// New returns a first generation, in which every input feeds every output (§3.4).
func New(r *num.Rand, inputs, outputs int, settings Settings) *Population {
	p := &Population{Settings: settings, rand: r, inputs: inputs, outputs: outputs, splits: map[[2]int]int{}}
	for range p.Size {
		g := new(genome)
		for output := range outputs {
			for from := range inputs + 1 {
				if from < inputs || p.Bias {
					g.insert(gene{from: from, to: inputs + 1 + output, weight: r.Uniform(-p.Power, p.Power)})
				}
			}
		}
		p.genomes = append(p.genomes, g)
	}
	return p
}

// Ask returns the size of the generation, whose networks [Population.Express] gives.
func (p *Population) Ask() int { return len(p.genomes) }

// Species returns the number of species that bred this generation.
func (p *Population) Species() int { return len(p.species) }

// Tell takes the generation's merits, higher being better, and breeds the next.
func (p *Population) Tell(merits []float64) {
	for i, g := range p.genomes {
		g.merit = merits[i]
		p.classify(g)
	}
	p.cull(slices.Max(merits))

	// Fitness sharing (Eq. 2) gives a species children in proportion to its mean
	// merit. Merits may be negative, so they count from the generation's worst.
	worst := slices.Min(merits)
	totals, total := make([]float64, len(p.species)), 0.0 // running totals
	for i, s := range p.species {
		for _, g := range s.members {
			total += (g.merit - worst + 1e-9) / float64(len(s.members))
		}
		totals[i] = total
	}
	p.genomes = p.genomes[:0]
	for i, s := range p.species {
		p.breed(s, int(math.Round(totals[i]/total*float64(p.Size)))-len(p.genomes))
	}
	for _, s := range p.species {
		s.founder, s.members = s.members[p.rand.IntN(len(s.members))], nil
	}
}

// classify puts a genome in the first species that it is near, or in a new one (§3.3).
func (p *Population) classify(g *genome) {
	for _, s := range p.species {
		if distance(g, s.founder, p.C3) < p.Threshold {
			s.members = append(s.members, g)
			return
		}
	}
	p.species = append(p.species, &species{founder: g, members: []*genome{g}, record: math.Inf(-1)})
}

// cull ranks each species' members, and drops the species that are empty or
// stagnant, other than one that holds the generation's best.
func (p *Population) cull(best float64) {
	spared := false
	p.species = slices.DeleteFunc(p.species, func(s *species) bool {
		if len(s.members) == 0 {
			return true
		}
		slices.SortStableFunc(s.members, func(a, b *genome) int { return cmp.Compare(b.merit, a.merit) })
		s.stale++
		top := s.members[0].merit
		if top > s.record {
			s.record, s.stale = top, 0
		}
		if top == best && !spared {
			spared = true
			return false
		}
		return s.stale >= patience
	})
}

// breed adds a species' children to the next generation.
func (p *Population) breed(s *species, children int) {
	if children > 0 && len(s.members) > eliteAbove {
		p.genomes = append(p.genomes, s.members[0].clone())
		children--
	}
	parent := func(s *species) *genome { return s.members[p.rand.IntN(len(s.members)/survivors+1)] }
	for range children {
		var child *genome
		switch {
		case p.rand.Chance(asexualRate):
			child = parent(s).clone()
		case p.rand.Chance(outbreedRate):
			child = mate(p.rand, parent(s), parent(p.species[p.rand.IntN(len(p.species))]))
		default:
			child = mate(p.rand, parent(s), parent(s))
		}
		p.mutate(child)
		p.genomes = append(p.genomes, child)
	}
}
