package rivals

import (
	"engram/engine/methods/internal/cmaes"
	"engram/engine/methods/internal/cosyne"
	"engram/engine/methods/internal/esp"
	"engram/engine/methods/internal/evolve"
	"engram/engine/methods/internal/genetic"
	"engram/engine/methods/internal/neat"
	"engram/engine/methods/internal/recurrent"
	"engram/engine/num"
	"engram/engine/param"
	"engram/engine/task"
)

// A recipe is a rival's settings for a task and preset.
type recipe struct {
	rival              Method
	layout             layout // NEAT takes only sigmoid, biased and inputGain
	population, budget int
	// patience is the length in evaluations of the spells that a [trend]
	// compares. With 0 the search never starts afresh.
	patience int

	floor       float64 // of CMA-ES's step, which starts at 1
	cooperation esp.Settings
	neat        neat.Settings
}

func (m Method) recipe(info task.Info, preset string) recipe {
	r := m.paperRecipe()
	// The cart is symmetric, so a bias can only pull it off centre.
	r.layout.biased = info.Family != "cart" || m == CTRNN && preset == param.Paper
	if preset == param.Paper {
		return r
	}
	r.layout.brisk = true
	switch info.Family {
	case "maze":
		r.tuneForMazes()
	case "sequence":
		r.tuneForSequences()
	default:
		r.tuneForCart()
	}
	return r
}

// paperRecipe has the sizes and rates of each method's own benchmark: the cart,
// or for the CTRNN a T-maze.
func (m Method) paperRecipe() recipe {
	r := recipe{rival: m, budget: 100_000, floor: 0.05, layout: layout{hidden: 4, sigmoid: recurrent.Tanh, gain: 1, inputGain: 1}}
	switch m {
	case FeedForward:
		r.population, r.layout.wiring = 13, feedForward
	case CTRNN:
		r.population = 200
		r.layout = layout{hidden: 6, wiring: leakyLayer, sigmoid: recurrent.Logistic, gain: 5, inputGain: 1}
	case CMAES:
		r.population, r.layout.hidden = 13, 3
	case CoSyNE:
		r.population, r.cooperation = 20, esp.Settings{InitialRange: 1, MutationRate: 0.3, MutationScale: 0.3}
	case ESP:
		r.population, r.cooperation = 100, esp.Settings{InitialRange: 1, MutationRate: 0.4, MutationScale: 0.3, BurstAfter: 5}
	case NEAT:
		r.population, r.neat = 1000, neat.Settings{C3: 3, Threshold: 4, AddLink: 0.3, Power: 0.5}
	}
	return r
}

// tuneForMazes restarts the searches that converge, since a maze's score has wide plateaus.
func (r *recipe) tuneForMazes() {
	r.layout.hidden = 6
	switch r.rival {
	case FeedForward, CMAES:
		r.population, r.layout.gain, r.patience = 32, 0.5, 2_000
	case CoSyNE:
		r.population, r.patience = 40, 4_000
	case ESP:
		r.population, r.cooperation.MutationScale, r.cooperation.BurstAfter = 20, 0.5, 10
	case NEAT:
		r.population, r.neat = 150, neat.Settings{C3: 1, Threshold: 3, AddLink: 0.3, Power: 1}
	}
}

// tuneForSequences keeps populations small, since an evaluation is thousands of steps.
func (r *recipe) tuneForSequences() {
	r.budget, r.layout.hidden = 50_000, 3
	switch r.rival {
	case FeedForward, CMAES:
		r.population, r.layout.gain, r.layout.inputGain, r.patience = 16, 0.3, 4, 2_000
	case CTRNN:
		r.population, r.layout.hidden, r.layout.sigmoid = 50, 4, recurrent.Tanh
	case CoSyNE:
		r.patience = 4_000
	case ESP:
		r.population, r.cooperation.BurstAfter = 20, 10
	case NEAT:
		r.population, r.neat = 150, neat.Settings{C3: 1, Threshold: 3, AddLink: 0.3, Power: 0.3}
	}
}

// tuneForCart makes loops weak and the inputs strong: a balanced pole moves the
// sensors little, and a loop with a gain above 1 locks up.
func (r *recipe) tuneForCart() {
	r.budget, r.layout.inputGain = 50_000, 5
	switch r.rival {
	case FeedForward, CMAES:
		r.population, r.layout.gain, r.floor = 16, 0.3, 0.15
	case CTRNN:
		r.population, r.layout.hidden, r.layout.sigmoid, r.layout.gain, r.layout.inputGain = 50, 3, recurrent.Tanh, 2, 8
	case CoSyNE:
		r.layout.gain, r.layout.inputGain, r.cooperation.MutationScale = 0.5, 10, 0.1
	case ESP:
		r.population, r.layout.hidden, r.cooperation.BurstAfter = 24, 2, 10
	case NEAT:
		r.population, r.neat = 50, neat.Settings{C3: 1, Threshold: 3, AddLink: 0.3, Power: 0.1}
	}
}

// start returns a new search for a task of the given shape.
func (r recipe) start(rand *num.Rand, inputs, outputs int) search {
	l := r.layout
	l.inputs, l.outputs = inputs, outputs
	r.cooperation.Size = r.population
	var s evolve.Search
	switch r.rival {
	case NEAT:
		r.neat.Size, r.neat.Bias, r.neat.Sigmoid, r.neat.InputGain = r.population, l.biased, l.sigmoid, l.inputGain
		return neat.New(rand, inputs, outputs, r.neat)
	case ESP:
		s = esp.New(rand, l.neurons(), l.size()/l.neurons(), r.cooperation)
	case CoSyNE:
		c := r.cooperation
		settings := cosyne.Settings{Size: c.Size, InitialRange: c.InitialRange, MutationRate: c.MutationRate, MutationScale: c.MutationScale}
		s = cosyne.New(rand, l.neurons(), l.size()/l.neurons(), settings)
	case CTRNN:
		s = genetic.New(rand, l.size(), r.population)
	case CMAES, FeedForward:
		s = cmaes.New(rand, l.size(), cmaes.Settings{Lambda: r.population, Sigma: 1, MinStep: r.floor})
	}
	return &fixed{Search: s, layout: l}
}
