// Package recurrent is the one network that every rival method trains: a graph of
// sigmoid neurons, any of which may be leaky.
//
// In each step, a neuron i with the time constant τ does this:
//
//	sum       = bias + Σ weight·source
//	potential = potential + (sum − potential)/τ
//	activity  = sigmoid(potential)
//
// That is one Euler step of a continuous-time recurrent network. With τ = 1 it is
// an ordinary neuron. A link from an input carries this step's value. A link from
// a neuron carries its activity of the step before, which is 0 at first. The one
// exception is a layered network, whose outputs see this step's hidden neurons.
//
// Read [Model], which is what a run saves, and then [Network.Step]. A [Batch] gives
// the same results faster, and can be left until last.
package recurrent

import (
	"cmp"
	"encoding/json"

	"engram/engine/input"
	"engram/engine/task"
)

// Sigmoid names the function by which a neuron squashes its potential.
type Sigmoid string

// The sigmoids.
const (
	Tanh     Sigmoid = "tanh"
	Logistic Sigmoid = "logistic"
)

// Limits on a model. Within them no sum can overflow.
const (
	MaxHidden = 64
	MaxLinks  = 20_000
	MaxWeight = 1_000_000 // the size of a weight, a bias or a time constant
)

// Model is a network as it is saved. Its nodes are numbered from 0: first the
// task's inputs, then the hidden neurons, and then the outputs.
type Model struct {
	Sigmoid Sigmoid `json:"sigmoid"`
	// Layered makes the outputs see this step's hidden neurons.
	Layered bool `json:"layered,omitempty"`
	// Biases has one for each neuron, hidden or output.
	Biases []float32 `json:"biases"`
	// Taus has each neuron's time constant, in steps. If it is empty, all are 1.
	Taus  []float32   `json:"taus,omitempty"`
	Links []task.Link `json:"links"`
}

// Clear empties the model, and keeps its storage.
func (m *Model) Clear() { *m = Model{Biases: m.Biases[:0], Taus: m.Taus[:0], Links: m.Links[:0]} }

// Weight rounds a search's number to one that a model may hold.
func Weight(x float64) float32 { return float32(max(-MaxWeight, min(x, MaxWeight))) }

// CompareLinks orders links by the neuron that they feed, and then by their source.
func CompareLinks(a, b task.Link) int { return cmp.Or(a.To-b.To, a.From-b.From) }

// Parse reads and checks a saved model, for a task with the given numbers of inputs and outputs.
func Parse(text json.RawMessage, inputs, outputs int) (*Model, error) {
	var m Model
	if json.Unmarshal(text, &m) != nil {
		return nil, modelErrorf(`must have a "sigmoid", a list of "biases" and a list of "links", ` +
			`each with "from", "to" and "weight"`)
	}
	if err := m.checkNeurons(outputs); err != nil {
		return nil, err
	}
	if err := m.checkLinks(inputs); err != nil {
		return nil, err
	}
	return &m, nil
}

func (m *Model) checkNeurons(outputs int) error {
	neurons := len(m.Biases)
	switch {
	case m.Sigmoid != Tanh && m.Sigmoid != Logistic:
		return modelErrorf("the sigmoid %s is not one of %s, %s", input.Quote(string(m.Sigmoid)), Tanh, Logistic)
	case neurons < outputs || neurons > outputs+MaxHidden:
		return modelErrorf("has %d biases; this task needs %d to %d, one for each neuron",
			neurons, outputs, outputs+MaxHidden)
	case len(m.Taus) != 0 && len(m.Taus) != neurons:
		return modelErrorf("has %d taus for %d neurons", len(m.Taus), neurons)
	}
	for i, bias := range m.Biases {
		if bias < -MaxWeight || bias > MaxWeight {
			return modelErrorf("biases[%d] is beyond ±%d", i, MaxWeight)
		}
	}
	for i, tau := range m.Taus {
		if tau < 1 || tau > MaxWeight {
			return modelErrorf("taus[%d] is not from 1 to %d", i, MaxWeight)
		}
	}
	return nil
}

func (m *Model) checkLinks(inputs int) error {
	if len(m.Links) > MaxLinks {
		return modelErrorf("%d links is above the limit of %d", len(m.Links), MaxLinks)
	}
	last := inputs + len(m.Biases) - 1
	for i, link := range m.Links {
		switch {
		case link.From < 0 || link.From > last:
			return modelErrorf("links[%d] is from node %d; the nodes are 0 to %d", i, link.From, last)
		case link.To < inputs || link.To > last:
			return modelErrorf("links[%d] is to node %d; the neurons are %d to %d", i, link.To, inputs, last)
		case link.Weight < -MaxWeight || link.Weight > MaxWeight:
			return modelErrorf("links[%d] has a weight beyond ±%d", i, MaxWeight)
		}
	}
	return nil
}

func modelErrorf(format string, args ...any) error { return input.KeyErrorf("model", format, args...) }
