package sequence

import (
	"strconv"
	"strings"

	"engram/engine/display"
	"engram/engine/task"
)

// Family is the family of the sequence tasks.
const Family task.Family = "sequence"

// Replay is a network reading one sequence. Frame i follows its i-th symbol.
type Replay struct {
	Symbols []string `json:"symbols"` // one for each step; "" for an extra step at the end
	// Numbers says that the symbols are numbers, and not a user's text.
	Numbers bool        `json:"numbers,omitempty"`
	Outputs []string    `json:"outputs"` // the names of the outputs
	Answers task.Floats `json:"answers"` // from 0 to 1, at [step·len(Outputs) + output]
	Targets task.Floats `json:"targets"` // likewise: 0, 1, or −1 where nothing is asked or known
}

// Trace implements [task.Recording]. It has no row for frame 0, which precedes
// the first symbol.
func (r *Replay) Trace(caseNumber int) task.Trace {
	trace := task.Trace{Columns: []string{"case", "step", "input", "output"}, FirstFrame: 1}
	width := len(r.Outputs)
	for step, symbol := range r.Symbols {
		if !r.Numbers {
			symbol = display.Cell(symbol)
		}
		answers := display.Float32s(r.Answers[step*width:][:width]...)
		trace.Rows = append(trace.Rows, []string{
			strconv.Itoa(caseNumber), strconv.Itoa(step + 1), symbol, strings.Join(answers, " "),
		})
	}
	return trace
}
