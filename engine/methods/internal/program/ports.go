package program

import (
	"fmt"
	"strings"

	"engram/engine/task"
)

// Printed returns what a program prints for an output y that is not yet squashed.
// The expression is the same in both languages.
func Printed(ports task.Ports) string {
	if ports.ActionScale != 0 {
		return fmt.Sprintf("f(%s * tanh(y))", Number(ports.ActionScale))
	}
	return "answer(y)"
}

// Manual tells the reader of a program what to feed it, and how to read what it prints.
func Manual(ports task.Ports) string {
	if ports.ActionScale != 0 {
		return ports.Manual
	}
	return fmt.Sprintf("Inputs: %s.\nOutputs, each on above 0.5: %s.\n%s",
		strings.Join(ports.Inputs, ", "), strings.Join(ports.Outputs, ", "), ports.Manual)
}
