package controller

import (
	"math"
	"slices"

	"engram/engine/num"
)

// The reservoir's units move almost as one, so a plain Gaussian change of a
// probe's weights either wrecks the force or leaves it alone. A mutation is
// instead sized, in every direction, by how much it changes the force. With
// C = Σ z zᵀ = L Lᵀ over the states z that the ensemble meets, a parent p gives
//
//	p + stride · e^(g/2) · √(pᵀC p / units) · L⁻ᵀε
//
// where g and each entry of ε are standard normal.
const (
	stride = 0.3
	ridge  = 1e-4 // of C's mean diagonal, added to its diagonal
)

// triangle is a lower triangular matrix, row by row.
type triangle []float32

func rowOf[T any](matrix []T, i int) []T { return matrix[i*(i+1)/2:][:i+1] }

// watcher is a network that sums C as it runs.
type watcher struct {
	*network
	sums []float64 // the lower triangle
}

func newWatcher(n *network) *watcher {
	return &watcher{n, make([]float64, len(n.state)*(len(n.state)+1)/2)}
}

func (w *watcher) Step(inputs []float32) []float32 {
	output := w.network.Step(inputs)
	for i, x := range w.state {
		row := rowOf(w.sums, i)
		for j, y := range w.state[:len(row)] {
			row[j] += float64(float64(x) * float64(y))
		}
	}
	return output
}

// factor returns L, by Cholesky's method, and spoils the sums. gonum's gives
// other bits where it uses assembly.
func (w *watcher) factor() triangle {
	trace := 1e-20 // in case nothing moved
	for i := range w.state {
		trace += rowOf(w.sums, i)[i]
	}
	lower := make(triangle, 0, len(w.sums))
	for i := range w.state {
		row := rowOf(w.sums, i)
		row[i] += ridge * trace / float64(len(w.state))
		for j := range row {
			above := rowOf(w.sums, j)
			for k := range j {
				row[j] -= float64(row[k] * above[k])
			}
			if j < i {
				row[j] /= above[j]
			} else {
				row[j] = math.Sqrt(row[j])
			}
			lower = append(lower, float32(row[j]))
		}
	}
	return lower
}

// force returns √(pᵀC p) = |Lᵀp|.
func (l triangle) force(p []float32) float64 {
	squares := 0.0
	for j := range p {
		sum := 0.0
		for i := j; i < len(p); i++ {
			sum += float64(float64(rowOf(l, i)[j]) * float64(p[i]))
		}
		squares += float64(sum * sum)
	}
	return math.Sqrt(squares)
}

// solve replaces v with L⁻ᵀv.
func (l triangle) solve(v []float64) {
	for i := len(v) - 1; i >= 0; i-- {
		row := rowOf(l, i)
		v[i] /= float64(row[i])
		for j := range i {
			v[j] -= float64(float64(row[j]) * v[i])
		}
	}
}

// mutate replaces every probe with a mutant of a random output of the ensemble.
// An output whose probes are all off is no parent.
func (s *search) mutate(ensemble *readout, lower triangle) {
	var parents [][]float32
	var sizes []float64
	for _, output := range ensemble.taps {
		if slices.Min(output.weights) < 0 || slices.Max(output.weights) > 0 {
			parents = append(parents, output.weights)
			sizes = append(sizes, stride*lower.force(output.weights)/math.Sqrt(float64(len(s.rest))))
		}
	}
	if len(parents) == 0 {
		return
	}

	random := num.NewRand(s.Values.Seed(), "mutation", s.round)
	change := make([]float64, len(s.rest))
	for i := range s.probes {
		parent := random.IntN(len(parents))
		size := sizes[parent] * num.Exp(random.Normal()/2)
		for j := range change {
			change[j] = random.Normal()
		}
		lower.solve(change)
		mutant := make([]float32, len(change))
		for j, weight := range parents[parent] {
			mutant[j] = probeWeight(float64(weight) + float64(size*change[j]))
		}
		s.probes[i].weights = mutant
	}
}
