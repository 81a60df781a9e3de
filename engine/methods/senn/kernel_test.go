package senn

import (
	"math"
	"slices"
	"testing"

	"engram/engine/num"
)

// wildGenome returns a genome that goes to the format's limits.
func wildGenome(r *num.Rand, shape Shape) *Genome {
	number := func() float32 {
		if r.Chance(0.2) {
			return []float32{0, 1, -1, Limit, -Limit, Tiny, 1e-40, float32(math.Copysign(0, -1))}[r.IntN(8)]
		}
		return float32(r.Uniform(-3, 3))
	}
	g := &Genome{States: shape.States}
	for range shape.Weights() {
		g.Weights = append(g.Weights, number())
	}
	wildness := r.Float64()
	for range r.IntN(1 + r.IntN(MaxGenes+1)) {
		gene := linear(r.IntN(shape.States), number(), r.IntN(shape.States))
		for i := range shape.States {
			if r.Chance(wildness / 2) {
				gene.Exponents[i] = int8(r.IntN(2*MaxExponent+1) - MaxExponent)
			}
		}
		for r.Chance(0.4) {
			bounds := [][2]float32{{-Open, number()}, {number(), Open}, {number(), number()}}[r.IntN(3)]
			gene.require(Condition{uint8(r.IntN(shape.States)), bounds[0], bounds[1]})
		}
		g.add(gene)
	}
	return g
}

func randomShape(r *num.Rand) Shape {
	return Shape{
		Inputs: 1 + r.IntN(9), Hidden: []int{0, 1, 4, 5, 8, 9, 20, 32}[r.IntN(8)], Outputs: 1 + r.IntN(5),
		States: 1 + r.IntN(MaxStates), Add: r.Chance(0.3),
	}
}

// changes lists how a memory moved, in an order that does not depend on its layout.
func changes(before, after []float32) (moves []uint64) {
	for i, x := range after {
		if x != before[i] {
			moves = append(moves, uint64(math.Float32bits(before[i]))<<32|uint64(math.Float32bits(x)))
		}
	}
	slices.Sort(moves)
	return moves
}

// Without SIMD both networks are the readable one, which must still stay finite.
func TestKernelEqualsNetworkOnWildGenomes(t *testing.T) {
	shapes := 300
	if testing.Short() {
		shapes = 60
	}
	for seed := range shapes {
		r := num.NewRand(1, "wild", seed)
		shape := randomShape(r)
		tuned := newPhenotype(shape)
		for range 3 {
			genome := wildGenome(r, shape)
			plain := NewNetwork(shape, genome)
			tuned.Express(genome)
			tuned.Reset()
			inputs := make([]float32, shape.Inputs)
			for step := range 12 {
				for i := range inputs {
					inputs[i] = []float32{0, 1, -1, float32(r.Normal())}[r.IntN(4)]
				}
				plainBefore, tunedBefore := slices.Clone(plain.Memory()), slices.Clone(tuned.Memory())
				if step%4 == 3 { // a detour that restoring the memory must undo
					tuned.Step(make([]float32, shape.Inputs))
					copy(tuned.Memory(), tunedBefore)
				}
				want, got := plain.Step(inputs), tuned.Step(inputs)
				if !slices.EqualFunc(got, want, func(a, b float32) bool { return math.Float32bits(a) == math.Float32bits(b) }) {
					t.Fatalf("seed %d, %+v, step %d: outputs %v, want %v", seed, shape, step, got, want)
				}
				// An empty lane's activity moves once, at birth.
				if step > 0 && !slices.Equal(changes(tunedBefore, tuned.Memory()), changes(plainBefore, plain.Memory())) {
					t.Fatalf("seed %d, %+v, step %d: the memories differ", seed, shape, step)
				}
				if slices.ContainsFunc(plain.Memory(), func(x float32) bool { return x != tame(x) }) {
					t.Fatalf("seed %d, %+v, step %d: memory %v is out of bounds", seed, shape, step, plain.Memory())
				}
			}
		}
	}
}

func BenchmarkStep(b *testing.B) {
	shape := Shape{Inputs: 4, Hidden: 8, Outputs: 3, States: 3}
	breeder := &breeder{Rand: num.NewRand(1, "benchmark", 0), shape: shape}
	genomes := make([]Genome, 64)
	for i := range genomes {
		breeder.initialise(&genomes[i], 4, 8)
	}
	for name, network := range map[string]phenotype{"readable": NewNetwork(shape, nil), "kernel": newPhenotype(shape)} {
		b.Run(name, func(b *testing.B) {
			inputs := []float32{1, 0, 1, 0}
			for i := range b.N {
				if i%64 == 0 {
					network.Express(&genomes[i/64%len(genomes)])
					network.Reset()
				}
				network.Step(inputs)
			}
		})
	}
}
