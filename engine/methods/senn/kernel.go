//go:build go1.27 && goexperiment.simd && (amd64 || arm64 || wasm)

package senn

import (
	"math"
	"runtime"
	"simd/archsimd"
	"unsafe"

	"engram/engine/num"
)

// The kernel's lanes are nodes, since all nodes obey the same genes. It works on
// three vectors of four at a time: two of hidden nodes and one of outputs.
const (
	kernelLanes = 4
	blockHidden = 2 * kernelLanes
	blockLanes  = 3 * kernelLanes
)

type (
	vector = archsimd.Float32x4
	mask   = archsimd.Mask32x4

	// A row is one number for each node of a block.
	row struct{ low, high, out vector }
	// A pair is one number for each hidden node of a block.
	pair struct{ low, high vector }
)

// numbers views the first n lanes of some vectors.
func numbers[T any](vectors *T, n int) []float32 {
	return unsafe.Slice((*float32)(unsafe.Pointer(vectors)), n)
}

// A sheet is all that a gene can read.
type sheet struct {
	ones     row // stands in for the factor of a constant monomial
	activity row // the hidden nodes' outputs
	states   [MaxStates]row
}

// A block is the constants and the scratch of eight hidden nodes. Only the first
// block's third vector has nodes: the outputs.
type block struct {
	drive pair // the weighted inputs, less 1
	// floor is [Tiny] in a lane with a node and NaN elsewhere, which holds the
	// states of an empty lane at 0.
	floor row
	out   [blockHidden]vector // weights, by hidden node
	in    [][kernelLanes]pair // weights, by input in fours
	spare sheet               // the states between a step's two cycles
	sheet *sheet              // and between steps
	next  *block
}

// A pass is one cycle of one block.
type pass struct {
	block    *block
	from, to *sheet
	feeders  *block // the first block, if this pass has the outputs
	next     *pass
}

// kernel is the tuned [Network], and equals it bit for bit.
type kernel struct {
	// Loading a constant is cheaper than building it.
	one, half, limit, negatedLimit, tanhLimit, negatedTanhLimit vector
	p1, p2, p3, q1, q2, q3                                      vector
	direct                                                      vector // the inputs' drive of the outputs, if there are no hidden nodes

	program       program
	shape         Shape
	blocks        []block
	passes        *pass
	directWeights []vector  // by input, if there are no hidden nodes
	padded        []float32 // the inputs, and zeros up to a multiple of four
	memory        []float32
	outputs       []float32
}

func newPhenotype(shape Shape) phenotype {
	if shape.Outputs > kernelLanes || runtime.GOARCH == "amd64" && !archsimd.X86.AVX2() {
		return NewNetwork(shape, nil)
	}
	return newKernel(shape)
}

func newKernel(shape Shape) *kernel {
	k := &kernel{
		one: splat(1), half: splat(0.5), limit: splat(Limit), negatedLimit: splat(-Limit),
		tanhLimit: splat(num.TanhLimit), negatedTanhLimit: splat(-num.TanhLimit),
		p1: splat(num.TanhP1), p2: splat(num.TanhP2), p3: splat(num.TanhP3),
		q1: splat(num.TanhQ1), q2: splat(num.TanhQ2), q3: splat(num.TanhQ3),
		shape:  shape,
		blocks: make([]block, max(1, (shape.Hidden+blockHidden-1)/blockHidden)),
		padded: make([]float32, (shape.Inputs+kernelLanes-1)/kernelLanes*kernelLanes),
	}
	if shape.Hidden == 0 {
		k.directWeights = make([]vector, shape.Inputs)
	}
	sheets := make([]sheet, len(k.blocks))
	k.memory = numbers(&sheets[0].activity, ((len(sheets)-1)*(2+MaxStates)+1+shape.States)*blockLanes)
	k.outputs = numbers(&sheets[0].states[0].out, shape.Outputs)

	for i := range k.blocks {
		b := &k.blocks[i]
		b.in, b.sheet = make([][kernelLanes]pair, len(k.padded)/kernelLanes), &sheets[i]
		b.sheet.ones = row{k.one, k.one, k.one}
		b.spare.ones = b.sheet.ones
		floor := numbers(&b.floor, blockLanes)
		for lane := range floor {
			floor[lane] = float32(math.NaN())
			if lane < min(blockHidden, shape.Hidden-i*blockHidden) || i == 0 && lane >= blockHidden && lane-blockHidden < shape.Outputs {
				floor[lane] = Tiny
			}
		}
		if i > 0 {
			k.blocks[i-1].next = b
		}
	}

	link := &k.passes
	for cycle := range cycles {
		for b := &k.blocks[0]; b != nil; b = b.next {
			p := &pass{block: b, from: b.sheet, to: &b.spare}
			if cycle == 1 {
				p.from, p.to = p.to, p.from
			}
			if b == &k.blocks[0] {
				p.feeders = b
			}
			*link, link = p, &p.next
		}
	}
	return k
}

func (k *kernel) Memory() []float32 { return k.memory }

func (k *kernel) Reset() {
	for b := &k.blocks[0]; b != nil; b = b.next {
		clear(numbers(&b.sheet.activity, (1+k.shape.States)*blockLanes))
		clear(b.spare.states[:k.shape.States])
	}
}

func (k *kernel) Express(genome *Genome) {
	k.program.compile(genome, k.shape.Add)
	hidden, outputs, weights := k.shape.Hidden, k.shape.Outputs, genome.Weights
	for i := range k.directWeights {
		copy(numbers(&k.directWeights[i], outputs), weights[i*outputs:])
	}
	for first := 0; first < hidden; first += blockHidden {
		b, nodes := &k.blocks[first/blockHidden], min(blockHidden, hidden-first)
		for i := range k.shape.Inputs {
			copy(numbers(&b.in[i/kernelLanes][i%kernelLanes], nodes), weights[i*hidden+first:])
		}
		second := weights[k.shape.Inputs*hidden+first*outputs:]
		for h := range nodes {
			out := (*[kernelLanes]float32)(numbers(&b.out[h], kernelLanes))
			for o, weight := range second[h*outputs:][:outputs] {
				out[o%kernelLanes] = weight
			}
		}
	}
}
