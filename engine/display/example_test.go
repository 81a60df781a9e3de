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

func ExampleRounded() {
	for _, x := range []float64{0.004417, 2.5e-7, 1234, 0, 3.14159e-20} {
		fmt.Println(display.Rounded(x, 3))
	}
	// Output:
	// 0.00442
	// 0.00000025
	// 1230
	// 0
	// 3.14e-20
}
