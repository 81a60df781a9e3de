package engine

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"

	"engram/engine/input"
	"engram/engine/method"
	"engram/engine/task"
)

// Format is the version of results and saved files.
const Format = 1

// MaxFileBytes limits a saved result.
const MaxFileBytes = 32 << 20

// Result is the outcome of a run. As JSON it is the command line's output, a
// saved file, the page's done message and a line of a study.
type Result struct {
	Format  int         `json:"format"`
	Version string      `json:"version"` // the release that ran it
	Spec    Spec        `json:"spec"`
	Stop    method.Stop `json:"stop,omitempty"` // empty for a model that no search made

	Solved      bool  `json:"solved"`
	Optimal     bool  `json:"optimal"`
	Evaluations int   `json:"evaluations"`
	SolvedAt    *int  `json:"solvedAt"`  // evaluations until the first solution
	OptimalAt   *int  `json:"optimalAt"` // evaluations until the best possible training score
	Steps       int64 `json:"steps"`     // network steps computed by the search

	Fitness float64      `json:"fitness"`
	History [][2]float64 `json:"history"` // evaluations and the best fitness so far, thinned
	Test    *task.Test   `json:"test"`    // nil if the task holds nothing out
	Summary string       `json:"summary"` // the scores in words

	Model   json.RawMessage `json:"model,omitempty"` // nil if it was left out as private
	Digest  string          `json:"digest"`          // a hash of the model and its scores
	Seconds float64         `json:"seconds"`         // the search's wall time, without pauses

	// PlannedSeeds is all the seeds that the run's study set out to run, such as
	// "1-30". It lets a report tell that runs are missing. A lone run has none.
	PlannedSeeds string `json:"plannedSeeds,omitempty"`
	// PlannedSettings does the same for that study's settings. It has a short hash
	// of each, separated by commas, with the run's own setting first.
	PlannedSettings string `json:"plannedSettings,omitempty"`

	// Student is the name that was typed when the result was handed in for a challenge.
	Student string `json:"student,omitempty"`

	// Data is the user's series or sequences. Their own copy has it; [Result.Public]
	// makes a copy for others.
	Data string `json:"data,omitempty"`
	// Calendar has the dates of a series, its column's name and the positions that were
	// filled in. Future is the forecast past its end. Both are as private as Data.
	Calendar json.RawMessage `json:"calendar,omitempty"`
	Future   []task.Forecast `json:"future,omitempty"`
	// Scene is how the saver was viewing the model, if not in the default way.
	Scene *Scene `json:"scene,omitempty"`
}

// PackedData returns the result's data with its calendar, as [Spec.Data] does.
func (r Result) PackedData() string { return input.Pack(r.Data, r.Calendar) }

// SetData sets the result's data and calendar from a text such as [Spec.Data] returns.
func (r *Result) SetData(packed string) { r.Data, r.Calendar = input.Unpack(packed) }

// Repeatable reports whether this program must get the result's bits by running its spec.
// Another release may search in another way.
func (r Result) Repeatable() bool { return r.Version == "" || r.Version == Version }

// WithoutSearch returns the model and its scores, with no record of a search.
func (r Result) WithoutSearch() Result {
	r.Stop = ""
	r.Evaluations = 0
	r.SolvedAt = nil
	r.OptimalAt = nil
	r.Steps = 0
	r.Seconds = 0
	r.History = [][2]float64{}
	return r
}

// Rescore evaluates the model afresh on the spec's task and its held-out test.
// The record of the search stays as it is.
func (r Result) Rescore() (Result, error) {
	return r.rescore(func(m *Model) (task.Assessment, error) { return m.Assess(), nil })
}

// rescore is [Result.Rescore], with a way to assess the model.
func (r Result) rescore(assess func(*Model) (task.Assessment, error)) (Result, error) {
	model, err := Load(r.Spec, r.Model)
	if err != nil {
		return Result{}, err
	}
	r.Model, err = model.prepared.save(model.prepared.network)
	if err != nil {
		return Result{}, err
	}
	scores, err := assess(model)
	if err != nil {
		return Result{}, err
	}
	r.Fitness = scores.Fitness
	r.Solved = scores.Solved
	r.Optimal = scores.Optimal
	r.Test = scores.Test
	r.Summary = scores.Summary
	r.Future = scores.Future

	// A file that was written by hand may lack any of these.
	r.Format = Format
	r.SetData(r.Spec.data)
	if r.Version == "" {
		r.Version = Version
	}
	if r.History == nil {
		r.History = [][2]float64{}
	}
	r.Digest, err = r.digest()
	return r, err
}

// digest hashes the model as a value, so that a tool that reorders its fields
// or respells its numbers, as JavaScript does, leaves the digest alone. The
// encoding is left out, so that a link, which never has it, gives the same digest.
func (r Result) digest() (string, error) {
	var model any
	if err := json.Unmarshal(WithoutEncoding(r.Model), &model); err != nil {
		return "", input.KeyErrorf(modelKey, "holds a number that is out of range")
	}
	text, err := json.Marshal([]any{model, r.Fitness, r.Solved, r.Optimal, r.Test})
	return shortHash(text), err
}

// shortHash returns the first 16 hexadecimal digits of the SHA-256 of some bytes.
func shortHash(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:8])
}
