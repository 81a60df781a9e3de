package nk

import "engram/engine/method"

// An Ensemble is a trained model whose probes can be switched on and off.
type Ensemble interface {
	method.Model
	// Selection describes the model's landscape, and its choice of probes.
	Selection() Selection
	// Reselect returns a model that differs only in the probes that are on and
	// in how many outputs it keeps. It marshals as a result's model.
	Reselect(bits []int, top int) (any, error)
}

// Selection is what the page shows of an [Ensemble]: its landscape, the choice
// that was made on it, and other choices to compare with that one.
type Selection struct {
	N    int  `json:"n"`
	K    int  `json:"k"`
	Wrap bool `json:"wrap"`
	Top  int  `json:"top"` // how many outputs the ensemble keeps
	// Tables are as [NewLandscape] takes them. No score is negative, and an entry
	// that was not run is 0.
	Tables [][]float64 `json:"tables"`

	Chosen  Bits      `json:"chosen"`  // the model's own selection
	Entries []int     `json:"entries"` // the entry of each table that Chosen picks
	Alphas  []float64 `json:"alphas"`  // each output's weight, or 0 if it is not kept

	Optimum Bits `json:"optimum"`
	AllOn   Bits `json:"allOn"`
	Random  Bits `json:"random"`
	// Single turns on the probes of the best entry of any table, and no others.
	// That entry belongs to SingleOutput, so a top of 1 keeps that output alone.
	Single       Bits `json:"single"`
	SingleOutput int  `json:"singleOutput"`

	// Steps are those of [Landscape.Explain], with −1 for −∞, which JSON lacks.
	Steps []SelectionStep `json:"steps"`
}
