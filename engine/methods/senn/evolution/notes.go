package evolution

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"engram/engine/display"
	"engram/engine/method"
	"engram/engine/methods/senn"
	"engram/engine/param"
	"engram/engine/task"
)

// These paragraphs hold on any task. Those about particular tasks are in recipes.go.
const (
	howStates = "The network has no loops. Instead each node holds a few numbers, its states. The first takes in " +
		"the node's weighted input and gives its output; the others are free to remember."
	howGenes = "Genes say how the states change. A gene is one term, such as −0.7 × s₁, with conditions on when it " +
		"counts. The nodes share their genes, but their weights differ, so they come to remember different things."
	howNiches = "Evolution keeps one genome for each way of behaving, so the population cannot fill up with copies " +
		"of its best."
	howNoNiches = "Niches are off, so every child joins the population, which may fill up with copies of its best."
	howQuick    = "Children differ from their parents by small mutations, and a population that stops gaining " +
		"makes way for a new one. At the end, the winner loses every gene that it can do without."
	howLexicase = "A parent is picked by going through the cases in random order and keeping the genomes that " +
		"did best at each. So one that has mastered a single case breeds, even if its total is poor."

	differsInUpdate = "The sum of a state's active genes replaces it. The paper's text adds the sum to the old " +
		"value, but its own printed genomes work only this way. Set update to add to follow the text."
	differsInLimits = "The paper does not say what dividing by 0 gives or how large things may grow. Here it gives " +
		"0, states stay within a million, and a genome has at most 24 genes with 4 conditions each."
	differsInRates   = "The paper gives no rates for its operators, so by default all eight are equally likely."
	differsInFilters = "The search is ours, and does not evolve the form of the genes. The paper preset runs the " +
		"paper's genetic algorithm, which does."
	differsInSearch      = "The search is ours. The paper preset runs the paper's genetic algorithm."
	differsInEvaluations = "The search is ours, and needs far fewer evaluations than the paper's genetic algorithm, " +
		"which the paper preset runs."
)

// Notes implements [method.Method].
func (Method) Notes(info task.Info, values param.Values) method.Notes {
	paper := paperRecipeFor(info, values.Int(hiddenKey) > 0)
	remarks := remarksOn(info)
	notes := method.Notes{How: []string{howStates, howGenes}, Caveat: remarks.caveat}
	if hasRoles(values) {
		notes.How = append(notes.How, howRoles)
		notes.Differences = append(notes.Differences, differsInRoles)
	}
	if !genesAdd(values) {
		notes.Differences = append(notes.Differences, differsInUpdate)
	}
	notes.Differences = slices.Concat(notes.Differences, []string{differsInLimits}, remarks.differences)

	if values.Preset() == param.Paper {
		notes.How = slices.Concat(notes.How, []string{howPaper(values)}, paper.how)
		notes.Differences = slices.Concat(notes.Differences, []string{differsInRates, differsInEnding(paper, values)}, paper.differences)
		if changed := changedFromPaper(paper, values); changed != "" {
			notes.Differences = append(notes.Differences, changed)
		}
		notes.Advice = remarks.paperAdvice
		notes.Breeds = true
	} else {
		recipe := quickRecipeFor(info)
		if recipe.filters == nil {
			notes.How = append(notes.How, howOurs(values)...)
			notes.Breeds = true
		}
		notes.How = append(notes.How, recipe.how...)
		switch {
		case recipe.filters != nil && recipe.filters.RestartAfter == 0:
			notes.Differences = append(notes.Differences, differsInFilters)
		case paper.result.evaluations > 0:
			notes.Differences = append(notes.Differences, differsInEvaluations)
		default:
			notes.Differences = append(notes.Differences, differsInSearch)
		}
	}

	if result := paper.result; result.evaluations > 0 {
		notes.Evaluations = result.evaluations
		notes.Published = fmt.Sprintf(
			"In the paper %d of 10 runs were correct and %d optimal, with a mean of %s evaluations to %s.%s",
			result.correct, result.optimal, display.Count(result.evaluations), result.goal, remarks.onResult)
	}
	return notes
}

// howPaper describes the paper's search as the keys steer it.
func howPaper(values param.Values) string {
	parent := "A random genome"
	if size := values.Int(tournamentKey); size > 1 {
		parent = fmt.Sprintf("The best of %d random genomes", size)
	}
	removed := "a random genome"
	if size := values.Int(removalKey); size > 1 {
		removed = fmt.Sprintf("the worst of %d", size)
	}
	return fmt.Sprintf("Evolution makes one child at a time. %s is its parent, one operator changes it, "+
		"and it replaces %s.", parent, removed)
}

// differsInEnding states the rule that ends a run of preset=paper.
func differsInEnding(recipe paperRecipe, values param.Values) string {
	const byHand = "The paper's runs were stopped by hand, when they seemed to have converged. This one ends "
	if !values.Has(patienceKey) {
		return byHand + "when it has solved the task, or with its budget."
	}
	ending := byHand
	if !recipe.simplifies {
		ending += "at the best possible score, "
	}
	return ending + "when it has solved the task and then gained nothing for " +
		display.Counted(values.Int(patienceKey), "pseudo-generation") + ", or with its budget."
}

// howOurs describes the genetic search of preset=quick as the keys steer it.
func howOurs(values param.Values) []string {
	niches := howNoNiches
	if hasNiches(values) {
		niches = howNiches
	}
	var parent string
	switch size := values.Int(tournamentKey); {
	case size == 1:
		parent = "A parent is picked at random, whatever its score."
	case usesLexicase(values):
		parent = howLexicase
	default:
		parent = fmt.Sprintf("A parent is the best of %d random genomes.", size)
	}
	if finalists := values.Int(finalistsKey); finalists > 1 {
		parent += fmt.Sprintf(" Of %d such picks, the one whose behaviour has had the fewest children breeds.", finalists)
	}
	return []string{niches + " " + howQuick, parent}
}

// changedFromPaper names the keys that steer a run of preset=paper away from that preset, or returns "".
func changedFromPaper(recipe paperRecipe, values param.Values) string {
	cycles := param.Param{Key: cyclesKey, Default: strconv.Itoa(senn.DefaultCycles)}
	var changed []string
	for _, p := range append(paperSteeringParams(recipe), cycles) {
		if value := values.Text(p.Key); value != p.Default {
			changed = append(changed, p.Key+"="+value)
		}
	}
	if changed == nil {
		return ""
	}
	return "This run is steered away from the paper's search by " + strings.Join(changed, " and ") + "."
}
