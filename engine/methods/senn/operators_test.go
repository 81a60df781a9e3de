package senn

import (
	"math"
	"slices"
	"testing"

	"engram/engine/num"
)

const draws = 20_000

// A rate counts how often something happens.
type rate struct{ hits, of int }

func (r *rate) count(hit bool) {
	if r.of++; hit {
		r.hits++
	}
}

// expect allows four standard errors.
func (r rate) expect(t *testing.T, what string, p float64) {
	t.Helper()
	got := float64(r.hits) / float64(r.of)
	if r.of == 0 || math.Abs(got-p) > 4*math.Sqrt(p*(1-p)/float64(r.of)) {
		t.Errorf("%s: rate %.4f of %d, want %.4f", what, got, r.of, p)
	}
}

// expectUniform checks that numbers fall evenly into the quarters of a range.
func expectUniform(t *testing.T, what string, xs []float32, low, high float32) {
	t.Helper()
	var quarters [4]rate
	for _, x := range xs {
		if x < low || x > high {
			t.Fatalf("%s: %v is outside %v to %v", what, x, low, high)
		}
		for i := range quarters {
			quarters[i].count(min(3, int(4*(x-low)/(high-low))) == i)
		}
	}
	for _, quarter := range quarters {
		quarter.expect(t, what, 0.25)
	}
}

// parent has three genes that their coefficients tell apart.
func parent() *Genome {
	g := &Genome{Weights: []float32{1000, 1000}, States: 2}
	for i := range 3 {
		gene := Gene{Coefficient: float32(10 * (i + 1)), Exponents: [MaxStates]int8{2, 2}}
		gene.require(Condition{1, 1, 3})
		gene.require(Condition{0, 1, 3})
		g.add(gene)
	}
	return g
}

func testBreeder(purpose string) *breeder {
	mate := &Genome{Weights: []float32{5, 5}, Genes: []Gene{{Coefficient: 40}}, States: 2}
	return &breeder{Rand: num.NewRand(1, purpose, 0), shape: Shape{Inputs: 2, Outputs: 1, States: 2}, mate: func() *Genome { return mate }}
}

// children yields the children of [parent] under one of the paper's operators.
func children(name string) func(yield func(*Genome) bool) {
	b := testBreeder(name)
	operator := publishedOperators[slices.IndexFunc(publishedOperators, func(m mutation) bool { return m.name == name })]
	return func(yield func(*Genome) bool) {
		for range draws {
			child := parent()
			if operator.apply(b, child); !yield(child) {
				return
			}
		}
	}
}

func TestChangeWeights(t *testing.T) {
	var changed, both, added rate
	var steps, factors []float32
	for child := range children("ChangeWeights") {
		w := child.Weights[0]
		both.count(w != 1000 && child.Weights[1] != 1000)
		if changed.count(w != 1000); w == 1000 {
			continue
		}
		if added.count(abs(w-1000) <= 1); abs(w-1000) <= 1 {
			steps = append(steps, w-1000)
		} else {
			factors = append(factors, w/1000)
		}
	}
	changed.expect(t, "changed", 0.8)
	both.expect(t, "both changed", 0.64)
	added.expect(t, "added to", 0.2)
	expectUniform(t, "steps", steps, -1, 1)
	expectUniform(t, "factors", factors, -2, 2)
}

// expectNewGenes checks genes against §3.3.2.
func expectNewGenes(t *testing.T, genes []Gene) {
	t.Helper()
	var positive, target, source, first, second rate
	var conditions []Condition
	for _, gene := range genes {
		if e := gene.Exponents; abs(gene.Coefficient) != 1 || e != [MaxStates]int8{1} && e != [MaxStates]int8{0, 1} {
			t.Fatalf("%+v is not ± one state", gene)
		}
		positive.count(gene.Coefficient > 0)
		target.count(gene.State == 0)
		source.count(gene.Exponents[0] == 1)
		first.count(gene.Conditions >= 1)
		second.count(gene.Conditions >= 2)
		conditions = append(conditions, gene.conditions()...)
	}
	positive.expect(t, "positive", 0.5)
	target.expect(t, "writes state 0", 0.5)
	source.expect(t, "reads state 0", 0.5)
	first.expect(t, "a condition", 0.3)
	second.expect(t, "two conditions", 0.09)
	expectNewConditions(t, conditions)
}

func expectNewConditions(t *testing.T, conditions []Condition) {
	t.Helper()
	var state rate
	var bounds []float32
	for _, c := range conditions {
		if c.Min > c.Max {
			t.Fatalf("%+v is upside down", c)
		}
		state.count(c.State == 0)
		bounds = append(bounds, c.Min, c.Max)
	}
	state.expect(t, "tests state 0", 0.5)
	expectUniform(t, "bounds", bounds, -1, 1)
}

func TestInitialisation(t *testing.T) {
	b := testBreeder("initialisation")
	var weights []float32
	var genes []Gene
	var sizes [MaxGenes + 1]int
	for range draws / 4 {
		var g Genome
		b.initialise(&g, fewestGenes, mostGenes)
		weights, genes = append(weights, g.Weights...), append(genes, g.Genes...)
		sizes[len(g.Genes)]++
	}
	for size, hits := range sizes {
		p := 0.0
		if size >= 3 && size <= 15 {
			p = 1.0 / 13
		}
		rate{hits, draws / 4}.expect(t, "size", p)
	}
	expectUniform(t, "weights", weights, -2, 2)
	expectNewGenes(t, genes)
}

func TestAddStateGene(t *testing.T) {
	var genes []Gene
	for child := range children("AddStateGene") {
		if len(child.Genes) != 4 || !slices.Equal(child.Genes[:3], parent().Genes) {
			t.Fatalf("got %+v", child)
		}
		genes = append(genes, child.Genes[3])
	}
	expectNewGenes(t, genes)
}

func has(g *Genome, coefficient float32) bool {
	return slices.ContainsFunc(g.Genes, func(gene Gene) bool { return gene.Coefficient == coefficient })
}

func TestDeleteStateGene(t *testing.T) {
	var first, last rate
	for child := range children("DeleteStateGene") {
		if len(child.Genes) != 2 {
			t.Fatalf("got %+v", child)
		}
		first.count(!has(child, 10))
		last.count(!has(child, 30))
	}
	first.expect(t, "first deleted", 1.0/3)
	last.expect(t, "last deleted", 1.0/3)
}

func TestChangeStateCoeffs(t *testing.T) {
	var changed rate
	var steps []float32
	for child := range children("ChangeStateCoeffs") {
		for i, gene := range child.Genes {
			step := gene.Coefficient - float32(10*(i+1))
			if changed.count(step != 0); step != 0 {
				steps = append(steps, step)
			}
		}
	}
	changed.expect(t, "changed", 0.4)
	expectUniform(t, "steps", steps, -4, 4)
}

func TestChangeStateExps(t *testing.T) {
	const redrawn, moved = 0.6 * 0.7 / 3, 0.6 * 0.3 / 5
	want := map[int8]float64{-1: redrawn, 0: redrawn + moved, 1: redrawn + moved, 2: 0.4 + moved, 3: moved, 4: moved}
	hits := map[int8]int{}
	var second rate
	for child := range children("ChangeStateExps") {
		for _, gene := range child.Genes {
			e := gene.Exponents
			if e[0] != 2 && e[1] != 2 {
				t.Fatalf("two exponents changed: %v", e)
			}
			if hits[e[0]+e[1]-2]++; e[0]+e[1] != 4 {
				second.count(e[1] != 2)
			}
		}
	}
	for exponent, p := range want {
		rate{hits[exponent], 3 * draws}.expect(t, "exponent", p)
	}
	second.expect(t, "the second exponent", 0.5)
}

func TestChangeStateConds(t *testing.T) {
	var changed, both, downward rate
	for child := range children("ChangeStateConds") {
		for _, gene := range child.Genes {
			widened := func(c Condition) bool { return c.Max-c.Min != 2 }
			c := gene.When[0]
			both.count(widened(c) && widened(gene.When[1]))
			if changed.count(widened(c)); widened(c) {
				if c != (Condition{1, -1, 3}) && c != (Condition{1, 1, 5}) {
					t.Fatalf("%+v is not doubled", c)
				}
				downward.count(c.Min == -1)
			}
		}
	}
	changed.expect(t, "changed", 0.7*0.7)
	both.expect(t, "both changed", 0.7*0.7*0.7)
	downward.expect(t, "downward", 0.5)
}

func TestAddStateConds(t *testing.T) {
	var added rate
	var conditions []Condition
	for child := range children("AddStateConds") {
		for _, gene := range child.Genes {
			added.count(gene.Conditions == 3)
			conditions = append(conditions, gene.conditions()[2:]...)
		}
	}
	added.expect(t, "added", 0.7)
	expectNewConditions(t, conditions)
}

func TestCrossOverStateGenes(t *testing.T) {
	var own, mates, both rate
	for child := range children("CrossOverStateGenes") {
		if !slices.Equal(child.Weights, parent().Weights) {
			t.Fatalf("weights %v are not the first parent's", child.Weights)
		}
		own.count(has(child, 20))
		mates.count(has(child, 40))
		both.count(has(child, 20) && has(child, 40))
	}
	own.expect(t, "the first parent's", 0.5)
	mates.expect(t, "the second parent's", 0.5)
	both.expect(t, "both", 0.25)
}

func TestTournaments(t *testing.T) {
	s := steadyState{breeder: testBreeder("tournaments")}
	for cost := range 10 {
		s.members = append(s.members, member{cost: float64(cost)})
	}
	var best, worst rate
	for range draws {
		best.count(s.tournament(parentTournament, 1).cost == 0)
		worst.count(s.tournament(removalTournament, -1).cost == 9)
	}
	best.expect(t, "the best is the parent", 1-math.Pow(0.9, 7))
	worst.expect(t, "the worst is removed", 1-math.Pow(0.9, 10))
}
