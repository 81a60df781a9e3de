package senn

import (
	"math"
	"slices"

	"engram/engine/method"
	"engram/engine/num"
	"engram/engine/task"
)

// countingRecipe is for aⁿbⁿcⁿ.
func countingRecipe() recipe {
	r := recipe{
		defaults: defaults{population: 60, hidden: 4, states: 2, budget: 1_000_000}, batch: 32,
		judge: judgeCounting, birth: (*breeder).integrator, tidy: (*breeder).snapToLattice,
		mutations: mutationMix(0.65), draw: 20,
		geneCost: 1, solvedGeneCost: 1, conditionCost: 0.3,
		patience: 10_000, solvedPatience: 20_000, polish: 200_000,
		how: []string{
			"Every genome starts with nodes that add up their input. Its input weights stay whole numbers and its coefficients stay round, so that counting is exact.",
			"Once a network is right up to n = 10, the search prefers those whose decisions are no closer at n = 10 than at n = 9. A margin that shrinks as n grows will one day run out.",
		},
	}
	for i, m := range r.mutations {
		switch m.name {
		case "Add a gene":
			r.mutations[i].apply = func(b *breeder, g *Genome) { b.graft(g, b.plainGene()) }
		case "Add a condition":
			r.mutations[i].apply = func(b *breeder, g *Genome) { b.anyGene(g).require(b.freeThreshold()) }
		}
	}
	return r
}

// The stretches of a word. At a turn the last b foretells a c, or the last c the end.
const (
	opening = iota // the s and the a's
	amongB
	turnToC
	amongC
	turnToEnd
	stretches
)

// stretchAt returns the stretch that a step of aⁿbⁿcⁿ is in.
func stretchAt(step, n int) int {
	switch {
	case step <= n:
		return opening
	case step < 2*n:
		return amongB
	case step == 2*n:
		return turnToC
	case step < 3*n:
		return amongC
	}
	return turnToEnd
}

// judgeCounting returns the judge for aⁿbⁿcⁿ. The task's score is nearly flat
// until a network counts, so the loss is the squared error plus the wrong
// answers, tripled at the turns, where counting shows.
func judgeCounting(problem method.Problem) judge {
	const (
		outputs   = 4
		worstFlaw = 10
	)
	trial, network := problem.Task.(task.Labelled), phenotypeFor(problem)
	tapes := trial.Stages()[0]
	gauge := &marginGauge{network: NewNetwork(ShapeOf(problem), nil), tapes: tapes}
	phases, weights := [stretches]int{0, 1, 2, 1, 2}, [...]float32{1, 1, 3}
	var kinds []uint8 // of each answer: its phase and its output
	for n, tape := range tapes.List {
		for i := range len(tape.Wants) * outputs {
			kinds = append(kinds, uint8(phases[stretchAt(i/outputs, n)]*outputs+i%outputs))
		}
	}
	var tally task.Tally
	return func(genome *Genome, dst *verdict) {
		network.Express(genome)
		tally = task.Tally{}
		answers := trial.ReadStage(network, 0, &tally)

		var wrong [len(weights) * outputs]int
		var sum float32
		for i, answer := range answers {
			kind, target, miss := kinds[i], int(tapes.Targets[i]), 0
			if answer > 0.5 {
				miss = 1
			}
			miss ^= target
			e := answer - float32(target)
			wrong[kind] += miss
			sum += float32(weights[kind/outputs] * (float32(e*e) + float32(miss)))
		}
		loss := float64(sum)

		flaw := float64(worstFlaw)
		if tally.Solved() {
			shrinkage, steps := gauge.shrinkage(genome)
			flaw, tally.Steps = min(flaw, num.Log(max(1, shrinkage/1e-3))), tally.Steps+steps
		}
		parts, key := dst.Parts[:0], uint64(math.Ceil(flaw))
		for _, count := range wrong {
			parts, key = append(parts, float32(count)), num.Mix(key, uint64(count))
		}
		*dst = verdict{Loss: loss + flaw, Flaw: flaw, Score: task.Score{
			Fitness: tally.Penalty, Solved: tally.Solved(), Perfect: tally.Unsure == 0, Steps: tally.Steps,
			Parts: append(parts, float32(math.Ceil(flaw))), Behaviour: key,
		}}
	}
}

// A marginGauge measures how near a network comes to deciding otherwise, on the
// two longest training words.
type marginGauge struct {
	network *Network
	tapes   *task.Tapes
	margins [2][]float32
}

// shrinkage adds up the shares by which margins shrink from n = 9 to n = 10.
func (m *marginGauge) shrinkage(genome *Genome) (sum float64, steps int) {
	m.network.Express(genome)
	for i := range m.margins {
		n := len(m.tapes.List) - len(m.margins) + i
		m.margins[i], steps = m.measure(m.margins[i], n), steps+len(m.tapes.List[n].Symbols)
	}
	for i, later := range m.margins[1] {
		if earlier := m.margins[0][i]; earlier > later {
			sum += float64(earlier-later) / float64(max(later, Tiny))
		}
	}
	return sum, steps
}

// measure returns, for each stretch and node, the least size of s₀, and then how
// far the node ends from each bound that a gene puts on a free state.
func (m *marginGauge) measure(margins []float32, n int) []float32 {
	network, symbols := m.network, m.tapes.List[n].Symbols
	nodes := network.shape.Nodes()
	margins = slices.Grow(margins[:0], stretches*nodes)[:stretches*nodes]
	for i := range margins {
		margins[i] = Limit
	}
	network.Reset()
	for step, symbol := range symbols {
		network.Step(m.tapes.Codes[symbol])
		stretch := stretchAt(step, n)
		ends := step == len(symbols)-1 || stretchAt(step+1, n) != stretch
		for node := range nodes {
			s, least := network.node(node), &margins[stretch*nodes+node]
			*least = min(*least, abs(s[0]))
			for i := 0; ends && i < len(network.genome.Genes); i++ {
				for _, c := range network.genome.Genes[i].conditions() {
					if c.State > 0 {
						margins = append(margins, abs(s[c.State]-c.Min), abs(s[c.State]-c.Max))
					}
				}
			}
		}
	}
	return margins
}
