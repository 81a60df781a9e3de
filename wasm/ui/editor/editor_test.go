package editor_test

import (
	"bytes"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"engram/wasm/internal/lab"
	"engram/wasm/internal/lab/labtest"
	"engram/wasm/ui/editor"
)

type bench struct {
	editor.Editor
	lab     *lab.Lab
	workers *labtest.Workers
}

func open(t *testing.T, keys string) *bench {
	t.Helper()
	b := new(bench)
	b.lab, b.workers = labtest.Open(t, keys)
	b.settle()
	return b
}

// settle does what the page does: it follows the lab after every reply.
func (b *bench) settle() {
	for range 3 {
		b.Follow(b.lab)
		b.workers.Settle()
	}
}

func TestSwitchingAGeneOffCostsWhatTheTableSaid(t *testing.T) {
	for _, task := range []string{"double-t-maze", "majority"} {
		b := open(t, "task="+task)
		for i := range b.Genes {
			said := *b.Genes[i].Without
			b.Switch(i, false)
			if b.settle(); !b.Current() || b.Scores.Fitness != said.Fitness || b.Scores.Solved != said.Solved || b.lab.Replayed.Origin != lab.Edited {
				t.Errorf("%s without gene %d: the table said %+v, and %q scores %v", task, i, said, b.lab.Replayed.Label(), b.Scores.Fitness)
			}
			b.Switch(i, true)
			b.settle()
		}
	}
}

func TestUndoLeadsBackToTheExampleFromAnyEdits(t *testing.T) {
	for seed := range uint64(8) {
		b, random := open(t, "task=t-maze-exploration"), rand.New(rand.NewPCG(seed, 0))
		model, text := b.lab.Shown.Model, b.Text
		for range 20 {
			number := strconv.FormatFloat(4*random.NormFloat64(), 'f', 2, 64)
			switch gene := random.IntN(len(b.Genes)); random.IntN(6) {
			case 0:
				b.Switch(gene, b.Genes[gene].Off)
			case 1:
				b.SetCoefficient(gene, number)
			case 2:
				b.SetWeight(random.IntN(len(b.Weights)), number)
			case 3:
				b.Add("s1 <- "+number+" s0", func() {})
			case 4:
				b.Type("s2 <- " + number + "\n" + b.Text)
			case 5:
				b.Undo()
			}
			// Replies may come at any time.
			b.Follow(b.lab)
			b.workers.Deliver(random.IntN(6))
		}
		for b.settle(); b.CanUndo(); b.settle() {
			b.Undo()
		}
		if !bytes.Equal(b.lab.Replayed.Model, model) || b.Text != text || b.lab.Shown.Origin != lab.Example || b.lab.Trouble != "" {
			t.Errorf("seed %d ends with %q, trouble %q and the rules\n%s", seed, b.lab.Shown.Label(), b.lab.Trouble, b.Text)
		}
	}
}

func TestOneDragIsOneUndo(t *testing.T) {
	b := open(t, "task=majority")
	for _, text := range []string{"0.5", "−1,5", "300"} {
		b.SetCoefficient(0, text)
	}
	if gene := b.Genes[0]; gene.Coefficient != 300 || gene.Reach < 300 {
		t.Errorf("the coefficient is %v, on a slider up to %v", gene.Coefficient, gene.Reach)
	}
	if b.Undo(); b.CanUndo() || b.lab.Shown.Origin != lab.Example {
		t.Errorf("one Undo leads to %q", b.lab.Shown.Label())
	}
}

func TestTypedRulesPlayAndAFaultKeepsTheText(t *testing.T) {
	b := open(t, "task=majority&hidden=0&states=2")
	const counter = "s0 = s1   # the answer\ns1 = s1 + s0\nweights 2"
	b.Type(counter)
	if b.settle(); b.Text != counter || len(b.Genes) != 3 || !b.Scores.Optimal {
		t.Fatalf("the paper's counter has %d genes and fault %q: %s", len(b.Genes), b.TextFault, b.Scores.Summary)
	}
	model, slip := b.lab.Shown.Model, strings.Replace(counter, "+ s0", "+ s7", 1)
	b.Type(slip)
	if b.settle(); b.Text != slip || !strings.HasPrefix(b.TextFault, "line 2: there is no s7") || !bytes.Equal(b.lab.Shown.Model, model) {
		t.Errorf("after a slip the text is %q, with fault %q", b.Text, b.TextFault)
	}
	if b.Undo(); b.TextFault != "" || !strings.Contains(b.Text, "weights 2") || !bytes.Equal(b.lab.Shown.Model, model) {
		t.Errorf("Undo of a slip gives %q, with fault %q", b.Text, b.TextFault)
	}
}

func TestRefusedChangesChangeNothing(t *testing.T) {
	for want, change := range map[string]func(*bench){
		"Type a number":     func(b *bench) { b.SetCoefficient(0, "NaN") },
		"such as -0.5":      func(b *bench) { b.SetWeight(0, "-") },
		"beyond the limit":  func(b *bench) { b.SetWeight(0, "3e38") },
		"type a rule":       func(b *bench) { b.Add(" ", nil) },
		"expected <-":       func(b *bench) { b.Add("s0 s1", nil) },
		"above the limit o": func(b *bench) { b.Add("s0 <- 1"+strings.Repeat(" + 1", 23), nil) },
	} {
		b := open(t, "task=majority")
		change(b)
		if b.settle(); !strings.Contains(b.Fault, want) || b.CanUndo() || b.lab.Shown.Origin != lab.Example {
			t.Errorf("fault %q, want %q in it; showing %q", b.Fault, want, b.lab.Shown.Label())
		}
	}
}

func TestSimplifyDropsAnIdleGene(t *testing.T) {
	b := open(t, "task=t-maze-exploration")
	genes, fitness := len(b.Genes), b.Scores.Fitness
	b.Add("s0 <- 5 if 2 < s0 < 1", func() {})
	if b.settle(); len(b.Genes) != genes+1 {
		t.Fatalf("not added: %s", b.Fault)
	}
	b.Simplify()
	if b.settle(); len(b.Genes) > genes || b.Scores.Fitness != fitness || !strings.HasPrefix(b.News, "Dropped") {
		t.Errorf("%d genes score %v, where %d scored %v: %q", len(b.Genes), b.Scores.Fitness, genes, fitness, b.News)
	}
}

func TestALateAnswerDoesNotUndoAReset(t *testing.T) {
	b := open(t, "task=majority")
	b.Switch(0, false)
	b.Add("s0 <- 1", func() {})
	b.lab.Reset()
	if b.workers.Settle(); b.lab.Shown.Origin != lab.Example {
		t.Errorf("showing %q", b.lab.Shown.Label())
	}
}
