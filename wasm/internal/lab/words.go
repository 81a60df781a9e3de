package lab

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"engram/engine"
	"engram/engine/display"
	"engram/engine/method"
	"engram/engine/tasks/cart"
)

// Status is the line beside the controls.
func (l *Lab) Status() string {
	if r := l.Result; r != nil {
		return fmt.Sprintf("%s · %s · %s", display.Counted(r.Evaluations, "evaluation"), Duration(r.Seconds), Verdict(*r))
	}
	p := l.Progress
	switch {
	case !l.Busy():
		return ""
	case p.Evaluations == 0 && p.Snapshot.Stage == "":
		return "Starting…"
	}
	parts := []string{display.Counted(p.Evaluations, "evaluation")}
	if p.Evaluations == 0 {
		parts[0] = p.Snapshot.Stage
	} else if p.Seconds > 0.05 {
		parts = append(parts, display.Count(int(float64(p.Evaluations)/p.Seconds))+"/s")
	}
	switch {
	case l.State == Paused:
		parts = append(parts, "paused")
	case p.Done == 1:
		parts = append(parts, "testing")
	case p.Seconds > 1 && p.Done > 0 && p.Snapshot.Share >= p.Done:
		parts = append(parts, "about "+Duration(p.Seconds*(1/p.Done-1))+" left")
	case p.Seconds > 1 && p.Done > 0:
		parts = append(parts, "up to "+Duration(p.Seconds*(1/p.Done-1))+" left")
	}
	if p.Solved {
		parts = append(parts, "solved, improving")
	}
	return strings.Join(parts, " · ")
}

// Verdict is a result in a word or two.
func Verdict(r engine.Result) string {
	switch {
	case r.Optimal && r.Test == nil:
		return "optimal, no test"
	case r.Optimal:
		return "optimal"
	case r.Solved:
		return "solved"
	default:
		return "not solved"
	}
}

// Label says where the model came from.
func (s *Shown) Label() string {
	label := [...]string{
		Example: "Trained example", Live: "Live: best after " + display.Count(s.At), Earlier: "Champion after " + display.Count(s.At),
		Trained: "Trained here", Linked: "From a link", Saved: "Saved run", Edited: "Edited by you", Printed: "From the paper",
	}[s.Origin]
	if s.Moved {
		label += ", in a changed world"
	}
	return label
}

// Label is that of the model on show, or "".
func (l *Lab) Label() string {
	switch unlike := l.Unlike(); {
	case l.Shown == nil:
		return ""
	case slices.Contains(unlike, "method"):
		return "Example by " + l.Shown.Spec.Get("method") + ", not " + l.Spec.Get("method")
	case unlike != nil:
		return "Example, with other settings"
	default:
		return l.Shown.Label()
	}
}

// Difference tells how the example on show differs from the settings, or is "".
func (l *Lab) Difference() string {
	var made []string
	for _, key := range l.Unlike() {
		made = append(made, key+" "+cmp.Or(l.Shown.Spec.Get(key), "unset"))
	}
	if made == nil {
		return ""
	}
	return "This is an example made with " + strings.Join(made, ", ") + ". Press Evolve to train one with your settings."
}

// Effort tells what the search that made the model spent, or is "".
func (s *Shown) Effort() string {
	r := s.Run
	if r == nil {
		return ""
	}
	spent := display.Counted(r.Evaluations, "evaluation")
	var text string
	switch {
	case r.SolvedAt == nil || !r.Solved:
		text = "The search spent " + spent + "."
	case r.OptimalAt != nil && *r.OptimalAt > *r.SolvedAt:
		text = fmt.Sprintf("The search solved the task after %s evaluations, and reached the best possible training score after %s.", display.Count(*r.SolvedAt), display.Count(*r.OptimalAt))
	case *r.SolvedAt < r.Evaluations:
		text = fmt.Sprintf("The search solved the task after %s of its %s.", display.Count(*r.SolvedAt), spent)
	default:
		text = "The search solved the task in " + spent + "."
	}
	if s.Moved {
		text = "In the world that it was trained for, t" + text[1:]
	}
	if r.Stop == method.StopInterrupted {
		text += " It was stopped early."
	}
	return text
}

// Advice says what to try after a run that failed, or is "".
func (s *Shown) Advice() string {
	switch r := s.Run; {
	case r == nil || r.Solved:
		return ""
	case r.Stop == method.StopComplete:
		return "Try another seed, or other settings."
	case r.Spec.Get("preset") == "paper" || r.Spec.Get("method") != r.Spec.Task().Method:
		return "Try another seed or a larger budget, or compare with method " + r.Spec.Task().Method + " and the quick preset."
	default:
		return "Try another seed, or a larger budget under Settings."
	}
}

// Check compares the digest with the sender's. text is "" if there is nothing to compare.
func (s *Shown) Check() (text string, same bool) {
	switch {
	case s.Claimed == "" || s.Result == nil:
		return "", false
	case s.Claimed == s.Result.Digest:
		return "The digest matches: this is exactly the result that its sender got.", true
	default:
		return fmt.Sprintf("The digest differs: this is %s, and its sender got %s. Another release may have made it, or it was changed or cut short.", s.Result.Digest, s.Claimed), false
	}
}

// Moment says where the playhead is.
func (p *Player) Moment() string {
	r, frame := p.Replay, p.Frame()
	switch {
	case r == nil:
		return ""
	case r.Maze != nil && len(r.Maze.Attempts) > 1:
		f := r.Maze.Frames[frame]
		return fmt.Sprintf("Attempt %d of %d, step %s", f.Attempt+1, len(r.Maze.Attempts), display.Count(f.Step))
	case r.Cart != nil:
		return fmt.Sprintf("Step %s, %.1f s", display.Count(frame), float64(frame)*r.Cart.Seconds)
	case r.Forecast != nil:
		return "Step " + display.Count(r.Forecast.Test+frame)
	default:
		return "Step " + display.Count(frame)
	}
}

// Sight describes the world at the playhead, for those who cannot see the canvas.
func (p *Player) Sight() string {
	switch r := p.Replay; {
	case r == nil:
		return "Nothing is playing yet."
	case r.Maze != nil:
		f := r.Maze.Frames[p.Frame()]
		return fmt.Sprintf("A mouse in a maze, in column %d and row %d, facing %s. %s",
			f.X+1, f.Y+1, [...]string{"north", "east", "south", "west"}[f.Heading], r.Outcome)
	case r.Cart != nil:
		s := r.Cart.States[p.Frame()*cart.Columns:]
		return fmt.Sprintf("A cart at %.1f m, with its long pole at %.0f° and its short pole at %.0f°. %s",
			s[1], s[3]*180/math.Pi, s[5]*180/math.Pi, r.Outcome)
	default:
		return r.Outcome
	}
}
