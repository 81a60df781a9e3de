// Package recurrent is the one network that every rival method trains: a graph
// of sigmoid neurons, any of which may be leaky.
//
// In a step, neuron i sums its bias and its links in their order, moves its
// potential y a share 1/τ of the way to that sum, and puts out the sigmoid of
// y. A link from an input carries this step's value. A link from a neuron
// carries the previous step's, 0 at birth, except that the outputs of a layered
// network see this step's hidden neurons.
package recurrent

import (
	"cmp"
	"encoding/json"
	"math"

	"engram/engine/input"
	"engram/engine/methods/internal/packet"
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
	MaxWeight = 1e6 // of a weight, a bias or a time constant
)

// Model is a network as it is saved. Nodes are numbered from 0: the task's
// inputs, then the hidden neurons, then the outputs.
type Model struct {
	Sigmoid Sigmoid     `json:"sigmoid"`
	Layered bool        `json:"layered,omitempty"`
	Biases  []float32   `json:"biases"`         // one for each neuron, hidden or output
	Taus    []float32   `json:"taus,omitempty"` // likewise, in steps; if there are none, all are 1
	Links   []task.Link `json:"links"`
}

// Weight rounds a search's number to one that a model may hold.
func Weight(x float64) float32 { return float32(max(-MaxWeight, min(x, MaxWeight))) }

// Parse reads and checks a saved model for a task of the given shape.
func Parse(text json.RawMessage, inputs, outputs int) (*Model, error) {
	var m Model
	if json.Unmarshal(text, &m) != nil {
		return nil, input.KeyErrorf("model", `must have a "sigmoid", a list of "biases" and a list of "links", each with "from", "to" and "weight"`)
	}
	neurons := len(m.Biases)
	switch {
	case m.Sigmoid != Tanh && m.Sigmoid != Logistic:
		return nil, input.KeyErrorf("model", "the sigmoid %s is not one of %s, %s", input.Quote(string(m.Sigmoid)), Tanh, Logistic)
	case neurons < outputs || neurons > outputs+MaxHidden:
		return nil, input.KeyErrorf("model", "has %d biases; this task needs %d to %d, one for each neuron", neurons, outputs, outputs+MaxHidden)
	case len(m.Taus) != 0 && len(m.Taus) != neurons:
		return nil, input.KeyErrorf("model", "has %d taus for %d neurons", len(m.Taus), neurons)
	case len(m.Links) > MaxLinks:
		return nil, input.KeyErrorf("model", "%d links is above the limit of %d", len(m.Links), MaxLinks)
	}
	for i, bias := range m.Biases {
		if bias < -MaxWeight || bias > MaxWeight {
			return nil, input.KeyErrorf("model", "biases[%d] is beyond ±%d", i, int(MaxWeight))
		}
	}
	for i, tau := range m.Taus {
		if tau < 1 || tau > MaxWeight {
			return nil, input.KeyErrorf("model", "taus[%d] is not from 1 to %d", i, int(MaxWeight))
		}
	}
	last := inputs + neurons - 1
	for i, link := range m.Links {
		switch {
		case link.From < 0 || link.From > last:
			return nil, input.KeyErrorf("model", "links[%d] is from node %d; the nodes are 0 to %d", i, link.From, last)
		case link.To < inputs || link.To > last:
			return nil, input.KeyErrorf("model", "links[%d] is to node %d; the neurons are %d to %d", i, link.To, inputs, last)
		case link.Weight < -MaxWeight || link.Weight > MaxWeight:
			return nil, input.KeyErrorf("model", "links[%d] has a weight beyond ±%d", i, int(MaxWeight))
		}
	}
	return &m, nil
}

// CompareLinks orders links by the neuron that they feed, and then by their source.
func CompareLinks(a, b task.Link) int { return cmp.Or(a.To-b.To, a.From-b.From) }

// Ordered reports whether a [Bank] can run the model: whether its links are in
// order with no two alike, and none is from an output of a layered network.
func (m *Model) Ordered(inputs, outputs int) bool {
	for i, link := range m.Links {
		if i > 0 && CompareLinks(m.Links[i-1], link) >= 0 || m.Layered && link.From >= inputs+len(m.Biases)-outputs {
			return false
		}
	}
	return true
}

// Clear empties the model and keeps its storage.
func (m *Model) Clear() { *m = Model{Biases: m.Biases[:0], Taus: m.Taus[:0], Links: m.Links[:0]} }

// Put appends the model to a job.
func (m *Model) Put(p *packet.Packet) {
	flags := 0
	if m.Sigmoid == Logistic {
		flags |= 1
	}
	if m.Layered {
		flags |= 2
	}
	p.PutInt(flags)
	p.PutFloat32s(m.Biases)
	p.PutFloat32s(m.Taus)
	p.PutInt(len(m.Links))
	for _, link := range m.Links {
		p.PutUint64(uint64(link.From)<<48 | uint64(link.To)<<32 | uint64(math.Float32bits(link.Weight)))
	}
}

// Take overwrites the model with the next one in a job.
func (m *Model) Take(p *packet.Packet) {
	flags := p.Int()
	m.Sigmoid, m.Layered = Tanh, flags&2 != 0
	if flags&1 != 0 {
		m.Sigmoid = Logistic
	}
	m.Biases, m.Taus, m.Links = p.Float32s(m.Biases), p.Float32s(m.Taus), m.Links[:0]
	for range p.Int() {
		bits := p.Uint64()
		m.Links = append(m.Links, task.Link{From: int(bits >> 48), To: int(uint16(bits >> 32)), Weight: math.Float32frombits(uint32(bits))})
	}
}
