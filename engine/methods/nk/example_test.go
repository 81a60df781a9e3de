package nk_test

import (
	"fmt"
	"log"

	"engram/engine/methods/nk"
)

// Four probes stand in a row, and each of three outputs reads two neighbours.
// Output 0 does best with probe 1 off, but the others gain more with it on.
func Example() {
	shape := nk.Shape{N: 4, K: 1}
	landscape, err := nk.NewLandscape(shape, [][]float64{
		// neither probe, the first, the second, both
		{0, 6, 1, 5}, // output 0 reads probes 0 and 1
		{0, 7, 2, 3}, // output 1 reads probes 1 and 2
		{0, 4, 3, 1}, // output 2 reads probes 2 and 3
	})
	if err != nil {
		log.Fatal(err)
	}

	best := landscape.Optimum()
	fmt.Println("probes:", best.Bits, "sum:", best.Objective)

	members, err := landscape.Ensemble(best.Bits, 2)
	if err != nil {
		log.Fatal(err)
	}
	for _, member := range members {
		fmt.Printf("output %d has weight %.2f\n", member.Output, member.Alpha)
	}
	// Output:
	// probes: [1 1 0 1] sum: 15
	// output 1 has weight 0.58
	// output 0 has weight 0.42
}
