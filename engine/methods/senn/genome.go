// Package senn is the state-enhanced neural network of Montana, VanWyk and
// Brinn, "Evolution of Internal Dynamics for Neural Network Nodes", and two
// searches for one: the paper's genetic algorithm and a quicker recipe.
//
// Every node of such a network holds a few numbers, its states, and all nodes
// update them by the same evolved rules, the genes. The network has no recurrent
// connection: all its memory is inside the nodes.
package senn

import "slices"

// The limits of a genome. They and the three constants below are frozen with the
// format, since saved models depend on them.
const (
	MaxGenes      = 24
	MaxConditions = 4
	MaxStates     = 8
	MaxExponent   = 4
)

const (
	// Limit bounds the size of a state, a weight and a coefficient.
	Limit = 1e6
	// Open is the size of a condition's bound on a side where it has none.
	Open = 1e7
	// Tiny is the least size of a state other than 0. Its cube is still a
	// normal number; arithmetic on smaller ones is very slow.
	Tiny = 1e-12
)

// Shape is the fixed architecture that a genome fills.
type Shape struct {
	Inputs, Hidden, Outputs int
	States                  int  // in each hidden and output node; state 0 is the input-output state
	Add                     bool // genes add to a state, as §3.2 says, instead of replacing it
}

// Nodes counts the nodes that have states: the hidden ones, then the outputs.
func (s Shape) Nodes() int { return s.Hidden + s.Outputs }

// Weights counts the connections.
func (s Shape) Weights() int {
	if s.Hidden == 0 {
		return s.Inputs * s.Outputs
	}
	return (s.Inputs + s.Outputs) * s.Hidden
}

// Genome is a network's weights and its rules for updating states (§3.2).
type Genome struct {
	// Weights holds the first layer source by source, then the second: with H
	// hidden nodes, that from input i to hidden node h is at i·H + h.
	Weights []float32
	Genes   []Gene
	States  int
}

// Gene is one rule: while all its conditions hold, it contributes the monomial
// Coefficient·Π sᵢ^Exponents[i] to one state.
type Gene struct {
	Coefficient float32
	State       uint8
	Conditions  uint8 // how many of When are in use
	Exponents   [MaxStates]int8
	When        [MaxConditions]Condition
}

// Condition holds while Min < the state < Max.
type Condition struct {
	State    uint8
	Min, Max float32
}

// Clone returns a copy that shares nothing.
func (g *Genome) Clone() *Genome {
	return &Genome{Weights: slices.Clone(g.Weights), Genes: slices.Clone(g.Genes), States: g.States}
}

// copyFrom makes g equal to source, reusing its storage.
func (g *Genome) copyFrom(source *Genome) {
	g.Weights, g.Genes, g.States = append(g.Weights[:0], source.Weights...), append(g.Genes[:0], source.Genes...), source.States
}

func (g *Genome) equal(other *Genome) bool {
	return slices.Equal(g.Weights, other.Weights) && slices.Equal(g.Genes, other.Genes)
}

// size counts the genes and their conditions.
func (g *Genome) size() int {
	size := len(g.Genes)
	for i := range g.Genes {
		size += int(g.Genes[i].Conditions)
	}
	return size
}

// add appends a gene, unless the genome is full.
func (g *Genome) add(gene Gene) {
	if len(g.Genes) < MaxGenes {
		g.Genes = append(g.Genes, gene)
	}
}

// conditions returns the conditions in use.
func (g *Gene) conditions() []Condition { return g.When[:g.Conditions] }

// require adds a condition, unless the gene is full.
func (g *Gene) require(c Condition) {
	if g.Conditions < MaxConditions {
		g.When[g.Conditions] = c
		g.Conditions++
	}
}

// linear returns the gene that contributes coefficient·s[from] to s[to].
func linear(to int, coefficient float32, from int) Gene {
	gene := Gene{State: uint8(to), Coefficient: coefficient}
	gene.Exponents[from] = 1
	return gene
}

// tame brings a number within ±[Limit], and makes NaN and anything below [Tiny] 0.
func tame(x float32) float32 {
	switch {
	case x > Limit:
		return Limit
	case x < -Limit:
		return -Limit
	case x >= Tiny || x <= -Tiny:
		return x
	}
	return 0
}
