// Package reservoir draws and steps the fixed random layer of an echo state network.
package reservoir

import (
	"math"

	"engram/engine/num"
)

// Design says how to draw a reservoir. Every weight is uniform about 0.
type Design struct {
	Units, Inputs int
	// Links is how many units each unit reads. If Density is not 0, each link is
	// present with that probability instead.
	Links   int
	Density float64
	Radius  float64   // the spectral radius of the links
	Input   float64   // input weights lie within ±Input
	Bias    float64   // and biases within ±Bias
	Leaks   []float32 // each unit's share of its new value; nil for 1
}

// Reservoir is a sparse recurrent layer of tanh units. It never changes, and
// holds no state.
type Reservoir struct {
	Inputs int
	Units  []Unit
	Leaks  []float32 // as in the design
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

// New draws a reservoir. A design and a seed give the same bits on
// every build, so a saved model need hold nothing more.
func New(design Design, seed uint64) *Reservoir {
	random := num.NewRand(seed, "reservoir", 0)
	r := &Reservoir{Inputs: design.Inputs, Units: make([]Unit, design.Units), Leaks: design.Leaks}
	order := make([]int32, design.Units)
	for i := range order {
		order[i] = int32(i)
	}
	for i := range r.Units {
		unit := &r.Units[i]
		unit.Bias = float32(random.Uniform(-design.Bias, design.Bias))
		unit.Inputs = Uniform(random, design.Inputs, design.Input)
		unit.Links = make([]Link, design.links(random))
		for j := range unit.Links {
			pick := j + random.IntN(len(order)-j)
			order[j], order[pick] = order[pick], order[j]
			unit.Links[j] = Link{order[j], float32(random.Uniform(-1, 1))}
		}
	}

	// Links that form no cycle have radius 0 at any scale.
	scale := design.Radius
	if radius := r.spectralRadius(random); radius > 0 {
		scale /= radius
	}
	for _, unit := range r.Units {
		for j, link := range unit.Links {
			unit.Links[j].Weight = float32(float64(link.Weight) * scale)
		}
	}
	return r
}

// links draws the number of one unit's links.
func (d Design) links(random *num.Rand) int {
	if d.Density == 0 {
		return min(d.Links, d.Units)
	}
	count := 0
	for range d.Units {
		if random.Chance(d.Density) {
			count++
		}
	}
	return count
}

// Uniform draws count weights within ±limit.
func Uniform(random *num.Rand, count int, limit float64) []float32 {
	weights := make([]float32, count)
	for i := range weights {
		weights[i] = float32(random.Uniform(-limit, limit))
	}
	return weights
}

// spectralRadius measures the rate at which the links stretch a random vector,
// which tends to their largest eigenvalue's size (Gelfand's formula). It is good
// to a few parts in a thousand. Unlike an eigenvalue solver, it takes time in
// proportion to the links and gives the same bits everywhere.
func (r *Reservoir) spectralRadius(random *num.Rand) float64 {
	const settle, measure = 200, 400
	vector, next := make([]float64, len(r.Units)), make([]float64, len(r.Units))
	for i := range vector {
		vector[i] = random.Uniform(-1, 1)
	}
	var growth, weights float64
	for step := -settle; step < measure; step++ {
		squares := 0.0
		for i := range r.Units {
			sum := 0.0
			for _, link := range r.Units[i].Links {
				sum += float64(float64(link.Weight) * vector[link.From])
			}
			next[i] = sum
			squares += float64(sum * sum)
		}
		if squares == 0 {
			return 0
		}
		length := math.Sqrt(squares)
		for i := range vector {
			vector[i] = next[i] / length
		}
		// A complex pair of eigenvalues makes the rate swing. A tapered mean cancels that.
		if weight := float64(step * (measure - step)); weight > 0 {
			growth, weights = growth+float64(weight*num.Log(length)), weights+weight
		}
	}
	return num.Exp(growth / weights)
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

// Terms returns a unit's weights as links from one list: its inputs, and then the
// values that its links read.
func (u Unit) Terms() []Link {
	var terms []Link
	for j, weight := range u.Inputs {
		terms = append(terms, Link{int32(j), weight})
	}
	for _, link := range u.Links {
		terms = append(terms, Link{int32(len(u.Inputs)) + link.From, link.Weight})
	}
	return terms
}
