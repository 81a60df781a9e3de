package senn

import (
	"math"
	"slices"

	"engram/engine/num"
)

// A breeder makes and changes genomes at random.
type breeder struct {
	*num.Rand
	shape Shape
	// mate returns a second parent, which the caller must not change.
	mate func() *Genome
	pool []Gene // scratch for crossover
}

// A mutation is one of the quick search's operators.
type mutation struct {
	name  string
	share float64 // of all mutations, before the shares are scaled to add up to 1
	apply func(b *breeder, genome *Genome)
}

// mutationMix returns the usual operators, of which a share changes weights.
func mutationMix(weights float64) []mutation {
	genes := 1 - weights
	return []mutation{
		{"Nudge a few weights", weights * 0.6, (*breeder).nudgeWeights},
		{"Shake all weights", weights * 0.2, (*breeder).shakeWeights},
		{"Redraw a weight", weights * 0.1, (*breeder).redrawWeight},
		{"Shake one node", weights * 0.1, (*breeder).shakeNode},
		{"Nudge a coefficient", genes * 0.35, (*breeder).nudgeCoefficient},
		{"Add a gene", genes * 0.2, (*breeder).growGene},
		{"Delete a gene", genes * 0.15, (*breeder).deleteStateGene},
		{"Move an exponent", genes * 0.1, (*breeder).moveExponent},
		{"Add a condition", genes * 0.05, (*breeder).addThreshold},
		{"Change a condition", genes * 0.1, (*breeder).changeCondition},
		{"Cross over", genes * 0.05, (*breeder).crossOverStateGenes},
	}
}

// deviations rise in equal ratios from 0.25 to 4.
var deviations = func() (table [256]float32) {
	for i := range table {
		table[i] = float32(num.Pow(16, float64(i)/255) / 4)
	}
	return table
}()

// step returns a change of random size: nearly Gaussian, with a deviation drawn
// log-uniformly from 0.25 to 4. Four uniform numbers from one draw make the bell.
func (b *breeder) step() float32 {
	const width = 1<<14 - 1
	r := b.Uint64()
	bell := int(r&width+r>>14&width+r>>28&width+r>>42&width) - 2*width
	return float32(float32(float32(bell)*(1.7320508/width)) * deviations[r>>56])
}

// anyGene returns a random gene, or a throw-away one if there is none.
func (b *breeder) anyGene(g *Genome) *Gene {
	if len(g.Genes) == 0 {
		b.pool = append(b.pool[:0], Gene{})
		return &b.pool[0]
	}
	return &g.Genes[b.IntN(len(g.Genes))]
}

// randomGenome is the paper's initialisation with 2 to 8 genes.
func (b *breeder) randomGenome(g *Genome) { b.initialise(g, 2, 8) }

// leakyOrRandomGenome makes half of its genomes with free states that are leaky
// integrators, s ← k·s + c·s₀, and show in s₀. Such a node has a short memory
// from birth, which evolution only has to lengthen.
func (b *breeder) leakyOrRandomGenome(g *Genome) {
	if !b.Chance(0.5) {
		b.randomGenome(g)
		return
	}
	b.initialise(g, 0, 2)
	kept := float32(1) // of a state, by the update rule itself
	if !b.shape.Add {
		kept = 0
		g.add(linear(0, 1, 0))
	}
	for state := 1; state < g.States; state++ {
		g.add(linear(state, float32(b.Uniform(0, 1.1))-kept, state))
		inflow := linear(state, b.step()/2, 0)
		if b.Chance(0.5) {
			inflow.require(b.threshold(0))
		}
		g.add(inflow)
		g.add(linear(0, b.step()/2, state))
	}
}

func (b *breeder) nudgeWeights(g *Genome) {
	for range 1 + b.IntN(3) {
		w := &g.Weights[b.IntN(len(g.Weights))]
		*w = tame(*w + float32(b.step()*(1+float32(abs(*w)/4))))
	}
}

func (b *breeder) shakeWeights(g *Genome) { b.shake(g.Weights, 1, b.step()/4) }

// shake adds noise with a deviation of |size| to every stride-th weight.
func (b *breeder) shake(weights []float32, stride int, size float32) {
	var r uint64
	for i, n := 0, 0; i < len(weights); i, n = i+stride, n+1 {
		if n%4 == 0 {
			r = b.Uint64()
		}
		// The difference of two bytes has a deviation of 104.5.
		weights[i] = tame(weights[i] + float32(float32(int(r&255)-int(r>>8&255))/104.5*size))
		r >>= 16
	}
}

func (b *breeder) redrawWeight(g *Genome) {
	w := &g.Weights[b.IntN(len(g.Weights))]
	if *w = 0; b.Chance(0.5) {
		*w = float32(b.Uniform(-4, 4))
	}
}

// shakeNode changes the weights into and out of one hidden node.
func (b *breeder) shakeNode(g *Genome) {
	s, size := b.shape, b.step()
	if s.Hidden == 0 {
		b.shake(g.Weights[b.IntN(s.Outputs):], s.Outputs, size)
		return
	}
	node := b.IntN(s.Hidden)
	b.shake(g.Weights[node:s.Inputs*s.Hidden], s.Hidden, size)
	b.shake(g.Weights[s.Inputs*s.Hidden+node*s.Outputs:][:s.Outputs], 1, size)
}

func (b *breeder) nudgeCoefficient(g *Genome) {
	c := &b.anyGene(g).Coefficient
	*c = tame(*c + float32(b.step()*(0.1+abs(*c))/2))
}

// roundCoefficient snaps a coefficient to the nearest whole number but 0, since
// a state that is multiplied by exactly 1 lasts for ever.
func (b *breeder) roundCoefficient(g *Genome) {
	c := &b.anyGene(g).Coefficient
	*c = float32(math.Copysign(max(1, math.Round(float64(abs(*c)))), float64(*c)))
}

// growGene adds a random gene.
func (b *breeder) growGene(g *Genome) { b.graft(g, b.randomGene()) }

// graft adds a gene. If it is its state's first, s ← s comes with it, so that the
// state forgets nothing that it kept before.
func (b *breeder) graft(g *Genome, gene Gene) {
	if !b.shape.Add && !slices.ContainsFunc(g.Genes, func(other Gene) bool { return other.State == gene.State }) {
		g.add(linear(int(gene.State), 1, int(gene.State)))
	}
	g.add(gene)
}

func (b *breeder) moveExponent(g *Genome) {
	e := &b.anyGene(g).Exponents[b.IntN(g.States)]
	*e = limitExponent(int(*e) + 2*b.IntN(2) - 1)
}

func (b *breeder) addThreshold(g *Genome) { b.anyGene(g).require(b.threshold(b.IntN(g.States))) }

// threshold returns a one-sided condition on a state.
func (b *breeder) threshold(state int) Condition {
	c := Condition{State: uint8(state), Min: -Open, Max: Open}
	if bound := b.step(); b.Chance(0.5) {
		c.Min = bound
	} else {
		c.Max = bound
	}
	return c
}

// changeCondition moves one bound of a condition, or drops the condition.
func (b *breeder) changeCondition(g *Genome) {
	gene := b.anyGene(g)
	if gene.Conditions == 0 {
		gene.require(b.threshold(b.IntN(g.States)))
		return
	}
	c := &gene.When[b.IntN(int(gene.Conditions))]
	if b.Chance(0.3) {
		gene.Conditions--
		*c, gene.When[gene.Conditions] = gene.When[gene.Conditions], Condition{}
		return
	}
	bound := &c.Min
	if c.Min == -Open || c.Max != Open && b.Chance(0.5) {
		bound = &c.Max
	}
	*bound = tame(*bound + float32(b.step()/2))
}
