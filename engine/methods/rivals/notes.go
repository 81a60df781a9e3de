package rivals

import (
	"engram/engine/method"
	"engram/engine/methods/internal/validation"
	"engram/engine/param"
	"engram/engine/task"
)

// A description is what a reader is told of a rival, whatever its task.
type description struct {
	title, summary, source string

	network   string // how its network works
	search    string // how its search works
	departure string // how it differs from its paper; may be empty
}

const fullyRecurrentNetwork = "Every neuron reads the inputs, and what all the neurons put out a step ago. " +
	"Those loops are the network's only memory."

var descriptions = map[Method]description{
	FeedForward: {
		title:   "No memory",
		summary: "A network with no loops and no states. It is the control: what it solves needs no memory.",
		source:  "A two-layer perceptron, trained by CMA-ES",
		network: "Hidden neurons read the inputs, and the outputs read them. Nothing lasts from one step to " +
			"the next, so the same inputs always bring the same outputs.",
		search: "CMA-ES searches for the weights, as it does for the recurrent network of the method cma-es.",
	},
	CTRNN: {
		title: "CTRNN",
		summary: "A genetic algorithm evolves a continuous-time recurrent network, " +
			"whose neurons each change at a pace of their own.",
		source: "Blynel and Floreano (2003), Exploring the T-Maze: " +
			"Evolving Learning-Like Robot Behaviors Using CTRNNs",
		network: "Hidden neurons read the inputs and each other. A neuron moves only part of the way to its " +
			"input in each step, by a time constant of its own, so a slow one remembers.",
		search: "Each weight, bias and time constant is five bits of a genome. " +
			"The best fifth of a generation breeds the next, mostly by flipping bits.",
		departure: "The paper drives a wheeled robot with noisy sensors, so its results cannot be set beside these.",
	},
	CMAES: {
		title: "CMA-ES",
		summary: "An evolution strategy learns which directions are worth trying " +
			"among the weights of a small recurrent network.",
		source:  "Igel (2003), Neuroevolution for Reinforcement Learning Using Evolution Strategies",
		network: fullyRecurrentNetwork,
		search: "Each generation is drawn from one Gaussian cloud of weights. The cloud moves towards its " +
			"better half, and stretches along the directions that have paid.",
		departure: "The strategy has the weights and learning rates of Hansen's later tutorial, " +
			"and samples with a Cholesky factor.",
	},
	CoSyNE: {
		title:   "CoSyNE",
		summary: "Every weight of a recurrent network evolves in a population of its own.",
		source: "Gomez, Schmidhuber and Miikkulainen (2008), " +
			"Accelerated Neural Evolution through Cooperatively Coevolved Synapses",
		network: fullyRecurrentNetwork,
		search: "A network takes one value from each weight's population. The best quarter of the networks " +
			"breed, and the older weights are shuffled among networks, so that each must work with new partners.",
	},
	ESP: {
		title:   "ESP",
		summary: "Every neuron of a recurrent network evolves in a population of its own.",
		source:  "Gomez and Miikkulainen (1999), Solving Non-Markovian Control Tasks with Neuroevolution",
		network: fullyRecurrentNetwork,
		search: "A network takes one neuron from each population, and a neuron is scored by the ten networks " +
			"that it joins. When the search stalls, every population is drawn afresh around the best network.",
		departure: "The number of neurons is fixed. The 2008 version adds and removes neurons when it stalls.",
	},
	NEAT: {
		title:   "NEAT",
		summary: "Evolves the wiring as well as the weights, starting from no hidden neuron.",
		source:  "Stanley and Miikkulainen (2002), Evolving Neural Networks through Augmenting Topologies",
		network: "At first the inputs feed the outputs directly. A mutation may add a link, which can close " +
			"a loop and so give a memory, or split a link with a new neuron.",
		search: "Networks that are alike form a species and compete mostly with each other, " +
			"which gives a new structure time to find its weights.",
		departure: "A link is known by its two ends, " +
			"so the same link has the same historical marking in every generation.",
	},
}

// Info implements [method.Method].
func (m Method) Info() method.Info {
	d := descriptions[m]
	return method.Info{Name: string(m), Title: d.title, Summary: d.summary, Source: d.source, Needs: task.Scores}
}

// Notes implements [method.Method].
func (m Method) Notes(info task.Info, values param.Values) method.Notes {
	d := descriptions[m]
	r := m.recipe(info, values.Preset())

	notes := method.Notes{How: []string{d.network, d.search}}
	switch {
	case r.oneStart:
		notes.How = append(notes.How, validation.DescribeOneStart)
	case info.Offers(task.Episodes):
		notes.How = append(notes.How, validation.Describe)
	}

	if d.departure != "" {
		notes.Differences = append(notes.Differences, d.departure)
	}
	if r.restartWindow > 0 {
		notes.Differences = append(notes.Differences,
			"A search that stops gaining starts afresh. The run keeps its best network and goes on counting.")
	}
	if m != FeedForward { // It has no paper to differ from.
		notes.Differences = append(notes.Differences, describeSettings(r, values.Preset()))
	}
	notes.Advice = m.advice(info, values)
	m.addTaskNotes(&notes, info, values)
	return notes
}

// describeSettings says where a recipe's numbers come from.
func describeSettings(r recipe, preset string) string {
	switch {
	case preset == param.Paper:
		return "The population and rates are the method's usual ones, and have not been checked against " +
			"the paper's tables. The size of the first weights is ours."
	case r.tuned:
		return "The sizes and rates are ours, chosen by trial on this family of tasks."
	}
	return "The sizes and rates are our general defaults, and were not tuned to this task."
}
