package parts_test

import (
	"bytes"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"engram/wasm/internal/apptest"
	"engram/wasm/internal/panel/genes"
	"engram/wasm/internal/words"
)

func openGenes(t *testing.T, link string) (*apptest.Page, *genes.Genes) {
	t.Helper()
	p := apptest.Open(t, link+"&hide=inside&tab=genes")
	return p, apptest.Panel[*genes.Genes](p, "genes")
}

func TestSwitchingAGeneOffCostsWhatTheTableSaid(t *testing.T) {
	for _, task := range []string{"double-t-maze", "majority"} {
		p, editor := openGenes(t, "task="+task)
		whole := *p.Lab().Scores()
		for i, row := range editor.Rows() {
			editor.Switch(i, false)
			expectOrigin(t, p, "Edited by you")
			without := p.Lab().Scores()
			want := words.Score(without.Fitness)
			if without.Fitness == whole.Fitness {
				want = "the same"
			} else if !without.Solved {
				want += ", fails"
			}
			if row.Cost != want {
				t.Errorf("%s without gene %d: the table said %q, and the truth is %q", task, i, row.Cost, want)
			}
			p.Expect("edited-score", words.Score(without.Fitness)+", was "+words.Score(whole.Fitness))
			editor.Switch(i, true)
		}
	}
}

func editAtRandom(editor *genes.Genes, random *rand.Rand) {
	number := strconv.FormatFloat(4*random.NormFloat64(), 'f', 2, 64)
	gene := random.IntN(len(editor.Genome.Genes))
	switch random.IntN(6) {
	case 0:
		editor.Switch(gene, editor.Genome.Genes[gene].Off)
	case 1:
		editor.SetCoefficient(gene, number)
	case 2:
		editor.SetWeight(random.IntN(len(editor.Genome.Weights)), number)
	case 3:
		editor.Rule = "s1 <- " + number + " s0"
		editor.Add()
	case 4:
		editor.Type("s2 <- " + number + "\n" + editor.Text)
	case 5:
		editor.Undo()
	}
}

func TestUndoLeadsBackToTheExampleFromAnyEdits(t *testing.T) {
	for seed := range uint64(6) {
		p, editor := openGenes(t, "task=t-maze-exploration")
		random := rand.New(rand.NewPCG(seed, 0))
		model, text := p.Lab().Shown().Model, editor.Text
		for range 20 {
			editAtRandom(editor, random)
			p.Shell.Update()
			for range min(random.IntN(4), p.Replies.Calls()) {
				p.Replies.Deliver(random.IntN(p.Replies.Calls()))
				p.Shell.Update()
			}
		}
		p.Settle()
		for editor.CanUndo() {
			editor.Undo()
		}
		expectOrigin(t, p, "Trained example")
		if !bytes.Equal(p.Lab().Take().Shown.Model, model) || editor.Text != text {
			t.Errorf("seed %d ends with the rules\n%s", seed, editor.Text)
		}
	}
}

func TestOneDragIsOneUndo(t *testing.T) {
	p, editor := openGenes(t, "task=majority")
	for _, text := range []string{"0.5", "−1,5", "300"} {
		editor.SetCoefficient(0, text)
	}
	if gene := editor.Genome.Genes[0]; gene.Coefficient != 300 || gene.Reach < 300 {
		t.Errorf("the coefficient is %v, on a slider up to %v", gene.Coefficient, gene.Reach)
	}
	editor.Undo()
	expectOrigin(t, p, "Trained example")
}

func TestTypedRulesPlayAndAFaultKeepsTheText(t *testing.T) {
	const counter = "s0 = s1   # the answer\ns1 = s1 + s0\nweights 2"
	p, editor := openGenes(t, "task=majority&hidden=0&states=2")
	editor.Type(counter)
	p.Settle()
	p.Expect("verdict", "optimal")
	if editor.Text != counter || len(editor.Genome.Genes) != 3 {
		t.Fatalf("the paper's counter has %d genes, and the fault %q", len(editor.Genome.Genes), editor.TextFault)
	}
	counting := p.Lab().Shown()

	slip := strings.Replace(counter, "+ s0", "+ s7", 1)
	editor.Type(slip)
	p.Settle()
	if editor.Text != slip || !strings.HasPrefix(editor.TextFault, "line 2: there is no s7") || p.Lab().Shown() != counting {
		t.Errorf("after a slip the text is %q, with the fault %q", editor.Text, editor.TextFault)
	}
	editor.Undo()
	if editor.TextFault != "" || !strings.Contains(editor.Text, "weights 2") || p.Lab().Shown() != counting {
		t.Errorf("Undo of a slip gives %q, with the fault %q", editor.Text, editor.TextFault)
	}
}

func TestRefusedChangesChangeNothing(t *testing.T) {
	adding := func(rule string) func(*genes.Genes) {
		return func(editor *genes.Genes) {
			editor.Rule = rule
			editor.Add()
		}
	}
	for want, change := range map[string]func(*genes.Genes){
		"Type a number":      func(editor *genes.Genes) { editor.SetCoefficient(0, "NaN") },
		"such as -0.5":       func(editor *genes.Genes) { editor.SetWeight(0, "-") },
		"beyond the limit":   func(editor *genes.Genes) { editor.SetWeight(0, "3e38") },
		"type a rule":        adding(" "),
		"expected <-":        adding("s0 s1"),
		"above the limit of": adding("s0 <- 1" + strings.Repeat(" + 1", 23)),
	} {
		p, editor := openGenes(t, "task=majority")
		change(editor)
		expectOrigin(t, p, "Trained example")
		p.Expect("editor-fault", want)
		if editor.CanUndo() {
			t.Errorf("%s: there is something to undo", want)
		}
	}
}

func TestSimplifyDropsAnIdleGene(t *testing.T) {
	p, editor := openGenes(t, "task=t-maze-exploration")
	count, fitness := len(editor.Rows()), p.Lab().Scores().Fitness
	editor.Rule = "s0 <- 5 if 2 < s0 < 1"
	editor.Add()
	p.Settle()
	if len(editor.Rows()) != count+1 || editor.Rule != "" {
		t.Fatalf("the gene was not added: %s", editor.Fault)
	}
	editor.Simplify()
	p.Settle()
	p.Expect("editor-news", "Dropped")
	if got := p.Lab().Scores().Fitness; len(editor.Rows()) > count || got != fitness {
		t.Errorf("%d genes score %v, where %d scored %v", len(editor.Rows()), got, count, fitness)
	}
}

func TestALateAnswerDoesNotUndoAReset(t *testing.T) {
	p, editor := openGenes(t, "task=majority")
	editor.Switch(0, false)
	editor.Rule = "s0 <- 1"
	editor.Add()
	p.Shell.Update()
	p.Lab().Reset()
	expectOrigin(t, p, "Trained example")
	p.Expect("bring-back", "Back to your edits")
}

func TestAGeneThatIsOffOutlastsTyping(t *testing.T) {
	p, editor := openGenes(t, "task=majority")
	before := editor.Rows()
	editor.Switch(0, false)
	editor.Type(editor.Text + " ")
	p.Settle()
	if after := editor.Rows(); len(after) != len(before) || !after[0].Off || after[0].Gene.Gene != before[0].Gene.Gene {
		t.Errorf("the genes were %+v, and are %+v", before, after)
	}
}

func TestTheEditorsWorkOutlastsAReload(t *testing.T) {
	p, editor := openGenes(t, "task=majority")
	editor.Switch(0, false)
	before := editor.Genome.Genes[0]
	p.Reload()
	editor = apptest.Panel[*genes.Genes](p, "genes")
	if after := editor.Genome.Genes[0]; after != before {
		t.Errorf("the first gene was %#v, and is %#v", before, after)
	}
	editor.Undo()
	expectOrigin(t, p, "Trained example")
}

func TestGoingBackToEditsBringsBackTheGenesThatAreOff(t *testing.T) {
	p, editor := openGenes(t, "task=majority")
	editor.Switch(0, false)
	edited := editor.Text
	p.Lab().Reset()
	expectOrigin(t, p, "Trained example")
	p.Lab().Show(p.Lab().Replaced())
	p.Settle()
	if editor.Text != edited || !editor.CanUndo() {
		t.Errorf("the editor has\n%s\nand should have, with a step to undo,\n%s", editor.Text, edited)
	}
}
