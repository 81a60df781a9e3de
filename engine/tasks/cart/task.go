// Package cart is the task double-pole: balance two poles of different
// lengths on one cart, seeing their positions and no velocity.
package cart

import (
	"engram/engine/num"
	"engram/engine/param"
	"engram/engine/task"
)

// Family is the family of the cart.
const Family task.Family = "cart"

// DoublePole is the task's entry in a catalogue.
var DoublePole = task.Definition{
	Info: task.Info{
		Name: "double-pole", Title: "Two poles on a cart", Family: Family, Method: "nk",
		Summary: "Push a cart to keep two poles from falling. The network sees no speeds, so it must remember where things were.",
		Measure: "Fitness", Higher: true,
	},
	Params: []param.Param{{
		Key: "physics", Label: "Poles", Kind: param.Choice, Choices: []string{"upright", "hanging"}, Default: "upright",
		Help: "upright is the standard benchmark. With hanging, the poles point down, as they did when the NK paper's Table 1 was measured.",
	}, {
		Key: "start", Label: "Start", Kind: param.Reals, MinItems: 4, MaxItems: 4, Min: -topSpin, Max: topSpin, Default: "0,0,4.5,0",
		Help: "The training start: the cart's position and speed, then the long pole's angle and speed, in m, m/s, degrees and degrees/s.",
	}, {
		Key: "pole-lengths", Label: "Pole lengths", Kind: param.Reals, MinItems: 2, MaxItems: 2, Min: 0.05, Max: 3, Default: "1,0.1",
		Help: "The whole length of each pole, in metres. The closer they are, the harder it is to balance both.",
	}, {
		Key: "pole-masses", Label: "Pole masses", Kind: param.Reals, MinItems: 2, MaxItems: 2, Min: 0.001, Max: 2, Default: "0.1,0.01",
		Help: "The mass of each pole, in kilograms.",
	}, {
		Key: "cart-mass", Label: "Cart mass", Kind: param.Real, Min: 0.1, Max: 10, Default: "1",
		Help: "The mass of the cart, in kilograms.",
	}, {
		Key: "noise", Label: "Sensor noise", Kind: param.Real, Min: 0, Max: 0.1, Default: "0",
		Help: "The standard deviation of each sensor's error, as a share of its limit: 0.001 is 2.4 mm and 0.036°.",
	}},
	Check:   func(values param.Values) error { return checkStart(values.Floats("start")) },
	Builder: task.BuildWith(newBalancing),
}

// balancing is the task. It implements [task.FixedStart].
//
// With the paper's preset, every round is one episode from the training start,
// with the damping fitness. With the quick preset, a round is two short episodes
// from new starts, and the score comes from 50 validation starts.
type balancing struct {
	plant   plant
	hanging bool
	lengths [2]float64
	noise   float64
	seed    uint64
	paper   bool
	// training is what Score runs. The training start is always its first.
	training []trial

	// The rest is storage that is used again, so that a search allocates nothing.
	episode    episode
	outcomes   []task.Outcome
	round      []trial // the trials of round number roundIndex
	roundIndex int
	runFleet   fleetRunner // nil until a fleet first comes
}

var _ task.FixedStart = (*balancing)(nil)

func newBalancing(values param.Values, _ string) (*balancing, error) {
	t := &balancing{
		hanging:  values.Text("physics") == "hanging",
		lengths:  [2]float64(values.Floats("pole-lengths")),
		noise:    values.Float("noise"),
		seed:     values.Seed(),
		paper:    values.Preset() == param.Paper,
		training: []trial{from([4]float64(values.Floats("start")), episodeSteps)},
	}
	t.plant = newPlant(t.hanging, values.Float("cart-mass"), values.Floats("pole-masses"), t.lengths[:])
	if !t.paper {
		random := num.NewRand(t.seed, "validation starts", 0)
		t.training = appendRandom(t.training, random, validationStarts-1, episodeSteps)
	}
	return t, nil
}

// Ports implements [task.Scored].
func (t *balancing) Ports() task.Ports {
	return task.Ports{
		Inputs:      []string{"x", "θ₁", "θ₂"},
		Outputs:     []string{"force"},
		ActionScale: MaxForce,
		Manual: "Inputs: the cart's position divided by 2.4 m, then the angles of the long and\n" +
			"the short pole divided by 36 degrees.\nOutput: the force on the cart, in newtons.",
	}
}
