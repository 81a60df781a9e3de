package controller

import (
	"fmt"

	"engram/engine/display"
	"engram/engine/method"
	"engram/engine/methods/nk/internal/selector"
	"engram/engine/param"
	"engram/engine/task"
)

// table1 is the paper's mean and standard deviation of the score of 625, by n, k and top.
var table1 = map[[3]int][2]int{
	{20, 2, 20}: {229, 160}, {20, 3, 20}: {304, 154}, {20, 4, 20}: {321, 151}, {20, 5, 20}: {377, 126},
	{100, 2, 100}: {323, 115}, {100, 3, 100}: {396, 108}, {100, 4, 100}: {437, 83},
	{100, 2, 20}: {450, 79}, {100, 3, 20}: {478, 56}, {100, 4, 20}: {490, 48},
}

const gravityNote = "The paper describes upright poles. A copy of its authors' program, whose result files match Table 1, " +
	"has gravity's sign reversed, so the poles hang down: an easy slip in these equations. " +
	"Engram reproduces the table with hanging poles. With upright ones, a single round of selection does not balance them."

// Notes implements [method.Method].
func (Method) Notes(_ task.Info, values param.Values) method.Notes {
	shape, top, hanging := selector.ShapeOf(values), values.Int("top"), values.Text("physics") == "hanging"
	entries := shape.Outputs() * shape.Entries()
	notes := method.Notes{How: []string{
		fmt.Sprintf("The cart's position and the poles' angles feed a reservoir of %d randomly wired units, which never learn. "+
			"Their echoes of the last few steps stand in for the speeds that the network cannot see.", values.Int("reservoir")),
		fmt.Sprintf("%d probes read the reservoir, and each output reads %d of them. Every output tries to control the cart alone, "+
			"under each on-or-off setting of its probes. That fills %s table entries.", shape.N, shape.K+1, display.Count(entries)),
		fmt.Sprintf("%s The force is the mean of the best %d outputs, weighted by their scores.", map[string]string{
			selector.Exact:  fmt.Sprintf("From the tables alone, dynamic programming finds the best of all 2^%d selections of probes.", shape.N),
			selector.All:    "For comparison, this run selects nothing and turns every probe on.",
			selector.Random: "For comparison, this run turns each probe on or off at random.",
		}[values.Text("selection")], top),
	}}

	if values.Preset() == param.Quick {
		notes.How = append(notes.How, quickHow)
		notes.Differences = []string{
			"This is Engram's variant. It has many rounds with mutation, linear probes, a small quiet reservoir and many training starts; " +
				"the paper has one round on fixed weights, from one start. Selection beats chance here, but the rounds do most of the work.",
			gravityNote,
		}
		notes.Caveat = "Trained from many starts, which is help that the published controllers did not have."
		notes.Published = "Trained from one start, published controllers survive 286 to 300 of the 625 starts with upright poles."
		if hanging {
			notes.Published = "With hanging poles and one training start, the paper's best ensembles survive 490 of the 625 starts on average."
		}
		return notes
	}

	notes.Differences = []string{
		gravityNote,
		"Where the text and the program differ, the defaults follow the program: a spectral radius of 0.6 and not 0.95, " +
			"outputs with a bias and without Eq. 6, and a tenth of the printed fitness. The ensemble omits the 1/N of Eq. 2, since its weights already add up to 1.",
	}
	if !hanging {
		notes.Published = "The paper's Table 1 was measured with hanging poles, so it has no figure for this run."
		return notes
	}
	notes.Caveat = "The poles hang down, which is far easier than balancing them: with no force at all, 125 of the 625 starts survive."
	if row, ok := table1[[3]int{shape.N, shape.K, top}]; ok && shape.Wrap {
		notes.Published = fmt.Sprintf("With this n, k and top, the paper's ensembles survive %d ± %d of the 625 starts, after %s evaluations.",
			row[0], row[1], display.Count(entries))
		notes.Evaluations = entries
	} else {
		notes.Published = "In the paper's Table 1, ensembles survive from 229 to 490 of the 625 starts on average, depending on n, k and top."
	}
	return notes
}

const quickHow = "Then every probe is replaced by a mutant of one of those outputs, and a new round begins from new starts. " +
	"Every few rounds the ensemble tries 50 fixed starts, and the best so far is kept. Its fitness is the number that it survives, plus a fraction for steadiness."
