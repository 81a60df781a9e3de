package selector

import (
	"slices"

	"engram/engine/input"
	"engram/engine/methods/nk"
	"engram/engine/num"
	"engram/engine/param"
)

// maxScore is the greatest score that a saved model may hold.
const maxScore = 1e12

// Saved is the part of a model's JSON that every NK ensemble has. Embed it.
type Saved struct {
	Selection []int       `json:"selection"` // 1 for each probe that is on, else 0
	Top       int         `json:"top"`       // how many outputs the ensemble keeps
	Tables    [][]float64 `json:"tables"`
}

// Choose selects probes as the keys of [Params] ask. Only a random selection
// depends on the round. The result shares the tables.
func Choose(tables Tables, values param.Values, round int) Saved {
	saved := Saved{Top: values.Int("top"), Tables: tables.Scores}
	switch values.Text("selection") {
	case All:
		saved.Selection = AllOn(tables.N)
	case Random:
		saved.Selection = randomBits(tables.N, values.Seed(), round)
	default:
		saved.Selection = tables.landscape().Optimum().Bits
	}
	return saved
}

// AllOn returns the selection that turns on every one of n probes.
func AllOn(n int) []int { return slices.Repeat([]int{1}, n) }

func randomBits(n int, seed uint64, round int) []int {
	random := num.NewRand(seed, "selection", round)
	bits := make([]int, n)
	for probe := range bits {
		bits[probe] = random.IntN(2)
	}
	return bits
}

// Check refuses a model that does not fit the shape. Anyone may have written the
// model, so the other methods need one that has passed this check.
func (s Saved) Check(shape nk.Shape) error {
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
			return input.KeyErrorf("model", "table %d has %d entries, and k = %d needs %d",
				i, len(table), shape.K, shape.Entries())
		}
		if slices.Min(table) < 0 || slices.Max(table) > maxScore {
			return input.KeyErrorf("model", "table %d has a score outside 0 to %g", i, maxScore)
		}
	}
	return nil
}

// Members returns the ensemble's outputs and their weights, best first.
func (s Saved) Members(shape nk.Shape) []nk.Member {
	return must(Tables{shape, s.Tables}.landscape().Ensemble(s.Selection, s.Top))
}

// Objective returns Σ fᵢ(x) for the selection.
func (s Saved) Objective(shape nk.Shape) float64 {
	return must(Tables{shape, s.Tables}.landscape().Objective(s.Selection))
}

// Reselect returns the model with other probes on and another top, and checks it.
func (s Saved) Reselect(shape nk.Shape, bits []int, top int) (Saved, error) {
	changed := Saved{Selection: slices.Clone(bits), Top: top, Tables: s.Tables}
	if err := changed.Check(shape); err != nil {
		return Saved{}, err
	}
	return changed, nil
}

// Describe lays the selection out for the page. The seed picks the random
// selection that it is compared with.
func (s Saved) Describe(shape nk.Shape, seed uint64) nk.Selection {
	tables := Tables{shape, s.Tables}.Clone()
	landscape := tables.landscape()
	scored := func(bits []int) nk.Bits {
		return nk.Bits{Bits: bits, Objective: must(landscape.Objective(bits))}
	}

	entries := make([]int, shape.Outputs())
	for output := range entries {
		entries[output] = shape.Entry(s.Selection, output)
	}
	alphas := make([]float64, shape.Outputs())
	for _, member := range s.Members(shape) {
		alphas[member.Output] = member.Alpha
	}
	optimum, steps := landscape.Explain()
	for _, step := range steps {
		for state, sum := range step.Best {
			step.Best[state] = max(sum, -1) // JSON has no −∞.
		}
	}
	single, singleOutput := tables.bestEntry()

	return nk.Selection{
		N: shape.N, K: shape.K, Wrap: shape.Wrap, Top: s.Top, Tables: tables.Scores,
		Chosen: scored(slices.Clone(s.Selection)), Entries: entries, Alphas: alphas,
		Optimum: optimum, Steps: steps,
		AllOn:  scored(AllOn(shape.N)),
		Random: scored(randomBits(shape.N, seed, 0)),
		Single: scored(single), SingleOutput: singleOutput,
	}
}
