package maze

import (
	"math"
	"math/bits"
	"slices"

	"engram/engine/num"
	"engram/engine/task"
)

// longStretch is the number of equal inputs after which a memory should have settled.
const longStretch = 20

// A sharedScorer scores all the cases of a task in as few network steps as it can.
// A network is deterministic, so cases that have looked the same so far share one
// walk, which forks where they first differ. Its penalties equal those of [course.run].
type sharedScorer struct {
	*overlay
	courses       []*course
	visitBits     []uint8 // the bit that each cell sets in walk.visited
	measuresDrift bool    // see [task.Screener]
	limitsDiffer  bool    // the cases do not all have the same step limits

	// These belong to the score that is under way.
	network  task.Network
	memory   []float32 // the network's live memory
	patience int       // the steps on one square after which an attempt is abandoned
	score    *task.Score
	drift    float32

	// The rest is storage that is used again, so that scoring allocates nothing.
	pending         []walk    // a stack of the walks that have forked off
	pendingMemories []float32 // the network's memory for each of them, end to end
	senses          [inputCount]float32
	recentMemories  [2][]float32 // from before the last two steps of a long stretch, by the step's parity
}

// A walk is a mouse that is part of the way through some cases.
type walk struct {
	cases       caseSet
	at, heading int
	attempt     int
	steps       int    // in this attempt
	bumps       int    // in this attempt
	idle        int    // the steps since it last moved
	visited     uint64 // a hash of this attempt's squares, for Score.Behaviour
	view        cell   // what it last saw
	stretch     int    // the steps for which it has seen that
}

func newSharedScorer(courses []*course, measuresDrift bool) *sharedScorer {
	s := &sharedScorer{overlay: newOverlay(courses), courses: courses, measuresDrift: measuresDrift}
	s.limitsDiffer = slices.ContainsFunc(courses, func(c *course) bool {
		return !slices.Equal(c.limits, courses[0].limits)
	})
	s.visitBits = make([]uint8, len(s.cells))
	var openCells uint8
	for at, square := range s.cells {
		if bits.OnesCount32(square.walls()) < len(courses) {
			s.visitBits[at] = openCells % 64
			openCells++
		}
	}
	return s
}

// run scores a network. It abandons an attempt after patience steps on one square.
func (s *sharedScorer) run(network task.Network, dst *task.Score, patience int) (drift float32) {
	attempts := len(s.courses[0].limits)
	parts := len(s.courses) * attempts
	*dst = task.Score{Solved: true, Parts: slices.Grow(dst.Parts[:0], parts)[:parts]}
	network.Reset()
	s.network = network
	s.memory = network.Memory()
	s.patience = patience
	s.score = dst
	s.drift = 0

	for heading, cases := range s.facing {
		if cases != 0 {
			s.push(walk{cases: cases, at: s.start, heading: heading})
		}
	}
	for len(s.pending) > 0 {
		w := s.pop()
		startHeading := s.courses[firstCase(w.cases)].start.heading
		for w.attempt < attempts {
			together := s.finishAttempt(w)
			w = walk{cases: together, at: s.start, heading: startHeading, attempt: w.attempt + 1}
		}
	}
	return s.drift
}

// push keeps a walk for later, with the network's present memory.
func (s *sharedScorer) push(w walk) {
	s.pending = append(s.pending, w)
	s.pendingMemories = append(s.pendingMemories, s.memory...)
}

// pop takes up the latest walk that was kept, and restores the network's memory.
func (s *sharedScorer) pop() walk {
	last := len(s.pending) - 1
	w := s.pending[last]
	s.pending = s.pending[:last]
	copy(s.memory, s.pendingMemories[last*len(s.memory):])
	s.pendingMemories = s.pendingMemories[:last*len(s.memory)]
	return w
}

// fork takes some cases out of a walk, and keeps them for later.
func (s *sharedScorer) fork(w *walk, cases caseSet) {
	other := *w
	other.cases = cases
	s.push(other)
	w.cases &^= cases
}

// forkByLimit forks off the cases that have another step limit in this attempt.
func (s *sharedScorer) forkByLimit(w *walk, limit int) {
	var others caseSet
	for i, c := range s.courses {
		if c.limits[w.attempt] != limit {
			others |= 1 << i
		}
	}
	others &= w.cases
	if others != 0 {
		s.fork(w, others)
	}
}

// finishAttempt walks to the end of an attempt and scores it. It returns the cases
// that are still together, which always include the first.
//
// This is the hot loop of every search in a maze. It is one function, and prefers
// arithmetic to branches, because calls and branches are slow in WebAssembly.
func (s *sharedScorer) finishAttempt(w walk) caseSet {
	first := firstCase(w.cases) & 31 // the mask tells the compiler that shifts by it are in range
	limit := s.courses[first].limits[w.attempt]
	if s.limitsDiffer {
		s.forkByLimit(&w, limit)
	}
	cells := s.cells
	senses := s.senses[:]
	bumped := 0          // 1 if the last step hit a wall
	memoriesWritten := 0 // a fork inherits its stretch, but not the recent memories

	for w.steps < limit && w.idle < s.patience && cells[w.at].cheeses()>>first&1 == 0 {
		if withoutFirst(w.cases) != 0 {
			if others := s.differing(w.cases, w.at, w.heading); others != 0 {
				s.fork(&w, others)
			}
		}

		// Look.
		ahead := w.at + s.strides[w.heading&3]
		right := s.strides[(w.heading+1)&3]
		view := cells[ahead-right].in(first) | cells[ahead].in(first)<<1 | cells[ahead+right].in(first)<<2
		s.senses = sensesOfView[(view|view>>29)&63] // the shift brings bits 32 to 34 down to 3 to 5
		if w.steps == 0 && w.attempt > 0 {
			s.senses[resetInput] = 1
		}

		// Watch the memory through a long stretch of equal views.
		w.stretch++
		if view != w.view {
			if memoriesWritten >= len(s.recentMemories) {
				s.measureDrift(w.stretch)
			}
			w.view = view
			w.stretch = 1
			memoriesWritten = 0
		}
		if w.stretch >= longStretch-1 && s.measuresDrift {
			recent := &s.recentMemories[w.stretch&1]
			*recent = append((*recent)[:0], s.memory...)
			memoriesWritten++
		}

		// Move. Each of forward, bumped and moved is 0 or 1.
		move := moveOf(s.network.Step(senses))
		s.score.Steps++
		w.heading = turned(w.heading, move)
		stride := s.strides[w.heading&3]
		forward := move / Forward
		bumped = forward & int(cells[w.at+stride]>>first)
		moved := forward - bumped
		w.at += stride * moved
		w.idle = (w.idle + 1) * (1 - moved)
		w.steps++
		w.bumps += bumped
		w.visited |= 1 << (s.visitBits[w.at] & 63)
	}
	s.addPenalties(w, limit, bumped)
	return w.cases
}

// sensesOfView holds the inputs for each view of three squares. A view's three low
// bits mark the walls, and its next three the cheese.
var sensesOfView = func() (table [64][inputCount]float32) {
	for view := range table {
		for square := range 3 {
			isWall := view >> square & 1
			isCheese := view >> (3 + square) & 1
			table[view][square] = float32(isWall*seesWall + isCheese*seesCheese)
		}
	}
	return table
}()

// addPenalties scores a finished attempt for each case of a walk. If the attempt
// was abandoned, the mouse is taken to repeat its last step up to the limit.
func (s *sharedScorer) addPenalties(w walk, limit, bumped int) {
	found := s.cells[w.at].cheeses()&w.cases != 0
	for rest := w.cases; rest != 0; rest = withoutFirst(rest) {
		i := firstCase(rest)
		c := s.courses[i]
		penalty := w.steps + w.bumps
		if !found {
			penalty += (limit - w.steps) * (1 + bumped)
			penalty += c.missCost(s.pointIn(c, w.at))
		}
		part := i*len(c.limits) + w.attempt
		s.score.Parts[part] = float32(penalty)
		s.score.Fitness += float64(penalty)
		s.score.Behaviour += num.Mix(w.visited, uint64(part)<<32|uint64(penalty))
	}
	s.score.Solved = s.score.Solved && found
}

// measureDrift compares the memory at the end of a stretch with that of two steps
// earlier, so that a steady alternation counts as settled. It keeps the largest
// change, which does not depend on how a network lays out its memory.
func (s *sharedScorer) measureDrift(stretch int) {
	const faded = 0.01 // A trace that is well below this has come to rest at 0.
	for i, before := range s.recentMemories[stretch&1] {
		if now := s.memory[i]; now != before {
			s.drift = max(s.drift, abs(now-before)/(abs(now)+abs(before)+faded))
		}
	}
}

func abs(x float32) float32 { return float32(math.Abs(float64(x))) }
