package sketch

import (
	"strings"

	"engram/wasm/internal/lab"
	"engram/wasm/internal/settings"
)

// Fault is why a maze cannot be run.
type Fault struct {
	Message      string  // "" if it can
	Square       *Square // nil if the message names no line
	Whole        bool    // it blames the square's whole grid
	Line, Column int     // in the text; the column is 0 for a whole grid
}

// Fault returns what the lab holds against the maze or its attempts.
func (s *Sketch) Fault(l *lab.Lab) Fault {
	text := s.now.Text
	if strings.TrimSpace(text) == "" {
		return Fault{Message: "The maze is empty. Paint some floor, a start and a cheese."}
	}
	refusal := l.Settings().Fault(settings.Maze)
	if refusal == nil {
		refusal = l.Settings().Fault(AttemptsKey)
		text = write(parse(text)) // That refusal counts lines in the tidied text.
	}
	if refusal == nil {
		return Fault{}
	}
	fault := Fault{Message: refusal.Error()}
	square, found := squareAt(text, refusal.Line, refusal.Column)
	if !found {
		return fault
	}
	fault.Square = &square
	fault.Whole = refusal.Column == 0
	fault.Line, fault.Column = placeOf(s.now.Text, square)
	if fault.Whole {
		fault.Column = 0
	}
	return fault
}
