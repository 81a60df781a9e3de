//go:build go1.27 && goexperiment.simd

package senn

// The tape kernel keeps a node's states in the first slots, and these after them.
const (
	firedSlot = MaxStates + iota // s₀ after the genes; slot 0 keeps the weighted input
	onesSlot
	gateSlot // scratch: where a gene's conditions hold
	idleSlot // scratch: where none of a state's genes is active
	slots
)

// tapeRule is all the genes of one state.
type tapeRule struct {
	state, slot uint8
	adds        bool // the sum is added to the old value
	mayIdle     bool // it replaces the old value, but every gene has conditions
	terms       []tapeTerm
}

// tapeTerm is a gene with its exponents spelt out.
type tapeTerm struct {
	coefficient float32
	first       uint8 // the slot of the first factor if it multiplies, or onesSlot
	factors     []tapeFactor
	when        []Condition
}

type tapeFactor struct {
	slot    uint8
	divides bool
}

// tapeRules is a genome as the tape kernel runs it.
type tapeRules struct {
	// list has only the states that can reach an output. s₀ is always there, and
	// last, so that a node whose output no one reads can leave it out.
	list []tapeRule

	terms   [MaxGenes]tapeTerm
	factors [MaxGenes][MaxStates * MaxExponent]tapeFactor
}

func (r *tapeRules) compile(genome *Genome, adds bool) {
	r.list = r.list[:0]
	live, used := liveStates(genome), 0
	for state := genome.States - 1; state >= 0; state-- {
		if live>>state&1 == 0 {
			continue
		}
		rule, first := tapeRule{state: uint8(state), slot: uint8(state), adds: adds, mayIdle: !adds}, used
		for i := range genome.Genes {
			if gene := &genome.Genes[i]; gene.State == rule.state {
				r.terms[used] = spell(gene, genome.States, r.factors[used][:0])
				rule.mayIdle = rule.mayIdle && gene.Conditions > 0
				used++
			}
		}
		if rule.terms = r.terms[first:used]; state == 0 {
			rule.slot = firedSlot
		}
		if state == 0 || used > first {
			r.list = append(r.list, rule)
		}
	}
}

func spell(gene *Gene, states int, factors []tapeFactor) tapeTerm {
	for state, exponent := range gene.Exponents[:states] {
		for range max(exponent, -exponent) {
			factors = append(factors, tapeFactor{uint8(state), exponent < 0})
		}
	}
	term := tapeTerm{coefficient: gene.Coefficient, first: onesSlot, factors: factors, when: gene.conditions()}
	if len(factors) > 0 && !factors[0].divides {
		term.first, term.factors = factors[0].slot, factors[1:]
	}
	return term
}

// liveStates returns a bit for s₀, and for each state that can affect it.
func liveStates(genome *Genome) uint {
	var reads [MaxStates]uint
	for i := range genome.Genes {
		gene := &genome.Genes[i]
		for state, exponent := range gene.Exponents[:genome.States] {
			if exponent != 0 {
				reads[gene.State] |= 1 << state
			}
		}
		for _, c := range gene.conditions() {
			reads[gene.State] |= 1 << c.State
		}
	}
	for live, before := uint(1), uint(0); ; before = live {
		for state, read := range reads[:genome.States] {
			if live>>state&1 == 1 {
				live |= read
			}
		}
		if live == before {
			return live
		}
	}
}
