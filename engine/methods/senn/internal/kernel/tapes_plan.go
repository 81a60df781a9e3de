//go:build go1.27 && goexperiment.simd

package kernel

import (
	"simd"
	"slices"

	"engram/engine/task"
)

// keptPlans is how many plans a kernel remembers: enough for a task's stages and its test.
const keptPlans = 4

// A tapePlan is a set of tapes, laid out for the lanes. It does not depend on the genome.
type tapePlan struct {
	tapes    *task.Tapes
	distinct []uint8 // the symbols whose code differs from that of the last symbol
	groups   []tapeGroup
}

// A tapeGroup is tapes of similar length that start together, one in each lane.
type tapeGroup struct {
	symbols  []tile        // by step; each lane's symbol is repeated for each node of a tile
	requests []tapeRequest // in the order of their steps
}

// A tapeRequest asks for a lane's outputs after a step, at an index of the result.
type tapeRequest struct{ step, lane, index int32 }

// plan lays some tapes out, or finds them laid out already.
func (k *tapeKernel) plan(tapes *task.Tapes) *tapePlan {
	for i := range k.plans {
		if k.plans[i].tapes == tapes {
			return &k.plans[i]
		}
	}

	plan := tapePlan{tapes: tapes}
	for symbol, code := range tapes.Codes {
		if !slices.Equal(code, tapes.Codes[len(tapes.Codes)-1]) {
			plan.distinct = append(plan.distinct, uint8(symbol))
		}
	}
	order := make([]int, len(tapes.List))
	starts := make([]int, len(tapes.List)+1) // where each tape's answers start in the result
	for i, tape := range tapes.List {
		order[i] = i
		starts[i+1] = starts[i] + len(tape.Wants)*tapes.Outputs
	}
	// The longest tapes go first, so that the group with lanes to spare is the shortest.
	slices.SortStableFunc(order, func(a, b int) int { return len(tapes.List[b].Symbols) - len(tapes.List[a].Symbols) })
	for members := range slices.Chunk(order, k.lanes()) {
		plan.groups = append(plan.groups, k.group(tapes, members, starts))
	}

	if len(k.plans) == keptPlans {
		k.plans = k.plans[1:]
	}
	k.plans = append(k.plans, plan)
	return &k.plans[len(k.plans)-1]
}

// group lays out some members of tapes.List, which come longest first.
func (k *tapeKernel) group(tapes *task.Tapes, members, starts []int) tapeGroup {
	steps := len(tapes.List[members[0]].Symbols)
	group := tapeGroup{symbols: make([]tile, steps)}
	symbols := make([]float32, k.lanes())
	vectorLanes := k.lanes() / k.width
	for step := range steps {
		for lane, member := range members {
			tape := &tapes.List[member]
			if step >= len(tape.Symbols) {
				break
			}
			symbols[lane] = float32(tape.Symbols[step])
			silentSteps := len(tape.Symbols) - len(tape.Wants)
			if step >= silentSteps {
				index := starts[member] + (step-silentSteps)*tapes.Outputs
				group.requests = append(group.requests, tapeRequest{int32(step), int32(lane), int32(index)})
			}
		}
		for i := range tileVectors {
			group.symbols[step][i] = simd.LoadFloat32s(symbols[i%k.width*vectorLanes:])
		}
	}
	return group
}
