//go:build go1.27 && goexperiment.simd && (amd64 || arm64 || wasm)

package kernel

import (
	"unsafe"

	"engram/engine/methods/senn"
)

// A program is a genome's genes as the node kernel runs them. They are grouped by
// the state that they write, so that each sum stays in registers, and keep their
// order within a group. A free state that no gene writes stays 0, and has no group.
//
// The kernel walks both arrays by pointer, with no bounds checks. They have room for
// the largest genome, for a term that keeps state 0, and for a pointer to end on.
type program struct {
	terms      [senn.MaxGenes + 2]term
	operations [senn.MaxGenes*(senn.MaxStates*senn.MaxExponent+senn.MaxConditions+1) + 1]operation
}

// A term is one gene: its coefficient times one row, and then its operations.
type term struct {
	coefficient vector
	factor      rowOffset
	state       rowOffset // the row that it writes
	simple      bool      // it has no operations
	ending      ending
	last        bool // it ends the program
}

// An ending says what becomes of the sum after a term.
type ending uint8

const (
	keepSumming     ending = iota // the next term writes the same state
	replace                       // the sum replaces the state, since some gene is always active
	replaceIfActive               // the sum replaces the state in the lanes where some gene was active
	addToState
)

// An operation is a further factor or a condition of a term. The terms use up the
// program's operations in order.
type operation struct {
	min, max vector // the bounds of a condition
	operand  rowOffset
	kind     operationKind
	last     bool // it ends its term
}

type operationKind uint8

const (
	testCondition operationKind = iota
	testRole                    // min is the role
	multiply
	divide
)

// A rowOffset is where a row lies in [blockValues], in bytes.
type rowOffset uint32

const (
	onesOffset  = rowOffset(unsafe.Offsetof(blockValues{}.ones))
	rolesOffset = rowOffset(unsafe.Offsetof(blockValues{}.roles))
)

func stateOffset(state uint8) rowOffset {
	return rowOffset(unsafe.Offsetof(blockValues{}.states) + uintptr(state%senn.MaxStates)*unsafe.Sizeof(row{}))
}

func (v *blockValues) at(offset rowOffset) *row { return (*row)(unsafe.Add(unsafe.Pointer(v), offset)) }

// after returns the next element of an array.
func after[T any](element *T) *T {
	return (*T)(unsafe.Add(unsafe.Pointer(element), unsafe.Sizeof(*element)))
}

func (p *program) compile(genome *senn.Genome, add bool) {
	terms := p.terms[:0]
	operations := p.operations[:0]
	for state := range uint8(genome.States) {
		groupStart := len(terms)
		groupEnding := replaceIfActive
		for i := range genome.Genes {
			gene := &genome.Genes[i]
			if gene.State != state {
				continue
			}
			terms = terms[:len(terms)+1]
			operations = terms[len(terms)-1].compile(gene, genome.States, operations)
			if gene.AlwaysActive() {
				groupEnding = replace
			}
		}
		if add {
			groupEnding = addToState
		}

		if len(terms) > groupStart {
			terms[len(terms)-1].ending = groupEnding
		} else if state == 0 {
			// With no gene of its own, the net input must still be clamped and passed on.
			first := stateOffset(0)
			terms = append(terms, term{coefficient: splat(1), factor: first, state: first, simple: true, ending: replace})
		}
	}
	terms[len(terms)-1].last = true
}

// compile makes t a gene's term, and appends its operations to a list.
func (t *term) compile(gene *senn.Gene, states int, operations []operation) []operation {
	start := len(operations)
	*t = term{coefficient: splat(gene.Coefficient), factor: onesOffset, state: stateOffset(gene.State)}
	for state, exponent := range gene.Exponents[:states] {
		operand := stateOffset(uint8(state))
		kind := multiply
		count := exponent
		if exponent < 0 {
			kind = divide
			count = -exponent
		} else if exponent > 0 && t.factor == onesOffset && len(operations) == start {
			// The monomial begins with a product, which the term itself can do.
			t.factor = operand
			count--
		}
		for range count {
			operations = append(operations, operation{operand: operand, kind: kind})
		}
	}
	for _, c := range gene.Regulator() {
		test := operation{min: splat(c.Min), max: splat(c.Max), operand: stateOffset(c.State), kind: testCondition}
		operations = append(operations, test)
	}
	if gene.Role != senn.AnyRole {
		operations = append(operations, operation{min: splat(float32(gene.Role)), operand: rolesOffset, kind: testRole})
	}

	t.simple = len(operations) == start
	if !t.simple {
		operations[len(operations)-1].last = true
	}
	return operations
}
