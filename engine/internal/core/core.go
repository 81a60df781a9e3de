// Package core is what tasks and methods agree on: parameter tables, networks
// and the trials that score them, runs and their jobs, and replays. Tasks and
// methods import it, and never each other.
package core

import "encoding/json"

// Family groups the tasks that share a picture and an interface to methods.
type Family string

// The families of tasks.
const (
	Maze     Family = "maze"
	Sequence Family = "sequence"
	Cart     Family = "cart"
	Series   Family = "series"
)

// The presets.
const (
	Quick = "quick" // the best recipe we know
	Paper = "paper" // as published
)

// TaskInfo describes a task to people.
type TaskInfo struct {
	Name    string `json:"name"`
	Title   string `json:"title"`
	Summary string `json:"summary"` // one sentence: what must be learned
	Family  Family `json:"family"`
	Method  string `json:"method"`           // the default: that of the task's paper
	Measure string `json:"measure"`          // what fitness is, as the label of an axis
	Higher  bool   `json:"higher,omitempty"` // a higher fitness is better
	// Input names what the user must bring, such as "a CSV file with a column
	// of numbers". It is empty for a built-in task.
	Input string `json:"input,omitempty"`
}

// Better reports whether fitness a beats fitness b.
func (t TaskInfo) Better(a, b float64) bool {
	if t.Higher {
		return a > b
	}
	return a < b
}

// TaskKind is a task's line in the catalogue.
type TaskKind struct {
	TaskInfo
	Params []Param

	// Reader reads the user's file. It is nil for a built-in task.
	Reader DataReader
	// DataKey is the key of Params that carries the file's content. If it is
	// empty, that is too large or private for a spec, which gets its hash.
	DataKey string

	// Check refuses values that are each in range but do not fit together. It
	// is quick, and may be nil.
	Check func(Values) error
	// New builds the task, which implements [Trial] or the interface of its
	// family. data is [Reading.Data], or empty. It may come from a saved file,
	// which anyone may have written.
	New func(values Values, data string) (any, error)
}

// Problem is a task with everything that shapes a run on it.
type Problem struct {
	Info   TaskInfo
	Values Values
	Task   any // from [TaskKind.New]; not safe for concurrent use
}

// MethodInfo describes a method to people.
type MethodInfo struct {
	Name     string   `json:"name"`
	Title    string   `json:"title"`
	Summary  string   `json:"summary"`
	Source   string   `json:"source"` // the paper, as a citation
	Families []Family `json:"families"`
}

// Notes tell a reader what a run does and how it compares with its paper.
type Notes struct {
	How         []string // how it works, a short paragraph each
	Differences []string // where this run departs from the paper, and why
	Published   string   // the paper's result on this task, as a sentence; or empty
	Evaluations int      // the paper's count of evaluations, to mark on a curve; or 0
	Caveat      string   // what must be said beside the score; or empty
}

// A Method trains models for some families of tasks. It holds no state.
type Method interface {
	Info() MethodInfo
	// Params is the method's table for a task and preset. It includes [Budget].
	Params(task TaskInfo, preset string) []Param
	// Check refuses values that are each in range but do not fit together.
	Check(task TaskInfo, values Values) error
	Notes(task TaskInfo, values Values) Notes

	// Search trains, and crowns at least one champion before it first reports.
	Search(run *Run) (Stop, error)
	// NewWorker returns what does the jobs that Search submits.
	NewWorker(problem Problem) (Worker, error)
	// Load checks a saved model, which anyone may have written, and readies it.
	Load(problem Problem, model json.RawMessage) (Model, error)
}

// A Model is a trained network on its task.
type Model interface {
	// Assess scores the model afresh, on the training cases and the held-out test.
	Assess() Assessment
	// Replay runs the readable implementation on one case.
	Replay(scene Scene) (*Replay, error)
}

// Assessment is how good a model is. All its numbers are finite.
type Assessment struct {
	Fitness float64
	Solved  bool
	Optimal bool
	Test    *Test  // nil if the task holds nothing out
	Summary string // one or two sentences: "Finds the cheese in all 6 mazes with no wasted step."
	Starts  []bool // on the cart, whether each of the test's starts is survived
}

// Test is a model's score on cases that the search never saw.
type Test struct {
	Passed int `json:"passed"`
	Cases  int `json:"cases"`
	*Errors
}

// Errors are a forecast's errors. For a series, Test counts the free runs that
// beat persistence.
type Errors struct {
	NRMSE       float64 `json:"nrmse"`       // of free runs: root-mean-square error over the target's standard deviation
	MSE         float64 `json:"mse"`         // of free runs
	OneStep     float64 `json:"oneStep"`     // NRMSE one step ahead
	Persistence float64 `json:"persistence"` // NRMSE of "the same as last time"
}
