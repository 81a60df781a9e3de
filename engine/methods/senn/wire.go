package senn

import (
	"encoding/binary"
	"math"
	"slices"
	"unsafe"

	"engram/engine/method"
)

var le = binary.LittleEndian

// pack appends a genome in a few hundred bytes, for a job or a large population.
func (g *Genome) pack(dst []byte) []byte {
	dst = append(dst, uint8(g.States), uint8(len(g.Genes)))
	dst = packFloats(dst, g.Weights)
	for i := range g.Genes {
		gene := &g.Genes[i]
		e := &gene.Exponents
		c := math.Float32bits(gene.Coefficient)
		dst = append(dst, byte(c), byte(c>>8), byte(c>>16), byte(c>>24), gene.State, gene.Conditions,
			byte(e[0]), byte(e[1]), byte(e[2]), byte(e[3]), byte(e[4]), byte(e[5]), byte(e[6]), byte(e[7]))
		for _, c := range gene.conditions() {
			dst = le.AppendUint64(append(dst, c.State), uint64(math.Float32bits(c.Min))|uint64(math.Float32bits(c.Max))<<32)
		}
	}
	return dst
}

// The packed sizes of a gene without its conditions, and of a condition.
const (
	geneBytes      = 6 + MaxStates
	conditionBytes = 9
)

// unpack reads what pack wrote, reusing g's storage, and returns the rest of src.
func (g *Genome) unpack(src []byte) []byte {
	g.States, g.Genes = int(src[0]), slices.Grow(g.Genes[:0], MaxGenes)[:src[1]]
	g.Weights, src = unpackFloats(g.Weights, src[2:])
	for i := range g.Genes {
		b := (*[geneBytes]byte)(src)
		gene := &g.Genes[i]
		*gene = Gene{
			Coefficient: math.Float32frombits(le.Uint32(b[:])), State: b[4], Conditions: b[5],
			Exponents: [...]int8{int8(b[6]), int8(b[7]), int8(b[8]), int8(b[9]), int8(b[10]), int8(b[11]), int8(b[12]), int8(b[13])},
		}
		src = src[geneBytes:]
		for j := range gene.Conditions {
			b := (*[conditionBytes]byte)(src)
			gene.When[j] = Condition{b[0], math.Float32frombits(le.Uint32(b[1:])), math.Float32frombits(le.Uint32(b[5:]))}
			src = src[conditionBytes:]
		}
	}
	return src
}

// bytesOf views numbers as their bytes, so that they move in one copy. Packets
// pass only between copies of one build, which agree on the order of bytes.
func bytesOf(xs []float32) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(xs))), 4*len(xs))
}

func packFloats(dst []byte, xs []float32) []byte {
	return append(le.AppendUint32(dst, uint32(len(xs))), bytesOf(xs)...)
}

func unpackFloats(dst []float32, src []byte) ([]float32, []byte) {
	n := int(le.Uint32(src))
	dst = slices.Grow(dst[:0], n)[:n]
	return dst, src[4+copy(bytesOf(dst), src[4:]):]
}

// verdictBytes is the packed size of a verdict without its parts.
const verdictBytes = 5 * 8

func (v *verdict) pack(dst []byte) []byte {
	word := uint64(v.Steps) << 2
	if v.Solved {
		word |= 1
	}
	if v.Perfect {
		word |= 2
	}
	for _, field := range [...]uint64{word, v.Behaviour, math.Float64bits(v.Fitness), math.Float64bits(v.Loss), math.Float64bits(v.Flaw)} {
		dst = le.AppendUint64(dst, field)
	}
	return packFloats(dst, v.Parts)
}

// unpack reads what pack wrote, reusing v's storage, and returns the rest of src.
func (v *verdict) unpack(src []byte) []byte {
	b := (*[verdictBytes]byte)(src)
	word := le.Uint64(b[:])
	v.Steps, v.Solved, v.Perfect, v.Behaviour = int(word>>2), word&1 != 0, word&2 != 0, le.Uint64(b[8:])
	v.Fitness, v.Loss, v.Flaw = math.Float64frombits(le.Uint64(b[16:])), math.Float64frombits(le.Uint64(b[24:])), math.Float64frombits(le.Uint64(b[32:]))
	v.Parts, src = unpackFloats(v.Parts, src[verdictBytes:])
	return src
}

// newWorker returns a worker whose job is packed genomes, end to end, and whose
// answer is their verdicts.
func newWorker(score judge) method.Worker {
	var genome Genome
	var v verdict
	size := 0 // of the last answer
	return func(job []byte) ([]byte, error) {
		answer := make([]byte, 0, size)
		for len(job) > 0 {
			job = genome.unpack(job)
			score(&genome, &v)
			answer = v.pack(answer)
		}
		size = len(answer)
		return answer, nil
	}
}
