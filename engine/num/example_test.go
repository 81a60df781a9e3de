package num_test

import (
	"fmt"

	"engram/engine/num"
)

// Each purpose has a stream of its own, so drawing more numbers for one never
// changes those of another.
func ExampleNewRand() {
	const seed = 1
	weights := num.NewRand(seed, "weights", 0)
	dice := num.NewRand(seed, "dice", 0)
	fmt.Printf("%.4f\n", weights.Normal())
	fmt.Println(1+dice.IntN(6), 1+dice.IntN(6), 1+dice.IntN(6))
	// Output:
	// 1.5833
	// 2 6 2
}
