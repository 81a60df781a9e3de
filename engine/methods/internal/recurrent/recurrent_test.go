package recurrent

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"engram/engine/methods/internal/packet"
	"engram/engine/num"
	"engram/engine/task"
)

func TestLinksBetweenNeuronsTakeAStep(t *testing.T) {
	chain := []task.Link{{From: 0, To: 1, Weight: 100}, {From: 1, To: 2, Weight: 4}}
	for name, c := range map[string]struct {
		model Model
		want  []float32 // the output after a pulse
	}{
		"recurrent": {Model{Sigmoid: Tanh, Biases: []float32{0, 1}, Links: chain}, []float32{1, 5, 1}},
		"layered":   {Model{Sigmoid: Tanh, Layered: true, Biases: []float32{0, 1}, Links: chain}, []float32{5, 1, 1}},
		"logistic":  {Model{Sigmoid: Logistic, Biases: []float32{0, 0}, Links: chain}, []float32{0, 4, 2}},
		"leaky":     {Model{Sigmoid: Tanh, Biases: []float32{0}, Taus: []float32{2}, Links: chain[:1]}, []float32{50, 25, 12.5}},
	} {
		network := NewNetwork(1, 1).Wire(&c.model)
		for range 2 {
			var got []float32
			for _, input := range []float32{1, 0, 0} {
				got = append(got, network.Step([]float32{input})[0])
			}
			if !slices.Equal(got, c.want) {
				t.Errorf("%s: got %v, want %v", name, got, c.want)
			}
			network.Reset()
		}
	}
}

func randomModel(r *num.Rand, inputs, outputs int, style int) Model {
	m := Model{Sigmoid: []Sigmoid{Tanh, Logistic}[style&1], Layered: style&2 != 0}
	neurons := outputs + r.IntN(5)
	for to := inputs; to < inputs+neurons; to++ {
		m.Biases = append(m.Biases, float32(r.Normal()))
		if style&4 != 0 {
			m.Taus = append(m.Taus, float32(r.Uniform(1, 5)))
		}
		for from := range inputs + neurons - outputs*(style>>1&1) {
			if r.Chance(0.6) {
				m.Links = append(m.Links, task.Link{From: from, To: to, Weight: float32(3 * r.Normal())})
			}
		}
	}
	return m
}

func TestMemoryResumesAndJobsCarryModels(t *testing.T) {
	for style := range 8 {
		r := num.NewRand(1, "resume", style)
		model := randomModel(r, 2, 2, style)
		var packet packet.Packet
		var sent Model
		model.Put(&packet)
		sent.Take(&packet)
		a, b := NewNetwork(2, 2).Wire(&model), NewNetwork(2, 2).Wire(&sent)
		a.Step([]float32{1, -1})
		a.Step([]float32{0.5, 0})
		copy(b.Memory(), a.Memory())
		if x, y := a.Step([]float32{0, 1}), b.Step([]float32{0, 1}); !slices.Equal(x, y) {
			t.Errorf("style %d: %v and %v", style, x, y)
		}
	}
}

func TestParseNamesTheFault(t *testing.T) {
	const head = `{"sigmoid":"tanh","biases":[0,0],`
	for text, want := range map[string]string{
		`[]`:                                                `must have a "sigmoid"`,
		`{"sigmoid":"relu","biases":[0]}`:                   `the sigmoid "relu"`,
		`{"sigmoid":"tanh"}`:                                "has 0 biases; this task needs 1 to 65",
		`{"sigmoid":"tanh","biases":[2e6]}`:                 "biases[0] is beyond",
		head + `"taus":[1]}`:                                "has 1 taus for 2 neurons",
		head + `"taus":[1,0]}`:                              "taus[1] is not from 1",
		head + `"links":[{"from":4,"to":2}]}`:               "links[0] is from node 4",
		head + `"links":[{"from":0,"to":1}]}`:               "links[0] is to node 1",
		head + `"links":[{"from":0,"to":2,"weight":-1e7}]}`: "links[0] has a weight beyond",
	} {
		if _, err := Parse([]byte(text), 2, 1); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for style := range 8 {
		text, _ := json.Marshal(randomModel(num.NewRand(1, "fuzz", style), 2, 1, style))
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		model, err := Parse(text, 2, 1)
		if err != nil {
			return
		}
		network := NewNetwork(2, 1).Wire(model)
		for range 5 {
			if y := float64(network.Step([]float32{1, -1})[0]); math.IsNaN(y) || math.IsInf(y, 0) {
				t.Fatalf("the output is %v", y)
			}
		}
	})
}
