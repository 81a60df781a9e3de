package evolution

import (
	"slices"

	"engram/engine/methods/senn/internal/quick"
)

// An operatorNote tells a reader what an operator does. These are kept apart from the
// operators themselves, so that a program which only describes them links no search.
type operatorNote struct{ name, does string }

var (
	deleteGeneNote = operatorNote{"DeleteStateGene", "deletes one gene"}
	crossOverNote  = operatorNote{"CrossOverStateGenes", "takes each gene of two parents with probability 0.5"}
)

// paperOperators are in the order of [senn.Operators].
var paperOperators = []operatorNote{
	{"ChangeWeights", "changes most of the weights"},
	{"AddStateGene", "adds a random gene"},
	deleteGeneNote,
	{"ChangeStateCoeffs", "moves some genes' coefficients"},
	{"ChangeStateExps", "changes an exponent in most genes"},
	{"ChangeStateConds", "widens some conditions"},
	{"AddStateConds", "adds a condition to most genes"},
	crossOverNote,
}

// quickOperators are the usual ones of a [quick.Mix], in its order.
var quickOperators = []operatorNote{
	{"NudgeWeights", "moves one to three weights"},
	{"ShakeWeights", "adds a little noise to every weight"},
	{"RedrawWeight", "sets one weight to 0, or to a new random value"},
	{"ShakeNode", "adds noise to the weights of one node"},
	{"NudgeCoefficient", "moves one gene's coefficient"},
	{"AddGene", "adds a random gene, and s ← s too if its state had none"},
	deleteGeneNote,
	{"MoveExponent", "moves one exponent by 1"},
	{"AddCondition", "adds a threshold to one gene"},
	{"ChangeCondition", "moves, drops or adds one condition"},
	crossOverNote,
}

// furtherOperators are those that a [quick.Mix] may add, in its order.
var furtherOperators = []operatorNote{
	{"RoundCoefficient", "rounds one coefficient to a whole number"},
	{"AddGatedGene", "adds a random gene with a threshold"},
	{"RenewMemory", "replaces the genes of one free state by a new simple memory"},
	{"TakeNode", "copies one hidden node's weights from a second parent"},
	{"BlendWithMate", "moves all the weights towards a second parent's, or away from them"},
}

// operatorNames lists the mutations of a mix in their order, without linking them.
func operatorNames(mix quick.Mix) []string {
	names := namesOf(quickOperators)
	shares := []float64{mix.RoundCoefficient, mix.AddGatedGene, mix.RenewMemory, mix.TakeNode, mix.BlendWithMate}
	for i, share := range shares {
		if share > 0 {
			names = append(names, furtherOperators[i].name)
		}
	}
	return names
}

// DescribeOperator says what an operator of either preset does, in words that follow its
// name, such as "deletes one gene". It returns "" for an unknown name.
func DescribeOperator(name string) string {
	simplify := operatorNote{"simplify", "drops the genes and conditions that the winner can do without"}
	for _, note := range slices.Concat(paperOperators, quickOperators, furtherOperators, roleOperators, []operatorNote{simplify}) {
		if note.name == name {
			return note.does
		}
	}
	return ""
}

func namesOf(notes []operatorNote) []string {
	names := make([]string, len(notes))
	for i, note := range notes {
		names[i] = note.name
	}
	return names
}
