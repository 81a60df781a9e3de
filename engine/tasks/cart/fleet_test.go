//go:build go1.27 && goexperiment.simd

package cart_test

import (
	"math"
	"slices"
	"testing"

	"engram/engine/internal/lanes"
	"engram/engine/num"
	"engram/engine/task"
)

// A controller is a network that reacts to the sensors and to their change since the last step.
type controller struct {
	gains    [6]float32
	previous [3]float32
}

func (c *controller) Reset()            { clear(c.previous[:]) }
func (c *controller) Squashed()         {}
func (c *controller) Memory() []float32 { return c.previous[:] }

func (c *controller) Step(sensors []float32) []float32 {
	var sum float32
	for i, sensor := range sensors {
		sum += float32(c.gains[i]*sensor) + float32(c.gains[3+i]*(sensor-c.previous[i]))
		c.previous[i] = sensor
	}
	return []float32{num.Tanh(sum)}
}

// plainTeam has no fleet, so the task runs its episodes one by one.
type plainTeam []controller

func (team plainTeam) Size() int                     { return len(team) }
func (team plainTeam) Member(index int) task.Network { return &team[index] }

// randomTeam returns controllers from gentle to violent, whose episodes end at many different steps.
func randomTeam(random *num.Rand, size int) plainTeam {
	team := make(plainTeam, size)
	for member := range team {
		strength := pick(random, 0.01, 0.1, 1, 10)
		for i := range team[member].gains {
			team[member].gains[i] = float32(random.Uniform(-strength, strength))
		}
	}
	return team
}

// batchedTeam is a [lanes.Batcher], and its own fleet. Each lane has a copy of a member.
type batchedTeam struct {
	plainTeam
	inLane   map[int]*controller
	episodes int // those that were started in a lane
}

func (team *batchedTeam) Fleet() lanes.Fleet { return team }

func (team *batchedTeam) Board(lane, member int) {
	team.inLane[lane] = &controller{gains: team.plainTeam[member].gains}
	team.episodes++
}

func (team *batchedTeam) Step(inputs, outputs []float32) {
	laneCount := len(outputs)
	for lane := range outputs {
		outputs[lane] = float32(math.NaN()) // a lane that is not in use may hold anything
		if network, inUse := team.inLane[lane]; inUse {
			sensors := []float32{inputs[lane], inputs[laneCount+lane], inputs[2*laneCount+lane]}
			outputs[lane] = network.Step(sensors)[0]
		}
	}
}

func sameBits(a, b task.Outcome) bool {
	return a == b && math.Float64bits(a.Fitness) == math.Float64bits(b.Fitness)
}

func TestAFleetGivesTheBitsOfPlainEpisodes(t *testing.T) {
	random := num.NewRand(1, "fleets", 0)
	var worlds []string
	for _, preset := range []string{"preset=paper ", "preset=quick "} {
		for _, keys := range []string{"", "noise=0.01", "physics=hanging", "physics=hanging noise=0.01 start=1,-1,3,20"} {
			worlds = append(worlds, preset+keys)
		}
	}
	for range 8 {
		worlds = append(worlds, extremeKeys(random))
	}

	var successes, earlyFailures, lateFailures int
	for _, keys := range worlds {
		poles := newCart(t, keys)
		// The large team makes every lane run several episodes, and the small ones leave lanes idle.
		for round, size := range []int{2, 150, 5} {
			team := randomTeam(random, size)
			want := slices.Clone(poles.RunRound(round, team))
			batched := &batchedTeam{plainTeam: team, inLane: map[int]*controller{}}
			got := poles.RunRound(round, batched)
			if batched.episodes != len(want) || len(got) != len(want) {
				t.Fatalf("%s: %d episodes in lanes and %d outcomes, want %d", keys, batched.episodes, len(got), len(want))
			}
			for i, outcome := range want {
				if !sameBits(got[i], outcome) {
					t.Fatalf("%s, team of %d, episode %d: got %+v, want %+v", keys, size, i, got[i], outcome)
				}
				switch {
				case outcome.Solved:
					successes++
				case outcome.Steps <= 101:
					earlyFailures++
				case poles.TrainsFromOneStart():
					lateFailures++ // these have the second term of the damping fitness
				}
			}
		}
	}
	if min(successes, earlyFailures, lateFailures) < 20 {
		t.Errorf("%d successes, %d early failures and %d late ones do not cover every ending",
			successes, earlyFailures, lateFailures)
	}
}
