package lab_test

import (
	"slices"
	"strconv"
	"testing"

	"engram/engine/task"
	"engram/wasm/internal/lab"
	"engram/wasm/internal/lab/labtest"
)

func TestFlipsAddUpAndCanBeUndone(t *testing.T) {
	for _, keys := range []string{"task=double-pole", "task=mackey-glass&preset=paper"} {
		l, w := labtest.Open(t, keys)
		l.FollowEnsemble()
		w.Settle()
		example, before := l.Shown, l.Ensemble.Selection

		l.Flip(0)
		l.Flip(3) // before the first has been answered
		w.Settle()
		want := slices.Clone(before.Chosen.Bits)
		want[0], want[3] = 1-want[0], 1-want[3]
		if got := l.Ensemble.Selection.Chosen; !slices.Equal(got.Bits, want) || got.Objective >= before.Optimum.Objective {
			t.Errorf("%s: the flips give %+v, from %+v", keys, got, before.Optimum)
		}
		if l.Shown.Origin != lab.Edited || l.Shown.Result.Digest == example.Result.Digest {
			t.Errorf("%s: the model on show is %q, with the digest %s", keys, l.Shown.Label(), l.Shown.Result.Digest)
		}

		l.Choose(l.Ensemble.Alternatives()[0].Choice)
		w.Settle()
		if l.Shown.Origin != lab.Example || l.Shown.Result.Digest != example.Result.Digest {
			t.Errorf("%s: the optimum brings back %q", keys, l.Shown.Label())
		}
	}
}

func TestAFlipOnItsWayDoesNotSurviveAReset(t *testing.T) {
	l, w := labtest.Open(t, "task=double-pole")
	l.FollowEnsemble()
	w.Settle()
	l.Flip(0)
	l.Reset()
	if w.Settle(); l.Shown.Origin != lab.Example {
		t.Errorf("the model on show is %q", l.Shown.Label())
	}
}

func TestAlternativesScoreAsTheyDoOnShow(t *testing.T) {
	l, w := labtest.Open(t, "task=double-pole")
	l.FollowEnsemble()
	w.Settle()
	l.TestAlternatives()
	w.Settle()
	for i, alternative := range l.Ensemble.Alternatives() {
		l.Choose(alternative.Choice)
		w.Settle()
		if passed := strconv.Itoa(l.Shown.Result.Test.Passed); passed != alternative.Test || !l.Ensemble.Alternatives()[i].Chosen {
			t.Errorf("%s is listed with %s, and scores %s on show", alternative.Label, alternative.Test, passed)
		}
	}
	if got, want := l.Ensemble.Bargain(), "20 × 2³ = 160 table entries a round find the best of 2²⁰ = 1,048,576 selections."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheExampleRecoversFromAShoveAndNotFromMany(t *testing.T) {
	l, w := labtest.Open(t, "task=double-pole")
	for body := range lab.Shoves {
		l.HandBack()
		w.Settle()
		for pushes := 1; pushes <= 12; pushes++ {
			l.Seek(300)
			l.Push(body, 1)
			if w.Settle(); pushes == 1 && !l.Replay.Success {
				t.Errorf("body %d: %s", body, l.Replay.Outcome)
			}
		}
		if l.Replay.Success || len(l.Replay.Cart.Pushes) != 12 {
			t.Errorf("body %d, after %d pushes: %s", body, len(l.Replay.Cart.Pushes), l.Replay.Outcome)
		}
	}

	l.Seek(100)
	if l.Push(0, -0.5); !slices.Equal(l.Scene.Pushes, []task.Push{{Step: 100, Change: -0.3}}) {
		t.Errorf("an earlier push leaves %+v", l.Scene.Pushes)
	}
}

func TestAHandSteersFromThePlayheadOn(t *testing.T) {
	l, w := labtest.Open(t, "task=double-pole")
	l.TakeOver()
	for l.Cart.Steering {
		if w.Settle(); l.Frame() == 3 {
			l.Steer(2)
		}
		l.Advance(0.1)
		l.FollowHand()
	}
	hand := *l.Scene.Hand
	if !slices.Equal(hand[:5], []float64{0, 0, 0, 2, 2}) || len(hand) != l.LastFrame() || l.Replay.Success {
		t.Errorf("the hand was %v. %s", hand, l.Replay.Outcome)
	}
	if l.Cart.Record != len(hand)-1 || l.Speed != 1 {
		t.Errorf("a record of %d, at speed %g", l.Cart.Record, l.Speed)
	}
	l.HandBack()
	if w.Settle(); !l.Replay.Success {
		t.Errorf("handed back: %s", l.Replay.Outcome)
	}
}

func TestOnlyASearchThatTakesAnAncestorIsOffered(t *testing.T) {
	for task, want := range map[string]bool{"majority": true, "t-maze-signal": true, "double-pole": false} {
		l, w := labtest.Open(t, "method=senn&max-evaluations=200&task="+task)
		l.Evolve()
		w.Settle()
		_, err := l.Spec.With(map[string]string{lab.AncestorKey: string(l.Shown.Model)})
		if offered := l.DescentKeys() != nil; offered != want || (err == nil) != want {
			t.Errorf("%s: offered is %v, and the engine says %v", task, offered, err)
		}
	}
}
