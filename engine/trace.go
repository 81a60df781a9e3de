package engine

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"

	"engram/engine/internal/core"
)

// WriteTrace writes a replay as CSV, one row a step. With the zero Scene it
// plays every training case in turn, and otherwise that scene alone. Cases and
// attempts count from 1.
func WriteTrace(w io.Writer, model *Model, scene Scene) error {
	out := csv.NewWriter(w)
	alone := scene.Case != 0 || scene.Sequence != "" || scene.Hand != nil
	for cases, first := scene.Case+1, true; scene.Case < cases; scene.Case, first = scene.Case+1, false {
		replay, err := model.Replay(scene)
		if err != nil {
			return err
		}
		if !alone && replay.Training > 0 {
			cases = replay.Training
		}
		header, rows := traceRows(replay, strconv.Itoa(scene.Case+1), model.spec.Get("symbols") == "numbers")
		if first {
			rows = append([][]string{header}, rows...)
		}
		if err := out.WriteAll(rows); err != nil {
			return err
		}
	}
	return nil
}

// traceRows returns the rows of one case. numbers says that its symbols are numbers, and not text.
func traceRows(replay *Replay, name string, numbers bool) (header []string, rows [][]string) {
	switch {
	case replay.Maze != nil:
		header = []string{"case", "attempt", "step", "x", "y", "heading"}
		for _, f := range replay.Maze.Frames {
			rows = append(rows, []string{
				name, strconv.Itoa(f.Attempt + 1), strconv.Itoa(f.Step), strconv.Itoa(f.X), strconv.Itoa(f.Y), string("NESW"[f.Heading]),
			})
		}
		return withStates(header, rows, replay.Inside, 0)
	case replay.Tape != nil:
		header = []string{"case", "step", "input", "output"}
		width := len(replay.Tape.Outputs)
		for step, symbol := range replay.Tape.Symbols {
			answers := cells(replay.Tape.Answers[step*width:][:width]...)
			if !numbers {
				symbol = TextCell(symbol)
			}
			rows = append(rows, []string{name, strconv.Itoa(step + 1), symbol, strings.Join(answers, " ")})
		}
		return withStates(header, rows, replay.Inside, 1)
	case replay.Cart != nil:
		header = []string{"step", "force", "x", "x_dot", "theta1", "theta1_dot", "theta2", "theta2_dot"}
		for step := range replay.Frames {
			rows = append(rows, append([]string{strconv.Itoa(step)}, cells(replay.Cart.States[step*CartColumns:][:CartColumns]...)...))
		}
		return withStates(header, rows, replay.Inside, 0)
	default:
		f := replay.Forecast
		for i, prediction := range f.Free {
			rows = append(rows, []string{strconv.Itoa(f.Test + i), core.FormatNumber(f.Target[f.Test+i]), core.FormatNumber(prediction), core.FormatNumber(f.OneStep[i])})
		}
		return []string{"step", "target", "prediction", "one_step"}, rows
	}
}

// withStates adds a column for each state of each node. Row 0 is frame first.
func withStates(header []string, rows [][]string, inside *Inside, first int) ([]string, [][]string) {
	if inside == nil {
		return header, rows
	}
	for n, node := range inside.Nodes {
		if node.Layer == 0 {
			continue
		}
		for s := range inside.States {
			header = append(header, TextCell(strings.ReplaceAll(node.Name, " ", "_")+"_s"+strconv.Itoa(s)))
			for r := range rows {
				rows[r] = append(rows[r], cells(inside.Values[((first+r)*len(inside.Nodes)+n)*inside.States+s])...)
			}
		}
	}
	return header, rows
}

func cells(numbers ...float32) []string {
	texts := make([]string, len(numbers))
	for i, x := range numbers {
		texts[i] = strconv.FormatFloat(float64(x), 'g', -1, 32)
	}
	return texts
}

// TextCell readies a user's text for a CSV cell: an apostrophe goes before
// anything that a spreadsheet would take for a formula.
func TextCell(text string) string {
	if start := strings.TrimLeft(text, " \t\r\n"); start != "" && strings.ContainsRune("=+-@", rune(start[0])) {
		return "'" + text
	}
	return text
}
