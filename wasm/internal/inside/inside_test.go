package inside_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"engram/engine"
	"engram/wasm/call"
	"engram/wasm/internal/inside"
	"engram/wasm/internal/lab"
	"engram/wasm/internal/lab/labtest"
)

// inspect shows a written genome in a scene.
func inspect(t *testing.T, keys, rules string, scene engine.Scene) (*inside.Inspector, *lab.Lab) {
	t.Helper()
	l, w := labtest.Open(t, keys)
	genome, err := engine.ParseRules(l.Spec, rules)
	if err != nil {
		t.Fatal(err)
	}
	model, _ := json.Marshal(genome)
	l.Show(lab.Shown{Subject: call.Subject{Spec: l.Spec, Model: model}, Origin: lab.Edited})
	l.Stage(scene)
	w.Settle()
	in := new(inside.Inspector)
	in.Follow(l)
	w.Settle()
	return in, l
}

// walker has three hidden nodes, of which only the second sees anything: the
// square ahead-left. The first drives the mouse forward.
const walker = "weights 0 2 0  0 0 0  0 0 0  0 0 0   0 0 9  0 0 0  0 0 0\n"

func TestTheLatchThatHoldsTheSignalIsFound(t *testing.T) {
	const keys, echo = "task=t-maze-signal&hidden=3&states=3", "s1 <- s0\n"
	in, _ := inspect(t, keys, walker+echo+"s2 <- 1 if s0 < 0", engine.Scene{Case: 4})
	nodes := in.Comparison.Nodes
	if !in.Remembers || nodes[in.Chosen(nodes)].Name != "hidden 2" || in.Memory.State != 2 || !strings.Contains(in.Finding(), "s₂ of hidden 2") {
		t.Errorf("memory %+v: %s", in.Memory, in.Finding())
	}
	if got, want := in.Recall(20), "Memory: s₂ of hidden 2 is 1 here, and 0 in “Corridor of 30, right”."; got != want {
		t.Errorf("half-way it says %q, want %q", got, want)
	}
	if want := []string{"Corridor of 30, left", "Corridor of 30, right"}; !slices.Equal(in.Comparison.Names, want) {
		t.Errorf("compares %q", in.Comparison.Names)
	}
	if in, _ := inspect(t, keys, walker+echo, engine.Scene{Case: 4}); in.Remembers {
		t.Errorf("a state that only echoes the input counts as a memory: %s", in.Finding())
	}
}

func TestAttemptsOfUnequalLengthLineUp(t *testing.T) {
	l, w := labtest.Open(t, "task=double-t-maze")
	var in inside.Inspector
	in.Follow(l)
	w.Settle()
	c := in.Comparison
	if len(c.Attempts) != 3 || c.Attempts[0].Frames[0] == c.Attempts[0].Frames[1] || !in.Remembers {
		t.Fatalf("attempts %+v: %s", c.Attempts, in.Finding())
	}
	for frame, at := range l.Replay.Maze.Frames {
		if column := c.Column(frame); column != c.Attempts[at.Attempt].Column+at.Step || c.Frame(column) != frame {
			t.Errorf("frame %d, at %+v, is column %d, which is frame %d", frame, at, column, c.Frame(column))
		}
	}
}

func TestEquationsAreTypesetAndLit(t *testing.T) {
	const rules = "weights 2\n s0 <- -s0 s1^2 \n s0 <- -0.25 / s0 / s1^3 if s0 > 0 \n s1 <- 1234.5 if -2 < s0 < 0 and s1 < 7"
	in, l := inspect(t, "task=majority&hidden=0&states=2", rules, engine.Scene{Sequence: "10"})
	plain := strings.NewReplacer("<var>", "", "</var>", "", "<sub>", "", "</sub>", "", "<sup>", "^", "</sup>", "",
		`<span class="when">`, "", "</span>", "", "&lt;", "<", "&gt;", ">", "\u202f", " ", "\u00a0", " ")
	for frame, want := range map[int]string{
		1: "s0 ← [−s0 s1^2] [− 0.25 / (s0 s1^3) if s0 > 0] = 0; s1 ← 1,235 if −2 < s0 < 0 and s1 < 7 = 0; ",
		2: "s0 ← [−s0 s1^2] − 0.25 / (s0 s1^3) if s0 > 0 = 1,000,000; s1 ← 1,235 if −2 < s0 < 0 and s1 < 7 = 1,235; ",
	} {
		var got strings.Builder
		for _, equation := range inside.Equations(in.Genome, false, l.Replay.Inside, frame, 1) {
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
	l, w := labtest.Open(t, "task=t-maze-signal")
	var in inside.Inspector
	in.Follow(l)
	last := len(l.Replay.Inside.Nodes) - 1
	in.Choose(l.Replay.Inside.Nodes, last)
	l.Stage(engine.Scene{Case: 3})
	w.Settle()
	in.Follow(l)
	if w.Settle(); in.Chosen(l.Replay.Inside.Nodes) != last || in.Against != 2 {
		t.Errorf("node %d, against case %d", in.Chosen(l.Replay.Inside.Nodes), in.Against)
	}
	other, _ := labtest.Open(t, "task=majority")
	if nodes := other.Replay.Inside.Nodes; nodes[in.Chosen(nodes)].Layer == 0 {
		t.Error("an input is chosen")
	}
}
