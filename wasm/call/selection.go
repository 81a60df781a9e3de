package call

import (
	"encoding/json"

	"engram/engine/methods/nk"
	"engram/engine/task"
)

// The calls about NK ensembles and the cart.
var (
	// Selection describes an ensemble's choice of probes.
	Selection = Call[Subject, nk.Selection]{"selection"}
	// Reselect answers with an ensemble's model under another choice.
	Reselect = Call[Rechoice, json.RawMessage]{"reselect"}
	// Trials tests an ensemble under each of some choices.
	Trials = Call[Rechoices, []*task.Test]{"trials"}
	// Starts tells which of the cart's test starts a model survives.
	Starts = Call[Subject, []bool]{"starts"}
)

// Choice is the probes that are on, and how many outputs the ensemble keeps.
type Choice struct {
	Bits []int
	Top  int
}

// Rechoice is an ensemble and another choice for it.
type Rechoice struct {
	Subject Subject
	Choice  Choice
}

// Rechoices is an ensemble and several choices for it.
type Rechoices struct {
	Subject Subject
	Choices []Choice
}
