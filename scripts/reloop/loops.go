package main

import "slices"

// findLoops orders the segments and nests them in their loops. It returns false if
// some loop has two ways in, as a goto can give it. WebAssembly has no such loop,
// so that function has to keep its table.
func (f *function) findLoops() bool {
	f.rankSegments()
	// Going backwards finds an inner loop before the loop around it.
	for _, head := range slices.Backward(f.order) {
		if !head.gatherLoop() {
			return false
		}
	}
	return true
}

// rankSegments puts the segments that can be reached in reverse postorder. In that
// order, only a jump that repeats a loop goes backwards.
func (f *function) rankSegments() {
	visited := map[*segment]bool{}
	var visit func(s *segment)
	visit = func(s *segment) {
		if visited[s] {
			return
		}
		visited[s] = true
		for _, next := range s.next {
			next.previous = append(next.previous, s)
			visit(next)
		}
		f.order = append(f.order, s)
	}
	for i, s := range f.segments {
		if i == 0 || s.resumable {
			visit(s)
		}
	}
	slices.Reverse(f.order)
	for i, s := range f.order {
		s.rank = i + 1
	}
}

// gatherLoop finds the loop that starts at s, if there is one. Its members are all
// the segments that lead back to s. It returns false if the loop has a second way in.
func (s *segment) gatherLoop() bool {
	var pending []*segment
	for _, from := range s.previous {
		if from.rank >= s.rank {
			pending = append(pending, from)
		}
	}
	s.isLoopHead = len(pending) > 0
	for len(pending) > 0 {
		member := pending[0].within(nil)
		pending = pending[1:]
		if member.rank < s.rank {
			return false
		}
		if member != s {
			member.loop = s
			pending = append(pending, member.previous...)
		}
	}
	return true
}

// within returns what stands for s among the members of a loop: s itself, or the
// head of an inner loop that holds s. It returns nil if s is outside the loop.
// A loop is given by its head, and nil stands for the whole function.
func (s *segment) within(loop *segment) *segment {
	for s != nil && s != loop && s.loop != loop {
		s = s.loop
	}
	return s
}
