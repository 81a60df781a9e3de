package nk

import (
	"slices"

	"engram/engine/input"
	"engram/engine/param"
)

// maxScore keeps every sum of a saved model's entries finite.
const maxScore = 1e12

// Saved is the part of a model's JSON that every NK ensemble has. Embed it.
type Saved struct {
	Selection []int       `json:"selection"`
	Top       int         `json:"top"`
	Tables    [][]float64 `json:"tables"`
}

// Choose selects probes as the keys of [Params] ask. The result shares the
// landscape's tables.
func Choose(l Landscape, values param.Values, round int) Saved {
	return Saved{l.Select(values.Text("selection"), values.Seed(), round), values.Int("top"), l.Tables}
}

// Check refuses a model, which anyone may have written, that does not fit the
// shape. The other methods need a model that has passed it.
func (s Saved) Check(shape Shape) error {
	switch {
	case len(s.Selection) != shape.N:
		return input.KeyErrorf("model", `"selection" has %d bits, and n is %d`, len(s.Selection), shape.N)
	case slices.Min(s.Selection) < 0 || slices.Max(s.Selection) > 1:
		return input.KeyErrorf("model", `"selection" may hold only 0 and 1`)
	case s.Top < 1 || s.Top > shape.Outputs():
		return input.KeyErrorf("model", `"top" is %d, and must be from 1 to %d`, s.Top, shape.Outputs())
	case len(s.Tables) != shape.Outputs():
		return input.KeyErrorf("model", `"tables" has %d tables, and there are %d outputs`, len(s.Tables), shape.Outputs())
	}
	for i, table := range s.Tables {
		if len(table) != shape.Entries() {
			return input.KeyErrorf("model", "table %d has %d entries, and k = %d needs %d", i, len(table), shape.K, shape.Entries())
		}
		if slices.Min(table) < 0 || slices.Max(table) > maxScore {
			return input.KeyErrorf("model", "table %d has a score outside 0 to %g", i, maxScore)
		}
	}
	return nil
}

// Members returns the ensemble's outputs and their weights, best first.
func (s Saved) Members(shape Shape) []Member {
	return Landscape{shape, s.Tables}.Ensemble(s.Selection, s.Top)
}

// Reselect returns the model with other probes on and another top, checked.
func (s Saved) Reselect(shape Shape, bits []int, top int) (Saved, error) {
	s.Selection, s.Top = slices.Clone(bits), top
	return s, s.Check(shape)
}

// Describe lays the selection out for the page. The seed picks the random
// selection that it is compared with.
func (s Saved) Describe(shape Shape, seed uint64) Selection {
	l := Landscape{shape, s.Tables}.Clone()
	scored := func(bits []int) Bits { return Bits{Bits: bits, Objective: l.Objective(bits)} }
	optimum, steps := l.Optimum()
	single, output := l.single()
	view := Selection{
		N: l.N, K: l.K, Wrap: l.Wrap, Top: s.Top, Tables: l.Tables,
		Chosen: scored(slices.Clone(s.Selection)), Entries: make([]int, l.Outputs()), Alphas: make([]float64, l.Outputs()),
		Optimum: scored(optimum), AllOn: scored(l.Select(All, 0, 0)), Random: scored(l.Select(Random, seed, 0)),
		Single: scored(single), SingleOutput: output, Steps: steps,
	}
	for i, step := range steps {
		view.Entries[i] = l.Entry(s.Selection, i)
		for state, sum := range step.Best {
			step.Best[state] = max(sum, -1) // JSON has no −∞
		}
	}
	for _, member := range s.Members(shape) {
		view.Alphas[member.Output] = member.Alpha
	}
	return view
}

// BestOutput returns the model whose only output is the best entry of any table.
// It shares the landscape's tables.
func (l Landscape) BestOutput() Saved {
	bits, _ := l.single()
	return Saved{bits, 1, l.Tables}
}

// single returns the output with the best entry of any table, and the selection
// that turns on that entry's probes alone.
func (l Landscape) single() (bits []int, output int) {
	entry := 0
	for i, table := range l.Tables {
		if most := slices.Max(table); most > l.Tables[output][entry] {
			output, entry = i, slices.Index(table, most)
		}
	}
	bits = make([]int, l.N)
	for j := range l.K + 1 {
		bits[l.Probe(output, j)] = entry >> j & 1
	}
	return bits, output
}
