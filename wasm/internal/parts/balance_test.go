package parts_test

import (
	"fmt"
	"slices"
	"testing"

	"engram/wasm/internal/apptest"
	"engram/wasm/internal/panel/balance"
)

// playWhileSteering moves on by some seconds at a time, until the try is over.
func playWhileSteering(t *testing.T, p *apptest.Page, seconds float64, atFrame func(int)) {
	t.Helper()
	p.Settle()
	for ticks := 0; p.Lab().Steering; ticks++ {
		if ticks > 2000 {
			t.Fatal("the try never ends")
		}
		atFrame(p.Lab().Frame())
		p.Settle()
		p.Bench().Advance(seconds)
		p.Settle()
	}
}

func TestAHandSteersFromThePlayheadOn(t *testing.T) {
	p := apptest.Open(t, cartExample)
	l, panel := p.Lab(), apptest.Panel[*balance.Balance](p, "balance")
	panel.TakeOver()
	playWhileSteering(t, p, 0.1, func(frame int) {
		if frame == 3 {
			p.Bench().Key("ArrowRight", true)
		}
	})
	hand := *l.Scene().Hand
	if !slices.Equal(hand[:5], []float64{0, 0, 0, 4, 4}) || len(hand) != l.LastFrame() || l.Replay().Success || l.Speed != 1 {
		t.Errorf("the hand was %v, and the speed is %g. %s", hand, l.Speed, l.Replay().Outcome)
	}
	p.Expect("hand-score", fmt.Sprintf("You lasted %d of the 1,000 steps. Your best in this world is %[1]d.", len(hand)-1))

	panel.HandBack()
	expectOrigin(t, p, "Trained example")
	if !l.Replay().Success {
		t.Errorf("handed back: %s", l.Replay().Outcome)
	}
}

func TestARecordHoldsOnlyInItsWorld(t *testing.T) {
	p := apptest.Open(t, tinyEnsemble)
	p.Evolve()
	panel := apptest.Panel[*balance.Balance](p, "balance")
	try := func() {
		panel.TakeOver()
		playWhileSteering(t, p, 100, func(int) {})
	}
	try()
	p.Expect("hand-score", "Your best in this world is 1000.")
	p.Lab().Set("physics", "upright")
	p.Settle()
	p.ExpectNothingIn("hand-score")
	try()
	p.Expect("hand-score", fmt.Sprintf("Your best in this world is %d.", p.Lab().LastFrame()-1))
}
