// Package reservoir is the fixed random layer of an echo state network (Jaeger and
// Haas, 2004). Its units feed each other, so their values hold a fading echo of
// the latest inputs. Only what reads those values is ever trained.
//
// Read [Reservoir.Step] first. draw.go makes a reservoir from a [Design] and a seed.
package reservoir

import "engram/engine/num"

// Reservoir is a sparse recurrent layer of tanh units. It never changes, and
// holds no state.
type Reservoir struct {
	Inputs int
	Units  []Unit
	// Leaks has the share of the way that each unit moves towards its new value in
	// a step. A unit with a small one remembers longer. nil means 1 for every unit.
	Leaks []float32
}

// Unit is one neuron of a reservoir.
type Unit struct {
	Bias   float32
	Inputs []float32 // a weight for each input
	Links  []Link
}

// Link is the weight of another unit's last value.
type Link struct {
	From   int32
	Weight float32
}

// Step writes the state that follows state to next, which must not overlap it:
//
//	z′ = tanh(b + Wᵢₙ u + W z), or with a leak a, z + a·(tanh(…) − z).
//
// Kernels keep this order of additions: the bias, the inputs, the links.
func (r *Reservoir) Step(next, state, inputs []float32) {
	for i := range r.Units {
		unit := &r.Units[i]
		sum := unit.Bias
		for j, weight := range unit.Inputs {
			sum += float32(weight * inputs[j])
		}
		for _, link := range unit.Links {
			sum += float32(link.Weight * state[link.From])
		}
		next[i] = num.Tanh(sum)
		if r.Leaks != nil {
			next[i] = state[i] + float32(r.Leaks[i]*(next[i]-state[i]))
		}
	}
}

// Terms returns all of a unit's weights as links. They read one list of values:
// the inputs, and then the reservoir's last state.
func (u Unit) Terms() []Link {
	terms := make([]Link, 0, len(u.Inputs)+len(u.Links))
	for j, weight := range u.Inputs {
		terms = append(terms, Link{From: int32(j), Weight: weight})
	}
	for _, link := range u.Links {
		terms = append(terms, Link{From: int32(len(u.Inputs)) + link.From, Weight: link.Weight})
	}
	return terms
}
