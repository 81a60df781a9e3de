//go:build go1.27 && goexperiment.simd

package senn

import (
	"cmp"
	"simd"
	"slices"

	"engram/engine/task"
)

// tapeKernel reads many sequences side by side, one in each lane, and gives the
// bits that [Network] gives. All nodes obey the same genes, so their vectors lie
// end to end, the hidden nodes' first, and are updated a tile at a time.
type tapeKernel struct {
	shape  Shape
	genome *Genome
	rules  tapeRules
	width  int // vectors a node, which divides tileVectors

	// banks holds the states before each of a step's two cycles, by tile.
	banks  [cycles][]slate
	drives []tile             // the first layer's weighted inputs, by tile and symbol
	hidden []simd.Float32s    // the hidden nodes' outputs
	shown  []simd.Float32s    // the same, and zeros up to a multiple of four nodes
	second [][4]simd.Float32s // the weights from them, by output
	fired  []float32          // the outputs, by output and lane
	plans  []tapePlan         // the latest few
}

// A tapePlan is some tapes, laid out for the lanes.
type tapePlan struct {
	tapes  *task.Tapes
	codes  []uint8 // the symbols whose code differs from that of the last symbol
	groups []tapeGroup
}

// A tapeGroup is tapes of similar length that start together.
type tapeGroup struct {
	symbols []tile // by step, repeated for each node in a tile
	answers []tapeAnswer
}

// A tapeAnswer says where in the result a lane's outputs go, after a step.
type tapeAnswer struct{ step, lane, at int32 }

func newTapeKernel(shape Shape) tapeReader {
	k := &tapeKernel{shape: shape, width: tileVectors}
	for k.width > 1 && shape.Nodes()*k.width/2%tileVectors == 0 {
		k.width /= 2
	}
	for cycle := range k.banks {
		k.banks[cycle] = make([]slate, k.tiles(shape.Nodes()))
		for t := range k.tiles(shape.Nodes()) {
			for i := range tileVectors {
				k.banks[cycle][t][onesSlot][i] = simd.BroadcastFloat32s(1)
			}
		}
	}
	fours := (shape.Hidden + 3) / 4
	k.shown, k.second = make([]simd.Float32s, 4*fours*k.width), make([][4]simd.Float32s, fours*shape.Outputs)
	k.hidden = k.shown[:shape.Hidden*k.width]
	k.fired = make([]float32, shape.Outputs*k.lanes())
	return k
}

func (k *tapeKernel) lanes() int { return k.width * simd.Float32s{}.Len() }

// tiles returns the number of tiles that hold the first nodes.
func (k *tapeKernel) tiles(nodes int) int { return (nodes*k.width + tileVectors - 1) / tileVectors }

// Express implements [tapeReader].
func (k *tapeKernel) Express(genome *Genome) {
	k.genome = genome
	k.rules.compile(genome, k.shape.Add)
	s := k.shape
	for h := range s.Hidden {
		for o, weight := range genome.Weights[s.Inputs*s.Hidden+h*s.Outputs:][:s.Outputs] {
			k.second[o*len(k.second)/s.Outputs+h/4][h%4] = simd.BroadcastFloat32s(weight)
		}
	}
}

// ReadTapes implements [lanes.TapeReader].
func (k *tapeKernel) ReadTapes(tapes *task.Tapes, dst []float32) {
	nodes, codes := cmp.Or(k.shape.Hidden, k.shape.Outputs), len(tapes.Codes)
	k.drives = slices.Grow(k.drives[:0], k.tiles(nodes)*codes)[:k.tiles(nodes)*codes]
	for symbol, code := range tapes.Codes {
		for node := range nodes {
			x := simd.BroadcastFloat32s(drive(code, k.genome.Weights[node:], nodes))
			for v := node * k.width; v < (node+1)*k.width; v++ {
				k.drives[v/tileVectors*codes+symbol][v%tileVectors] = x
			}
		}
	}
	plan := k.plan(tapes)
	for i := range plan.groups {
		k.readGroup(plan, &plan.groups[i], dst)
	}

	k.answer(dst)
}

// answer replaces each output with its [task.Answer].
func (k *tapeKernel) answer(dst []float32) {
	var zero simd.Float32s
	for half, on := simd.BroadcastFloat32s(0.5), simd.BroadcastFloat32s(0.50000006); len(dst) > 0; {
		outputs, answers, rest := &k.banks[0][0][gateSlot], &k.banks[1][0][gateSlot], dst
		count := min(tileVectors, (len(dst)+zero.Len()-1)/zero.Len())
		for i := range count {
			x, n := simd.LoadFloat32sPart(rest)
			outputs[i], rest = x, rest[n:]
		}
		logisticTile(answers[:count], outputs)
		for i := range count {
			faint := outputs[i].Masked(answers[i].Equal(half)).Greater(zero)
			dst = dst[on.IfElse(faint, answers[i]).StorePart(dst):]
		}
	}
}

// Go's WebAssembly saves and reloads every live value around a call, so the loops
// that call hold as few as they can.
func (k *tapeKernel) readGroup(plan *tapePlan, group *tapeGroup, dst []float32) {
	for t := range k.banks[0] {
		for state := range k.shape.States {
			k.banks[0][t][state].clear()
			k.banks[1][t][state].clear()
		}
	}
	clear(k.hidden)

	answers := group.answers
	for step := 0; len(answers) > 0; step++ {
		k.feedInputs(plan, &group.symbols[step])
		k.cycle(0, false)
		asked := int(answers[0].step) == step
		if k.cycle(1, asked); asked {
			answers = k.collect(answers, dst)
		}
	}
}

// feedInputs gives the first layer the weighted inputs of each lane's symbol.
func (k *tapeKernel) feedInputs(plan *tapePlan, symbols *tile) {
	codes := len(plan.tapes.Codes)
	for t := 0; t*codes < len(k.drives); t++ {
		drives := k.drives[t*codes:][:codes]
		rest := &drives[codes-1]
		a, b, c, d, e, f, g, h := rest[0], rest[1], rest[2], rest[3], rest[4], rest[5], rest[6], rest[7]
		for _, symbol := range plan.codes {
			x, which := &drives[symbol], simd.BroadcastFloat32s(float32(symbol))
			a, b = x[0].IfElse(symbols[0].Equal(which), a), x[1].IfElse(symbols[1].Equal(which), b)
			c, d = x[2].IfElse(symbols[2].Equal(which), c), x[3].IfElse(symbols[3].Equal(which), d)
			e, f = x[4].IfElse(symbols[4].Equal(which), e), x[5].IfElse(symbols[5].Equal(which), f)
			g, h = x[6].IfElse(symbols[6].Equal(which), g), x[7].IfElse(symbols[7].Equal(which), h)
		}
		y, z := &k.banks[0][t][0], &k.banks[1][t][0]
		y[0], y[1], y[2], y[3], y[4], y[5], y[6], y[7] = a, b, c, d, e, f, g, h
		z[0], z[1], z[2], z[3], z[4], z[5], z[6], z[7] = a, b, c, d, e, f, g, h
	}
}

// cycle updates every node once. The outputs' last rule is left out unless they are asked.
func (k *tapeKernel) cycle(bank int, asked bool) {
	if len(k.hidden) > 0 {
		k.feedOutputs(k.banks[bank&1])
	}
	for t := range k.banks[0] {
		rules, next := k.rules.list, &k.banks[^bank&1][t]
		hidden := t*tileVectors < len(k.hidden)
		if !hidden && !asked {
			rules = rules[:len(rules)-1]
		}
		if updateTile(rules, &k.banks[bank&1][t], next); hidden {
			logisticTile(k.hidden[t*tileVectors:], &next[firedSlot])
		}
	}
}

// feedOutputs gives the output nodes their weighted inputs.
func (k *tapeKernel) feedOutputs(bank []slate) {
	width, shown, one := k.width, k.shown, simd.BroadcastFloat32s(1)
	weights, fours := k.second, len(k.second)/k.shape.Outputs
	for v := uint(len(k.hidden)); len(weights) > 0; weights = weights[fours:] {
		for j := range width {
			var sum simd.Float32s
			for i := range fours {
				w, from := &weights[i], shown[4*i*width+j:]
				sum = sum.Add(w[0].Mul(from[0])).Add(w[1].Mul(from[width])).Add(w[2].Mul(from[2*width])).Add(w[3].Mul(from[3*width]))
			}
			bank[v/tileVectors][0][v%tileVectors] = sum.Sub(one)
			v++
		}
	}
}

// collect stores the answers of one step, and returns those of later steps.
func (k *tapeKernel) collect(answers []tapeAnswer, dst []float32) []tapeAnswer {
	outputs, lanes, fired := k.shape.Outputs, k.lanes(), k.fired
	for i := range outputs * k.width {
		v := uint(len(k.hidden) + i)
		x := k.banks[0][v/tileVectors][firedSlot][v%tileVectors]
		x.Store(fired[i*x.Len():])
	}
	for step := answers[0].step; len(answers) > 0 && answers[0].step == step; answers = answers[1:] {
		for o := range outputs {
			dst[int(answers[0].at)+o] = fired[o*lanes+int(answers[0].lane)]
		}
	}
	return answers
}

// plan lays tapes out, or finds them laid out already.
func (k *tapeKernel) plan(tapes *task.Tapes) *tapePlan {
	for i := range k.plans {
		if k.plans[i].tapes == tapes {
			return &k.plans[i]
		}
	}
	plan := tapePlan{tapes: tapes}
	for symbol, code := range tapes.Codes {
		if !slices.Equal(code, tapes.Codes[len(tapes.Codes)-1]) {
			plan.codes = append(plan.codes, uint8(symbol))
		}
	}
	order, starts := make([]int, len(tapes.List)), make([]int, len(tapes.List)+1)
	for i, tape := range tapes.List {
		order[i], starts[i+1] = i, starts[i]+len(tape.Wants)*tapes.Outputs
	}
	// Longest first, so that the group with lanes to spare is the shortest.
	slices.SortStableFunc(order, func(a, b int) int { return len(tapes.List[b].Symbols) - len(tapes.List[a].Symbols) })
	for members := range slices.Chunk(order, k.lanes()) {
		plan.groups = append(plan.groups, k.group(tapes, members, starts))
	}

	const kept = 4 // a task's stages and its test
	k.plans = append(k.plans[max(0, len(k.plans)+1-kept):], plan)
	return &k.plans[len(k.plans)-1]
}

func (k *tapeKernel) group(tapes *task.Tapes, members, starts []int) tapeGroup {
	group := tapeGroup{symbols: make([]tile, len(tapes.List[members[0]].Symbols))}
	row := make([]float32, k.lanes())
	for step := range group.symbols {
		for lane, i := range members {
			tape := &tapes.List[i]
			if step >= len(tape.Symbols) {
				break
			}
			row[lane] = float32(tape.Symbols[step])
			if asked := step - len(tape.Symbols) + len(tape.Wants); asked >= 0 {
				group.answers = append(group.answers, tapeAnswer{int32(step), int32(lane), int32(starts[i] + asked*tapes.Outputs)})
			}
		}
		for i := range tileVectors {
			group.symbols[step][i] = simd.LoadFloat32s(row[i%k.width*len(row)/k.width:])
		}
	}
	return group
}
