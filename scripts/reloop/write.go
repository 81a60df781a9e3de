package main

import (
	"cmp"
	"encoding/binary"
	"maps"
	"slices"
)

// A writer lays a function out. A loop's members follow each other by rank, each
// after the end of a block, so a jump forwards leaves a block and a jump backwards
// repeats a loop.
//
// A goroutine resumes by way of a table at the top of each loop around its place.
// The pc is 0 at all other times, and then each table leads to its loop's head.
type writer struct {
	*function
	out           []byte
	labels        []*segment // Where a branch to each open block or loop leads, outermost first.
	resumesInLoop bool       // Some loop has a table, so the pc has to be reset after use.
}

// write returns the function's new body.
func (f *function) write() []byte {
	w := &writer{function: f}
	w.resumesInLoop = slices.ContainsFunc(f.order, func(s *segment) bool { return s.resumable && s.loop != nil })
	w.writeLocals()
	w.emit([]byte(loadSP)...)
	if f.unwinds {
		w.open(opBlock, nil)
	}
	w.writeLoop(nil, f.segments[0])
	if f.unwinds {
		w.emit(opEnd, opConstI32, 1)
	} else {
		w.emit(opUnreachable)
	}
	w.emit(opEnd)
	return w.out
}

func (w *writer) emit(code ...byte) { w.out = append(w.out, code...) }

func (w *writer) emitNumber(n int) { w.out = binary.AppendUvarint(w.out, uint64(n)) }

func (w *writer) emitConst(n int) {
	w.emit(opConstI32)
	w.out = appendSigned(w.out, n)
}

// emitLabel writes the depth of the innermost label that leads to a segment.
func (w *writer) emitLabel(target *segment) {
	depth := 0
	for w.labels[len(w.labels)-1-depth] != target {
		depth++
	}
	w.emitNumber(depth)
}

// open starts a block or a loop. A branch to it will lead to the target.
func (w *writer) open(op byte, target *segment) {
	w.emit(op, typeVoid)
	w.labels = append(w.labels, target)
}

// end closes the innermost block or loop.
func (w *writer) end() {
	w.emit(opEnd)
	w.labels = w.labels[:len(w.labels)-1]
}

func (w *writer) writeLocals() {
	if !w.needsSpares {
		w.emitNumber(w.localGroups)
		w.emit(w.declared...)
		return
	}
	w.emitNumber(w.localGroups + 1)
	w.emit(w.declared...)
	w.emitNumber(w.locals)
	w.emit(typeI64)
}

// writeLoop writes the inside of a loop, or of the whole function if loop is nil.
// first is the segment to start at when no goroutine is resuming.
func (w *writer) writeLoop(loop, first *segment) {
	var members []*segment
	entries := map[int]*segment{} // The member to go to, for each pc at which a goroutine can resume.
	for _, s := range w.order {
		member := s.within(loop)
		if member == s {
			members = append(members, s)
		}
		if member != nil && member != first && s.resumable {
			for _, pc := range s.pcs {
				entries[pc] = member
			}
		}
	}
	for _, s := range slices.Backward(members[1:]) {
		w.open(opBlock, s)
	}
	if len(entries) > 0 {
		w.open(opBlock, members[0])
		w.writeTable(entries, first)
		w.end()
	}
	for i, s := range members {
		if i > 0 {
			w.end()
		}
		if s.isLoopHead && s != loop {
			w.open(opLoop, s)
			w.writeLoop(s, s)
			w.end()
		} else {
			w.writeSegment(s, i+1 < len(members))
		}
	}
}

// writeTable writes a branch on the pc.
func (w *writer) writeTable(entries map[int]*segment, otherwise *segment) {
	pcs := slices.Sorted(maps.Keys(entries))
	least, most := pcs[0], pcs[len(pcs)-1]
	w.emit([]byte(getPC)...)
	w.emitConst(least)
	w.emit(opSubI32, opBrTable)
	w.emitNumber(most - least + 1)
	for pc := least; pc <= most; pc++ {
		w.emitLabel(cmp.Or(entries[pc], otherwise))
	}
	w.emitLabel(otherwise)
}

// writeSegment writes one segment. If another member of its loop follows it, the
// innermost label leads to that member.
func (w *writer) writeSegment(s *segment, isFollowed bool) {
	if w.resumesInLoop && (s.resumable || s == w.segments[0]) {
		w.emitConst(0)
		w.emit([]byte(setPC)...)
	}
	for code := s.code; len(code) > 0; code = code[1:] {
		switch in := code[0]; {
		case in.op == opIf && code[1].op == opJump && code[2].op == opEnd:
			w.emit(opBrIf)
			w.emitLabel(w.segments[code[1].operand])
			code = code[2:]
		case in.op == opJump:
			target := w.segments[in.operand]
			runsOn := len(code) == 1 && isFollowed && w.labels[len(w.labels)-1] == target
			if !runsOn {
				w.emit(opBr)
				w.emitLabel(target)
			}
		case in.op == opUnwind:
			w.emit(opBrIf)
			w.emitNumber(len(w.labels) - 1) // the outermost block
		case in.op == opEnd:
			w.end()
		case in.op == opBlock || in.op == opLoop || in.op == opIf:
			w.emit(in.bytes...)
			w.labels = append(w.labels, nil)
		default:
			w.emit(in.bytes...)
		}
	}
}
