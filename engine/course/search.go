package course

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"engram/engine"
	"engram/engine/display"
	"engram/engine/method"
)

// A Search is the one that a hand-in claims.
type Search struct {
	Spec   engine.Spec
	Data   string // as [engine.Spec.Data] has it, since a spec loses that in JSON
	Record Record
	Timed  bool // [Rules.Patience] applies to it
}

// A Record is what a result says of its search. It leaves out seconds and steps, which
// measure the work of a machine and not the outcome.
type Record struct {
	Stop                method.Stop
	Evaluations         int
	SolvedAt, OptimalAt *int
	Digest              string // it stands for the model and its scores
	History             string // a hash of the learning curve, or "" if there is none
}

func recordOf(result engine.Result) Record {
	const longestStop = 20
	record := Record{
		Stop: method.Stop(cut(string(result.Stop), longestStop)), Digest: result.Digest,
		Evaluations: result.Evaluations, SolvedAt: result.SolvedAt, OptimalAt: result.OptimalAt,
	}
	if len(result.History) > 0 {
		record.History = hashOf(result.History)
	}
	return record
}

// StopAt returns the evaluations at which to interrupt the repeat. A search that gets
// there has already shown the claim to be false, whatever its budget.
func (s Search) StopAt() int { return s.Record.Evaluations + 1 }

// A comparison sets a field of a hand-in beside its true value.
type comparison struct {
	field          string
	claimed, truth any
}

func (c comparison) differs() bool { return spell(c.claimed) != spell(c.truth) }

// sentence tells both values. source says where the true one comes from.
func (c comparison) sentence(source string) string {
	return fmt.Sprintf("It claims %s %s, and %s %s.", c.field, shortValue(spell(c.claimed)), source, shortValue(spell(c.truth)))
}

// spell writes a value as a file has it.
func spell(value any) string {
	text, _ := json.Marshal(value) // A result's numbers are finite.
	return string(text)
}

// Conclude gives the finding its status, from the outcome of repeating its search as far as [Search.StopAt].
func (f Finding) Conclude(repeated engine.Result, err error) Finding {
	claimed, truth := f.Search.Record, recordOf(repeated)
	_, refused := errors.AsType[*engine.InputError](err)
	switch {
	case refused && f.Private:
		return f.with(Mismatch, "No search can run with its settings.")
	case refused:
		return f.with(Mismatch, sentence("no search can run with its settings: "+err.Error()))
	case errors.Is(err, context.Canceled) || truth.Stop == method.StopInterrupted:
		return f.with(Mismatch, fmt.Sprintf("It claims %s, and the search with its settings goes on past that.",
			display.Counted(claimed.Evaluations, "evaluation")))
	case err != nil:
		return f.onlyScored(sentence("its search could not be repeated: " + err.Error()))
	case claimed.Digest != truth.Digest:
		return f.with(Mismatch, "The search with its settings gives another model.")
	}
	for _, count := range []comparison{
		{"evaluations", claimed.Evaluations, truth.Evaluations},
		{"solvedAt", claimed.SolvedAt, truth.SolvedAt},
		{"optimalAt", claimed.OptimalAt, truth.OptimalAt},
		{"stop", claimed.Stop, truth.Stop},
	} {
		if count.differs() {
			return f.with(Mismatch, count.sentence("the search gives"))
		}
	}
	if claimed.History != "" && claimed.History != truth.History {
		return f.with(Mismatch, "Its history is not the learning curve of the search.")
	}

	f.Mark.Evaluations = &truth.Evaluations
	f.Mark.SolvedAt = truth.SolvedAt
	if f.Search.Spec.Get(ancestorKey) != "" {
		return f.with(Verified, "The search gives this model, but it started from an ancestor, whose making is not counted.")
	}
	return f.with(Verified, "The search gives this model.")
}

// TooSlow gives a finding its status once the time for it is up. The finding is zero if
// [Rules.Examine] has not returned.
func (r Rules) TooSlow(found Finding) Finding {
	limit := fmt.Sprintf("the limit of %s s", display.Number(r.Time().Seconds()))
	if found.Search == nil {
		return found.with(Unreadable, "It could not be read and scored within "+limit+".")
	}
	return found.onlyScored("Its search takes longer than " + limit + ".")
}
