package method_test

import (
	"fmt"

	"engram/engine/method"
	"engram/engine/param"
)

// A search spends evaluations, and tells the run of each model that is its best so
// far. This one tries a list of models whose losses are known.
func ExampleRun() {
	// The engine makes the run, and gives it to Method.Search.
	values := param.NewValues(map[string]string{method.BudgetKey: "4"})
	run := &method.Run{Problem: method.Problem{Values: values}}

	losses := []float64{5, 7, 0.5, 2, 0}
	for model := 0; run.Remaining() > 0; model++ {
		run.Spend(1, 0)
		candidate := method.Candidate{Model: model, Fitness: losses[model], Solved: losses[model] < 1}
		if run.Updates == 0 || candidate.Beats(run.Best, run.Info) {
			run.SetBest(candidate)
		}
	}
	fmt.Println("best model:", run.Best.Model)
	fmt.Println("solved at:", run.SolvedAt)
	fmt.Println("history:", run.History)
	// Output:
	// best model: 2
	// solved at: 3
	// history: [[1 5] [3 0.5]]
}
