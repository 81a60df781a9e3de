package evolution_test

import (
	"fmt"
	"testing"

	"engram/engine/method"
)

func TestQuickBalancesTheCart(t *testing.T) {
	for seed := 1; seed <= 3; seed++ {
		result := run(t, fmt.Sprintf("task=double-pole&max-evaluations=5000&seed=%d", seed))
		if !result.Solved {
			t.Errorf("seed %d: %s", seed, result.Summary)
		}
	}
}

func TestTinyBudgetsAreKeptOnTheCart(t *testing.T) {
	for _, preset := range presets {
		for _, budget := range []int{1, 2, 7, 50, 300} {
			result := run(t, fmt.Sprintf("task=double-pole&preset=%s&max-evaluations=%d", preset, budget))
			if result.Evaluations > budget || result.Stop != method.StopBudget {
				t.Errorf("%s with a budget of %d: %d evaluations, stop %s", preset, budget, result.Evaluations, result.Stop)
			}
		}
	}
}
