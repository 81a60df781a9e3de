package forecaster

import (
	"engram/engine/display"
	"engram/engine/input"
	"engram/engine/method"
	"engram/engine/methods/internal/reservoir"
	"engram/engine/num"
	"engram/engine/param"
	"engram/engine/task"
)

const (
	maxUnits  = 1000
	maxRadius = 10
)

// design is all that is needed to draw a reservoir again. A saved model holds
// it, so that a later recipe cannot change an old model's forecasts.
type design struct {
	Seed   uint64  `json:"seed,string"`
	Units  int     `json:"units"`
	Links  int     `json:"links"` // into each unit
	Radius float64 `json:"radius"`
	Input  float64 `json:"input"` // input weights lie within ±Input
	Bias   float64 `json:"bias"`
	// Leaks are those of the first and last units. The others' are spaced
	// geometrically between them.
	Leaks [2]float64 `json:"leaks"`
}

// recipe is a preset's settings for one kind of series.
type recipe struct {
	design
	ridge  float64 // 0 to choose it on the validation stretch
	direct bool    // read-outs also see the latest value itself
}

var (
	// The paper gives no settings, so these are the field's usual ones.
	paperRecipe = recipe{design{Units: 200, Links: 10, Radius: 1.25, Input: 0.5, Bias: 0.5, Leaks: [2]float64{0.3, 0.3}}, 1e-8, false}
	cleanRecipe = recipe{design{Units: 500, Links: 10, Radius: 1.15, Input: 1, Bias: 0.4, Leaks: [2]float64{0.55, 0.55}}, 3e-11, false}
	// A series of unknown noise and pace gets a nearly linear reservoir with
	// memories of every length.
	noisyRecipe = recipe{design{Units: 200, Links: 10, Radius: 0.9, Input: 0.077, Bias: 0.5, Leaks: [2]float64{1, 0.02}}, 0, true}
)

func presetRecipe(info task.Info, preset string) recipe {
	switch {
	case preset == param.Paper:
		return paperRecipe
	case info.Input == "":
		return cleanRecipe
	}
	return noisyRecipe
}

// recipeOf returns the preset's recipe as the keys change it.
func recipeOf(problem method.Problem) recipe {
	values := problem.Values
	r := presetRecipe(problem.Info, values.Preset())
	r.Seed, r.Units, r.Radius, r.ridge = values.Seed(), values.Int("reservoir"), values.Float("radius"), values.Float("ridge")
	return r
}

func (r recipe) params() []param.Param {
	return []param.Param{{
		Key: "reservoir", Label: "Reservoir", Kind: param.Integer, Min: 1, Max: maxUnits, Default: display.Number(float64(r.Units)),
		Help: "How many units the fixed random reservoir has.",
	}, {
		Key: "radius", Label: "Spectral radius", Kind: param.Real, Min: 0, Max: maxRadius, Default: display.Number(r.Radius),
		Help: "How strongly the reservoir's units drive each other. At 0 they are not linked, and well above 1 they are chaotic.",
	}, {
		Key: "ridge", Label: "Ridge", Kind: param.Real, Min: 0, Max: 1e6, Default: display.Number(r.ridge),
		Help: "The penalty on large read-out weights, which keeps them from fitting noise. 0 chooses it on the validation stretch.",
	}, method.Budget(200_000)}
}

// check refuses a design that anyone may have written.
func (d design) check(values param.Values) error {
	within := func(x, most float64) bool { return x >= 0 && x <= most }
	switch {
	case d.Units != values.Int("reservoir"):
		return input.KeyErrorf("model", `"reservoir" has %d units, and the key reservoir is %d`, d.Units, values.Int("reservoir"))
	case !within(float64(d.Links), 100), !within(d.Radius, maxRadius), !within(d.Input, 100), !within(d.Bias, 100):
		return input.KeyErrorf("model", `"reservoir" needs a radius from 0 to %d, and links, input and bias from 0 to 100`, maxRadius)
	case min(d.Leaks[0], d.Leaks[1]) < 1e-6 || max(d.Leaks[0], d.Leaks[1]) > 1:
		return input.KeyErrorf("model", `"reservoir" needs two leaks from 1e-6 to 1`)
	}
	return nil
}

func (d design) draw() *reservoir.Reservoir {
	leaks := make([]float32, d.Units)
	for i := range leaks {
		leaks[i] = float32(d.Leaks[0] * num.Pow(d.Leaks[1]/d.Leaks[0], float64(i)/float64(max(1, d.Units-1))))
	}
	return reservoir.New(reservoir.Design{
		Units: d.Units, Inputs: 1, Links: d.Links, Radius: d.Radius, Input: d.Input, Bias: d.Bias, Leaks: leaks,
	}, d.Seed)
}

// features is the length of a read-out: a weight for each unit, then one for
// the latest value, then the bias.
func features(units int) int { return units + 2 }

// reads lists the features of a read-out that sees these units.
func (r recipe) reads(units []int) []int {
	if r.direct {
		units = append(units, r.Units)
	}
	return append(units, r.Units+1)
}
