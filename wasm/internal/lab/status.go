package lab

import (
	"fmt"
	"strings"

	"engram/engine"
	"engram/engine/display"
	"engram/wasm/internal/words"
)

// Status says how far the search has come, or what it spent. It is "" if there is none.
// It gives no verdict, since the model on show need not be the search's.
func (l *Lab) Status() string {
	search := l.search
	switch {
	case search != nil && search.Outcome != nil:
		run := search.Outcome.Result
		return display.Counted(run.Evaluations, "evaluation") + " · " + words.Duration(run.Seconds)
	case !l.Busy():
		return ""
	}
	progress := search.Progress
	var parts []string
	if progress.Evaluations > 0 {
		parts = append(parts, display.Counted(progress.Evaluations, "evaluation"))
	}
	if progress.Snapshot.Stage != "" {
		parts = append(parts, progress.Snapshot.Stage)
	}
	switch {
	case search.paused:
		parts = append(parts, "paused")
	case len(parts) == 0:
		return "Starting…"
	case progress.Done == 1:
		parts = append(parts, "testing")
	case progress.Seconds > 1 && progress.Done > 0:
		parts = append(parts, timeLeft(progress))
	}
	return strings.Join(parts, " · ")
}

// timeLeft estimates the rest of a search. Most searches end long before their budget
// does, so the time that the budget would take is given only once much of it is spent.
func timeLeft(progress engine.Progress) string {
	const telling = 0.25 // the share of the budget from which its end is a useful bound
	left := words.Duration(progress.Seconds * (1/progress.Done - 1))
	switch {
	case progress.Snapshot.Share >= progress.Done:
		return "about " + left + " left"
	case progress.Done >= telling:
		return "at most " + left + " left"
	case progress.Done < 0.01:
		return "under 1% of the budget"
	default:
		return fmt.Sprintf("%.0f%% of the budget", 100*progress.Done)
	}
}
