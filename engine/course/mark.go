package course

import (
	"fmt"

	"engram/engine/display"
	"engram/engine/task"
)

// Status is what marking found. A hand-in gets the first that applies.
type Status string

// The statuses.
const (
	Unreadable Status = "unreadable" // it is not a result
	OffTask    Status = "off-task"   // its task or a locked key differs from the challenge's
	Mismatch   Status = "mismatch"   // it claims a score or a count that does not hold
	Scored     Status = "scored"     // its model was scored afresh, but no search can be repeated
	Verified   Status = "verified"   // running its spec again gives its model, scores and counts
)

// Statuses lists them from the best to the worst.
var Statuses = []Status{Verified, Scored, Mismatch, OffTask, Unreadable}

// A Mark is one row of a class's table. It never has a figure on the file's word: the
// scores are those of the model, and the counts are those of the repeated search. A
// figure that marking has not established is nil.
type Mark struct {
	File        string   `json:"file"`
	Student     string   `json:"student"`
	Status      Status   `json:"status"` // "" until marking has come to an end
	Reason      string   `json:"reason"`
	Fitness     *float64 `json:"fitness"`
	Solved      *bool    `json:"solved"`
	Evaluations *int     `json:"evaluations"`
	SameAs      []string `json:"sameAs"` // the other files that hold the same model

	Optimal  *bool      `json:"optimal"`
	Test     *task.Test `json:"test"`
	SolvedAt *int       `json:"solvedAt"`
	// Settings has the seed, and each key that differs from the challenge's or else from
	// its default, as in "seed=7 population=50".
	Settings string `json:"settings"`
}

// Outcome sums up the model's scores in a word or two, or is "" if there are none.
func (m Mark) Outcome() string {
	switch {
	case m.Solved == nil || m.Optimal == nil:
		return ""
	case *m.Optimal:
		return "optimal"
	case *m.Solved:
		return "solved"
	default:
		return "not solved"
	}
}

// TestScore tells the score on the held-out test, or is "" if there is none.
func (m Mark) TestScore() string {
	switch {
	case m.Test == nil:
		return ""
	case m.Test.Errors != nil:
		return "NRMSE " + display.Rounded(m.Test.NRMSE, 3)
	default:
		return fmt.Sprintf("%s of %s", display.Count(m.Test.Passed), display.Count(m.Test.Cases))
	}
}

// A Finding is a mark, with what is needed to finish it and to compare it with others.
type Finding struct {
	Mark Mark
	// Search is the one that must be repeated before the mark has a status, or nil.
	Search *Search
	// ModelHash is the same for files that hold the same model, or "" if there is no model.
	ModelHash string
	// Private says that the file is a run on somebody's own series or sequences.
	Private bool
}

// Unread returns the finding on a file that cannot be read or scored.
func Unread(cause error) Finding {
	return Finding{}.with(Unreadable, sentence(cause.Error()))
}

// with returns the finding with its last word.
func (f Finding) with(status Status, reason string) Finding {
	f.Mark.Status = status
	f.Mark.Reason = reason
	f.Search = nil
	return f
}
