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
	Radius  float64 // the spectral radius of the links
	Input   float64 // input weights lie within ±Input
	Bias    float64 // biases lie within ±Bias
	// InputGains and BiasGains, if not nil, multiply Input and Bias for each unit.
	InputGains, BiasGains []float64
	Leaks                 []float32 // as in [Reservoir]
}

// New draws a reservoir. A design and a seed give the same bits on every build,
// so a saved model need hold nothing more. For that reason the order of the draws
// must never change.
func New(design Design, seed uint64) *Reservoir {
	random := num.NewRand(seed, "reservoir", 0)
	r := &Reservoir{Inputs: design.Inputs, Units: make([]Unit, design.Units), Leaks: design.Leaks}
	sources := make([]int32, design.Units)
	for i := range sources {
		sources[i] = int32(i)
	}
	for i := range r.Units {
		unit := &r.Units[i]
		biasLimit := limitOf(i, design.Bias, design.BiasGains)
		unit.Bias = float32(random.Uniform(-biasLimit, biasLimit))
		unit.Inputs = Uniform(random, design.Inputs, limitOf(i, design.Input, design.InputGains))
		unit.Links = drawLinks(random, design.linkCount(random), sources)
	}
	r.scaleLinks(design.Radius, random)
	return r
}

// Uniform draws count weights within ±limit.
func Uniform(random *num.Rand, count int, limit float64) []float32 {
	weights := make([]float32, count)
	for i := range weights {
		weights[i] = float32(random.Uniform(-limit, limit))
	}
	return weights
}

// limitOf returns one unit's share of a limit on weights.
func limitOf(unit int, limit float64, gains []float64) float64 {
	if gains == nil {
		return limit
	}
	return float64(limit * gains[unit])
}

// linkCount draws the number of one unit's links.
func (d Design) linkCount(random *num.Rand) int {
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

// drawLinks draws links from distinct units, with weights within ±1. It picks the
// units by shuffling the front of sources, which lists them all.
func drawLinks(random *num.Rand, count int, sources []int32) []Link {
	links := make([]Link, count)
	for j := range links {
		pick := j + random.IntN(len(sources)-j)
		sources[j], sources[pick] = sources[pick], sources[j]
		links[j] = Link{From: sources[j], Weight: float32(random.Uniform(-1, 1))}
	}
	return links
}

// scaleLinks multiplies every link by one number, to give them a spectral radius.
func (r *Reservoir) scaleLinks(wanted float64, random *num.Rand) {
	scale := wanted
	// Links that form no cycle have radius 0 at any scale.
	if radius := r.spectralRadius(random); radius > 0 {
		scale /= radius
	}
	for _, unit := range r.Units {
		for j, link := range unit.Links {
			unit.Links[j].Weight = float32(float64(link.Weight) * scale)
		}
	}
}

// spectralRadius measures the rate at which the links stretch a random vector,
// which tends to the size of their largest eigenvalue (Gelfand's formula). It is
// good to a few parts in a thousand. Unlike an eigenvalue solver, it takes time in
// proportion to the links, and gives the same bits everywhere.
func (r *Reservoir) spectralRadius(random *num.Rand) float64 {
	const settling, measured = 200, 400 // steps
	vector := make([]float64, len(r.Units))
	for i := range vector {
		vector[i] = random.Uniform(-1, 1)
	}
	next := make([]float64, len(r.Units))
	var logGrowth, totalWeight float64
	for step := -settling; step < measured; step++ {
		length := r.multiply(next, vector)
		if length == 0 {
			return 0
		}
		for i := range vector {
			vector[i] = next[i] / length
		}
		// A complex pair of eigenvalues makes the rate swing. A mean whose weights
		// taper to 0 at both ends cancels that.
		if weight := float64(step * (measured - step)); weight > 0 {
			logGrowth += float64(weight * num.Log(length))
			totalWeight += weight
		}
	}
	return num.Exp(logGrowth / totalWeight)
}

// multiply sets product to the matrix of links times a vector, and returns its length.
func (r *Reservoir) multiply(product, vector []float64) (length float64) {
	squares := 0.0
	for i := range r.Units {
		sum := 0.0
		for _, link := range r.Units[i].Links {
			sum += float64(float64(link.Weight) * vector[link.From])
		}
		product[i] = sum
		squares += float64(sum * sum)
	}
	return math.Sqrt(squares)
}
