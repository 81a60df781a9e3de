package network

import (
	"fmt"

	"engram/engine/display"
	"engram/wasm/internal/inside"
)

func differingSteps(comparison *inside.Comparison) (steps int) {
	for _, differs := range comparison.Differs {
		if differs {
			steps++
		}
	}
	return steps
}

// Finding says in words what the comparison shows, or is "".
func (in *Inspector) Finding() string {
	c := in.Comparison
	if !in.compared || len(c.Names) < 2 {
		return ""
	}
	differing := differingSteps(c)
	text := fmt.Sprintf("The inputs differ in %s of %s steps, shown grey. ",
		display.Count(differing), display.Count(len(c.Differs)-len(c.Attempts)))
	switch {
	case differing == 0:
		return "The network gets the same inputs in both cases, so it has nothing to tell them by."
	case !in.Remembers:
		return text + "Outside them, nothing keeps the two cases apart."
	default:
		return text + "In the others they are the same, yet " + in.memoryName() + " keeps the two cases apart: that is a memory."
	}
}

// Recall says what the memory holds at a frame, or is "".
func (in *Inspector) Recall(frame int) string {
	if !in.compared || !in.Remembers {
		return ""
	}
	values := in.Comparison.Values(in.Memory, frame)
	text := "Memory: " + in.memoryName() + " is " + display.Brief(float64(values[0]))
	switch {
	case len(values) < 2:
	case values[0] == values[1]:
		text += " in both cases at this step"
	default:
		text += " here, and " + display.Brief(float64(values[1])) + " in “" + in.Comparison.Names[1] + "”"
	}
	return text + "."
}

func (in *Inspector) memoryName() string {
	return in.Comparison.PlaceName(in.Memory)
}
