package neat

import (
	"slices"

	"engram/engine/methods/internal/recurrent"
)

// maxAddedLinks stops addLink in a genome that has grown by this many genes. It
// bounds the time and memory of a long run.
const maxAddedLinks = 400

// MaxLinks returns the most links that a network can grow to have.
func MaxLinks(inputs, outputs int) int {
	return (inputs+1)*outputs + maxAddedLinks + 2*recurrent.MaxHidden
}

// mutate makes at most one kind of change to a child (§3.1).
func (p *Population) mutate(g *genome) {
	switch {
	case p.random.Chance(addNodeRate):
		p.addNode(g)
	case p.random.Chance(p.settings.AddLinkRate):
		p.addLink(g)
	case p.random.Chance(mutateWeightsRate):
		p.mutateWeights(g)
	}
}

func (p *Population) randomWeight() float64 {
	return p.random.Uniform(-p.settings.WeightPower, p.settings.WeightPower)
}

func (p *Population) mutateWeights(g *genome) {
	for i := range g.genes {
		if p.random.Chance(redrawWeightRate) {
			g.genes[i].weight = 0
		}
		g.genes[i].weight += p.randomWeight()
	}
}

// addNode disables a random link, and puts a new node in its place. The link into
// the node has a weight of 1, and the link out has the old weight, so that the
// network changes little. It does nothing if that link cannot be split.
func (p *Population) addNode(g *genome) {
	index := p.random.IntN(len(g.genes))
	old := g.genes[index]
	if old.disabled || old.from == p.biasNode() || len(g.hidden) == recurrent.MaxHidden {
		return
	}
	node, known := p.splits[old.marking]
	if !known {
		node = p.firstHidden() + len(p.splits)
		p.splits[old.marking] = node
	}
	position, present := slices.BinarySearch(g.hidden, node)
	if present {
		return
	}
	g.hidden = slices.Insert(g.hidden, position, node)
	g.genes[index].disabled = true
	g.insert(gene{marking: marking{old.from, node}, weight: 1})
	g.insert(gene{marking: marking{node, old.to}, weight: old.weight})
}

// addLink joins two nodes that were not joined, if it finds such a pair in a few
// tries. The link may close a loop, which gives the network a memory.
func (p *Population) addLink(g *genome) {
	const tries = 20
	if len(g.genes) >= (p.inputs+1)*p.outputs+maxAddedLinks {
		return
	}
	for range tries {
		from := p.randomNode(g, 0)
		to := p.randomNode(g, p.firstOutput())
		weight := p.randomWeight()
		if from == p.biasNode() && !p.settings.Biased {
			continue
		}
		if inserted := g.insert(gene{marking: marking{from, to}, weight: weight}); inserted {
			return
		}
	}
}

// randomNode draws one of a genome's nodes whose number is at least first.
func (p *Population) randomNode(g *genome, first int) int {
	node := first + p.random.IntN(p.firstHidden()+len(g.hidden)-first)
	if node >= p.firstHidden() {
		return g.hidden[node-p.firstHidden()]
	}
	return node
}
