package cart

import "engram/engine/num"

const (
	episodeSteps   = 1000
	enduranceSteps = 100_000 // see [task.FixedStart]
	testStarts     = 625

	// The quick preset trains on a few short episodes in each round, and scores a
	// network on a fixed set of episodes of full length.
	roundStarts      = 2
	roundSteps       = 300
	validationStarts = 50
)

// A start is x, ẋ, θ₁ and θ̇₁ as users write them: in m, m/s, degrees and degrees/s.
// The short pole always starts straight and still.
type start [4]float64

// startRanges bound the starts of the test, and the random starts of training, either side of 0.
var startRanges = start{2.16, 1.35, 3.6, 8.6}

// A plan says where an episode starts, and how long it must last.
type plan struct {
	start [4]float32 // the first four numbers of its state
	steps int        // the episode succeeds when it has survived this many
}

func newPlan(s start, steps int) plan {
	return plan{
		start: [4]float32{
			position: float32(s[position]),
			velocity: float32(s[velocity]),
			angle1:   float32(s[angle1] * degree),
			spin1:    float32(s[spin1] * degree),
		},
		steps: steps,
	}
}

func (p plan) initialState() state {
	var s state
	copy(s[:], p.start[:])
	return s
}

// testStart returns a start of the generalisation test (§4.3), in which each of the
// four variables takes five values. The index is read in base 5, with x as its first digit.
func testStart(index int) start {
	shares := [...]float64{-0.9, -0.5, 0, 0.5, 0.9}
	var s start
	for i := len(s) - 1; i >= 0; i-- {
		s[i] = startRanges[i] * shares[index%len(shares)]
		index /= len(shares)
	}
	return s
}

// appendRandomPlans adds episodes whose starts are drawn uniformly within startRanges.
func appendRandomPlans(plans []plan, random *num.Rand, count, steps int) []plan {
	for range count {
		var s start
		for i, limit := range startRanges {
			s[i] = random.Uniform(-limit, limit)
		}
		plans = append(plans, newPlan(s, steps))
	}
	return plans
}

// plansOfRound returns the episodes of a round, which are valid until the next call.
func (t *doublePole) plansOfRound(round int) []plan {
	if t.paper {
		return t.scored
	}
	if len(t.roundPlans) == 0 || round != t.roundNumber {
		random := num.NewRand(t.seed, "round starts", round)
		t.roundPlans = appendRandomPlans(t.roundPlans[:0], random, roundStarts, roundSteps)
		t.roundNumber = round
	}
	return t.roundPlans
}
