package evolution_test

import (
	"fmt"
	"testing"

	"engram/engine/internal/methodtest"
	"engram/engine/method"
)

var presets = []string{"quick", "paper"}

// expectSolved runs some keys with their default budget, on the first few seeds. Every
// run must solve its task, and then stop by itself.
func expectSolved(t *testing.T, keys string, seeds int) {
	t.Helper()
	if testing.Short() {
		seeds = 1
	}
	for seed := 1; seed <= seeds; seed++ {
		result := run(t, fmt.Sprintf("%s&seed=%d", keys, seed))
		if !result.Solved || result.Stop != method.StopSolved {
			t.Errorf("%s, seed %d: stopped by %s, with a fitness of %v", keys, seed, result.Stop, result.Fitness)
			continue
		}
		t.Logf("%s, seed %d: solved after %d evaluations, and stopped after %d. %s",
			keys, seed, *result.SolvedAt, result.Evaluations, result.Summary)
	}
}

func TestQuickSolvesEpisodesThatNeedMemory(t *testing.T) {
	t.Parallel()
	expectSolved(t, "task=recall", 10)
	expectSolved(t, "task=mountain-car", 1)
}

// Mountain car's long episodes make a whole run slow, so these runs end at their first solution.
func TestQuickSolvesMountainCarOnEverySeed(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("another test runs the first seed")
	}
	for seed := 2; seed <= 10; seed++ {
		if !methodtest.Solves(t, fmt.Sprintf("method=senn task=mountain-car seed=%d", seed)) {
			t.Errorf("seed %d found no solution", seed)
		}
	}
}

func TestQuickGoesOnWhereNoFilterWillDo(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("each run takes about 200,000 episodes")
	}
	const seeds = 5
	solved := 0
	for seed := 1; seed <= seeds; seed++ {
		if methodtest.Solves(t, fmt.Sprintf("method=senn task=same-cues seed=%d", seed)) {
			solved++
		}
	}
	t.Logf("solved %d of %d", solved, seeds)
	if solved <= seeds/2 {
		t.Errorf("solved only %d of %d", solved, seeds)
	}
}

func TestPaperSolvesEpisodesThatNeedMemory(t *testing.T) {
	t.Parallel()
	expectSolved(t, "task=recall&preset=paper", 2)
}

func TestBothPresetsSolveAPlainScoreInEitherDirection(t *testing.T) {
	t.Parallel()
	for _, preset := range presets {
		expectSolved(t, "task=delayed-error&preset="+preset, 3)
		expectSolved(t, "task=delayed-reward&preset="+preset, 3)
	}
}

// The node kernel takes at most four outputs, so these networks train without it.
func TestAnExportWithFiveOutputsActsAsItsReplay(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("it starts many programs")
	}
	for _, keys := range []string{"preset=quick", "preset=quick&hidden=3&update=add", "preset=paper"} {
		methodtest.CheckExportActsAsReplay(t, run(t, "task=recall-five&max-evaluations=1000&"+keys), 5)
	}
}
