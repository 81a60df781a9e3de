//go:build go1.27 && goexperiment.simd && (amd64 || arm64 || wasm)

package senn

import "unsafe"

// A program is a genome's genes, grouped by the state that they write so that
// each sum stays in registers. Within a group they keep their order. A state
// that no gene writes stays 0 for ever and needs no group, except state 0.
//
// The kernel walks it by pointer, with no bounds checks: it has room for the
// largest genome, and one more of each kind for a pointer to end on.
type program struct {
	terms  [MaxGenes + 2]term
	extras [MaxGenes*(MaxStates*MaxExponent+MaxConditions) + 1]extra
}

// A place is where a row lies in a sheet, in bytes.
type place uint32

const onesPlace = place(unsafe.Offsetof(sheet{}.ones))

func placeOf(state uint8) place {
	return place(unsafe.Offsetof(sheet{}.states) + uintptr(state%MaxStates)*unsafe.Sizeof(row{}))
}

func (s *sheet) at(p place) *row { return (*row)(unsafe.Add(unsafe.Pointer(s), p)) }

// after returns the next element of an array.
func after[T any](p *T) *T { return (*T)(unsafe.Add(unsafe.Pointer(p), unsafe.Sizeof(*p))) }

// A term is coefficient × one row, and then whatever its extras say.
type term struct {
	coefficient vector
	factor      place
	state       place
	plain       bool // it has no extras
	ending      ending
	last        bool // of the program
}

// An ending says what becomes of the sum after a term.
type ending uint8

const (
	carryOn   ending = iota // the next term has the same state
	replace                 // some gene of the group is always active
	ifActive                // replace the state in the kernelLanes where some gene was active
	increment               // add the sum to the state
)

// An extra is a further factor or a condition. The terms take them in turn.
type extra struct {
	min, max float32
	operand  place
	kind     extraKind
	last     bool // of its term
}

type extraKind uint8

const (
	condition extraKind = iota
	multiply
	divide
)

func (p *program) compile(genome *Genome, add bool) {
	terms, extras := p.terms[:0], p.extras[:0]
	for state := range uint8(genome.States) {
		before, end := len(terms), ifActive
		for i := range genome.Genes {
			if gene := &genome.Genes[i]; gene.State == state {
				terms = terms[:len(terms)+1]
				if extras = terms[len(terms)-1].compile(gene, genome.States, extras); gene.Conditions == 0 {
					end = replace
				}
			}
		}
		switch written := len(terms) > before; {
		case written && add:
			terms[len(terms)-1].ending = increment
		case written:
			terms[len(terms)-1].ending = end
		case state == 0:
			terms = append(terms, term{coefficient: splat(1), factor: placeOf(0), state: placeOf(0), plain: true, ending: replace})
		}
	}
	terms[len(terms)-1].last = true
}

func (t *term) compile(gene *Gene, states int, extras []extra) []extra {
	first := len(extras)
	*t = term{coefficient: splat(gene.Coefficient), factor: onesPlace, state: placeOf(gene.State)}
	for i, exponent := range gene.Exponents[:states] {
		operand, kind := placeOf(uint8(i)), multiply
		switch {
		case exponent < 0:
			kind, exponent = divide, -exponent
		case exponent > 0 && t.factor == onesPlace && len(extras) == first:
			t.factor, exponent = operand, exponent-1
		}
		for range exponent {
			extras = append(extras, extra{operand: operand, kind: kind})
		}
	}
	for _, c := range gene.conditions() {
		extras = append(extras, extra{min: c.Min, max: c.Max, operand: placeOf(c.State), kind: condition})
	}
	if t.plain = len(extras) == first; !t.plain {
		extras[len(extras)-1].last = true
	}
	return extras
}
