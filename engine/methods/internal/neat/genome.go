package neat

import (
	"cmp"
	"math"
	"slices"

	"engram/engine/methods/internal/recurrent"
	"engram/engine/num"
	"engram/engine/task"
)

// A gene is a link. Nodes are numbered for the whole run: the inputs, the bias,
// the outputs, and then hidden nodes as they are invented. So the two ends of a
// link are its historical marking (§3.2), and equal links line up in any two genomes.
type gene struct {
	from, to int
	weight   float64
	disabled bool
}

func byMarking(a, b gene) int { return cmp.Or(a.to-b.to, a.from-b.from) }

// A genome is never changed once it has joined a generation.
type genome struct {
	genes  []gene // in order of their markings
	hidden []int  // its hidden nodes, ascending
	merit  float64
}

func (g *genome) clone() *genome {
	return &genome{genes: slices.Clone(g.genes), hidden: slices.Clone(g.hidden)}
}

// insert adds a gene and reports true, unless the genome has that link already.
func (g *genome) insert(link gene) bool {
	at, found := slices.BinarySearchFunc(g.genes, link, byMarking)
	if !found {
		g.genes = slices.Insert(g.genes, at, link)
	}
	return !found
}

// matches calls visit with the indices of each gene that a and b share.
func matches(a, b *genome, visit func(i, j int)) {
	for i, j := 0, 0; i < len(a.genes) && j < len(b.genes); {
		order := byMarking(a.genes[i], b.genes[j])
		if order == 0 {
			visit(i, j)
		}
		if order <= 0 {
			i++
		}
		if order >= 0 {
			j++
		}
	}
}

// distance is δ of Eq. 1, with c₁ = c₂ = 1, so that excess and disjoint genes
// count alike, and with N = 1, as the paper allows for small genomes.
func distance(a, b *genome, c3 float64) float64 {
	shared, difference := 0, 0.0
	matches(a, b, func(i, j int) {
		shared++
		difference += math.Abs(a.genes[i].weight - b.genes[j].weight)
	})
	return float64(len(a.genes)+len(b.genes)-2*shared) + float64(c3*difference)/float64(shared)
}

// mate gives a child the structure of the fitter parent, and each shared gene's
// weight from either (§3.2).
func mate(r *num.Rand, a, b *genome) *genome {
	if b.merit > a.merit || b.merit == a.merit && len(b.genes) < len(a.genes) {
		a, b = b, a
	}
	child := a.clone()
	matches(a, b, func(i, j int) {
		if r.Chance(0.5) {
			child.genes[i].weight = b.genes[j].weight
		}
		child.genes[i].disabled = (a.genes[i].disabled || b.genes[j].disabled) && r.Chance(staysDisabled)
	})
	return child
}

// mutate changes a child's structure or else, perhaps, its weights (§3.1).
func (p *Population) mutate(g *genome) {
	switch r := p.rand; {
	case r.Chance(addNodeRate):
		p.addNode(g)
	case r.Chance(p.AddLink):
		p.addLink(g)
	case r.Chance(weightRate):
		for i := range g.genes {
			if r.Chance(redrawRate) {
				g.genes[i].weight = 0
			}
			g.genes[i].weight += r.Uniform(-p.Power, p.Power)
		}
	}
}

// addNode splits a link in two. Splitting the same link gives the same node in
// every genome.
func (p *Population) addNode(g *genome) {
	old := &g.genes[p.rand.IntN(len(g.genes))]
	if old.disabled || old.from == p.inputs || len(g.hidden) == recurrent.MaxHidden {
		return
	}
	ends := [2]int{old.from, old.to}
	node, known := p.splits[ends]
	if !known {
		node = p.inputs + 1 + p.outputs + len(p.splits)
		p.splits[ends] = node
	}
	at, has := slices.BinarySearch(g.hidden, node)
	if has {
		return
	}
	g.hidden, old.disabled = slices.Insert(g.hidden, at, node), true
	g.insert(gene{from: node, to: old.to, weight: old.weight})
	g.insert(gene{from: ends[0], to: node, weight: 1})
}

// addLink joins two nodes that were not joined. The link may make a loop.
func (p *Population) addLink(g *genome) {
	const tries = 20
	fixed := p.inputs + 1 + p.outputs
	draw := func(first int) int {
		node := first + p.rand.IntN(fixed+len(g.hidden)-first)
		if node >= fixed {
			return g.hidden[node-fixed]
		}
		return node
	}
	for try := 0; try < tries && len(g.genes) < (p.inputs+1)*p.outputs+mostNewLinks; try++ {
		link := gene{from: draw(0), to: draw(p.inputs + 1), weight: p.rand.Uniform(-p.Power, p.Power)}
		if (p.Bias || link.from != p.inputs) && g.insert(link) {
			return
		}
	}
}

// Express overwrites m with the network of the generation's i-th genome. The
// steepness of the paper's sigmoid goes into the weights.
func (p *Population) Express(i int, m *recurrent.Model) {
	g := p.genomes[i]
	place := func(node int) int {
		switch {
		case node < p.inputs:
			return node
		case node <= p.inputs+p.outputs:
			return node - 1 + len(g.hidden)
		}
		at, _ := slices.BinarySearch(g.hidden, node)
		return p.inputs + at
	}
	m.Clear()
	m.Sigmoid = p.Sigmoid
	m.Biases = append(m.Biases, make([]float32, len(g.hidden)+p.outputs)...)
	for _, link := range g.genes {
		if link.from < p.inputs {
			link.weight *= p.InputGain
		}
		switch weight := recurrent.Weight(steepness * link.weight); {
		case link.disabled:
		case link.from == p.inputs:
			m.Biases[place(link.to)-p.inputs] = weight
		default:
			m.Links = append(m.Links, task.Link{From: place(link.from), To: place(link.to), Weight: weight})
		}
	}
	slices.SortFunc(m.Links, recurrent.CompareLinks)
}
