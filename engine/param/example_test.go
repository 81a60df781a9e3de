package param_test

import (
	"fmt"

	"engram/engine/param"
)

func ExampleCanonical() {
	gravity := param.Param{Key: "gravity", Kind: param.Real, Min: 0, Max: 30, Default: "9.8"}
	for _, typed := range []string{" 1.60", "16e-1", "100", "moon"} {
		value, err := param.Canonical(gravity, typed)
		if err != nil {
			fmt.Println(err)
			continue
		}
		fmt.Println(value)
	}
	// Output:
	// 1.6
	// 1.6
	// gravity: 100 is above the limit of 30
	// gravity: "moon" is not a number
}

// The engine checks a run's keys before a task or a method gets them, so the
// getters return no error.
func ExampleValues() {
	values := param.NewValues(map[string]string{"gravity": "1.6", "lengths": "5,15,30"})
	fmt.Println(values.Float("gravity"), values.Ints("lengths"), values.Has("wind"))
	// Output: 1.6 [5 15 30] false
}
