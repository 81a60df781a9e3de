package recurrent

import (
	"encoding/json"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"engram/engine/input"
	"engram/engine/methods/internal/packet"
	"engram/engine/num"
	"engram/engine/task"
)

func networkOf(m *Model, inputs, outputs int) *Network {
	network := NewNetwork(task.Ports{Inputs: make([]string, inputs), Outputs: make([]string, outputs)})
	network.Load(m)
	return network
}

// A kind is what the models of one search have in common.
type kind struct {
	sigmoid        Sigmoid
	layered, leaky bool
}

func allKinds() []kind {
	var kinds []kind
	for _, sigmoid := range []Sigmoid{Tanh, Logistic} {
		for _, layered := range []bool{false, true} {
			kinds = append(kinds, kind{sigmoid, layered, false}, kind{sigmoid, layered, true})
		}
	}
	return kinds
}

// randomModel returns a batchable model with up to four hidden neurons.
func randomModel(random *num.Rand, inputs, outputs int, k kind) Model {
	m := Model{Sigmoid: k.sigmoid, Layered: k.layered}
	nodes := inputs + random.IntN(5) + outputs
	sources := nodes
	if k.layered {
		sources -= outputs
	}
	for to := inputs; to < nodes; to++ {
		m.Biases = append(m.Biases, float32(random.Normal()))
		if k.leaky {
			m.Taus = append(m.Taus, float32(random.Uniform(1, 5)))
		}
		for from := range sources {
			if random.Chance(0.6) {
				m.Links = append(m.Links, task.Link{From: from, To: to, Weight: float32(3 * random.Normal())})
			}
		}
	}
	return m
}

func TestResponseToAPulse(t *testing.T) {
	chain := []task.Link{{From: 0, To: 1, Weight: 100}, {From: 1, To: 2, Weight: 4}}
	for name, c := range map[string]struct {
		model Model
		want  []float32
	}{
		"recurrent": {Model{Sigmoid: Tanh, Biases: []float32{0, 1}, Links: chain}, []float32{1, 5, 1}},
		"layered":   {Model{Sigmoid: Tanh, Layered: true, Biases: []float32{0, 1}, Links: chain}, []float32{5, 1, 1}},
		"logistic":  {Model{Sigmoid: Logistic, Biases: []float32{0, 0}, Links: chain}, []float32{0, 4, 2}},
		"leaky": {
			Model{Sigmoid: Tanh, Biases: []float32{0}, Taus: []float32{2}, Links: chain[:1]},
			[]float32{50, 25, 12.5},
		},
	} {
		network := networkOf(&c.model, 1, 1)
		for lifetime := range 2 {
			var got []float32
			for _, x := range []float32{1, 0, 0} {
				got = append(got, network.Step([]float32{x})[0])
			}
			if !slices.Equal(got, c.want) {
				t.Errorf("%s, lifetime %d: got %v, want %v", name, lifetime, got, c.want)
			}
			network.Reset()
		}
	}
}

func TestACopyOfTheMemoryResumesALifetime(t *testing.T) {
	random := num.NewRand(1, "resume", 0)
	for _, k := range allKinds() {
		model := randomModel(random, 2, 2, k)
		original := networkOf(&model, 2, 2)
		original.Step([]float32{1, -1})
		original.Step([]float32{0.5, 0})
		resumed := networkOf(&model, 2, 2)
		copy(resumed.Memory(), original.Memory())

		want := original.Step([]float32{0, 1})
		if got := resumed.Step([]float32{0, 1}); !slices.Equal(got, want) {
			t.Errorf("%+v: got %v, want %v", k, got, want)
		}
	}
}

func TestAJobCarriesAModel(t *testing.T) {
	random := num.NewRand(1, "job", 0)
	var received Model // It is reused, as a worker's is.
	for _, k := range allKinds() {
		sent := randomModel(random, 2, 2, k)
		var job packet.Packet
		sent.Put(&job)
		received.Take(&job)
		want, _ := json.Marshal(sent)
		got, _ := json.Marshal(received)
		if string(got) != string(want) || len(job) > 0 {
			t.Errorf("sent %s, and received %s with %d bytes left", want, got, len(job))
		}
	}
}

func TestParseNamesTheFault(t *testing.T) {
	const head = `{"sigmoid":"tanh","biases":[0,0],`
	for _, c := range []struct{ text, want string }{
		{`[]`, `must have a "sigmoid"`},
		{`{"sigmoid":"relu","biases":[0]}`, `the sigmoid "relu"`},
		{`{"sigmoid":"tanh"}`, "has 0 biases; this task needs 1 to 65"},
		{`{"sigmoid":"tanh","biases":[2e6]}`, "biases[0] is beyond ±1000000"},
		{head + `"taus":[1]}`, "has 1 taus for 2 neurons"},
		{head + `"taus":[1,0]}`, "taus[1] is not from 1"},
		{head + `"links":[{"from":4,"to":2}]}`, "links[0] is from node 4"},
		{head + `"links":[{"from":0,"to":1}]}`, "links[0] is to node 1"},
		{head + `"links":[{"from":0,"to":2,"weight":-1e7}]}`, "links[0] has a weight beyond"},
	} {
		_, err := Parse([]byte(c.text), 2, 1)
		var fault *input.Error
		if !errors.As(err, &fault) || fault.Key != "model" || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.text, err, c.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	random := num.NewRand(1, "fuzz", 0)
	for _, k := range allKinds() {
		text, _ := json.Marshal(randomModel(random, 2, 1, k))
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		model, err := Parse(text, 2, 1)
		if err != nil {
			return
		}
		network := networkOf(model, 2, 1)
		for range 5 {
			y := float64(network.Step([]float32{1, -1})[0])
			if math.IsNaN(y) || math.IsInf(y, 0) {
				t.Fatalf("the output is %v", y)
			}
		}
	})
}
