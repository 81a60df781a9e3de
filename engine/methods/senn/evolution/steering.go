package evolution

// This file has the keys that steer a genetic search, and applies them. At their defaults
// they leave a recipe as it is.

import (
	"cmp"
	"strconv"

	"engram/engine/display"
	"engram/engine/method"
	"engram/engine/methods/senn"
	"engram/engine/methods/senn/internal/quick"
	"engram/engine/param"
)

const (
	parentsKey    = "parents"
	tournamentKey = "tournament"
	finalistsKey  = "finalists"
	removalKey    = "removal"
	nichesKey     = "niches"
	geneCostKey   = "gene-cost"
	patienceKey   = "patience"
)

// The values of the key parents.
const (
	byLexicase   = "lexicase"
	byTournament = "tournament"
)

// usualLexicasePool serves a recipe that picks its parents by tournament unless it is told otherwise.
const usualLexicasePool = 20

func paperSteeringParams(recipe paperRecipe) []param.Param {
	published := senn.PublishedSettings(recipe.population)
	params := []param.Param{
		tournamentParam(published.Tournament), removalParam(published.Removal), geneCostParam(recipe.geneCost),
	}
	if recipe.patience > 0 {
		params = append(params, patienceParam(recipe.patience))
	}
	return steering(append(params, operatorsParam(namesOf(paperOperators)))...)
}

func quickSteeringParams(recipe quickRecipe) []param.Param {
	parents := param.Param{
		Key: parentsKey, Label: "Parents", Kind: param.Choice, Choices: []string{byLexicase, byTournament},
		Default: byTournament,
		Help: "How a parent is picked from some random genomes. tournament takes the best in total. lexicase goes " +
			"through the cases in random order, and keeps those that did best in each.",
	}
	if recipe.numbers.LexicasePool > 0 {
		parents.Default = byLexicase
	}
	competitors := func(parents string) int {
		if parents == byLexicase {
			return cmp.Or(recipe.numbers.LexicasePool, usualLexicasePool)
		}
		return recipe.numbers.Tournament
	}
	tournament := tournamentParam(competitors(parents.Default))
	tournament.DefaultFor = func(values param.Values) string { return strconv.Itoa(competitors(values.Text(parentsKey))) }
	tournament.Help = "How many random genomes compete to be a parent, by tournament or by lexicase. 1 is no selection."
	removal := removalParam(recipe.numbers.Removal)
	removal.Help = "How many random genomes compete to be removed when the population is full. With niches, " +
		"that is only for a child with a new behaviour. 1 is no selection."
	niches := param.Param{
		Key: nichesKey, Label: "Niches", Kind: param.Boolean, Default: "true",
		Help: "Keeps one genome for each behaviour, so that a child competes with any member that acts as it does.",
	}
	finalists := param.Param{
		Key: finalistsKey, Label: "Finalists", Kind: param.Integer, Min: 1, Max: 20,
		Default: strconv.Itoa(recipe.numbers.Finalists),
		Help: "How many winners are picked for each child. The one whose behaviour has had the fewest children " +
			"becomes the parent, so that a new idea gets its turn.",
	}
	geneCost := geneCostParam(recipe.numbers.GeneCost)
	if free := recipe.numbers.FreeGenes; free > 0 {
		geneCost.Help += " The first " + strconv.Itoa(free) + " genes are free."
	}
	return steering(
		parents, tournament, finalists, removal, niches,
		geneCost, operatorsParam(operatorNames(recipe.mix)),
	)
}

// steering marks some keys as those that steer a search, and has each say when it has no effect.
func steering(params ...param.Param) []param.Param {
	for i := range params {
		key := params[i].Key
		params[i].Steers = true
		params[i].Idle = func(values param.Values) string { return whyIdle(key, values) }
	}
	return params
}

// whyIdle is the Idle of a steering key's [param.Param].
func whyIdle(key string, values param.Values) string {
	hasAncestor := values.Has(ancestorKey) && values.Text(ancestorKey) != ""
	picksAtRandom := values.Int(tournamentKey) == 1
	parentsIgnoreCost := picksAtRandom || usesLexicase(values)
	removalIgnoresCost := values.Int(removalKey) == 1 && !hasNiches(values)
	endingReadsCost := values.Has(patienceKey)
	switch {
	case values.Int(method.BudgetKey) <= values.Int(populationKey) && !hasAncestor:
		return "while the first, random population uses up the whole budget"
	case key == parentsKey && picksAtRandom:
		return "on who is likely to breed while tournament is 1"
	case key == geneCostKey && parentsIgnoreCost && removalIgnoresCost && !endingReadsCost:
		return "while neither the choice of a parent nor removal looks at a genome's total"
	}
	return ""
}

func usesLexicase(values param.Values) bool {
	return values.Has(parentsKey) && values.Text(parentsKey) == byLexicase
}

func hasNiches(values param.Values) bool { return values.Has(nichesKey) && values.Bool(nichesKey) }

func tournamentParam(size int) param.Param {
	return param.Param{
		Key: tournamentKey, Label: "Tournament", Kind: param.Integer, Min: 1, Max: 500, Default: strconv.Itoa(size),
		Help: "How many random genomes compete to be a parent. 1 is no selection.",
	}
}

func removalParam(size int) param.Param {
	return param.Param{
		Key: removalKey, Label: "Removal", Kind: param.Integer, Min: 1, Max: 500, Default: strconv.Itoa(size),
		Help: "How many random genomes compete to be removed, so that a child has room. 1 is no selection.",
	}
}

func geneCostParam(cost float64) param.Param {
	return param.Param{
		Key: geneCostKey, Label: "Cost of a gene", Kind: param.Real, Min: 0, Max: 100, Default: display.Number(cost),
		Help: "What each gene adds to a genome's penalty inside the search. The result's score leaves it out.",
	}
}

func patienceParam(pseudoGenerations int) param.Param {
	return param.Param{
		Key: patienceKey, Label: "Patience", Kind: param.Integer, Min: 1, Max: 1000,
		Default: strconv.Itoa(pseudoGenerations),
		Help: "How long a run that has solved the task goes on without a gain, in pseudo-generations: " +
			"as many children as the population has members.",
	}
}

// steadyStateSettings returns those that the keys of preset=paper ask for.
func steadyStateSettings(values param.Values) senn.Settings {
	settings := senn.Settings{
		Size: values.Int(populationKey), Tournament: values.Int(tournamentKey), Removal: values.Int(removalKey),
	}
	if text := values.Text(OperatorsKey); text != "" {
		settings.Shares, _ = ParseFactors(text, namesOf(paperOperators)) // The spec has checked it.
	}
	return settings
}

// steer returns the recipe of a search, changed as the keys of preset=quick ask.
func (r quickRecipe) steer(values param.Values) quick.Recipe {
	recipe := r.forSearch()
	recipe.LexicasePool = 0
	recipe.Tournament = values.Int(tournamentKey)
	if usesLexicase(values) {
		recipe.LexicasePool = recipe.Tournament
	}
	recipe.Finalists = values.Int(finalistsKey)
	recipe.Removal = values.Int(removalKey)
	recipe.Niches = values.Bool(nichesKey)

	// The recipe's other charges keep their ratio to that for a gene.
	scale := values.Float(geneCostKey) / recipe.GeneCost
	recipe.GeneCost = values.Float(geneCostKey)
	recipe.SolvedGeneCost *= scale
	recipe.ConditionCost *= scale

	factors, _ := ParseFactors(values.Text(OperatorsKey), operatorNames(r.mix)) // The spec has checked it.
	var mix []quick.Mutation
	for i, mutation := range recipe.Mutations {
		mutation.Share *= factors[i]
		if factors[i] > 0 {
			mix = append(mix, mutation)
		}
	}
	recipe.Mutations = mix
	if hasRoles(values) {
		return recipe.WithRoles()
	}
	return recipe
}
