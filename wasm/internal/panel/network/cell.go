package network

import (
	"engram/engine/display"
	"engram/engine/task"
)

// A cellLine is one line of the arithmetic of a memory cell.
type cellLine struct{ name, product, result string }

// cellAt works through what a node did at a frame. It returns nil unless that is a memory cell.
func cellAt(network *task.Inside, frame, node int) []cellLine {
	now, isCell := network.Cell(frame, node)
	if !isCell {
		return nil
	}
	before, _ := network.Cell(max(frame-1, 0), node)
	number := func(x float32) string { return display.Brief(float64(x)) }
	kept := now.ForgetGate * before.State
	added := now.InputGate * now.Content
	return []cellLine{
		{"forget gate × old state", number(now.ForgetGate) + " × " + number(before.State), number(kept)},
		{"input gate × content", number(now.InputGate) + " × " + number(now.Content), number(added)},
		{"new state", number(kept) + " + " + number(added), number(now.State)},
		{
			"output gate × tanh(state)", number(now.OutputGate) + " × tanh(" + number(now.State) + ")",
			number(network.Activity[frame*len(network.Nodes)+node]),
		},
	}
}
