package genetic_test

import (
	"slices"
	"testing"

	"engram/engine/methods/internal/evolve/evolvetest"
	"engram/engine/methods/internal/genetic"
	"engram/engine/num"
)

func TestDescendsABowl(t *testing.T) {
	search := genetic.New(num.NewRand(1, "bowl", 0), 12, 50)
	if _, reached := evolvetest.Minimise(search, evolvetest.Sphere, 0.1, 30_000); !reached {
		t.Error("did not reach the bottom")
	}
}

func TestTheBestGenomeSurvives(t *testing.T) {
	// A genome this long is almost never copied without a flip.
	search := genetic.New(num.NewRand(1, "elite", 0), 500, 4)
	best := slices.Clone(search.Ask()[2])
	search.Tell([]float64{0, 0, 1, 0})
	if !slices.ContainsFunc(search.Ask(), func(vector []float64) bool { return slices.Equal(vector, best) }) {
		t.Error("it is not in the next generation")
	}
}
