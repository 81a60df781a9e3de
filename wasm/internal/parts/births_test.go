package parts_test

import (
	"testing"

	"engram/engine/method"
	"engram/wasm/internal/apptest"
	"engram/wasm/internal/panel/descent"
)

func TestABirthExplainsWhatTheScoresDoNot(t *testing.T) {
	p := apptest.Open(t, "task=t-maze-signal&seed=4&tab=births")
	births := apptest.Panel[*descent.Births](p, "births")
	ties, firstborn := 0, 0
	for range 20 {
		p.Lab().StepBirth()
		p.Settle()
		birth := births.Birth
		if birth.Choice.Elders == 0 {
			firstborn++
			p.Expect("birth-choice", "its behaviour has had no child yet")
		} else {
			p.Expect("birth-choice", "its behaviour has had the fewest children")
		}
		if birth.Fate == method.ReplacesTwin && birth.Child.Cost == birth.Leaver.Cost {
			ties++
			p.Expect("birth-fate", "counts as a tie")
		}
	}
	if ties == 0 || firstborn == 0 {
		t.Errorf("there were %d ties and %d first children, so some words went unchecked", ties, firstborn)
	}
}
