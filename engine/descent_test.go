package engine_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"engram/engine"
	"engram/engine/internal/methodtest"
	"engram/engine/method"
	"engram/engine/methods/senn"
	"engram/engine/methods/senn/evolution"
)

// breedingRuns are small runs of each genetic search.
var breedingRuns = []string{
	"task=t-maze-signal max-evaluations=6000",
	"task=t-maze-exploration parents=tournament niches=false population=50 max-evaluations=2000",
	"task=many-branch roles=true max-evaluations=3000",
	"task=majority max-evaluations=3000",
	"task=two-in-a-row parents=lexicase max-evaluations=1500",
	"task=anbncn max-evaluations=600",
	"task=t-maze-exploration preset=paper population=100 max-evaluations=3000",
}

// change is the parts of a genome in which a child differs from its parent.
type change uint

const (
	weights change = 1 << iota
	coefficients
	exponents
	conditions
	moreGenes
	fewerGenes
	nodeRoles
	otherGenes = coefficients | exponents | conditions | moreGenes | fewerGenes
)

// allowed is what each operator may change.
var allowed = map[string]change{
	"ChangeWeights": weights, "NudgeWeights": weights, "ShakeWeights": weights, "RedrawWeight": weights, "ShakeNode": weights,
	"ChangeStateCoeffs": coefficients, "NudgeCoefficient": coefficients, "RoundCoefficient": coefficients,
	"ChangeStateExps": exponents, "MoveExponent": exponents,
	"ChangeStateConds": conditions, "AddStateConds": conditions, "AddCondition": conditions, "ChangeCondition": conditions,
	"AddStateGene": moreGenes, "AddGene": moreGenes, "DeleteStateGene": fewerGenes,
	"ChangeNodeRole": nodeRoles, "ChangeGeneRole": conditions, "AddRoleGene": moreGenes,
	"AddGatedGene": moreGenes, "RenewMemory": moreGenes | fewerGenes,
	"TakeNode": weights | nodeRoles, "BlendWithMate": weights | coefficients,
	"CrossOverStateGenes": otherGenes, method.Simplify: fewerGenes | conditions,
}

func genomeOf(t *testing.T, model json.RawMessage) *engine.Genome {
	t.Helper()
	genome, err := engine.ParseGenome(model)
	if err != nil {
		t.Fatal(err)
	}
	return genome
}

// explains reports whether some changes can turn a parent's genes into a child's.
func explains(changes change, parent, child []senn.Gene) bool {
	if len(child) == 0 || len(parent) == 0 {
		return (len(child) == 0 || changes&moreGenes != 0) && (len(parent) == 0 || changes&fewerGenes != 0)
	}
	a, b := parent[0], child[0]
	isSameGene := a.State == b.State &&
		(changes&coefficients != 0 || a.Coefficient == b.Coefficient) &&
		(changes&exponents != 0 || a.Exponents == b.Exponents) &&
		(changes&conditions != 0 || a.When == b.When && a.Role == b.Role)
	return isSameGene && explains(changes, parent[1:], child[1:]) ||
		changes&fewerGenes != 0 && explains(changes, parent[1:], child)
}

func checkOperators(t *testing.T, operators []string, parentModel, childModel json.RawMessage) {
	t.Helper()
	var changes change
	for _, name := range operators {
		if allowed[name] == 0 || evolution.DescribeOperator(name) == "" {
			t.Errorf("the operator %q is unknown", name)
		}
		changes |= allowed[name]
	}
	parent, child := genomeOf(t, parentModel), genomeOf(t, childModel)
	weightsFit := changes&weights != 0 || slices.Equal(parent.Weights, child.Weights)
	rolesFit := changes&nodeRoles != 0 || slices.Equal(parent.Roles, child.Roles)
	if len(operators) == 0 || !weightsFit || !rolesFit || !explains(changes, parent.Genes, child.Genes) {
		t.Errorf("%v cannot turn\n%sinto\n%s", operators, parent.Rules(), child.Rules())
	}
}

func TestEachAncestorScoresAsItClaimsAndFollowsFromItsParent(t *testing.T) {
	t.Parallel()
	for _, keys := range breedingRuns {
		w := watch(t, mazeSpec(t, keys, ""))
		line := w.lineage.Ancestors
		if len(line) < 2 || len(line[0].Operators) != 0 || string(line[len(line)-1].Model) != string(w.result.Model) {
			t.Fatalf("%s: the line of %d does not lead from a founder to the result", keys, len(line))
		}
		for i, ancestor := range line {
			scored, err := engine.Result{Spec: w.result.Spec, Model: ancestor.Model}.Rescore()
			if err != nil || scored.Fitness != ancestor.Fitness {
				t.Errorf("%s: ancestor %d claims %v, and scores %v, error %v", keys, i, ancestor.Fitness, scored.Fitness, err)
			}
			if i <= w.lineage.FirstSolved && scored.Solved != (i == w.lineage.FirstSolved) {
				t.Errorf("%s: ancestor %d is said to be the first to solve it, but see %d", keys, w.lineage.FirstSolved, i)
			}
			if i > 0 {
				checkOperators(t, ancestor.Operators, line[i-1].Model, ancestor.Model)
			}
			if i > 0 && ancestor.Evaluation <= line[i-1].Evaluation {
				t.Errorf("%s: ancestor %d is no younger than its parent", keys, i)
			}
		}
	}
}

// Eight islands are away at once only late in a run, and here some come home after a restart.
func TestIslandsGiveOneResultOnAnyNumberOfWorkers(t *testing.T) {
	t.Parallel()
	spec := mazeSpec(t, "task=many-branch hidden=1 states=1 population=20 batch=16 max-evaluations=9000", "")
	var restartedAt int
	alone := methodtest.Run(t, spec, engine.Options{Threads: 1, Progress: func(p engine.Progress) { restartedAt = p.RestartedAt }})
	if restartedAt == 0 || alone.Evaluations != 9000 {
		t.Errorf("it spent %d evaluations, and restarted at %d", alone.Evaluations, restartedAt)
	}
	crowded := methodtest.Run(t, spec, engine.Options{Threads: 9, Lineage: true})
	if crowded.Digest != alone.Digest || crowded.Steps != alone.Steps {
		t.Errorf("nine workers give %s in %d steps, and one %s in %d", crowded.Digest, crowded.Steps, alone.Digest, alone.Steps)
	}
}

func TestALineMayBeginWithAGivenAncestor(t *testing.T) {
	t.Parallel()
	first := watch(t, mazeSpec(t, "task=t-maze-signal max-evaluations=300", "")).result
	spec, err := first.Spec.With(map[string]string{"ancestor": string(first.Model), "max-evaluations": "1500"})
	if err != nil {
		t.Fatal(err)
	}
	line := watch(t, spec).lineage.Ancestors
	if len(line) < 2 || line[0].Evaluation != 1 || string(line[0].Model) != string(first.Model) {
		t.Fatalf("the line of %d begins at evaluation %d", len(line), line[0].Evaluation)
	}
	checkOperators(t, line[1].Operators, line[0].Model, line[1].Model)
}

func TestMemoryFirstWorksNoLaterThanATaskThatNeedsItIsSolved(t *testing.T) {
	t.Parallel()
	for _, task := range []string{"t-maze-signal", "t-maze-exploration", "majority"} {
		spec := mazeSpec(t, "max-evaluations=12000 seed=2 task="+task, "")
		var lineage *engine.Lineage
		options := engine.Options{Lineage: true, Progress: func(progress engine.Progress) { lineage = progress.Lineage }}
		if _, err := engine.Run(t.Context(), spec, options); err != nil {
			t.Fatal(err)
		}
		if lineage.FirstMemory < 0 || lineage.FirstMemory > lineage.FirstSolved {
			t.Errorf("%s: memory first works in ancestor %d, and %d solves it", task, lineage.FirstMemory, lineage.FirstSolved)
		}
	}
}

func byCost(a, b method.Member) int { return cmp.Compare(a.Cost, b.Cost) }

func TestBirthsTellWhatTheSearchDid(t *testing.T) {
	t.Parallel()
	fates := map[method.Fate]bool{}
	for _, keys := range breedingRuns {
		w := watch(t, mazeSpec(t, keys, ""))
		gone := map[int]bool{}
		for i, birth := range w.births {
			if i > 0 && birth.Child.Number != w.births[i-1].Child.Number+1 {
				t.Fatalf("%s: birth %d follows birth %d", keys, birth.Child.Number, w.births[i-1].Child.Number)
			}
			if i > 0 && birth.Island != w.births[i-1].Island {
				clear(gone) // Who has left one island may live on at home.
			}
			if i%7 == 0 {
				checkOperators(t, birth.Operators, birth.Before, birth.After)
			}
			if fault := faultIn(birth, gone); fault != "" {
				t.Fatalf("%s: %s: %+v", keys, fault, birth.Birth)
			}
			fates[birth.Fate] = true
		}
	}
	if len(fates) < 4 {
		t.Errorf("the fates are only %v", fates)
	}
}

func needsMate(operator string) bool {
	return operator == "CrossOverStateGenes" || operator == "TakeNode" || operator == "BlendWithMate"
}

// faultIn returns what does not add up in a birth, or "". gone gathers those who have left.
func faultIn(birth *engine.Birth, gone map[int]bool) string {
	choice := birth.Choice
	switch {
	case len(choice.Drawn) > 0 && slices.MinFunc(choice.Drawn, byCost) != birth.Parent:
		return "the parent did not win its tournament"
	case len(choice.Drawn) == 0 && choice.Pool == 0:
		return "nobody was drawn"
	case slices.ContainsFunc(birth.Operators, needsMate) != (birth.Mate != nil):
		return "only some operators have a mate"
	case birth.Fate == method.ReplacesLoser && slices.MaxFunc(birth.Rivals, byCost) != *birth.Leaver:
		return "the leaver did not lose its tournament"
	case birth.Fate == method.ReplacesTwin && birth.Child.Cost > birth.Leaver.Cost:
		return "it replaced a better twin"
	case birth.Fate == method.LosesToTwin && birth.Child.Cost <= birth.Rivals[0].Cost:
		return "it lost to a twin that is no better"
	case slices.ContainsFunc(birth.Rivals, func(rival method.Member) bool { return gone[rival.Number] }):
		return "a rival had already left"
	}
	if birth.Leaver != nil {
		gone[birth.Leaver.Number] = true
	}
	if birth.Fate == method.LosesToTwin {
		gone[birth.Child.Number] = true
	}
	return ""
}

func TestAnOperatorWithNoShareNeverAppears(t *testing.T) {
	t.Parallel()
	for _, keys := range []string{"task=t-maze-exploration", "task=t-maze-exploration preset=paper"} {
		keys += " population=30 max-evaluations=700"
		var names []string
		for _, p := range mazeSpec(t, keys, "").Params() {
			if p.Key == evolution.OperatorsKey {
				names = p.Choices
			}
		}
		for i, off := range names {
			favoured := names[(i+1)%len(names)]
			counts := map[string]int{}
			for _, birth := range watch(t, mazeSpec(t, fmt.Sprintf("%s operators=%s:0,%s:200", keys, off, favoured), "")).births {
				for _, name := range birth.Operators {
					counts[name]++
				}
			}
			if counts[off] > 0 || counts[favoured] < 200 {
				t.Errorf("%s, with %s off and %s favoured: %v", keys, off, favoured, counts)
			}
		}
	}
}

func TestOperatorsAreSpeltOneWayOrRefused(t *testing.T) {
	parse := func(operators string) (engine.Spec, error) {
		return engine.ParseKeys(map[string]string{"task": "majority", "preset": "paper", "operators": operators})
	}
	for typed, want := range map[string]string{
		"crossoverstategenes : 0, ChangeWeights:2.0,": "ChangeWeights:2,CrossOverStateGenes:0",
		"AddStateGene:1": "",
	} {
		if spec, err := parse(typed); err != nil || spec.Get("operators") != want {
			t.Errorf("%q gives %q and error %v, want %q", typed, spec.Get("operators"), err, want)
		}
	}
	for typed, cause := range map[string]string{
		"NudgeWeights:0":                  "no operator",
		"ChangeWeights":                   "not a name and a factor",
		"ChangeWeights:-1":                "below the minimum",
		"ChangeWeights:0,changeweights:1": "given twice",
		"ChangeWeights:0,AddStateGene:0,DeleteStateGene:0,ChangeStateCoeffs:0,ChangeStateExps:0,ChangeStateConds:0," +
			"AddStateConds:0,CrossOverStateGenes:0": "every operator is off",
	} {
		if _, err := parse(typed); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q gives error %v, want %q", typed, err, cause)
		}
	}
}
