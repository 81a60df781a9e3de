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
	network, search        string // how it works
	departure              string
	published              string // on the upright cart
	evaluations            int    // likewise
}

const fullyRecurrentNetwork = "Every neuron reads the inputs, and what all the neurons put out a step ago. Those loops are the network's only memory."

var descriptions = map[Method]description{
	FeedForward: {
		title:   "No memory",
		summary: "A network with no loops and no states. It is the control: what it solves needs no memory.",
		source:  "A two-layer perceptron, trained by CMA-ES",
		network: "Hidden neurons read the inputs, and the outputs read them. Nothing lasts from one step to the next, so the same sight always brings the same answer.",
		search:  "CMA-ES searches for the weights, as it does for the recurrent network of the method cma-es.",
	},
	CTRNN: {
		title:     "CTRNN",
		summary:   "A genetic algorithm evolves a continuous-time recurrent network, whose neurons each change at a pace of their own.",
		source:    "Blynel and Floreano (2003), Exploring the T-Maze: Evolving Learning-Like Robot Behaviors Using CTRNNs",
		network:   "Hidden neurons read the inputs and each other. A neuron moves only part of the way to its input in each step, by a time constant of its own, so a slow one remembers.",
		search:    "Each weight, bias and time constant is five bits of a genome. The best fifth of a generation breeds the next, mostly by flipping bits.",
		departure: "The paper drives a wheeled robot with noisy sensors, so its results cannot be set beside these.",
	},
	CMAES: {
		title:       "CMA-ES",
		summary:     "An evolution strategy learns which directions are worth trying among the weights of a small recurrent network.",
		source:      "Igel (2003), Neuroevolution for Reinforcement Learning Using Evolution Strategies",
		network:     fullyRecurrentNetwork,
		search:      "Each generation is drawn from one Gaussian cloud of weights. The cloud moves towards its better half, and stretches along the directions that have paid.",
		departure:   "The strategy has the weights and learning rates of Hansen's later tutorial, and samples with a Cholesky factor.",
		published:   "a mean of 6,061 evaluations, and 250 of the 625 test starts",
		evaluations: 6_061,
	},
	CoSyNE: {
		title:       "CoSyNE",
		summary:     "Every weight of a recurrent network evolves in a population of its own.",
		source:      "Gomez, Schmidhuber and Miikkulainen (2008), Accelerated Neural Evolution through Cooperatively Coevolved Synapses",
		network:     fullyRecurrentNetwork,
		search:      "A network takes one value from each weight's population. The best quarter of the networks breed, and the older weights are shuffled among networks, so that each must work with new partners.",
		published:   "a mean of 3,416 evaluations",
		evaluations: 3_416,
	},
	ESP: {
		title:       "ESP",
		summary:     "Every neuron of a recurrent network evolves in a population of its own.",
		source:      "Gomez and Miikkulainen (1999), Solving Non-Markovian Control Tasks with Neuroevolution",
		network:     fullyRecurrentNetwork,
		search:      "A network takes one neuron from each population, and a neuron is judged by the ten networks that it joins. When the search stalls, every population is drawn afresh around the best network.",
		departure:   "The number of neurons is fixed. The 2008 version adds and removes neurons when it stalls.",
		published:   "a mean of 26,342 evaluations in 2008; and in 1999, 169,000 with 289 of the 625 test starts",
		evaluations: 26_342,
	},
	NEAT: {
		title:       "NEAT",
		summary:     "Evolves the wiring as well as the weights, starting from no hidden neuron.",
		source:      "Stanley and Miikkulainen (2002), Evolving Neural Networks through Augmenting Topologies",
		network:     "At first the inputs feed the outputs directly. A mutation may add a link, which can close a loop and so give a memory, or split a link with a new neuron.",
		search:      "Networks that are alike form a species and compete mostly with each other, which gives a new structure time to find its weights.",
		departure:   "A link is known by its two ends, so the same link has the same historical marking in every generation.",
		published:   "a mean of 33,184 evaluations with 286 of the 625 test starts in 2002; and in 2008, 6,929",
		evaluations: 33_184,
	},
}

// Info implements [method.Method].
func (m Method) Info() method.Info {
	d := descriptions[m]
	return method.Info{
		Name: string(m), Title: d.title, Summary: d.summary, Source: d.source,
		Needs: task.Scores,
	}
}

// Notes implements [method.Method].
func (m Method) Notes(info task.Info, values param.Values) method.Notes {
	d, paper := descriptions[m], values.Preset() == param.Paper
	n := method.Notes{How: []string{d.network, d.search}}
	if d.departure != "" {
		n.Differences = append(n.Differences, d.departure)
	}
	if m.recipe(info, values.Preset()).patience > 0 {
		n.Differences = append(n.Differences, "A search that stops gaining starts afresh. The run keeps its champion and goes on counting.")
	}
	switch {
	case m == FeedForward:
	case paper:
		n.Differences = append(n.Differences, "The population and rates are the method's usual ones, and have not been checked against the paper's tables. The size of the first weights is ours.")
	default:
		n.Differences = append(n.Differences, "The sizes and rates are ours, chosen by trial on this family of tasks.")
	}
	if info.Family != "cart" {
		return n
	}

	if values.Preset() == param.Paper {
		n.How = append(n.How, validation.DescribeOneStart)
	} else {
		n.How = append(n.How, validation.Describe)
	}
	if d.published == "" || values.Text("physics") != "upright" {
		return n
	}
	n.Published = "Published for upright poles, trained from one start: " + d.published + "."
	if paper {
		n.Evaluations = d.evaluations
		n.Caveat = "Solved means 1,000 steps from the training start. The published counts are for 100,000, so compare them with the evaluations in all."
		n.Differences = append(n.Differences,
			"The published runs that give a test score also went on until they passed 200 of the 625 starts. This one never looks at the test, so it may stop sooner and score less.")
	} else {
		n.Caveat = "This network trained from many starts, which is help that the published ones did not have."
	}
	return n
}
