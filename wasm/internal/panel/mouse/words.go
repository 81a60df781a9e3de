package mouse

import (
	"fmt"

	"engram/engine/display"
	"engram/engine/tasks/maze"
)

// Progress says how far the round has got.
func (g *Game) Progress() string {
	attempts := g.walked.Attempts
	if len(attempts) == 0 {
		return "Loading…"
	}
	now := attempts[len(attempts)-1]
	text := fmt.Sprintf("Round %d of %d", len(g.Rounds)+1, len(g.Order))
	if all := len(g.limits); all > 1 {
		text += fmt.Sprintf(" · attempt %d of %d", len(attempts), all)
	}
	return fmt.Sprintf("%s · step %s of %s", text, display.Count(now.Steps), display.Count(now.Limit))
}

// News tells what the last move led to, if it was more than a step.
func (g *Game) News() string {
	attempts := g.walked.Attempts
	switch n := len(attempts); {
	case g.walked.Bumped:
		return "Bump! That was a wall."
	case n < 2 || attempts[n-1].Steps > 0:
		return ""
	case attempts[n-2].Found:
		return "Cheese! You are back at the start. Find it again, in the same place."
	default:
		return "Out of steps. You are back at the start, and the cheese has not moved."
	}
}

// Row is a line of the scores: the visitor's, and the network's.
type Row struct{ Label, Yours, Theirs string }

// Scores compares the round that has just ended, and all so far.
func (g *Game) Scores() (rows []Row) {
	if g.rivals == nil {
		return nil
	}
	last := g.lastRound()
	theirs := g.rivals[last.Scene.Case]
	for i, attempt := range last.Attempts {
		rows = append(rows, Row{fmt.Sprint("Attempt ", i+1), describe(attempt), describe(theirs[i])})
	}
	rows = append(rows, Row{"Penalty", display.Count(penalty(last.Attempts)), display.Count(penalty(theirs))})
	if len(g.Rounds) > 1 {
		yours, theirs := g.totals()
		rows = append(rows, Row{fmt.Sprintf("In %d rounds", len(g.Rounds)), display.Count(yours), display.Count(theirs)})
	}
	return rows
}

// Verdict compares the penalties of every round so far.
func (g *Game) Verdict() string {
	if g.rivals == nil {
		return "Scoring the network…"
	}
	yours, theirs := g.totals()
	scope := "So far"
	if len(g.Rounds) == len(g.Order) {
		scope = "Over the whole task"
	}
	standing := "you are level with the network"
	if yours < theirs {
		standing = "you beat the network"
	} else if yours > theirs {
		standing = "the network beats you"
	}
	return fmt.Sprintf("%s %s: your penalty is %s against its %s.", scope, standing, display.Count(yours), display.Count(theirs))
}

func (g *Game) totals() (yours, theirs int) {
	for _, round := range g.Rounds {
		yours += penalty(round.Attempts)
		theirs += penalty(g.rivals[round.Scene.Case])
	}
	return yours, theirs
}

func penalty(attempts []maze.Attempt) (sum int) {
	for _, attempt := range attempts {
		sum += attempt.Penalty
	}
	return sum
}

func describe(attempt maze.Attempt) string {
	text := "no cheese"
	if attempt.Found {
		text = display.Counted(attempt.Steps, "step")
	}
	if attempt.Bumps > 0 {
		text += ", " + display.Counted(attempt.Bumps, "bump")
	}
	return text
}
