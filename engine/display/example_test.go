package display_test

import (
	"fmt"

	"engram/engine/display"
)

func ExampleCounted() {
	fmt.Println(display.Counted(1, "step"))
	fmt.Println(display.Counted(18432, "step"))
	// Output:
	// 1 step
	// 18,432 steps
}

func ExampleNumber() {
	fmt.Println(display.Number(2e9), display.Number(0.25), display.Number(1e-9))
	// Output: 2000000000 0.25 1e-09
}

// A label from a user's file stays text when a spreadsheet opens the trace.
func ExampleCell() {
	for _, label := range []string{"apple", "=1+1", " @home", "-", "+"} {
		fmt.Println(display.Cell(label))
	}
	// Output:
	// apple
	// '=1+1
	// ' @home
	// '-
	// '+
}
