package controller

import (
	"math"
	"slices"

	"engram/engine/methods/nk"
	"engram/engine/num"
)

// The reservoir's units move almost as one, so a plain Gaussian change of a probe's
// weights either wrecks its actions or leaves them alone. A mutation is instead sized,
// in every direction, by how much it changes the action. Let z be the features that
// the ensemble meets at each step, and C = Σ z zᵀ = L Lᵀ. Then a parent's weights p
// for one action give the mutant
//
//	p + stride · e^(g/2) · √(pᵀC p / m) · L⁻ᵀε
//
// where g and each entry of ε are standard normal, and m is the number of a probe's
// weights. So with several actions, each one changes less.
const (
	stride = 0.3
	ridge  = 1e-4 // the share of C's mean diagonal that is added to its diagonal
)

// mutants returns new weights for every probe, each a mutant of a random parent. With no
// parent, they are the present weights.
func (p *linearProbes) mutants(parents []parent, spread spread, seed uint64, round int) [][]float32 {
	if len(parents) == 0 {
		return p.weights
	}
	mutants := make([][]float32, len(p.weights))
	random := num.NewRand(seed, "mutation", round)
	change := make([]float64, p.features)
	for probe := range mutants {
		parent := parents[random.IntN(len(parents))]
		mutant := make([]float32, 0, len(parent.weights))
		for action, usualSize := range parent.sizes {
			size := usualSize * num.Exp(random.Normal()/2)
			for i := range change {
				change[i] = random.Normal()
			}
			spread.solve(change)
			for i, weight := range parent.weights[action*p.features:][:p.features] {
				mutant = append(mutant, p.round(float64(weight)+float64(size*change[i])))
			}
		}
		mutants[probe] = mutant
	}
	return mutants
}

// parent is an output of the ensemble, as the source of mutants.
type parent struct {
	weights []float32 // laid out as a probe's are
	sizes   []float64 // for each action, stride · √(pᵀC p / m)
}

// parents returns the outputs of an ensemble, but for those whose weights are all 0.
func (p *linearProbes) parents(ensemble []nk.Member, spread spread) []parent {
	// Without a least size, a parent that hardly acts would hardly mutate.
	least := p.recipe.leastAction * math.Sqrt(float64(spread.steps))
	var parents []parent
	for _, member := range ensemble {
		weights := p.fold(nil, member)
		if slices.Min(weights) == 0 && slices.Max(weights) == 0 {
			continue
		}
		sizes := make([]float64, p.actions)
		for action := range sizes {
			length := max(least, spread.length(weights[action*p.features:][:p.features]))
			sizes[action] = stride * length / math.Sqrt(float64(len(weights)))
		}
		parents = append(parents, parent{weights, sizes})
	}
	return parents
}

// spread says how the features varied over some episodes.
type spread struct {
	lower []float32 // L, a lower triangle
	steps int       // the number of terms in C
}

// rowOf returns row i of a lower triangle that is stored row by row.
func rowOf[T any](triangle []T, i int) []T { return triangle[i*(i+1)/2:][:i+1] }

// length returns √(pᵀC p), which is the length of Lᵀp.
func (s spread) length(p []float32) float64 {
	squares := 0.0
	for j := range p {
		sum := 0.0
		for i := j; i < len(p); i++ {
			sum += float64(float64(rowOf(s.lower, i)[j]) * float64(p[i]))
		}
		squares += float64(sum * sum)
	}
	return math.Sqrt(squares)
}

// solve replaces v with L⁻ᵀv.
func (s spread) solve(v []float64) {
	for i := len(v) - 1; i >= 0; i-- {
		row := rowOf(s.lower, i)
		v[i] /= float64(row[i])
		for j := range i {
			v[j] -= float64(float64(row[j]) * v[i])
		}
	}
}

// watcher is a network that sums C as it runs.
type watcher struct {
	*network
	constant float64
	// features has z at the latest steps, which are added to C four at a time. That makes a
	// quarter of the passes over it, with each sum still in the order of the steps.
	features [][4]float64
	sums     []float64 // the lower triangle of C
	steps    int
}

func newWatcher(n *network, probes *linearProbes) *watcher {
	count := probes.features
	return &watcher{
		network:  n,
		constant: float64(probes.recipe.constant),
		features: make([][4]float64, count),
		sums:     make([]float64, count*(count+1)/2),
	}
}

// Step steps the network, and adds its features to C.
func (w *watcher) Step(inputs []float32) []float32 {
	actions := w.network.Step(inputs)
	// A task that breaks down may feed in NaN, which would spoil all of C. Every
	// action reads every unit, so any one of them shows it.
	if math.IsNaN(float64(actions[0])) {
		return actions
	}
	w.add(w.state)
	return actions
}

// add takes the features of one state of the reservoir.
func (w *watcher) add(state []float32) {
	step := w.steps & 3
	w.features[len(w.features)-1][step] = w.constant // With no constant, a unit takes its place.
	for i, x := range state {
		w.features[i][step] = float64(x)
	}
	w.steps++
	if step == 3 {
		w.addFeatures()
	}
}

// addFeatures adds the features that have been taken to C, and clears them.
func (w *watcher) addFeatures() {
	for i := range w.features {
		x := &w.features[i]
		x0, x1, x2, x3 := x[0], x[1], x[2], x[3]
		row := rowOf(w.sums, i)
		features := w.features[:len(row)]
		for j := range row {
			y := &features[j]
			row[j] = row[j] + float64(x0*y[0]) + float64(x1*y[1]) + float64(x2*y[2]) + float64(x3*y[3])
		}
	}
	clear(w.features)
}

// spread factors C by Cholesky's method, and overwrites the sums as it goes. It does
// not call gonum, whose assembly gives other bits on some platforms.
func (w *watcher) spread() spread {
	w.addFeatures()
	trace := 1e-20 // in case nothing moved
	for i := range w.features {
		trace += rowOf(w.sums, i)[i]
	}
	lower := make([]float32, 0, len(w.sums))
	for i := range w.features {
		row := rowOf(w.sums, i)
		row[i] += ridge * trace / float64(len(w.features))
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
	return spread{lower: lower, steps: w.steps}
}
