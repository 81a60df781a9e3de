package papers

import (
	"fmt"
	"strconv"

	"engram/engine/display"
)

// MontanaTable is Table 1 of the state-enhanced paper, with the three settings without hidden
// nodes from its §4.1.4 and §4.2.4.
var MontanaTable = Table{
	Name:  "montana",
	Title: "Table 1, with the search as published",
	Legend: "Each row has ten runs. A correct run solves every training case. An optimal one also passes the test, " +
		"and in a maze wastes no step. Evaluations are a mean over the correct runs. " +
		"* They count to the best training score, over the runs that reach it. † The paper's text says 1. " +
		"‡ Our budget is far below the paper's mean, so unsolved runs say nothing of the paper.",
	Subject:   "Task",
	Published: []string{"Correct", "Optimal", "Evaluations"},
	Rows: []Row{
		paperRow("Majority", "majority", "10", "9", "13,000"),
		paperRow("Majority, one extra step", "majority&extra-steps=1&max-evaluations=70000", "10", "9", "13,000"),
		paperRow("Majority, no hidden nodes", "majority&hidden=0", "9", "1", "47,000"),
		paperRow("Two in a row", "two-in-a-row&max-evaluations=60000", "10", "10", "63,000"),
		paperRow("Two in a row, no hidden nodes", "two-in-a-row&hidden=0&max-evaluations=70000", "10", "10", "75,000"),
		paperRow("Three in a row", "three-in-a-row&max-evaluations=1500000", "10", "10", "850,000"),
		paperRow("Three in a row, no hidden nodes", "three-in-a-row&hidden=0&max-evaluations=300000", "8", "8", "350,000"),
		paperRow("aⁿbⁿcⁿ ‡", "anbncn&max-evaluations=200000", "10†", "0", "2,300,000"),
		toOptimum(paperRow("T-maze signal", "t-maze-signal&max-evaluations=600000", "9", "7", "320,000")),
		toOptimum(paperRow("T-maze counting", "t-maze-counting&max-evaluations=1500000", "10", "7", "1,250,000")),
		paperRow("Many branches", "many-branch&max-evaluations=400000", "9", "0", "800,000"),
		toOptimum(paperRow("T-maze exploration", "t-maze-exploration", "10", "6", "1,900,000")),
		paperRow("Double T-maze", "double-t-maze&max-evaluations=1000000", "8", "0", "3,000,000"),
		paperRow("Three branches", "three-branch&max-evaluations=3000000", "7", "0", "2,800,000"),
	},
	ours: []column{correctColumn, optimalColumn, {"Evaluations", meanEvaluations}, budgetColumn, cutOffColumn, timeColumn},
	note: func(r Result) string {
		return fmt.Sprintf("Of our %d runs with these settings, %d were correct and %d optimal within %s evaluations.",
			r.Runs, r.Solved, r.Optimal, display.Count(budgetOf(r.Setting)))
	},
}

// MontanaQuick has our own search on the tasks of [MontanaTable].
var MontanaQuick = Table{
	Name:  "montana-quick",
	Title: "The same tasks, with our own search",
	Legend: "Each row has twenty runs of the quick preset. " +
		"Evaluations are the median to a first solution, with its 95% interval.",
	Subject: "Task",
	Rows: []Row{
		quickRow("Majority", "majority"),
		quickRow("Two in a row", "two-in-a-row"),
		quickRow("Three in a row", "three-in-a-row"),
		quickRow("aⁿbⁿcⁿ", "anbncn"),
		quickRow("T-maze signal", "t-maze-signal"),
		quickRow("T-maze counting", "t-maze-counting"),
		quickRow("Many branches", "many-branch"),
		quickRow("T-maze exploration", "t-maze-exploration"),
		quickRow("Double T-maze", "double-t-maze"),
		quickRow("Three branches", "three-branch"),
	},
	ours: []column{
		correctColumn, optimalColumn,
		{"Evaluations", func(_ Row, r Result) string { return r.ToSolve.Median.Text() }},
		budgetColumn, timeColumn,
	},
}

var (
	correctColumn = column{"Correct", func(_ Row, r Result) string { return strconv.Itoa(r.Solved) }}
	optimalColumn = column{"Optimal", func(_ Row, r Result) string { return strconv.Itoa(r.Optimal) }}
	budgetColumn  = column{"Budget", func(_ Row, r Result) string { return display.Count(budgetOf(r.Setting)) }}
	cutOffColumn  = column{"Cut off by it", func(_ Row, r Result) string { return strconv.Itoa(r.Runs - r.ToEnd.Runs) }}
)

// paperRow takes a task's name with any further keys, and the paper's figures.
func paperRow(label, task string, published ...string) Row {
	return Row{Label: label, Keys: "task=" + task + "&preset=paper", Seeds: "1-10", Published: published}
}

func quickRow(label, task string) Row {
	return Row{Label: label, Keys: "task=" + task + "&preset=quick", Seeds: "1-20"}
}

// toOptimum marks a row whose evaluations count to the best training score.
func toOptimum(row Row) Row {
	row.Label += " *"
	row.toOptimum = true
	return row
}

func meanEvaluations(row Row, r Result) string {
	if row.toOptimum {
		return r.ToOptimum.mean()
	}
	return r.ToSolve.mean()
}
