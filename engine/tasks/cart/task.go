// Package cart is the task double-pole: push a cart along a track, so that neither
// of the two poles on it falls. The network sees positions and no speeds, so it must
// remember. The task is that of Whitley, Tinós and Chicano, "Optimal Neuron Selection
// and Generalization: NK Ensemble Neural Networks", §4.2 and §4.3.
//
// With the paper's preset, every round is one episode from the training start, and
// is scored by the damping fitness. With the quick preset, a round is two short
// episodes from new random starts, and a score comes from 50 validation starts.
//
// Read physics.go for the equations, episode.go for one episode and its fitness,
// starts.go for where episodes start, and score.go for what methods call. The files
// named _simd are optional. They run many episodes at once, with the same bits.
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
		Name:  "double-pole",
		Title: "Two poles on a cart",
		Summary: "Push a cart to keep two poles from falling. " +
			"The network sees no speeds, so it must remember where things were.",
		Family:  Family,
		Method:  "nk",
		Measure: "Fitness",
		Higher:  true,

		TraceOpening: "step,force,",
	},
	Params: []param.Param{{
		Key: "physics", Label: "Poles", Kind: param.Choice, Default: "upright", AlwaysNamed: true,
		Choices: []string{"upright", "hanging"},
		Help: "upright is the standard benchmark. " +
			"With hanging, the poles point down, as they did when the NK paper's Table 1 was measured.",
	}, {
		Key: "start", Label: "Start", Kind: param.Reals, Default: "0,0,4.5,0",
		MinItems: 4, MaxItems: 4, Min: -maxSpin, Max: maxSpin,
		Help: "The training start: the cart's position and speed, then the long pole's angle and speed, " +
			"in m, m/s, degrees and degrees/s.",
	}, {
		Key: "pole-lengths", Label: "Pole lengths", Kind: param.Reals, Default: "1,0.1",
		MinItems: 2, MaxItems: 2, Min: 0.05, Max: 3,
		Help: "The whole length of each pole, in metres. The closer they are, the harder it is to balance both.",
	}, {
		Key: "pole-masses", Label: "Pole masses", Kind: param.Reals, Default: "0.1,0.01",
		MinItems: 2, MaxItems: 2, Min: 0.001, Max: 2,
		Help: "The mass of each pole, in kilograms.",
	}, {
		Key: "cart-mass", Label: "Cart mass", Kind: param.Real, Default: "1", Min: 0.1, Max: 10,
		Help: "The mass of the cart, in kilograms.",
	}, {
		Key: "noise", Label: "Sensor noise", Kind: param.Real, Default: "0", Min: 0, Max: 0.1,
		Help: "The standard deviation of each sensor's error, as a share of its limit: 0.001 is 2.4 mm and 0.036°.",
	}},
	Check:   func(values param.Values) error { return checkStart(values.Floats("start")) },
	Builder: task.BuildWith(newDoublePole),
}

// doublePole is the task.
type doublePole struct {
	physics     physics
	hanging     bool       // the poles point down
	poleLengths [2]float64 // in metres
	noise       float64    // the standard deviation of a sensor's error
	seed        uint64
	paper       bool   // the preset is the paper's
	scored      []plan // the episodes that Score runs; the first is from the training start

	// The rest is storage that is used again, so that a search allocates nothing.
	episode     episode
	outcomes    []task.Outcome
	roundPlans  []plan // those of round roundNumber
	roundNumber int
	runFleet    fleetRunner // nil until a team with a fleet first comes
}

var _ task.FixedStart = (*doublePole)(nil)

func newDoublePole(values param.Values, _ string) (*doublePole, error) {
	t := &doublePole{
		hanging:     values.Text("physics") == "hanging",
		poleLengths: [2]float64(values.Floats("pole-lengths")),
		noise:       values.Float("noise"),
		seed:        values.Seed(),
		paper:       values.Preset() == param.Paper,
	}
	poleMasses := [2]float64(values.Floats("pole-masses"))
	t.physics = newPhysics(t.hanging, values.Float("cart-mass"), poleMasses, t.poleLengths)

	trainingStart := start(values.Floats("start"))
	t.scored = []plan{newPlan(trainingStart, episodeSteps)}
	if !t.paper {
		random := num.NewRand(t.seed, "validation starts", 0)
		t.scored = appendRandomPlans(t.scored, random, validationStarts-1, episodeSteps)
	}
	return t, nil
}

// Ports implements [task.Scored].
func (t *doublePole) Ports() task.Ports {
	return task.Ports{
		Inputs:      []string{"x", "θ₁", "θ₂"},
		Outputs:     []string{"force"},
		ActionScale: MaxForce,
		Manual: "Inputs: the cart's position divided by 2.4 m, then the angles of the long and\n" +
			"the short pole divided by 36 degrees.\nOutput: the force on the cart, in newtons.",
	}
}
