package num

import (
	"math"
	"math/bits"
	"math/rand/v2"
)

// Rand is a stream of random numbers. It takes only raw bits from the PCG generator,
// so neither the platform nor a new version of math/rand changes what it yields. It
// is not safe for concurrent use.
type Rand struct {
	pcg rand.PCG
}

// NewRand returns the stream of a seed for one purpose, such as "reservoir". index
// tells apart the streams of one purpose, such as those of successive rounds. Streams
// that differ in any argument are independent.
func NewRand(seed uint64, purpose string, index int) *Rand {
	var key uint64
	for i := range len(purpose) {
		key = Mix(key, uint64(purpose[i]))
	}
	key = Mix(key, uint64(index))
	r := new(Rand)
	r.pcg.Seed(Mix(key, seed), Mix(seed, key+1))
	return r
}

// Mix folds a value into a hash, with the finaliser of SplitMix64.
func Mix(hash, value uint64) uint64 {
	z := (bits.RotateLeft64(hash, 29) ^ value) + 0x9e3779b97f4a7c15
	z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9
	z = (z ^ (z >> 27)) * 0x94d049bb133111eb
	return z ^ (z >> 31)
}

// Uint64 returns 64 random bits.
func (r *Rand) Uint64() uint64 { return r.pcg.Uint64() }

// IntN returns an integer in [0, n), for 0 < n < 2³¹. Its bias is below n/2³².
func (r *Rand) IntN(n int) int { return int(((r.pcg.Uint64() >> 32) * uint64(n)) >> 32) }

// Float64 returns a number in [0, 1).
func (r *Rand) Float64() float64 { return float64(float64(r.pcg.Uint64()>>11) * 0x1p-53) }

// Chance returns true with probability p.
func (r *Rand) Chance(p float64) bool { return r.Float64() < p }

// Uniform returns a number in [low, high).
func (r *Rand) Uniform(low, high float64) float64 { return low + float64((high-low)*r.Float64()) }

// Normal returns a standard normal number, by Marsaglia's polar method.
func (r *Rand) Normal() float64 {
	for {
		u := r.Uniform(-1, 1)
		v := r.Uniform(-1, 1)
		s := float64(u*u) + float64(v*v)
		if s > 0 && s < 1 {
			return float64(u * math.Sqrt(float64(-2*Log(s))/s))
		}
	}
}

// Shuffle puts items in random order, by the method of Fisher and Yates.
func Shuffle[T any](r *Rand, items []T) {
	for i := len(items) - 1; i > 0; i-- {
		j := r.IntN(i + 1)
		items[i], items[j] = items[j], items[i]
	}
}
