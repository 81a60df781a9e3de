package course

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode"

	"engram/engine"
	"engram/engine/display"
	"engram/engine/input"
	"engram/engine/load"
	"engram/engine/method"
)

// MaxNameLength limits a student's name, in characters.
const MaxNameLength = 100

// Examine reads a hand-in and scores its model. The finding has a status, or else a search to repeat.
func (r Rules) Examine(file []byte) Finding {
	claim, err := engine.ParseResult(file)
	if err != nil {
		return Unread(explainUnread(file, err))
	}
	found := Finding{Private: claim.Spec.Private()}
	found.Mark.Student = cut(claim.Student, MaxNameLength)
	departure := ""
	if r.Challenge != nil {
		departure = r.Challenge.Departure(claim.Spec)
	}
	_, err = engine.Load(claim.Spec, claim.Model)
	switch {
	case err != nil && found.Private && departure != "":
		return found.with(OffTask, departure)
	case err != nil && found.Private:
		return found.with(Unreadable, "Its model cannot be scored: it needs private data that the file lacks, or is damaged.")
	case err != nil:
		return found.with(Unreadable, sentence(err.Error()))
	}

	changes := r.changedKeys(claim.Spec)
	found.ModelHash = hashOfModel(claim.Model)
	found.Mark.Settings = describeSettings(claim.Spec, changes)
	if departure != "" {
		return found.with(OffTask, departure) // A score on another task would only mislead.
	}
	fresh, err := claim.Rescore()
	if err != nil {
		return found.with(Unreadable, sentence(err.Error()))
	}
	found.Mark.Fitness = &fresh.Fitness
	found.Mark.Solved = &fresh.Solved
	found.Mark.Optimal = &fresh.Optimal
	found.Mark.Test = fresh.Test
	if reason := falseScore(file, claim, fresh); reason != "" {
		return found.with(Mismatch, reason)
	}
	return r.planSearch(found, claim, changes)
}

// ErrEmpty is the cause of an empty file's status.
var ErrEmpty = errors.New("not an Engram result: it is empty")

// explainUnread words the refusal of a file without quoting anything that may be private.
func explainUnread(file []byte, err error) error {
	switch {
	case errors.Is(err, engine.ErrFileTooLarge):
		return err
	case len(bytes.TrimSpace(file)) == 0:
		return ErrEmpty
	case bytes.HasPrefix(file, []byte("PK\x03\x04")):
		return errors.New("not an Engram result: it is an archive or an office document; unpack an archive first")
	case !bytes.Contains(file, []byte("{")):
		return errors.New("not an Engram result: it holds no JSON")
	case bytes.Contains(file, []byte(`"data-hash"`)):
		return errors.New("it is a run on private data, and is damaged or lacks its model")
	default:
		return err
	}
}

// claimsSearch reports whether a result has any trace of a search. Deleting one field
// must not spare the others their check.
func claimsSearch(claim engine.Result) bool {
	return claim.Stop != "" || claim.Evaluations != 0 || claim.SolvedAt != nil || claim.OptimalAt != nil
}

// falseScore names a score that a file claims and its model does not have, or returns "".
// A saved model scores the same in every release, so no version excuses one.
func falseScore(file []byte, claim, fresh engine.Result) string {
	// A file that was written by hand may leave its scores out.
	var given map[string]bool
	if !claimsSearch(claim) {
		given, _ = engine.ResultFields(file) // The file has been parsed once already.
	}
	for _, score := range []comparison{
		{"fitness", claim.Fitness, fresh.Fitness},
		{"solved", claim.Solved, fresh.Solved},
		{"optimal", claim.Optimal, fresh.Optimal},
		{"test", claim.Test, fresh.Test},
		{"digest", claim.Digest, fresh.Digest},
	} {
		if (given == nil || given[score.field]) && score.differs() {
			return score.sentence("its model has")
		}
	}
	return ""
}

// Unrepeatable says why a result's search cannot be repeated at any cost, or returns "".
func Unrepeatable(result engine.Result) string {
	switch {
	case !claimsSearch(result):
		return "It claims no search, as after editing a model or changing its world."
	case result.Stop == method.StopInterrupted:
		return "It says that its search was stopped early."
	case !result.Repeatable():
		return fmt.Sprintf("It says that it comes from release %s, whose searches may differ from those of %s.",
			input.Quote(result.Version), engine.Version)
	default:
		return ""
	}
}

// planSearch gives a finding the search to repeat, or the reason why there is none.
// changes are the keys that the student chose.
func (r Rules) planSearch(found Finding, claim engine.Result, changes []string) Finding {
	if reason := impossibleCount(claim); reason != "" {
		return found.with(Mismatch, reason)
	}
	if reason := Unrepeatable(claim); reason != "" {
		return found.onlyScored(reason)
	}
	if limit := r.limitFor(claim.Spec); claim.Evaluations > limit {
		return found.onlyScored(fmt.Sprintf("It claims %s, which is past the limit of %s.",
			display.Counted(claim.Evaluations, "evaluation"), display.Count(limit)))
	}
	// The teacher's own settings may cost what they will.
	ownCost := len(changes) > 1 || len(changes) == 1 && changes[0] != method.BudgetKey
	if ownCost && load.Bytes(claim.Spec) > MaxSearchBytes {
		return found.onlyScored(fmt.Sprintf("Its search may need more memory than the limit of %d MB.", MaxSearchBytes/1_000_000))
	}
	found.Search = &Search{Spec: claim.Spec, Data: claim.Spec.Data(), Record: recordOf(claim), Timed: ownCost}
	return found
}

// impossibleCount names a count that no search could have, or returns "". It catches a
// careless edit even where the search cannot be repeated.
func impossibleCount(claim engine.Result) string {
	outOfRange := func(count *int) bool { return count != nil && (*count < 1 || *count > claim.Evaluations) }
	switch {
	case claim.Evaluations < 0 || claim.Evaluations > claim.Spec.Budget():
		return fmt.Sprintf("It claims %d evaluations, and its budget is %d.", claim.Evaluations, claim.Spec.Budget())
	case outOfRange(claim.SolvedAt):
		return fmt.Sprintf("It claims solvedAt %d, in a search of %d evaluations.", *claim.SolvedAt, claim.Evaluations)
	case outOfRange(claim.OptimalAt):
		return fmt.Sprintf("It claims optimalAt %d, in a search of %d evaluations.", *claim.OptimalAt, claim.Evaluations)
	default:
		return ""
	}
}

func (f Finding) onlyScored(reason string) Finding {
	return f.with(Scored, reason+" Where the model came from is not checked.")
}

// describeSettings writes [Mark.Settings].
func describeSettings(spec engine.Spec, changed []string) string {
	pairs := []string{seedKey + "=" + spec.Get(seedKey)}
	for _, key := range changed {
		value := shortValue(spec.Get(key))
		if key == ancestorKey || key == spec.DataKey() {
			value = "…" // It is a whole document.
		}
		pairs = append(pairs, key+"="+value)
	}
	return strings.Join(pairs, " ")
}

// hashOfModel hashes a model as a value, so that a copy is found however it is laid out.
func hashOfModel(model json.RawMessage) string {
	var value any
	_ = json.Unmarshal(bytes.ToLower(engine.WithoutEncoding(model)), &value) // It has been loaded.
	return hashOf(value)
}

// hashOf hashes a value that came from JSON, or that a result holds.
func hashOf(value any) string {
	text, _ := json.Marshal(value)
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:16])
}

// sentence turns the message of an error into a sentence of a readable length.
func sentence(message string) string {
	const longest = 300
	text := []rune(cut(message, longest))
	if len(text) > 0 {
		text[0] = unicode.ToUpper(text[0])
	}
	return strings.TrimSuffix(string(text), ".") + "."
}
