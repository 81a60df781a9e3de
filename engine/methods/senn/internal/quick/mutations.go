package quick

import (
	"cmp"
	"math"
	"slices"

	"engram/engine/methods/senn"
	"engram/engine/methods/senn/internal/floats"
	"engram/engine/num"
)

// A Breeder has the paper's operators, and our smaller mutations besides.
type Breeder struct {
	senn.Breeder
	dummy   senn.Gene // takes a mutation that was meant for a genome with no genes
	applied []int     // the mutations of the latest call of mutate, as indices into its mix
}

// A Mutation is one of the search's operators.
type Mutation struct {
	Name  string
	Share float64 // its chance, relative to the shares of the others
	Apply func(b *Breeder, genome *senn.Genome)
}

// A Mix is the numbers from which [Mix.Mutations] makes a search's operators.
type Mix struct {
	// Weights is the share of the usual operators that change weights. With those that
	// change genes, they add up to 1.
	Weights float64
	// Stride, unless it is 0, multiplies their steps.
	Stride float32
	// Counting makes every condition of a new gene a threshold on a free state, as a counter needs.
	Counting bool

	// These are the shares of further operators. One with no share is left out.
	RoundCoefficient, AddGatedGene, RenewMemory, TakeNode, BlendWithMate float64
}

// Mutations returns the operators of a mix. Those that make memories draw them from some kinds.
func (m Mix) Mutations(kinds Memories) []Mutation {
	addGene, addCondition := (*Breeder).addRandomGene, (*Breeder).addThreshold
	if m.Counting {
		addGene, addCondition = (*Breeder).addCountingGene, (*Breeder).addFreeThreshold
	}
	stride := cmp.Or(m.Stride, 1)
	genes := 1 - m.Weights
	all := []Mutation{
		{"NudgeWeights", m.Weights * 0.6, func(b *Breeder, g *senn.Genome) { b.nudgeWeights(g, stride) }},
		{"ShakeWeights", m.Weights * 0.2, func(b *Breeder, g *senn.Genome) { b.shakeWeights(g, stride) }},
		{"RedrawWeight", m.Weights * 0.1, (*Breeder).redrawWeight},
		{"ShakeNode", m.Weights * 0.1, func(b *Breeder, g *senn.Genome) { b.shakeNode(g, stride) }},
		{"NudgeCoefficient", genes * 0.35, (*Breeder).nudgeCoefficient},
		{"AddGene", genes * 0.2, addGene},
		{"DeleteStateGene", genes * 0.15, (*Breeder).DeleteStateGene},
		{"MoveExponent", genes * 0.1, (*Breeder).moveExponent},
		{"AddCondition", genes * 0.05, addCondition},
		{"ChangeCondition", genes * 0.1, (*Breeder).changeCondition},
		{"CrossOverStateGenes", genes * 0.05, (*Breeder).CrossOverStateGenes},
		{"RoundCoefficient", m.RoundCoefficient, (*Breeder).roundCoefficient},
		{"AddGatedGene", m.AddGatedGene, (*Breeder).addGatedGene},
		{"RenewMemory", m.RenewMemory, func(b *Breeder, g *senn.Genome) { b.renewMemory(g, kinds) }},
		{"TakeNode", m.TakeNode, (*Breeder).takeNode},
		{"BlendWithMate", m.BlendWithMate, (*Breeder).blendWithMate},
	}
	return slices.DeleteFunc(all, func(mutation Mutation) bool { return mutation.Share == 0 })
}

// mutate applies one mutation from a mix, and after each another with probability
// 0.3.
func (b *Breeder) mutate(genome *senn.Genome, mix []Mutation) {
	total := 0.0
	for i := range mix {
		total += mix[i].Share
	}
	b.applied = b.applied[:0]
	for {
		chosen := chooseMutation(mix, b.Uniform(0, total))
		mix[chosen].Apply(b, genome)
		b.applied = append(b.applied, chosen)
		if !b.Chance(0.3) {
			return
		}
	}
}

// chooseMutation lays the shares end to end, and returns the index of the one at a point.
func chooseMutation(mix []Mutation, point float64) int {
	end := 0.0
	for i := range mix {
		end += mix[i].Share
		if point < end {
			return i
		}
	}
	return len(mix) - 1
}

// deviations rise in equal ratios from 0.25 to 4.
var deviations = func() (table [256]float32) {
	for i := range table {
		table[i] = float32(num.Pow(16, float64(i)/255) / 4)
	}
	return table
}()

// step returns a change of widely varying size. It is nearly Gaussian, with a standard
// deviation drawn log-uniformly from 0.25 to 4. For speed it takes one random number:
// four fields of 14 bits add up to the bell curve, and the top 8 bits pick the deviation.
func (b *Breeder) step() float32 {
	const (
		field        = 1<<14 - 1
		unitVariance = 1.7320508 / field // The sum of four uniform numbers has a deviation of 1/√3.
	)
	r := b.Uint64()
	bell := int(r&field+r>>14&field+r>>28&field+r>>42&field) - 2*field
	normal := float32(float32(bell) * unitVariance)
	return float32(normal * deviations[r>>56])
}

// nudgeWeights moves one to three weights, the larger ones further.
func (b *Breeder) nudgeWeights(genome *senn.Genome, stride float32) {
	for range 1 + b.IntN(3) {
		weight := &genome.Weights[b.IntN(len(genome.Weights))]
		scale := float32(stride * (1 + float32(floats.Abs(*weight)/4)))
		*weight = senn.Clamp(*weight + float32(b.step()*scale))
	}
}

func (b *Breeder) shakeWeights(genome *senn.Genome, stride float32) {
	b.shake(genome.Weights, 1, float32(stride*b.step())/4)
}

// shake adds noise, with a standard deviation of |size|, to the first of some weights and every
// spacing-th after it.
// Each weight's noise is the difference of two random bytes, so one random number serves four.
func (b *Breeder) shake(weights []float32, spacing int, size float32) {
	const deviationOfBytes = 104.5
	var r uint64
	shaken := 0
	for i := 0; i < len(weights); i += spacing {
		if shaken%4 == 0 {
			r = b.Uint64()
		}
		difference := float32(int(r&255) - int(r>>8&255))
		weights[i] = senn.Clamp(weights[i] + float32(difference/deviationOfBytes*size))
		r >>= 16
		shaken++
	}
}

// redrawWeight gives one weight a new random value, or as often 0.
func (b *Breeder) redrawWeight(genome *senn.Genome) {
	weight := &genome.Weights[b.IntN(len(genome.Weights))]
	if b.Chance(0.5) {
		*weight = float32(b.Uniform(-4, 4))
	} else {
		*weight = 0
	}
}

// shakeNode changes the weights into and out of one hidden node, or into one output
// if there are no hidden nodes.
func (b *Breeder) shakeNode(genome *senn.Genome, stride float32) {
	size := float32(stride * b.step())
	hidden, outputs := b.Shape.Hidden, b.Shape.Outputs
	toHidden, toOutputs := b.Shape.Layers(genome.Weights)
	if hidden == 0 {
		b.shake(toOutputs[b.IntN(outputs):], outputs, size)
		return
	}
	node := b.IntN(hidden)
	b.shake(toHidden[node:], hidden, size)
	b.shake(toOutputs[node*outputs:][:outputs], 1, size)
}

// anyGene returns one of a genome's genes at random, or a dummy if it has none.
func (b *Breeder) anyGene(genome *senn.Genome) *senn.Gene {
	if len(genome.Genes) == 0 {
		b.dummy = senn.Gene{}
		return &b.dummy
	}
	return &genome.Genes[b.IntN(len(genome.Genes))]
}

// nudgeCoefficient moves one coefficient, roughly in proportion to its magnitude.
func (b *Breeder) nudgeCoefficient(genome *senn.Genome) {
	gene := b.anyGene(genome)
	scale := 0.1 + floats.Abs(gene.Coefficient)
	gene.Coefficient = senn.Clamp(gene.Coefficient + float32(b.step()*scale/2))
}

// roundCoefficient rounds one coefficient to a whole number other than 0, since a state that
// is multiplied by exactly 1 lasts for ever.
func (b *Breeder) roundCoefficient(genome *senn.Genome) {
	gene := b.anyGene(genome)
	coefficient := float64(gene.Coefficient)
	magnitude := max(1, math.Round(math.Abs(coefficient)))
	gene.Coefficient = float32(math.Copysign(magnitude, coefficient))
}

func (b *Breeder) moveExponent(genome *senn.Genome) {
	gene := b.anyGene(genome)
	exponent := &gene.Exponents[b.IntN(genome.States)]
	*exponent = senn.ClampExponent(int(*exponent) + b.Sign())
}

func (b *Breeder) addRandomGene(genome *senn.Genome) { b.addGene(genome, b.RandomGene()) }

func (b *Breeder) addCountingGene(genome *senn.Genome) { b.addGene(genome, b.countingGene()) }

// addGatedGene adds a linear gene of any strength, with a threshold.
func (b *Breeder) addGatedGene(genome *senn.Genome) {
	gene := b.RandomAction()
	gene.Coefficient = b.step()
	gene.AddCondition(b.threshold(b.IntN(genome.States)))
	b.addGene(genome, gene)
}

// addGene adds a gene. A state with no gene keeps its value, and its first gene would
// put an end to that. So the first comes with a second, s ← s.
func (b *Breeder) addGene(genome *senn.Genome, gene senn.Gene) {
	sameState := func(other senn.Gene) bool { return other.State == gene.State }
	if !b.Shape.Add && !slices.ContainsFunc(genome.Genes, sameState) {
		genome.AddGene(senn.LinearGene(int(gene.State), 1, int(gene.State)))
	}
	genome.AddGene(gene)
}

// countingGene returns a random gene. If it has a condition, that is a threshold on a free state.
func (b *Breeder) countingGene() senn.Gene {
	gene := b.RandomAction()
	if b.Chance(0.3) {
		gene.AddCondition(b.threshold(b.freeState()))
	}
	return gene
}

func (b *Breeder) addThreshold(genome *senn.Genome) {
	gene := b.anyGene(genome)
	gene.AddCondition(b.threshold(b.IntN(genome.States)))
}

func (b *Breeder) addFreeThreshold(genome *senn.Genome) {
	gene := b.anyGene(genome)
	gene.AddCondition(b.threshold(b.freeState()))
}

// freeState returns a random state other than 0, or 0 if that is the only one.
func (b *Breeder) freeState() int {
	last := b.Shape.States - 1
	return last - b.IntN(max(1, last))
}

// threshold returns a random one-sided condition on a state.
func (b *Breeder) threshold(state int) senn.Condition {
	bound := b.step()
	if b.Chance(0.5) {
		return senn.Condition{State: uint8(state), Min: bound, Max: senn.Open}
	}
	return senn.Condition{State: uint8(state), Min: -senn.Open, Max: bound}
}

// changeCondition moves one bound of a gene's condition, or drops the condition. A
// gene that has none gets one.
func (b *Breeder) changeCondition(genome *senn.Genome) {
	gene := b.anyGene(genome)
	if gene.Conditions == 0 {
		gene.AddCondition(b.threshold(b.IntN(genome.States)))
		return
	}
	condition := &gene.When[b.IntN(int(gene.Conditions))]
	if b.Chance(0.3) {
		// The last condition fills the gap.
		gene.Conditions--
		*condition = gene.When[gene.Conditions]
		gene.When[gene.Conditions] = senn.Condition{}
		return
	}
	bound := &condition.Min
	if condition.Min == -senn.Open || condition.Max != senn.Open && b.Chance(0.5) {
		bound = &condition.Max
	}
	*bound = senn.Clamp(*bound + float32(b.step()/2))
}
