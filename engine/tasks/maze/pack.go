package maze

import (
	"math/bits"
	"slices"

	"engram/engine/num"
	"engram/engine/task"
)

// longStretch is the number of equal inputs after which a memory should have settled.
const longStretch = 20

// A pack scores all cases in as few network steps as it can. A network is
// deterministic, so cases that have looked the same so far share one walk, which
// forks where they first differ. The penalties equal those of [course.run].
type pack struct {
	*atlas
	courses []*course
	marks   []uint8 // by site: its bit in a sketch of the squares visited
	watches bool    // whether to measure drift
	uneven  bool    // whether the cases' step limits differ

	forks  []walk    // walks that wait their turn
	saved  []float32 // and the network's memory for each
	senses [inputs]float32
	recent [2][]float32 // the memory before the last two steps of a long stretch

	network  task.Network
	memory   []float32
	patience int
	score    *task.Score
	drift    float32
}

// A walk is a mouse part of the way through a group of cases.
type walk struct {
	group          set
	at, heading    int
	attempt, steps int
	bumps          int
	idle           int    // steps since it last moved
	visited        uint64 // a sketch of this attempt's squares
	view           site   // what it last saw
	stretch        int    // and for how many steps
}

func newPack(courses []*course, watches bool) *pack {
	p := &pack{atlas: newAtlas(courses), courses: courses, watches: watches}
	p.uneven = slices.ContainsFunc(courses, func(c *course) bool { return !slices.Equal(c.limits, courses[0].limits) })
	p.marks = make([]uint8, len(p.sites))
	var open uint8
	for at, s := range p.sites {
		if bits.OnesCount32(set(s)) < len(courses) {
			p.marks[at] = open % 64
			open++
		}
	}
	return p
}

// run scores a network, giving up an attempt after patience steps on one square.
func (p *pack) run(network task.Network, dst *task.Score, patience int) (drift float32) {
	parts := len(p.courses) * len(p.courses[0].limits)
	*dst = task.Score{Solved: true, Parts: slices.Grow(dst.Parts[:0], parts)[:parts]}
	network.Reset()
	p.network, p.memory, p.patience, p.score, p.drift = network, network.Memory(), patience, dst, 0
	for heading, group := range p.facing {
		if group != 0 {
			p.fork(walk{group: group, at: p.origin, heading: heading})
		}
	}
	for len(p.forks) > 0 {
		last := len(p.forks) - 1
		w := p.forks[last]
		copy(p.memory, p.saved[last*len(p.memory):])
		p.forks, p.saved = p.forks[:last], p.saved[:last*len(p.memory)]

		lead := p.courses[bits.TrailingZeros32(w.group)]
		for w.attempt < len(lead.limits) {
			w = walk{group: p.attempt(w), at: p.origin, heading: lead.start.heading, attempt: w.attempt + 1}
		}
	}
	return p.drift
}

func (p *pack) fork(w walk) {
	p.forks, p.saved = append(p.forks, w), append(p.saved, p.memory...)
}

// attempt walks to the end of an attempt, and returns the cases that are still
// together. The first case of the group is always among them.
func (p *pack) attempt(w walk) set {
	lead := uint(bits.TrailingZeros32(w.group)) & 31
	limit, sites, senses := p.courses[lead].limits[w.attempt], p.sites, p.senses[:]
	if p.uneven {
		p.partByLimit(&w, limit)
	}
	bumped, noted := 0, 0 // a fork inherits its stretch, but not the notes in p.recent
	for w.steps < limit && w.idle < p.patience && sites[w.at]>>32>>lead&1 == 0 {
		if w.group&(w.group-1) != 0 {
			if odd := p.odd(w.group, w.at, w.heading); odd != 0 {
				p.part(&w, odd)
			}
		}
		const own = 1<<32 | 1
		ahead, right := w.at+p.ahead[w.heading&3], p.ahead[(w.heading+1)&3]
		view := sites[ahead-right]>>lead&own | sites[ahead]>>lead&own<<1 | sites[ahead+right]>>lead&own<<2
		p.senses = views[(view|view>>29)&63]
		if w.steps == 0 && w.attempt > 0 {
			p.senses[3] = 1
		}
		if w.stretch++; view != w.view {
			if noted >= len(p.recent) {
				p.measureDrift(w.stretch)
			}
			w.view, w.stretch, noted = view, 1, 0
		}
		if w.stretch >= longStretch-1 && p.watches {
			p.recent[w.stretch&1] = append(p.recent[w.stretch&1][:0], p.memory...)
			noted++
		}

		move := decide(p.network.Step(senses))
		p.score.Steps++

		// Arithmetic stands in for branches, which are slow in WebAssembly.
		w.heading = turned(w.heading, move)
		forward, stride := move/Forward, p.ahead[w.heading&3]
		bumped = forward & int(sites[w.at+stride]>>lead)
		moved := forward - bumped
		w.at, w.idle = w.at+stride*moved, (w.idle+1)*(1-moved)
		w.steps, w.bumps = w.steps+1, w.bumps+bumped
		w.visited |= 1 << (p.marks[w.at] & 63)
	}
	return p.finish(w, limit, bumped)
}

// views holds the senses for each view: three bits of wall, then three of cheese.
var views = func() (table [64][inputs]float32) {
	for view := range table {
		for i := range 3 {
			table[view][i] = float32(view>>i&1 - view>>(3+i)&1)
		}
	}
	return table
}()

// part leaves some of a walk's cases for later.
func (p *pack) part(w *walk, cases set) {
	other := *w
	other.group, w.group = cases, w.group&^cases
	p.fork(other)
}

// partByLimit leaves for later the cases that have another step limit.
func (p *pack) partByLimit(w *walk, limit int) {
	var others set
	for i, c := range p.courses {
		if c.limits[w.attempt] != limit {
			others |= 1 << i
		}
	}
	if others &= w.group; others != 0 {
		p.part(w, others)
	}
}

// finish books an attempt for each case of a walk, and returns those cases. A
// mouse that was given up on is taken to repeat its last step until its limit.
func (p *pack) finish(w walk, limit, bumped int) set {
	found := set(p.sites[w.at]>>32)&w.group != 0
	for rest := w.group; rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros32(rest)
		c := p.courses[i]
		penalty := w.steps + w.bumps
		if !found {
			penalty += (limit-w.steps)*(1+bumped) + c.miss(p.place(w.at, c))
		}
		part := i*len(c.limits) + w.attempt
		p.score.Parts[part] = float32(penalty)
		p.score.Fitness += float64(penalty)
		p.score.Behaviour += num.Mix(w.visited, uint64(part)<<32|uint64(penalty))
	}
	p.score.Solved = p.score.Solved && found
	return w.group
}

// measureDrift compares the memory at the end of a stretch with that two steps
// earlier, so that a steady alternation counts as settled. It takes the largest
// change, which does not depend on how a network lays its memory out.
func (p *pack) measureDrift(stretch int) {
	for i, before := range p.recent[stretch&1] {
		if now := p.memory[i]; now != before {
			p.drift = max(p.drift, abs(now-before)/(abs(now)+abs(before)))
		}
	}
}

func abs(x float32) float32 { return max(x, -x) }
