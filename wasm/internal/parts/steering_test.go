package parts_test

import (
	"strings"
	"testing"

	"engram/wasm/internal/apptest"
	"engram/wasm/internal/panel/field"
	"engram/wasm/internal/panel/form"
)

const steered = "task=t-maze-signal&tab=settings&hide=inside&hidden=2&population=20&max-evaluations=600"

func operatorsOf(p *apptest.Page) *form.Operators {
	return &form.Operators{Lab: p.Lab(), Param: field.Of(p.Lab(), "operators")}
}

func TestSteeringIsFoldedUntilAKeyChanges(t *testing.T) {
	p := apptest.Open(t, steered)
	p.Expect("steering", "Steering the search")
	p.ExpectNothingIn("help-key-tournament")

	p = apptest.Open(t, steered+"&niches=false&operators=AddGene:0.3")
	p.Expect("steering", "(2 changed)")
	p.Expect("operator-AddGene", "×0.3")

	p.Lab().Set("method", "neat")
	p.ExpectNothingIn("steering")
}

func TestAnOperatorsSliderSteersTheSearchAndShowsItsGains(t *testing.T) {
	p := apptest.Open(t, steered)
	operators := operatorsOf(p)
	operators.Slide("AddGene", 0)
	operators.Slide("NudgeWeights", 5)
	p.Evolve()
	if got := p.Lab().Record().Spec.Get("operators"); got != "NudgeWeights:2,AddGene:0" {
		t.Errorf("the run has operators=%s", got)
	}
	p.Expect("operator-NudgeWeights", " gain")
	if text := p.Texts()["operator-AddGene"]; !strings.Contains(text, "off") || strings.Contains(text, "gain") {
		t.Errorf("an operator that is off shows %q", text)
	}

	p.Reload()
	p.Expect("operator-NudgeWeights", "×2")
	operatorsOf(p).Restore()
	if strings.Contains(p.Tab.Fragment(), "operators") {
		t.Errorf("with the usual rates the address is %s", p.Tab.Fragment())
	}
}

func TestTheGainsOfAnotherPresetAreNotShown(t *testing.T) {
	p := apptest.Open(t, steered+"&removal=2")
	stale := operatorsOf(p)
	p.Evolve()
	p.Expect("operator-DeleteStateGene", " in ")
	p.Lab().Set("preset", "paper")
	stale.Slide("AddGene", 0) // A drag may outlast the render that it began in.
	if text := p.Texts()["operator-DeleteStateGene"]; text == "" || strings.Contains(text, "gain") {
		t.Errorf("the paper's operator shows %q", text)
	}
	if faulty := p.Lab().Settings().FaultyKeys(); faulty != nil {
		t.Errorf("%v are faulty", faulty)
	}
}

func TestTurningEveryOperatorOffIsAFaultThatASliderMends(t *testing.T) {
	p := apptest.Open(t, steered)
	operators := operatorsOf(p)
	for _, name := range operators.Param.Choices {
		operators.Slide(name, 0)
	}
	p.Expect("help-key-operators", "every operator is off")
	p.Expect("operator-RoundCoefficient", "off")
	operators.Slide("AddGene", 4)
	if faulty := p.Lab().Settings().FaultyKeys(); faulty != nil {
		t.Errorf("%v are still faulty", faulty)
	}
}

func TestLockedSteeringKeysHold(t *testing.T) {
	for _, value := range []string{"", "CrossOverStateGenes:0"} {
		p := apptest.Open(t, steered+"&tournament=5&lock=operators,tournament&operators="+value)
		operatorsOf(p).Slide("AddGene", 0)
		operatorsOf(p).Restore()
		p.Lab().Set("parents", "tournament")
		p.Lab().Set("preset", "paper")
		spec := p.Lab().Spec()
		if spec.Get("preset") != "paper" || spec.Get("operators") != value || spec.Get("tournament") != "5" {
			t.Errorf("with operators locked at %q, the spec became %v", value, spec.Keys())
		}
	}
}

func TestAnIdleKeySaysSo(t *testing.T) {
	p := apptest.Open(t, steered+"&niches=false")
	p.Expect("help-key-gene-cost", "What each gene adds")
	p.Lab().Set("removal", "1")
	p.Expect("help-key-gene-cost", "This has no effect while")
}

func TestTheNeuronAndADescendantHaveTheModelsCycles(t *testing.T) {
	p := apptest.Open(t, "task=t-maze-signal&tab=neuron&hidden=2&population=20&max-evaluations=100&cycles=3")
	p.Evolve()
	p.Lab().Set("cycles", "1")
	p.Lab().Seek(2)
	p.Settle()
	p.Expect("cycle", " of 3")
	p.Lab().EvolveFromShown()
	if got := p.Lab().Search().Subject.Spec.Get("cycles"); got != "3" {
		t.Errorf("a search from the model has cycles=%s", got)
	}
}
