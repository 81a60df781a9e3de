package nk

import "engram/engine/method"

// An Ensemble is a model whose probes can be switched on and off.
type Ensemble interface {
	method.Model
	// Selection describes the model's landscape, and its choice of probes.
	Selection() Selection
	// Reselect returns a model that differs only in the probes that are on and
	// in how many outputs it keeps. It marshals as a result's model.
	Reselect(bits []int, top int) (any, error)
}

// Selection is an ensemble's NK landscape, the choice made on it, and other
// choices to compare with that. Output i reads probes i to i+K, modulo N.
type Selection struct {
	N    int  `json:"n"`
	K    int  `json:"k"`
	Wrap bool `json:"wrap"`
	Top  int  `json:"top"` // how many outputs the ensemble keeps
	// Tables has each output's score under each setting of its probes: bit j of
	// an entry's index is probe i+j. An entry that was not run is 0.
	Tables [][]float64 `json:"tables"`

	Chosen  Bits      `json:"chosen"`  // the model's own
	Entries []int     `json:"entries"` // the entry of each table that Chosen picks
	Alphas  []float64 `json:"alphas"`  // each output's weight; 0 outside the top

	Optimum Bits `json:"optimum"`
	AllOn   Bits `json:"allOn"`
	Random  Bits `json:"random"`
	// Single turns on the probes of the best entry of any table, which is that
	// of SingleOutput, and no others. With a top of 1 it is that output alone.
	Single       Bits `json:"single"`
	SingleOutput int  `json:"singleOutput"`

	// Steps is the dynamic programme that finds Optimum, one step an output. On
	// a ring it is the best of the 2^K passes, which fixes the first K probes.
	Steps []SelectionStep `json:"steps"`
}

// Bits is one selection of probes.
type Bits struct {
	Bits      []int   `json:"bits"`      // 1 for each probe that is on, else 0
	Objective float64 `json:"objective"` // Σ fᵢ(x), over all outputs
}

// SelectionStep is the dynamic programme just after it has added output i. A
// state is a setting of probes i+1 to i+K, the first in its lowest bit.
type SelectionStep struct {
	// Best is the greatest sum of outputs 0 to i that ends in each state, or −1
	// if the state contradicts the pass's first K probes.
	Best []float64 `json:"best"`
	// Via is the entry of table i that gives each Best. Its lowest bit is probe
	// i, and its lowest K bits are the state of the step before.
	Via []int `json:"via"`
	// State is the one that the backtrack passes through.
	State int `json:"state"`
}
