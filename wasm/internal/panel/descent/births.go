package descent

import (
	"fmt"
	"slices"
	"strings"

	"engram/engine"
	"engram/engine/display"
	"engram/engine/method"
	"engram/wasm/internal/activity"
	"engram/wasm/internal/panel"
	"engram/wasm/internal/words"
)

// BirthsKind describes the panel of births.
var BirthsKind = panel.Kind{
	Name: panel.BirthsTab, Label: "Births", Place: panel.Side, Group: panel.Inside, NeedsWorld: true,
	Applies: func(env *panel.Env) bool { return env.ShowsSearch() && env.Shows(panel.Controls) && env.Lab.Breeds() },
	New:     func(env *panel.Env) panel.Panel { return &Births{Env: env, Genome: Genome{Name: "child"}} },
}

// mostChips bounds a row of candidates. A larger tournament shows its first few and its winner.
const mostChips = 12

// Births advances a search by one child, and tells that child's story.
type Births struct {
	*panel.Env
	Birth  *engine.Birth // that of the model in the picture, or nil
	Genome Genome
}

// A chip is one candidate of a tournament, or one round of lexicase selection.
type chip struct{ Text, Tip, Class string }

// Update implements [panel.Updater].
func (c *Births) Update() {
	take := c.Lab.Take()
	c.Birth = nil
	if take.Shown != nil {
		c.Birth = take.Shown.Source.Birth
	}
	if c.Birth != nil {
		c.Genome.Follow(take)
	}
}

func (c *Births) heading() string {
	switch {
	case c.Birth != nil && c.Birth.Island > 0:
		return fmt.Sprintf("Child %s, one of %s born on island %s, a copy of the population.",
			display.Count(c.Birth.Child.Number), display.Count(c.Birth.Batch), display.Count(c.Birth.Island))
	case c.Birth != nil:
		return "Child " + display.Count(c.Birth.Child.Number)
	case c.Lab.State() == activity.Running && c.Lab.Search().Progress.Snapshot.Founding:
		return "The first population is random, so births begin after it."
	case c.Lab.Busy():
		return "Pauses the search at its next child."
	default:
		return "Starts a search, and pauses at its first child."
	}
}

// score writes a member's score, as the search knows it.
func score(member method.Member) string { return words.Score(member.Fitness) }

// memberChips lists some members, and marks the one that was picked.
func memberChips(members []method.Member, picked *method.Member, class string) (chips []chip) {
	at := -1
	if picked != nil {
		at = slices.Index(members, *picked)
	}
	for i, member := range members {
		shown := chip{Text: score(member), Tip: fmt.Sprintf("Genome %s, with %s",
			display.Count(member.Number), display.Counted(member.Genes, "gene"))}
		if i == at {
			shown.Class = class
		}
		if i < mostChips-1 || i == at {
			chips = append(chips, shown)
		}
	}
	if hidden := len(members) - len(chips); hidden > 0 {
		chips = append(chips, chip{Text: fmt.Sprintf("and %d more", hidden), Class: "plain"})
	}
	return chips
}

func (c *Births) candidates() []chip {
	choice := c.Birth.Choice
	if choice.Pool == 0 {
		return memberChips(choice.Drawn, &c.Birth.Parent, "parent")
	}
	var chips []chip
	left := choice.Pool
	for _, round := range choice.Rounds {
		if round.Left < left { // A case in which all did equally well decides nothing.
			tip := "The least penalty there was " + words.Score(round.Penalty)
			chips = append(chips, chip{Text: fmt.Sprintf("%s → %d", round.Case, round.Left), Tip: tip})
		}
		left = round.Left
	}
	if len(chips) > 0 {
		chips[len(chips)-1].Class = "parent"
	}
	return chips
}

// choice says why the parent won.
func (c *Births) choice() string {
	choice, parent := c.Birth.Choice, c.Birth.Parent
	var text string
	switch drawn := max(choice.Pool, len(choice.Drawn)); {
	case drawn == 1:
		text = "One genome is drawn at random, and breeds whatever its score."
	case choice.Pool == 0:
		text = fmt.Sprintf("The best of %d random genomes wins.%s", drawn, c.tieBreak(choice.Drawn, parent, true))
	default:
		text = fmt.Sprintf("Of %d random genomes, each case in turn keeps the best.", drawn)
		if n := len(choice.Rounds); n > 0 && choice.Rounds[n-1].Left > 1 {
			text += fmt.Sprintf(" Chance picks one of the last %d.", choice.Rounds[n-1].Left)
		}
	}
	return text + finalists(choice)
}

// finalists says why the parent was preferred to the other winners, or is "" if there were none.
func finalists(choice method.Choice) string {
	if choice.Finalists <= 1 {
		return ""
	}
	children := "no child yet"
	if choice.Elders > 0 {
		children = "the fewest children (" + display.Count(choice.Elders) + ")"
	}
	return fmt.Sprintf(" Of %d finalists picked so, this one breeds, since its behaviour has had %s.", choice.Finalists, children)
}

// tieBreak explains a pick that the scores alone do not, or is "".
func (c *Births) tieBreak(members []method.Member, picked method.Member, wantsBest bool) string {
	isRival := func(other method.Member) bool {
		better, worse := picked.Fitness, other.Fitness
		if !wantsBest {
			better, worse = worse, better
		}
		return other.Cost != picked.Cost && !c.Task().Better(better, worse)
	}
	switch {
	case !slices.ContainsFunc(members, isRival):
		return ""
	case c.Birth.Scoring == "":
		return " Each gene counts against a genome."
	default:
		return " Genes and flaws count against a genome."
	}
}

func (c *Births) operators() string {
	text := describeOperators(c.Birth.Operators)
	if mate := c.Birth.Mate; mate != nil {
		text += " The second parent scores " + score(*mate) + "."
	}
	if change := c.Genome.Change().String(); strings.HasPrefix(change, "nothing") {
		text += " This time that changed nothing."
	}
	return text
}

// verdict compares the child with its parent.
func (c *Births) verdict() string {
	parent, child := c.Birth.Parent.Fitness, c.Birth.Child.Fitness
	switch {
	case c.Task().Better(child, parent):
		return "The child does better."
	case c.Task().Better(parent, child):
		return "The child does worse."
	default:
		return "They score the same."
	}
}

func (c *Births) rivals() []chip {
	if c.Birth.Fate != method.ReplacesLoser {
		return nil
	}
	return memberChips(c.Birth.Rivals, c.Birth.Leaver, "leaver")
}

// fate says who leaves the population, or why the child is turned away.
func (c *Births) fate() string {
	birth := c.Birth
	twin := func() string {
		rival := birth.Rivals[0]
		name := "Genome " + display.Count(rival.Number)
		if rival.Number == birth.Parent.Number {
			name = "Its parent"
		}
		return fmt.Sprintf("%s behaves alike, and one of each kind stays. It scores %s with %s, and the child %s with %d.",
			name, score(rival), display.Counted(rival.Genes, "gene"), score(birth.Child), birth.Child.Genes)
	}
	switch {
	case birth.Fate == method.TakesFreePlace:
		return "Nobody. The population has a free place, and the child takes it."
	case birth.Fate == method.ReplacesTwin && birth.Child.Cost == birth.Rivals[0].Cost:
		return twin() + " That counts as a tie, so the child takes its place."
	case birth.Fate == method.ReplacesTwin:
		return twin() + c.tieBreak(birth.Rivals, birth.Child, true) + " The child takes its place."
	case birth.Fate == method.LosesToTwin:
		return twin() + c.tieBreak([]method.Member{birth.Child}, birth.Rivals[0], true) + " The child is turned away."
	case birth.Fate == method.BornTooLate:
		return "The child is turned away, since the search has just started afresh with a new population."
	case len(birth.Rivals) == 1:
		return "One genome is drawn at random, and makes way for the child whatever its score."
	default:
		return fmt.Sprintf("The worst of %d random genomes makes way.%s",
			len(birth.Rivals), c.tieBreak(birth.Rivals, *birth.Leaver, false))
	}
}
