package parts_test

import (
	"testing"

	"engram/engine"
	"engram/engine/display"
	"engram/site"
	"engram/wasm/internal/apptest"
	"engram/wasm/internal/lab"
	"engram/wasm/internal/panel/network"
)

func TestEveryMethodOpensOnAnExampleOfItsOwn(t *testing.T) {
	for _, task := range []string{"t-maze-signal", "double-pole"} {
		p := apptest.Open(t, "task="+task+"&hide=inside")
		l := p.Lab()
		usual := l.Spec().Get("method")
		opening, _ := site.Example(l.Spec())
		if p.Replies.Downloads != 0 {
			t.Errorf("%s: the first load has downloaded the medians", task)
		}
		methods := engine.Builtin().Methods(l.Spec().Task())
		for _, method := range append(methods, methods...) {
			l.Set("method", method.Name)
			expectOrigin(t, p, "Trained example")
			want := l.Median(method.Name).Value
			if method.Name == usual {
				want = &site.Median{Example: opening}
			}
			if scores := l.Scores(); p.Bench().Method() != method.Name || scores.Digest != want.Example.Digest {
				t.Errorf("%s with %s shows %s: %s", task, method.Name, p.Bench().Method(), scores.Summary)
			}
		}
	}
}

func TestALinkToAMethodOpensItsExampleAtItsStep(t *testing.T) {
	p := apptest.Open(t, "task=t-maze-signal&method=ctrnn&case=3&step=5")
	expectOrigin(t, p, "Trained example")
	if l := p.Lab(); l.Frame() != 5 || l.Take().Scene.Case != 3 || p.Bench().Method() != "ctrnn" {
		t.Errorf("%s is at step %d of case %d", p.Bench().Method(), l.Frame(), l.Take().Scene.Case)
	}
	p.Reload()
	expectOrigin(t, p, "Trained example")
}

func TestALateExampleTakesThePlaceOfNothing(t *testing.T) {
	p := apptest.Open(t, "task=t-maze-signal&max-evaluations=300")
	l := p.Lab()
	l.Set("method", "esp")
	p.Expect("summary", "Fetching a trained example")
	l.Evolve()
	p.Settle()
	if l.Model().Origin != lab.Trained {
		t.Errorf("after a search, the model's origin is %q", l.Model().Origin)
	}

	for _, link := range []string{"task=majority&method=neat", "task=t-maze-signal&method=esp&max-evaluations=300&autorun=1"} {
		if p := apptest.Open(t, link); p.Replies.Downloads != 0 {
			t.Errorf("%s downloads the medians", link)
		}
	}
}

func TestAFailedDownloadIsToldAndCanBeTriedAgain(t *testing.T) {
	p := apptest.Open(t, "task=t-maze-signal")
	p.Replies.Offline = true
	p.Lab().Set("method", "neat")
	p.Settle()
	p.Expect("summary", "could not be downloaded (there is no network)")
	if p.Lab().Shown() != nil || p.Replies.Downloads != 1 {
		t.Errorf("after %d downloads, %+v is on show", p.Replies.Downloads, p.Lab().Shown())
	}
	p.Replies.Offline = false
	p.Lab().Reset()
	expectOrigin(t, p, "Trained example")
}

func TestTheGrammarOpensOnLSTMsThatShowTheirGates(t *testing.T) {
	for _, method := range []string{"lstm", "evolino"} {
		p := apptest.Open(t, "task=anbncn&tab=network&step=3&method="+method)
		expectOrigin(t, p, "Trained example")
		inspector := network.InspectorOf(apptest.Panel[*network.Network](p, "network").Env)
		cell, isCell := p.Lab().Replay().Inside.Cell(3, inspector.Memory.Node)
		if !inspector.Remembers || !isCell {
			t.Fatalf("%s: the memory is at %+v", method, inspector.Memory)
		}
		p.Expect("gates", "tanh("+display.Brief(float64(cell.State))+")")
	}
}
