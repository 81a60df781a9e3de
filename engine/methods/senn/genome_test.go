package senn

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"engram/engine/num"
	"engram/engine/task"
)

// However long it is mutated, a genome must stay one that can be saved and sent.
func TestMutantsSurviveSavingAndPacking(t *testing.T) {
	operators := slices.Concat(publishedOperators, recipeFor(task.Info{Family: "maze"}).mutations)
	for seed := range 20 {
		r := num.NewRand(1, "mutants", seed)
		shape := randomShape(r)
		g, mate := wildGenome(r, shape), wildGenome(r, shape)
		b := &breeder{Rand: r, shape: shape, mate: func() *Genome { return mate }}
		for range 5 {
			operator := operators[r.IntN(len(operators))]
			for range 100 {
				operator.apply(b, g)
				operators[r.IntN(len(operators))].apply(b, g)
			}
			text, err := json.Marshal(g)
			if err != nil {
				t.Fatal(err)
			}
			if read, err := ParseGenome(text, shape); err != nil || !read.equal(g) {
				t.Fatalf("%s reads as %+v, %v", text, read, err)
			}
			unpacked := mate.Clone()
			if rest := unpacked.unpack(g.pack(nil)); len(rest) != 0 || !unpacked.equal(g) {
				t.Fatalf("%s unpacks as %+v", text, unpacked)
			}
		}
	}
}

const savedExample = `{"weights":[2.65],"genes":[{"when":[{"state":1,"min":-1.4,"max":0.8}],"state":0,"coefficient":-0.7,"exponents":[1,-1]}]}`

var smallest = Shape{Inputs: 1, Outputs: 1, States: 2}

func TestParseGenome(t *testing.T) {
	g, err := ParseGenome([]byte(savedExample), smallest)
	if err != nil {
		t.Fatal(err)
	}
	if text, _ := json.Marshal(g); string(text) != savedExample {
		t.Errorf("saved again as %s", text)
	}
	for _, c := range [][3]string{
		{`[2.65]`, `[]`, "has 0 weights, and with hidden=0 this task needs 1"},
		{`2.65`, `1e7`, "weight 1 is 1e+07"},
		{`2.65`, `1e99`, "cannot hold a JSON number"},
		{`"when"`, `"wen"`, `unknown field "wen"`},
		{`"state":1`, `"state":2`, "gene 1: condition 1: there is no state 2"},
		{`"state":0,`, ``, `gene 1: "state" is missing`},
		{`"min":-1.4,`, ``, `needs "min" and "max"`},
		{`[1,-1]`, `[1]`, "has 1 exponents, and states=2"},
		{`[1,-1]`, `[1,-5]`, "the exponent -5"},
		{`]}]}`, `]}]}]`, "must be one JSON object"},
		{`"genes":[`, `"genes":[` + strings.Repeat("{},", MaxGenes), "has 25 genes"},
	} {
		text := strings.Replace(savedExample, c[0], c[1], 1)
		if _, err := ParseGenome([]byte(text), smallest); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s gives %v, want %q", text, err, c[2])
		}
	}
}

func FuzzParseGenome(f *testing.F) {
	f.Add(savedExample)
	f.Fuzz(func(t *testing.T, text string) {
		if g, err := ParseGenome([]byte(text), smallest); err == nil {
			network := NewNetwork(smallest, g)
			for range 5 {
				if out := network.Step([]float32{1})[0]; out != tame(out) {
					t.Fatalf("output %v", out)
				}
			}
		}
	})
}

func TestUpdateRules(t *testing.T) {
	// The input gives s₀ = 2 in each of a step's two cycles.
	above := linear(1, 100, 0)
	above.require(Condition{0, 2, Open})
	for name, c := range map[string]struct {
		genes []Gene
		add   bool
		want  [2]float32
	}{
		"no gene keeps the input":         {nil, false, [2]float32{2, 0}},
		"genes replace":                   {[]Gene{linear(1, 3, 0), linear(1, 1, 0)}, false, [2]float32{2, 8}},
		"genes add":                       {[]Gene{linear(1, 3, 0), linear(0, 1, 0)}, true, [2]float32{4, 12}},
		"genes read the old values":       {[]Gene{linear(1, 1, 0), linear(1, 1, 1), linear(0, 1, 1)}, false, [2]float32{2, 4}},
		"bounds are strict":               {[]Gene{above}, false, [2]float32{2, 0}},
		"dividing by 0 gives 0":           {[]Gene{{Coefficient: 1, Exponents: [MaxStates]int8{1, -1}}}, false, [2]float32{}},
		"states are clamped, and flushed": {[]Gene{linear(0, -Limit, 0), linear(1, Tiny/4, 0)}, false, [2]float32{-Limit, 0}},
	} {
		shape := smallest
		shape.Add = c.add
		network := NewNetwork(shape, &Genome{Weights: []float32{3}, Genes: c.genes, States: 2})
		if network.Step([]float32{1}); [2]float32(network.Memory()) != c.want {
			t.Errorf("%s: states %v, want %v", name, network.Memory(), c.want)
		}
	}
}
