package senn

import (
	"fmt"

	"engram/engine/display"
	"engram/engine/method"
	"engram/engine/methods/internal/validation"
	"engram/engine/param"
	"engram/engine/task"
)

// published is a task's settings in §4, and its line of Table 1: ten runs.
type published struct {
	defaults
	evaluations      int // the mean
	correct, optimal int
	counted          string // what the evaluations lead up to
}

// publishedFor returns what the paper has on a task. One that it lacks gets the
// settings of its first maze, scaled down on the cart, and no result. Three sequence tasks were also run
// without hidden nodes (§4.1.4, §4.2.4).
func publishedFor(info task.Info, hidden bool) published {
	const solution, optimum = "a solution", "an optimal mouse"
	row := func(population, hidden, states, evaluations, correct, optimal int, counted string) published {
		return published{defaults{population, hidden, states, 2 * evaluations}, evaluations, correct, optimal, counted}
	}
	switch {
	case hidden:
	case info.Name == "majority":
		return row(5_000, 0, 4, 47_000, 9, 1, solution)
	case info.Name == "two-in-a-row":
		return row(5_000, 0, 4, 75_000, 10, 10, solution)
	case info.Name == "three-in-a-row":
		return row(20_000, 0, 4, 350_000, 8, 8, solution)
	}
	switch info.Name {
	case "double-pole":
		return published{defaults: defaults{population: 2_000, hidden: 5, states: 3, budget: 200_000}}
	case "majority":
		return row(2_000, 4, 4, 13_000, 10, 9, solution)
	case "two-in-a-row":
		return row(5_000, 4, 4, 63_000, 10, 10, solution)
	case "three-in-a-row":
		return row(50_000, 4, 4, 850_000, 10, 10, solution)
	case "anbncn":
		return row(20_000, 4, 2, 2_300_000, 10, 0, solution)
	case "t-maze-signal":
		return row(20_000, 5, 3, 320_000, 9, 7, optimum)
	case "t-maze-counting":
		return row(50_000, 5, 3, 1_250_000, 10, 7, optimum)
	case "many-branch":
		return row(50_000, 5, 3, 800_000, 9, 0, solution)
	case "t-maze-exploration":
		return row(50_000, 5, 3, 1_900_000, 10, 6, optimum)
	case "double-t-maze":
		return row(50_000, 5, 3, 3_000_000, 8, 0, solution)
	case "three-branch":
		return row(50_000, 5, 3, 2_800_000, 7, 0, solution)
	}
	return published{defaults: defaults{population: 20_000, hidden: 5, states: 3, budget: 640_000}}
}

// shortfalls are the tasks where the paper preset does clearly worse than Table 1.
var shortfalls = map[string]string{
	"majority":           "With hidden nodes, 6 of our 10 runs were correct and none optimal.",
	"anbncn":             "None of our 7 runs solved it.",
	"t-maze-counting":    "All of our 10 runs were correct, and none optimal.",
	"t-maze-exploration": "Of our 10 runs, 6 were correct and 1 optimal.",
}

// Notes implements [method.Method].
func (Method) Notes(info task.Info, values param.Values) method.Notes {
	n := method.Notes{How: []string{
		"The network has no loops. Instead each node holds a few numbers, its states. The first takes in the node's weighted input and gives its output; the others are free to remember.",
		"Genes say how the states change. A gene is one term, such as −0.7 × s₁, with conditions on when it counts. Every node obeys the same genes, but their weights differ, so they come to remember different things.",
	}}
	if values.Text(updateKey) != "add" {
		n.Differences = append(n.Differences,
			"The sum of a state's active genes replaces it. The paper's text adds the sum to the old value, but its own printed genomes work only this way. Set update to add to follow the text.")
	}
	n.Differences = append(n.Differences,
		"The paper does not say what dividing by 0 gives or how large things may grow. Here it gives 0, states stay within a million, and a genome has at most 24 genes with 4 conditions each.")
	if info.Family == "maze" && info.Input == "" {
		n.Differences = append(n.Differences, "The maze is reconstructed from the paper's text, so its shape may differ from the original.")
	}
	if info.Family == "sequence" {
		n.Differences = append(n.Differences, sequenceDifferences(info)...)
	}

	switch {
	case values.Preset() == param.Paper:
		n.How = append(n.How,
			"Evolution makes one child at a time. The best of 7 random genomes is its parent, one of eight operators changes it, and it replaces the worst of 10.")
		n.Differences = append(n.Differences,
			"The paper gives no rates for its operators, so all eight are equally likely. Its runs were stopped by hand; this one ends at the best possible score or with its budget.")
		if shortfall := shortfalls[info.Name]; shortfall != "" {
			n.Differences = append(n.Differences, "This preset falls short of the paper here, and we have not found why. "+shortfall)
		}
	case info.Family == "cart":
		n.How = append(n.How, recipeFor(info).how...)
		n.Differences = append(n.Differences, "The search is ours, and does not evolve the form of the genes. The paper preset runs the paper's genetic algorithm, which does.")
	default:
		r := recipeFor(info)
		n.How = append(n.How,
			"Evolution keeps one genome for each way of behaving, so the population cannot fill up with copies of its best. Children differ from their parents by small mutations, and a population that stops gaining makes way for a new one. At the end, the winner loses every gene that it can do without.")
		n.How = append(n.How, r.how...)
		n.Differences = append(n.Differences,
			"The search is ours, and needs far fewer evaluations than the paper's genetic algorithm, which the paper preset runs.")
	}

	if info.Family == "cart" {
		if values.Preset() == param.Paper {
			n.How = append(n.How, validation.DescribeOneStart)
		} else {
			n.How = append(n.How, validation.Describe)
		}
		n.Differences = append(n.Differences, "The paper did not try the cart.")
	}

	if p := publishedFor(info, values.Int(hiddenKey) > 0); p.evaluations > 0 {
		n.Evaluations = p.evaluations
		n.Published = fmt.Sprintf("In the paper %d of 10 runs were correct and %d optimal, with a mean of %s evaluations to %s.",
			p.correct, p.optimal, display.Count(p.evaluations), p.counted)
	}
	switch info.Name {
	case "t-maze-counting":
		n.Caveat = "A mouse that follows the wall also finds the cheese. Only an optimal one shows that it counts."
	case "anbncn":
		n.Published += " That is its Table 1; its text says that one run was correct."
	}
	return n
}

func sequenceDifferences(info task.Info) []string {
	const score = "The score shown leaves out the paper's 0.1 for each gene, which is the search's concern."
	const extra = "The paper's extra cycles after a sequence are taken to be whole steps with no input: three with hidden nodes, one without."
	switch info.Name {
	case "anbncn":
		return []string{score, "The outputs that should be on count as much in all as those that should be off; the paper gives no weights. The test, which the paper lacks, runs from n = 11 to 1,000."}
	case "sequences":
		return []string{"The paper has no such task. It is scored as the paper's majority task is."}
	}
	return []string{score, extra, "The sequences are drawn from the seed as the paper describes, and none is in both the training set and the test."}
}
