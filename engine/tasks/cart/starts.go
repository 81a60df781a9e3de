package cart

import (
	"fmt"
	"sync"

	"engram/engine/num"
)

const (
	episodeSteps   = 1000
	enduranceSteps = 100_000
	testStarts     = 625

	// The quick preset trains on a few short episodes a round, and judges its
	// champions on a fixed set of long ones.
	roundStarts      = 2
	roundSteps       = 300
	validationStarts = 50
)

// A trial is the plan of one episode.
type trial struct {
	start  [4]float32 // x, ẋ, θ₁ and θ̇₁, in SI units and radians
	length int        // the episode succeeds after this many steps
}

// ranges are those of the test's x, ẋ, θ₁ and θ̇₁, in m, m/s, degrees and degrees/s.
var ranges = [4]float64{2.16, 1.35, 3.6, 8.6}

// from returns an episode from a start in m, m/s, degrees and degrees/s.
func from(start [4]float64, steps int) trial {
	return trial{
		start:  [4]float32{float32(start[0]), float32(start[1]), float32(start[2] * degree), float32(start[3] * degree)},
		length: steps,
	}
}

// testStart returns a start of the generalisation test, section 4.3. The index
// is read in base 5, with x as its first digit.
func testStart(index int) (start [4]float64) {
	for i := len(start) - 1; i >= 0; i-- {
		start[i] = ranges[i] * [...]float64{-0.9, -0.5, 0, 0.5, 0.9}[index%5]
		index /= 5
	}
	return start
}

// caseNames names the training start, and then the test's.
var caseNames = sync.OnceValue(func() []string {
	names := []string{"Training start"}
	for i := range testStarts {
		start := testStart(i)
		names = append(names, fmt.Sprintf("%.3g m, %.3g m/s, %.3g°, %.3g°/s", start[0], start[1], start[2], start[3]))
	}
	return names
})

// appendRandom adds episodes from starts drawn uniformly within the test's ranges.
func appendRandom(episodes []trial, random *num.Rand, count, steps int) []trial {
	for range count {
		var start [4]float64
		for i, limit := range ranges {
			start[i] = random.Uniform(-limit, limit)
		}
		episodes = append(episodes, from(start, steps))
	}
	return episodes
}

// trialsOf returns the trials of a round, which are valid until the next call.
func (t *balancing) trialsOf(round int) []trial {
	if t.paper {
		return t.training
	}
	if len(t.round) == 0 || round != t.roundIndex {
		t.round = appendRandom(t.round[:0], num.NewRand(t.seed, "round starts", round), roundStarts, roundSteps)
		t.roundIndex = round
	}
	return t.round
}
