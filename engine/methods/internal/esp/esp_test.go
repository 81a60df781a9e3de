package esp_test

import (
	"testing"

	"engram/engine/methods/internal/esp"
	"engram/engine/methods/internal/evolve/evolvetest"
	"engram/engine/num"
)

var settings = esp.Settings{Size: 20, InitialRange: 1, MutationRate: 0.3, MutationScale: 0.05, BurstAfter: 10}

func TestDescendsABowl(t *testing.T) {
	search := esp.New(num.NewRand(1, "bowl", 0), 3, 4, settings)
	if _, reached := evolvetest.Minimise(search, evolvetest.Sphere, 0.1, 30_000); !reached {
		t.Error("did not reach the bottom")
	}
}

func TestEachNeuronHasTheSameNumberOfTrials(t *testing.T) {
	const neurons = 3
	trials := map[[2]float64]int{}
	for _, network := range esp.New(num.NewRand(1, "trials", 0), neurons, 2, settings).Ask() {
		for position := range neurons {
			trials[[2]float64(network[2*position:])]++
		}
	}
	if len(trials) != neurons*settings.Size {
		t.Errorf("%d neurons were tried", len(trials))
	}
	for neuron, count := range trials {
		if count != esp.Trials {
			t.Errorf("neuron %v had %d trials", neuron, count)
		}
	}
}
