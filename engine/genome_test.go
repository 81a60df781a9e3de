package engine_test

import (
	"encoding/json"
	"math"
	"reflect"
	"strings"
	"testing"

	"engram/engine"
	"engram/engine/methods/senn"
	"engram/engine/num"
)

func majoritySpec(t testing.TB, states string) engine.Spec {
	t.Helper()
	spec, err := engine.ParseSpec(map[string]string{"task": "majority", "hidden": "0", "states": states}, "")
	if err != nil {
		t.Fatal(err)
	}
	return spec
}

func modelOfRules(t *testing.T, spec engine.Spec, rules string) json.RawMessage {
	t.Helper()
	genome, err := engine.ParseRules(spec, rules)
	if err != nil {
		t.Fatal(err)
	}
	model, err := json.Marshal(genome)
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func rulesOfModel(t *testing.T, model json.RawMessage) string {
	t.Helper()
	genome, err := engine.ParseGenome(model)
	if err != nil {
		t.Fatal(err)
	}
	return genome.Rules()
}

const equation4 = "weights 2.65\ns0 <- 7.03 s0\ns0 <- -8.09 s1\ns1 <- -0.34 s0\ns1 <- s1^3\n"

var spellingsOfEquation4 = []string{
	equation4,
	"\ufeffWeights: [2.65]\r\n\r\nS0=7.03*S0-8.09*S1  # the output\r\ns1 = -.34s0 + s1**3;",
	"s₀ ← 7.03 × s₀ − 8.09·s₁\ns₁ ← −3.4e-1 s₀ + s₁² s_1\nweight = +2.65",
}

func TestRulesAsPeopleTypeThem(t *testing.T) {
	printed := printedGenome(t, "two-in-a-row")
	if got := rulesOfModel(t, printed.Model); got != equation4 {
		t.Errorf("Eq. 4 is written\n%s", got)
	}
	for _, text := range spellingsOfEquation4 {
		if got := modelOfRules(t, printed.Spec, text); string(got) != string(printed.Model) {
			t.Errorf("%q reads as %s", text, got)
		}
	}
	const typed, want = "weights 1\ns1<-s0/s1-s1⁻² if s1<-0.5 and 2>s0>1, 0<s1", "weights 1\n" +
		"s1 <- s0 / s1 if s1 < -0.5 and 1 < s0 < 2 and s1 > 0\ns1 <- -1 / s1^2 if s1 < -0.5 and 1 < s0 < 2 and s1 > 0\n"
	if got := rulesOfModel(t, modelOfRules(t, printed.Spec, typed)); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestBadRulesNameTheirLine(t *testing.T) {
	spec := majoritySpec(t, "2")
	for line, want := range map[string]string{
		"s2 <- 1":                              "there is no s2; with states=2 they run from s0 to s1",
		"x <- 1":                               `expected a state, such as s0, at "x <- 1"`,
		"s0 2":                                 `expected <- at "2"`,
		"s0 <- 2 +":                            "expected a number or a state at the end of the line",
		"s0 <- 1.2.3":                          `"1.2.3" is not a number`,
		"s0 <- 1e99":                           `"1e99" is beyond the limit of ±1,000,000`,
		"s0 <- 0,5 s1":                         `cannot read ",5 s1"`,
		"s0 <- s1^3 s1^2":                      "an exponent must be a whole number within ±4",
		"s0 <- s1^0.5":                         "an exponent must be a whole number",
		"s0 <- 1 if s1 >= 0":                   "a condition can only use < and >",
		"s0 <- 1 if 0 < s1 > 2":                "the two signs of a condition must point the same way",
		"s0 <- 1 if s1":                        "expected < or >",
		"weights 3":                            "there are 2 weights, and with hidden=0 this task needs 1",
		"s0 <- 1" + strings.Repeat(" + 1", 24): "more than the limit of 24 genes",
		"s0 <- 1 if s0 > 0" + strings.Repeat(", s0 > 0", 4): "more than the limit of 4 conditions",
	} {
		if _, err := engine.ParseRules(spec, "weights 2\n\n"+line); err == nil || !strings.HasPrefix(err.Error(), "line 3: "+want) {
			t.Errorf("%s: got %v, want %s", line, err, want)
		}
	}
}

func TestRulesKeepEveryBit(t *testing.T) {
	spec, r := majoritySpec(t, "8"), num.NewRand(1, "rules", 0)
	number := func(limit float32) float32 {
		for {
			x := [...]float32{0, 1, limit, float32(r.Normal()), math.Float32frombits(uint32(r.Uint64()) >> 1)}[r.IntN(5)]
			if x <= limit {
				return x * float32(2*r.IntN(2)-1)
			}
		}
	}
	for range 20 {
		genome := &engine.Genome{Weights: []float32{number(1e6)}, Genes: make([]senn.Gene, 24), States: 8}
		for i := range genome.Genes {
			gene := &genome.Genes[i]
			gene.State, gene.Coefficient, gene.Conditions = uint8(r.IntN(8)), number(1e6), uint8(r.IntN(5))
			for range r.IntN(4) {
				gene.Exponents[r.IntN(8)] = int8(r.IntN(9) - 4)
			}
			for j := range gene.Conditions {
				gene.When[j] = senn.Condition{State: uint8(r.IntN(8)), Min: number(1e7), Max: number(1e7)}
			}
		}
		if want, _ := json.Marshal(genome); string(modelOfRules(t, spec, genome.Rules())) != string(want) {
			t.Fatalf("these do not read back:\n%s", genome.Rules())
		}
	}
}

func FuzzRules(f *testing.F) {
	for _, text := range spellingsOfEquation4 {
		f.Add(text + "\ns0 <- 1 / s1 if -1 < s0 < 2 and s1 > 0")
	}
	spec, err := engine.ParseSpec(map[string]string{"task": "anbncn", "hidden": "0"}, "")
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, text string) {
		genome, err := engine.ParseRules(spec, "weights"+strings.Repeat(" 1", 15)+"\n"+strings.TrimPrefix(text, "\ufeff"))
		if err != nil {
			return
		}
		again, err := engine.ParseRules(spec, genome.Rules())
		if err != nil || !reflect.DeepEqual(genome, again) {
			t.Fatalf("%s: %v", genome.Rules(), err)
		}
		model, _ := json.Marshal(genome)
		if _, err := engine.Load(spec, model); err != nil {
			t.Fatal(err)
		}
	})
}

const counterRules = "weights 2\ns0 <- 16 s1\ns1 <- s1\ns1 <- s0\n"

func TestKnockoutsShowWhichGenesMatter(t *testing.T) {
	spec := majoritySpec(t, "3")
	got, err := engine.Knockouts(spec, modelOfRules(t, spec, counterRules+"s2 <- s0"))
	if err != nil || len(got) != 4 {
		t.Fatal(got, err)
	}
	for gene, knockout := range got {
		if idle := gene == 3; knockout.Solved != idle || (knockout.Fitness == 0) != idle {
			t.Errorf("gene %d: %+v", gene, knockout)
		}
	}
}

func TestSimplifyDropsOnlyWhatChangesNothing(t *testing.T) {
	spec := majoritySpec(t, "3")
	// No training sequence is long enough to count to 150, but some held-out ones are.
	const heldOutOnly = "s0 <- -1000 s1 if s1 > 150\n"
	padded := "weights 2\ns2 <- s0\ns0 <- 16 s1 if s0 < 9 and s0 > -9\ns1 <- s1 + s0 + 0 s2\n"
	for rules, want := range map[string]string{padded: counterRules, padded + heldOutOnly: counterRules + heldOutOnly} {
		model, err := engine.Simplify(spec, modelOfRules(t, spec, rules))
		if err != nil {
			t.Fatal(err)
		}
		if got := rulesOfModel(t, model); got != want {
			t.Errorf("got\n%swant\n%s", got, want)
		}
	}
}
