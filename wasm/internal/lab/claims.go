package lab

// This file has what the page says about the model on show.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"engram/engine/display"
	"engram/engine/method"
	"engram/engine/task"
	"engram/wasm/internal/activity"
	"engram/wasm/internal/settings"
	"engram/wasm/internal/words"
)

// Label says where the model came from.
func (m *Model) Label() string {
	switch m.Origin {
	case Relative:
		return m.Name
	case Example:
		return "Trained example"
	case Live:
		return "Live: " + cmp.Or(strings.ToLower(m.Name), "best") + " after " + display.Count(m.At)
	case Earlier:
		return cmp.Or(m.Name, "Champion") + " after " + display.Count(m.At)
	case Trained:
		return "Trained here"
	case Linked:
		return "From a link"
	case Edited:
		return "Edited by you"
	case Printed:
		return "From the paper"
	default:
		return cmp.Or(m.Name, "Saved run")
	}
}

// Label says whose replay the take is, or is "".
func (t Take) Label() string {
	switch {
	case t.Shown == nil && t.Replay == nil:
		return ""
	case t.Scene.Hand != nil:
		return "Played by hand"
	case t.Replay != nil && t.Replay.Untrained:
		return "Random actions"
	}
	label := t.Shown.Source.Label()
	if t.Rival != nil {
		label += " versus " + t.Rival.Spec.Get("method")
	}
	if t.Shown.Moved {
		label += ", in a changed world"
	}
	return label
}

// SideBySide reports whether the take has several cases at once.
func (t Take) SideBySide() bool {
	if t.Replay == nil {
		return false
	}
	_, cases := t.Replay.Tally()
	return cases > 0
}

// Outcome says how the take's replay ends.
func (t Take) Outcome() string { return t.Replay.Ending() }

// Summary says how good the model on show is, or why that is not known.
func (l *Lab) Summary() string {
	scores := l.Scores()
	switch {
	case scores != nil:
		return scores.Summary
	case l.Fault() != nil && l.take.Replay != nil && l.take.Replay.Untrained:
		return "The model was made for other inputs or actions, so this world plays without it. Evolve trains a new one."
	case l.Fault() != nil:
		return "The model cannot be scored in this world: " + l.Fault().Error()
	case l.shown == nil && l.NeedsData() && l.Upload.Question() != "":
		return l.Upload.Question()
	case l.shown == nil && l.NeedsData():
		return "This task needs " + l.Spec().Task().Input + "."
	case l.shown == nil && l.Busy():
		return "Searching."
	case l.shown == nil:
		return l.noModel
	case l.take.Shown != nil && l.take.Shown.Source.Origin == Live && !l.take.Shown.Moved && l.State() == activity.Running:
		return fmt.Sprintf("Searching. The champion on show scores %s.", words.Score(l.take.Shown.Source.Result.Fitness))
	default:
		return "Scoring…"
	}
}

// WorldIsRefused reports whether a key of the world has a fault, so that its last valid value is on show.
func (l *Lab) WorldIsRefused() bool {
	return l.source.Fault != nil || slices.ContainsFunc(l.settings.FaultyKeys(), func(key string) bool {
		p, _ := settings.Param(l.Spec(), key)
		return p.World && !p.Splits
	})
}

// Effort tells what the search that made the model spent, or is "".
func (s *Shown) Effort() string {
	run := s.Source.Run()
	if run == nil {
		return ""
	}
	spent := display.Counted(run.Evaluations, "evaluation")
	text := "The search "
	if s.Moved {
		text = "In the world that it was trained for, the search "
	}
	_, judgedByTest := run.ForecastVerdict()
	switch {
	case run.SolvedAt == nil || !run.Solved || judgedByTest:
		text += "spent " + spent + "."
	case run.OptimalAt != nil && *run.OptimalAt > *run.SolvedAt:
		text += fmt.Sprintf("solved the task after %s evaluations, and reached the best possible training score after %s.",
			display.Count(*run.SolvedAt), display.Count(*run.OptimalAt))
	case *run.SolvedAt < run.Evaluations:
		text += fmt.Sprintf("solved the task after %s of its %s.", display.Count(*run.SolvedAt), spent)
	default:
		text += "solved the task in " + spent + "."
	}
	if run.Stop == method.StopInterrupted {
		text += " It was stopped early."
	}
	return text
}

// Advice says what to try after a run that failed, or is "".
func (s *Shown) Advice() string {
	run := s.Source.Run()
	if run == nil || run.Solved || s.Moved || run.Stop == method.StopInterrupted {
		return ""
	}
	if verdict, judged := run.ForecastVerdict(); judged && verdict.Standing != task.Loses {
		return ""
	}
	usualMethod := run.Spec.Task().Method
	switch advice := run.Spec.Notes().Advice; {
	case advice != "":
		return advice
	case run.Stop == method.StopComplete:
		return "Try another seed, or other settings."
	case run.Spec.Get("preset") == "paper" || run.Spec.Get("method") != usualMethod:
		return "Try another seed or a larger budget, or compare with method " + usualMethod + " and the quick preset."
	default:
		return "Try another seed, or a larger budget under Settings."
	}
}

// DigestCheck compares the digest on show with the one that a link or a file named. text
// is "" if none did.
func (l *Lab) DigestCheck() (text string, differs bool) {
	const matches = "The digest matches: this is exactly the result that its sender got."
	scores := l.Scores()
	claimed := ""
	if scores != nil && !l.shown.Moved {
		claimed = l.shown.Source.Claimed
	}
	switch {
	case claimed != "" && claimed != scores.Digest:
		return fmt.Sprintf("The digest differs: this is %s, and its sender got %s. "+
			"Another release may have made it, or it was changed or cut short.", scores.Digest, claimed), true
	case claimed != "" || scores != nil && scores.Digest == l.claimed:
		return matches, false
	case l.claimed != "" && l.search == nil:
		return "This link names a run. Press Evolve to repeat it, and see whether you get its sender's result.", false
	default:
		return "", false
	}
}

// ExampleDiffers lists the keys of a search in which the example on show differs from
// the settings. chosen says that the visitor set one of them.
func (l *Lab) ExampleDiffers() (keys []string, chosen bool) {
	if l.shown == nil || l.shown.Source.Origin != Example {
		return nil, false
	}
	// The steering keys of two presets differ as a matter of course, and would bury the rest.
	samePreset := l.Spec().Get("preset") == l.shown.Spec.Get("preset")
	for _, p := range l.Spec().Params() {
		value := l.Spec().Get(p.Key)
		if !p.IsFreeText() && (samePreset || !p.Steers) && value != l.shown.Spec.Get(p.Key) {
			keys = append(keys, p.Key)
			chosen = chosen || p.Key == "preset" || p.Key != "seed" && value != p.Default
		}
	}
	return keys, chosen
}

// Difference tells how the example on show differs from the settings, or is "".
func (l *Lab) Difference() string {
	keys, _ := l.ExampleDiffers()
	var made []string
	for _, key := range keys {
		made = append(made, key+" "+cmp.Or(l.shown.Spec.Get(key), "unset"))
	}
	if made == nil {
		return ""
	}
	return "This example has " + strings.Join(made, ", ") + "."
}
