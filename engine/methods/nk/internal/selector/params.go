package selector

import (
	"strconv"

	"engram/engine/display"
	"engram/engine/input"
	"engram/engine/methods/nk"
	"engram/engine/param"
)

// Source cites the paper.
const Source = "Whitley, Tinós and Chicano, " +
	"Optimal Neuron Selection and Generalization: NK Ensemble Neural Networks, PPSN 2018"

// The values of the key "selection".
const (
	Exact  = "exact"
	All    = "all"
	Random = "random"
)

// maxEntries limits the tables, which a saved model holds in full.
const maxEntries = 1 << 17

// Params returns the keys that every NK method has, with these
// defaults. A top of 0 keeps every output.
func Params(n, k, top int) []param.Param {
	return []param.Param{{
		Key: "n", Label: "Probes", Kind: param.Integer, Min: 1, Max: 2000, Default: strconv.Itoa(n),
		Help: "How many probes read the reservoir. Selection turns each on or off.",
	}, {
		Key: "k", Label: "Neighbours", Kind: param.Integer, Min: 0, Max: 8, Default: strconv.Itoa(k),
		Help: "The paper's K: an output reads its own probe and the next k. Each one more doubles the tables.",
	}, {
		Key: "wrap", Label: "Ring", Kind: param.Boolean, Default: "true",
		Help: "Whether the probes form a ring, with n outputs, or a row, with n − k.",
	}, {
		Key: "top", Label: "Outputs kept", Kind: param.Integer, Min: 1, Max: 2000,
		Help: "How many of the best outputs the ensemble averages.",
		DefaultFor: func(values param.Values) string {
			outputs := max(1, ShapeOf(values).Outputs())
			if top == 0 {
				return strconv.Itoa(outputs)
			}
			return strconv.Itoa(min(top, outputs))
		},
	}, {
		Key: "selection", Label: "Selection", Kind: param.Choice, Choices: []string{Exact, All, Random}, Default: Exact,
		Help: "exact finds the best probes by dynamic programming. " +
			"For comparison, all turns every probe on and random tosses a coin for each.",
	}}
}

// ShapeOf reads the keys of [Params].
func ShapeOf(values param.Values) nk.Shape {
	return nk.Shape{N: values.Int("n"), K: values.Int("k"), Wrap: values.Bool("wrap")}
}

// Check refuses values of [Params] that do not fit together.
func Check(values param.Values) error {
	shape := ShapeOf(values)
	if err := shape.Check(); err != nil {
		return err
	}
	if entries := shape.Outputs() * shape.Entries(); entries > maxEntries {
		return input.KeyErrorf("k", "with n = %d the tables would have %s entries, above the limit of %s; lower n or k",
			shape.N, display.Count(entries), display.Count(maxEntries))
	}
	if top := values.Int("top"); top > shape.Outputs() {
		return input.KeyErrorf("top", "%d is more than the %d outputs that there are", top, shape.Outputs())
	}
	return nil
}
