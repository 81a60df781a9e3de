package neat_test

import (
	"math"
	"testing"

	"engram/engine/methods/internal/neat"
	"engram/engine/methods/internal/recurrent"
	"engram/engine/num"
)

// xor scores a model as §4.2 does, and reports whether all four answers are right.
// Links that would close a loop carry nothing, so only a hidden neuron can help.
func xor(m *recurrent.Model) (merit float64, right bool) {
	distance, right := 0.0, true
	for pattern := range 4 {
		a, b := pattern&1, pattern>>1
		values, seen := make([]float32, 2+len(m.Biases)), make([]bool, 2+len(m.Biases))
		values[0], values[1], seen[0], seen[1] = float32(a), float32(b), true, true
		var activate func(node int) float32
		activate = func(node int) float32 {
			if !seen[node] {
				seen[node] = true
				sum := m.Biases[node-2]
				for _, link := range m.Links {
					if link.To == node {
						sum += float32(link.Weight * activate(link.From))
					}
				}
				values[node] = num.Logistic(sum)
			}
			return values[node]
		}
		output := activate(len(values) - 1)
		distance += math.Abs(float64(output) - float64(a^b))
		right = right && output > 0.5 == (a != b)
	}
	return float64((4 - distance) * (4 - distance)), right
}

func TestGrowsXOR(t *testing.T) {
	const seeds, generations = 6, 300
	settings := neat.Settings{Size: 150, C3: 0.4, Threshold: 3, AddLink: 0.3, Power: 1, InputGain: 1, Sigmoid: recurrent.Logistic, Bias: true}
	evaluations := 0
	for seed := range uint64(seeds) {
		population := neat.New(num.NewRand(seed, "xor", 0), 2, 1, settings)
		var model recurrent.Model
		solved := false
		for generation := 0; generation < generations && !solved; generation++ {
			merits := make([]float64, population.Ask())
			if len(merits) != settings.Size {
				t.Fatalf("seed %d: generation %d has %d genomes", seed, generation, len(merits))
			}
			for i := 0; i < len(merits) && !solved; i++ {
				population.Express(i, &model)
				if !model.Ordered(2, 1) || generation == 0 && len(model.Biases) != 1 {
					t.Fatalf("seed %d: generation %d has the network %+v", seed, generation, model)
				}
				merits[i], solved = xor(&model)
				evaluations++
			}
			population.Tell(merits)
		}
		if !solved || len(model.Biases) < 2 {
			t.Errorf("seed %d: solved is %v, with %d hidden neurons", seed, solved, len(model.Biases)-1)
		}
	}
	t.Logf("a mean of %d evaluations", evaluations/seeds)
}
