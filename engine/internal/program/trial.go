package program

import (
	"fmt"
	"strings"

	"engram/engine/internal/core"
)

// ForTrial serves a program whose network attempts a [core.Trial]. manual says
// what to feed it and how to read it. printed is an expression, in both
// languages, for what it prints of an output y before squashing.
func ForTrial(problem core.Problem) (manual, printed string) {
	if problem.Info.Family == core.Cart {
		return "Inputs: the cart's position divided by 2.4 m, then the angles of the long and\nthe short pole divided by 36 degrees.\nOutput: the force on the cart, in newtons.",
			fmt.Sprintf("f(%s * tanh(y))", Number(core.MaxForce))
	}
	if named, ok := problem.Task.(interface{ Names() (_, _ []string) }); ok {
		inputs, outputs := named.Names()
		manual = fmt.Sprintf("Inputs: %s.\nOutputs, each on above 0.5: %s.\n", strings.Join(inputs, ", "), strings.Join(outputs, ", "))
	}
	labeller, labels := problem.Task.(interface {
		ExtraSteps() int
		ReadsNumbers() bool
	})
	switch {
	case problem.Info.Family == core.Maze:
		manual += "A wall is 1, a free square 0 and the cheese -1. reset is 1 on the first step of\neach attempt but the first. The mouse turns, then moves; left with right is no turn."
	case labels && labeller.ReadsNumbers():
		manual += fmt.Sprintf("Give it one number a line. After a sequence give it %d more line(s) with a\nzero; the last outputs are its answer.", labeller.ExtraSteps())
	case labels:
		manual += fmt.Sprintf("An input is 1 for its symbol, and otherwise 0. After a sequence give it %d more\nline(s) of zeros; the last outputs are its answer.", labeller.ExtraSteps())
	default:
		manual += "An input is 1 for its letter, and otherwise 0. The outputs say which letters may\ncome next."
	}
	return manual, "answer(y)"
}
