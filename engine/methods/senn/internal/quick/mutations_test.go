package quick_test

import (
	"encoding/json"
	"math"
	"slices"
	"testing"

	"engram/engine/methods/senn"
	"engram/engine/methods/senn/internal/quick"
	"engram/engine/methods/senn/internal/wild"
	"engram/engine/num"
)

// However long it is mutated, a genome must stay one that can be saved and read again.
func TestMutantsStayValid(t *testing.T) {
	everyKind := quick.Memories{Trace: 1, Swing: 1, Sum: 1, Echo: 1, Flag: 1}
	everyOperator := quick.Mix{
		Weights: 0.5, Stride: 2, RoundCoefficient: 1, AddGatedGene: 1, RenewMemory: 1, TakeNode: 1, BlendWithMate: 1,
	}
	mutations := slices.Concat(everyOperator.Mutations(everyKind), quick.Mix{Weights: 0.5, Counting: true}.Mutations(everyKind))
	mutations = append(mutations, quick.Mutation{Apply: quick.RoundToLattice})
	for _, operator := range senn.Operators {
		apply := func(b *quick.Breeder, genome *senn.Genome) { operator.Apply(&b.Breeder, genome) }
		mutations = append(mutations, quick.Mutation{Apply: apply})
	}

	for seed := range 40 {
		random := num.NewRand(1, "mutants", seed)
		shape := wild.Shape(random)
		genome := wild.Genome(random, shape)
		mate := wild.Genome(random, shape)
		breeder := &quick.Breeder{Breeder: senn.Breeder{Rand: random, Shape: shape}}
		breeder.Mate = func() *senn.Genome { return mate }
		for range 5 {
			// Repeating one mutation drives the genome towards a limit.
			repeated := mutations[random.IntN(len(mutations))]
			for range 100 {
				repeated.Apply(breeder, genome)
				mutations[random.IntN(len(mutations))].Apply(breeder, genome)
			}
			text, err := json.Marshal(genome)
			if err != nil {
				t.Fatal(err)
			}
			if read, err := senn.ParseGenome(text, shape); err != nil || !read.Equal(genome) {
				t.Fatalf("%s reads as %+v, %v", text, read, err)
			}
		}
	}
}

func TestRoundingToTheLatticeKeepsTheMean(t *testing.T) {
	const draws = 10_000
	shape := senn.Shape{Inputs: 1, Outputs: 1, States: 1}
	breeder := &quick.Breeder{Breeder: senn.Breeder{Rand: num.NewRand(1, "lattice", 0), Shape: shape}}
	var meanWeight, meanCoefficient float64
	for range draws {
		genome := &senn.Genome{Weights: []float32{-1.25}, Genes: []senn.Gene{{Coefficient: 2.4}}, States: 1}
		quick.RoundToLattice(breeder, genome)
		weight := genome.Weights[0]
		coefficient := genome.Genes[0].Coefficient
		if weight != -1 && weight != -2 || coefficient != 2 && coefficient != 3 {
			t.Fatalf("got\n%s", genome.Rules())
		}
		meanWeight += float64(weight) / draws
		meanCoefficient += float64(coefficient) / draws
	}
	const fourStandardErrors = 0.02
	if math.Abs(meanWeight+1.25) > fourStandardErrors || math.Abs(meanCoefficient-2.4) > fourStandardErrors {
		t.Errorf("the mean weight is %v, and the mean coefficient %v", meanWeight, meanCoefficient)
	}
}
