package parts_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"engram/engine"
	"engram/wasm/internal/apptest"
	"engram/wasm/internal/inside"
	"engram/wasm/internal/lab"
	"engram/wasm/internal/panel/network"
)

// inspect shows a written genome in a scene.
func inspect(t *testing.T, link, rules string, scene engine.Scene) (*apptest.Page, *network.Inspector) {
	t.Helper()
	p := apptest.Open(t, link)
	l := p.Lab()
	genome, err := engine.ParseRules(l.Spec(), rules)
	if err != nil {
		t.Fatal(err)
	}
	model, err := json.Marshal(genome)
	if err != nil {
		t.Fatal(err)
	}
	l.Show(lab.NewModel(l.Spec(), model, lab.Edited))
	l.Stage(scene)
	p.Settle()
	return p, network.InspectorOf(p.Bench().Env)
}

// walker has three hidden nodes, of which only the second sees anything: the
// square ahead-left. The first drives the mouse forward.
const walker = "weights 0 2 0  0 0 0  0 0 0  0 0 0   0 0 9  0 0 0  0 0 0\n"

func TestTheLatchThatHoldsTheSignalIsFound(t *testing.T) {
	const link, echo = "task=t-maze-signal&hidden=3&states=3", "s1 <- s0\n"
	p, in := inspect(t, link, walker+echo+"s2 <- 1 if s0 < 0", engine.Scene{Case: 4})
	p.Lab().Seek(20)
	p.Expect("finding", "s₂ of hidden 2 keeps the two cases apart")
	p.Expect("recall", "Memory: s₂ of hidden 2 is 1 here, and 0 in “Corridor of 30, right”.")
	if chosen := in.Nodes()[in.Chosen(in.Nodes())].Name; chosen != "hidden 2" {
		t.Errorf("%s is chosen", chosen)
	}
	if want := []string{"Corridor of 30, left", "Corridor of 30, right"}; !slices.Equal(in.Comparison.Names, want) {
		t.Errorf("it compares %q", in.Comparison.Names)
	}

	p, _ = inspect(t, link, walker+echo, engine.Scene{Case: 4})
	p.Expect("finding", "nothing keeps the two cases apart")
	p.ExpectNothingIn("recall")
}

func TestAttemptsOfUnequalLengthLineUp(t *testing.T) {
	p := apptest.Open(t, "task=double-t-maze")
	in := network.InspectorOf(p.Bench().Env)
	c := in.Comparison
	if len(c.Attempts) != 3 || c.Attempts[0].Frames[0] == c.Attempts[0].Frames[1] || !in.Remembers {
		t.Fatalf("attempts %+v: %s", c.Attempts, in.Finding())
	}
	for frame, at := range p.Lab().Replay().Maze.Frames {
		if column := c.Column(frame); column != c.Attempts[at.Attempt].Column+at.Step || c.Frame(column) != frame {
			t.Errorf("frame %d, at %+v, is column %d, which is frame %d", frame, at, column, c.Frame(column))
		}
	}
}

func TestEquationsAreTypesetAndLit(t *testing.T) {
	const rules = "weights 2\n s0 <- -s0 s1^2 \n s0 <- -0.25 / s0 / s1^3 if s0 > 0 \n s1 <- 1234.5 if -2 < s0 < 0 and s1 < 7"
	p, in := inspect(t, "task=majority&hidden=0&states=2", rules, engine.Scene{Sequence: "10"})
	plain := strings.NewReplacer("<var>", "", "</var>", "", "<sub>", "", "</sub>", "", "<sup>", "^", "</sup>", "",
		`<span class="when">`, "", "</span>", "", "&lt;", "<", "&gt;", ">", "\u202f", " ", "\u00a0", " ")
	for frame, want := range map[int]string{
		1: "s0 ← [−s0 s1^2] [− 0.25 / (s0 s1^3) if s0 > 0] = 0; s1 ← 1,235 if −2 < s0 < 0 and s1 < 7 = 0; ",
		2: "s0 ← [−s0 s1^2] − 0.25 / (s0 s1^3) if s0 > 0 = 1,000,000; s1 ← 1,235 if −2 < s0 < 0 and s1 < 7 = 1,235; ",
	} {
		var got strings.Builder
		for _, equation := range inside.Equations(in.Genome, false, p.Lab().Replay().Inside, frame, 1) {
			got.WriteString(equation.Left)
			for _, term := range equation.Terms {
				if term.Active {
					term.HTML = "[" + term.HTML + "]"
				}
				got.WriteString(" " + term.HTML)
			}
			got.WriteString(" = " + equation.Value + "; ")
		}
		if got := plain.Replace(got.String()); got != want {
			t.Errorf("frame %d:\n got %s\nwant %s", frame, got, want)
		}
	}
	if got := plain.Replace(inside.Rule(in.Genome.Genes[0], true)); got != "s0 ← s0 − s0 s1^2" {
		t.Errorf("with update=add the first gene is %s", got)
	}
}

func TestTheChosenNodeOutlastsACaseButNotItsNetwork(t *testing.T) {
	p := apptest.Open(t, "task=t-maze-signal")
	in := network.InspectorOf(p.Bench().Env)
	last := len(in.Nodes()) - 1
	in.Choose(in.Nodes(), last)
	p.Lab().Stage(engine.Scene{Case: 3})
	p.Settle()
	if in.Chosen(in.Nodes()) != last || in.Against != 2 {
		t.Errorf("node %d is chosen, against case %d", in.Chosen(in.Nodes()), in.Against)
	}
	if nodes := apptest.Open(t, "task=majority").Lab().Replay().Inside.Nodes; nodes[in.Chosen(nodes)].Layer == 0 {
		t.Error("in another network, an input is chosen")
	}
}
