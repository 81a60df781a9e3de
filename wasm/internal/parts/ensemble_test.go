package parts_test

import (
	"slices"
	"strconv"
	"testing"

	"engram/wasm/internal/apptest"
	"engram/wasm/internal/panel/ensemble"
)

// openSelection trains an ensemble, and only then lets the panels look inside. They would
// otherwise test the example's selections, which is slow.
func openSelection(t *testing.T, link string) (*apptest.Page, *ensemble.Selection) {
	t.Helper()
	p := apptest.Open(t, link)
	p.Evolve()
	p.Bench().Hidden = nil
	return p, apptest.Panel[*ensemble.Selection](p, "selection")
}

// flipped returns a copy of a selection with some probes turned on or off.
func flipped(bits []int, probes ...int) []int {
	bits = slices.Clone(bits)
	for _, probe := range probes {
		bits[probe] ^= 1
	}
	return bits
}

func TestFlipsAddUpAndCanBeUndone(t *testing.T) {
	for _, link := range []string{tinyEnsemble, "task=mackey-glass&preset=paper&reservoir=30&hide=inside"} {
		p, panel := openSelection(t, link)
		l := p.Lab()
		digest, optimum := l.Scores().Digest, panel.Selection.Optimum

		panel.Flip(l, 0)
		p.Shell.Update()
		panel.Flip(l, 3) // before the first has been answered
		expectOrigin(t, p, "Edited by you")
		got := panel.Selection.Chosen
		if !slices.Equal(got.Bits, flipped(optimum.Bits, 0, 3)) || got.Objective >= optimum.Objective || l.Scores().Digest == digest {
			t.Errorf("%s: the flips give %+v, from %+v", link, got, optimum)
		}

		panel.Choose(l, panel.Alternatives[0].Choice)
		expectOrigin(t, p, "Trained here")
		p.Expect("provenance", digest)
	}
}

func TestAFlipOnItsWayDoesNotSurviveAnotherModel(t *testing.T) {
	p, panel := openSelection(t, tinyEnsemble)
	panel.Flip(p.Lab(), 0)
	p.Shell.Update()
	p.Lab().Reset()
	p.Bench().Tab = "settings"
	expectOrigin(t, p, "Trained example")
}

func TestAlternativesScoreAsTheyDoOnShow(t *testing.T) {
	p, panel := openSelection(t, tinyEnsemble)
	p.Expect("bargain", "6 × 2² = 24 evaluations find the best of 2⁶ = 64 selections.")
	for i, alternative := range panel.Alternatives {
		listed := panel.Test(i)
		panel.Choose(p.Lab(), alternative.Choice)
		p.Settle()
		p.ExpectNothingIn("row-own")
		if passed := strconv.Itoa(p.Lab().Scores().Test.Passed); passed != listed {
			t.Errorf("%s is listed with %s, and scores %s on show", alternative.Label, listed, passed)
		}
	}
}

func TestRandomAboveOptimumIsExplainedAfterOnesOwnRun(t *testing.T) {
	const optimumRow, randomRow = 0, 2
	seen := map[bool]bool{}
	for seed := 1; len(seen) < 2; seed++ {
		if seed > 20 {
			t.Fatalf("in 20 seeds, whether Random wins is always %v", seen)
		}
		p, panel := openSelection(t, tinyEnsemble+"&seed="+strconv.Itoa(seed))
		optimum, _ := strconv.Atoi(panel.Test(optimumRow))
		random, _ := strconv.Atoi(panel.Test(randomRow))
		seen[random > optimum] = true
		if random > optimum {
			p.Expect("random-wins", "never sees the test")
		} else {
			p.ExpectNothingIn("random-wins")
		}
	}
}

func TestAChampionThatIsTakenBackAfterItsSearchIsNoLongerLive(t *testing.T) {
	p, panel := openSelection(t, tinyEnsemble)
	l := p.Lab()
	p.EvolveUntil(1)
	champion := l.Search().Champions[0]
	panel.Flip(l, 0)
	p.SettleBesideSearch()
	expectOrigin(t, p, "Edited by you") // The search has ended meanwhile.
	panel.Flip(l, 0)
	expectOrigin(t, p, champion.Label())
	p.Expect("verdict", "solved")
}

func TestAFlipStartsFromTheSelectionOnShow(t *testing.T) {
	p, panel := openSelection(t, tinyEnsemble)
	l := p.Lab()
	optimum := panel.Selection.Chosen.Bits
	flip := func(probe int, want ...int) {
		t.Helper()
		p.Settle()
		panel.Flip(l, probe)
		p.Settle()
		if got := panel.Selection.Chosen.Bits; !slices.Equal(got, flipped(optimum, want...)) {
			t.Errorf("a flip of probe %d gives %v, where the optimum is %v", probe, got, optimum)
		}
	}
	showOutcome := func() { l.ShowChampion(len(l.Search().Champions) - 1) }
	flip(0, 0)
	showOutcome()
	flip(3, 3)
	showOutcome()
	p.Settle()
	l.Show(l.Replaced())
	flip(4, 3, 4)
}
