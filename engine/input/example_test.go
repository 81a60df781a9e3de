package input_test

import (
	"errors"
	"fmt"

	"engram/engine/input"
)

// The place of a fault is in fields, so that a page can point to it.
func ExampleError() {
	err := input.LineErrorf(3, "%s is not a number", input.Quote("twelve"))
	if inputErr, ok := errors.AsType[*input.Error](err); ok {
		inputErr.File = "sales.csv"
		fmt.Println(inputErr.Line)
	}
	fmt.Println(err)
	// Output:
	// 3
	// sales.csv: line 3: "twelve" is not a number
}

func ExampleSuggest() {
	names := []string{"population", "seed"}
	fmt.Println("unknown key" + input.Suggest("populaton", names))
	fmt.Println("unknown key" + input.Suggest("colour", names))
	// Output:
	// unknown key; did you mean "population"?
	// unknown key
}
