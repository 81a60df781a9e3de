//go:build go1.27 && goexperiment.simd

package controller

import (
	"maps"
	"simd"
	"slices"
	"strconv"
	"testing"

	"engram/engine/display"
	"engram/engine/internal/lanes"
	"engram/engine/method"
	"engram/engine/methods/internal/reservoir"
	"engram/engine/methods/nk"
	"engram/engine/num"
	"engram/engine/param"
	"engram/engine/task"
	"engram/engine/tasks/cart"
)

// randomWiring returns a small network for the cart, of a random shape.
func randomWiring(t *testing.T, preset string, random *num.Rand) *wiring {
	t.Helper()
	keys := map[string]string{"preset": preset, "seed": "1"}
	for _, p := range cart.DoublePole.Params {
		keys[p.Key] = p.Default
	}
	k := random.IntN(5)
	maps.Copy(keys, map[string]string{
		"k":         strconv.Itoa(k),
		"n":         strconv.Itoa(k + 1 + random.IntN(6)),
		"wrap":      strconv.FormatBool(random.Chance(0.5)),
		"reservoir": strconv.Itoa(1 + random.IntN(25)),
		"radius":    display.Number(random.Uniform(0, 2)),
		"selection": "exact",
	})
	values := param.NewValues(keys)
	built, err := cart.DoublePole.Builder.Build(values, "")
	if err != nil {
		t.Fatal(err)
	}
	return newWiring(method.Problem{Info: cart.DoublePole.Info, Values: values, Task: built}, random.Uint64())
}

func randomMembers(w *wiring, count int, random *num.Rand) []nk.Member {
	members := make([]nk.Member, count)
	for i := range members {
		members[i] = nk.Member{Output: random.IntN(w.Outputs()), Entry: random.IntN(w.Entries()), Alpha: 1}
	}
	return members
}

// Run this with GODEBUG=simd=+128, +256 and +512 to try each width that the machine has.
func TestFleetsEqualThePlainNetwork(t *testing.T) {
	if simd.Emulated() {
		t.Skip("the processor has no vectors, so the kernels are never used")
	}
	for i := range 24 {
		random := num.NewRand(1, "fleets", i)
		w := randomWiring(t, []string{param.Quick, param.Paper}[i%2], random)

		team := newEntryTeam(w)
		team.entries = randomMembers(w, 40, random)
		compareFleet(t, w, team, random, func(member int) []nk.Member { return team.entries[member : member+1] })

		// A worker gives one network many ensembles in turn.
		ensemble := w.batched(w.newNetwork())
		for range 2 {
			members := randomMembers(w, 1+random.IntN(9), random)
			for m := range members {
				members[m].Alpha = random.Uniform(0, 0.3)
			}
			w.connect(ensemble.network, members...)
			compareFleet(t, w, task.Solo{Network: ensemble}, random, func(int) []nk.Member { return members })
		}
	}
}

// compareFleet feeds random inputs to a team's fleet, and to a plain network for each
// lane. Now and then a lane starts afresh with another member, as when an episode ends.
func compareFleet(t *testing.T, w *wiring, team task.Team, random *num.Rand, outputsOf func(member int) []nk.Member) {
	t.Helper()
	fleet := lanes.FleetOf(team)
	if fleet == nil {
		t.Fatal("the team has no fleet")
	}
	laneCount := lanes.Vectors * simd.VectorBitSize() / 32
	plain := make([]*network, laneCount)
	got := make([]float32, laneCount)
	for step := range 30 {
		for lane := range plain {
			if step == 0 || random.Chance(0.1) {
				member := random.IntN(team.Size())
				fleet.Board(lane, member)
				plain[lane] = w.newNetwork()
				w.connect(plain[lane], outputsOf(member)...)
			}
		}
		// The largest inputs drive units past the limit of tanh.
		limit := []float64{0.01, 1, 100}[step%3]
		inputs := reservoir.Uniform(random, w.reservoir.Inputs*laneCount, limit)
		fleet.Step(inputs, got)
		for lane, n := range plain {
			var own []float32
			for input := range slices.Chunk(inputs, laneCount) {
				own = append(own, input[lane])
			}
			if want := n.Step(own)[0]; got[lane] != want {
				t.Fatalf("%T, %+v, step %d, lane %d: got %v, want %v", fleet, w.Shape, step, lane, got[lane], want)
			}
		}
	}
}
