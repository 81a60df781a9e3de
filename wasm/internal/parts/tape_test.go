package parts_test

import (
	"testing"

	"engram/wasm/internal/apptest"
	"engram/wasm/internal/panel/tape"
)

func TestARefusedSequenceTakesTheOldVerdictAway(t *testing.T) {
	p := apptest.Open(t, "task=majority")
	writer := apptest.Panel[*tape.Writer](p, "sequence")
	writer.Write("1101")
	p.Settle()
	p.Expect("outcome", "yes")
	writer.Write("11012")
	p.Settle()
	p.Expect("scene-fault", "2")
	p.ExpectNothingIn("outcome", "moment")
}

func TestASequenceThatIsTypedDuringASearchStays(t *testing.T) {
	p := apptest.Open(t, "task=majority&max-evaluations=500")
	writer := apptest.Panel[*tape.Writer](p, "sequence")
	p.EvolveUntil(1)
	writer.Write("0110100")
	expectOrigin(t, p, "Trained here")
	if got := p.Lab().Take().Scene.Sequence; got != "0110100" {
		t.Errorf("the sequence on show is %q", got)
	}
}

func TestATypedSequenceOutlastsAChangeOfPreset(t *testing.T) {
	p := apptest.Open(t, "task=majority&sequence=0111")
	p.Lab().Set("preset", "paper")
	p.Settle()
	if got := p.Lab().Take().Scene.Sequence; got != "0111" {
		t.Errorf("the tape has %q, want 0111", got)
	}
}
