package forecast

import (
	"strconv"

	"engram/engine/display"
	"engram/engine/method"
	"engram/engine/param"
)

// Settings say which reservoir to draw, and how to fit read-outs to it.
type Settings struct {
	Design
	Ridge      float64 // the penalty on large weights, or 0 to choose it on the validation stretch
	SeesLatest bool    // read-outs also weigh the latest value itself
	Note       string  // how the settings differ from the paper's, for [method.Notes]
}

// [RecipeFor] picks the defaults of a task from these settings.
var (
	// Usual is the field's usual reservoir for a chaotic series.
	Usual = Settings{
		Design: Design{Units: 200, Links: 10, Radius: 1.25, Input: 0.5, Bias: 0.5, Leaks: [2]float64{0.3, 0.3}},
		Ridge:  1e-8,
		Note:   "The paper gives no settings for its reservoir, so these are the usual ones for its chaotic series.",
	}
	// Noiseless is for a smooth series with no noise, which can be fitted very closely.
	Noiseless = Settings{
		Design: Design{Units: 500, Links: 10, Radius: 1.15, Input: 1, Bias: 0.4, Leaks: [2]float64{0.55, 0.55}},
		Ridge:  3e-11,
		Note:   "The reservoir is larger and faster than that of the paper preset, and tuned for this series.",
	}
	// General is for a series of unknown noise and pace.
	General = Settings{
		Design:     Design{Units: 200, Links: 10, Radius: 0.9, Input: 0.077, Bias: 0.5, Leaks: [2]float64{1, 0.02}},
		SeesLatest: true,
		Note: "The paper forecasts only a series with no noise. Here the reservoir is nearly linear, " +
			"its units forget at many speeds, and read-outs also see the latest value.",
	}
)

const (
	unitsKey  = "reservoir"
	radiusKey = "radius"
	ridgeKey  = "ridge"
)

// Params returns the keys that change the settings, with these as their defaults, and the budget.
func (s Settings) Params() []param.Param {
	return []param.Param{{
		Key: unitsKey, Label: "Reservoir", Kind: param.Integer,
		Min: 1, Max: maxUnits, Default: strconv.Itoa(s.Units),
		Help: "How many units the fixed random reservoir has.",
	}, {
		Key: radiusKey, Label: "Spectral radius", Kind: param.Real,
		Min: 0, Max: maxRadius, Default: display.Number(s.Radius),
		Help: "How strongly the reservoir's units drive each other. " +
			"At 0 they are not linked, and well above 1 they are chaotic.",
	}, {
		Key: ridgeKey, Label: "Ridge", Kind: param.Real,
		Min: 0, Max: 1e6, Default: display.Number(s.Ridge),
		Help: "The penalty on large read-out weights, which keeps them from fitting noise. " +
			"0 chooses it on the validation stretch.",
	}, method.Budget(200_000)}
}

// With returns the settings as a run's seed and keys change them.
func (s Settings) With(values param.Values) Settings {
	s.Seed = values.Seed()
	s.Units = values.Int(unitsKey)
	s.Radius = values.Float(radiusKey)
	s.Ridge = values.Float(ridgeKey)
	return s
}

// These paragraphs begin and end the How of both methods' notes.
const (
	DescribeReservoir = "The series drives a reservoir of randomly linked units that is never trained. " +
		"Its state is a fading echo of the recent past, from which a weighted sum can read the next value."
	DescribeFreeRuns = "One step ahead, the network always reads the true series. " +
		"In a free run each prediction is the next input, so errors feed on themselves: that is the harder test."
)
