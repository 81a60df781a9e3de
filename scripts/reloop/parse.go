package main

import (
	"bytes"
	"errors"
)

// Go's functions have this form, which cmd/internal/obj/wasm writes. Local 0 is the
// pc, which numbers the place to start at. Local 1 is the stack pointer.
//
//	locals, loadSP
//	block                     if it calls: the way out when the stack unwinds
//	  loop                    if it jumps
//	    block … block getPC br_table end
//	    segment end segment … end segment
//	  end
//	  unreachable
//	end i32.const 1
//
// A jump is i32.const, setPC and a br to the loop.
const (
	loadSP     = "\x23\x00\x21\x01"
	getPC      = "\x20\x00"
	setPC      = "\x21\x00"
	openBlock  = "\x02\x40"
	openLoop   = "\x03\x40"
	startTable = getPC + "\x0e"
	unwindExit = "\x00\x0b\x41\x01\x0b" // the end of a function that calls
)

// errNoTable is the error for a function that has no table, and so needs no rewriting.
var errNoTable = errors.New("no table of jumps")

// A segment is a basic block, or the part of one up to a call.
type segment struct {
	code      []instruction // It ends in a jump, a return or a trap.
	pcs       []int         // The values of the pc that lead here.
	resumable bool          // A goroutine may resume here.

	next, previous []*segment
	rank           int      // Its place in reverse postorder, from 1. It is 0 if nothing leads here.
	isLoopHead     bool     // A loop starts here.
	loop           *segment // The head of the innermost loop around it, not counting a loop that it heads.
}

// A function is the body of a Go function, cut into segments.
type function struct {
	localGroups int    // Locals are declared in groups of one type.
	declared    []byte // The declarations of those groups.
	locals      int    // How many there are, counting the parameter.
	needsSpares bool   // foldOffsets needs as many locals again.

	unwinds  bool  // It has the outer block, which it leaves when the stack unwinds.
	jumps    bool  // It has the loop around its table.
	table    []int // The index of the segment for each pc.
	segments []*segment
	order    []*segment // The segments that can be reached, by rank.
}

// parse cuts a function's body into segments.
func parse(body reader, roles map[int]role) (*function, error) {
	f := &function{unwinds: bytes.HasSuffix(body, []byte(unwindExit))}
	f.readLocals(&body)
	if !f.readTable(&body) {
		return nil, errNoTable
	}
	for i := range f.segments {
		if err := f.readSegment(&body, i, roles); err != nil {
			return nil, err
		}
		f.linkSegment(i)
	}
	if string(body) != f.ending() {
		return nil, errors.New("unexpected code after the last segment")
	}
	return f, nil
}

// ending returns what follows the end that closes the last segment.
func (f *function) ending() string {
	switch {
	case f.jumps && f.unwinds:
		return unwindExit
	case f.jumps:
		return "\x00\x0b" // unreachable, and the end of the function
	case f.unwinds:
		return "\x41\x01\x0b" // i32.const 1, and the end of the function
	default:
		return ""
	}
}

func (f *function) readLocals(r *reader) {
	f.localGroups = r.number()
	f.locals = 1
	start := *r
	for range f.localGroups {
		f.locals += r.number()
		r.take(1) // the group's type
	}
	f.declared = start[:len(start)-len(*r)]
}

// readTable takes all that comes before the first segment, and reports whether
// the function has a table.
func (f *function) readTable(r *reader) bool {
	if !r.skip(loadSP) {
		return false
	}
	if f.unwinds && !r.skip(openBlock) {
		return false
	}
	f.jumps = r.skip(openLoop)
	for r.skip(openBlock) {
		f.segments = append(f.segments, new(segment))
	}
	if !r.skip(startTable) {
		return false
	}
	f.table = make([]int, r.number()+1) // The last entry is the default.
	for pc := range f.table {
		f.table[pc] = r.number()
		s := f.segments[f.table[pc]]
		s.pcs = append(s.pcs, pc)
	}
	r.take(1) // the end of the innermost block
	return true
}

// readSegment takes the code of segment i, and the end after it.
func (f *function) readSegment(r *reader, i int, roles map[int]role) error {
	s := f.segments[i]
	tableBlocks := len(f.segments) - 1 - i // that are still open
	depth := 0                             // of the segment's own blocks
	for {
		in, err := r.instruction()
		if err != nil {
			return err
		}
		switch in.op {
		case opBlock, opLoop, opIf:
			depth++
		case opEnd:
			if depth == 0 {
				return nil
			}
			depth--
		case opCall:
			if roles[in.operand] == recovers {
				s.resumable = true
			}
		case opBr, opBrIf:
			if in.operand >= depth {
				if err := f.addExit(s, in, in.operand-depth-tableBlocks, roles); err != nil {
					return err
				}
				continue
			}
		}
		s.code = append(s.code, in)
	}
}

// addExit adds a branch that leaves a segment, as an opJump or an opUnwind. The
// branch's level is 0 for the loop or block just around the table, and 1 for the next.
func (f *function) addExit(s *segment, branch instruction, level int, roles map[int]role) error {
	n := len(s.code)
	setsPC := n >= 2 && s.code[n-2].op == opConstI32 && string(s.code[n-1].bytes) == setPC
	unwindLevel := 0
	if f.jumps {
		unwindLevel = 1
	}
	switch {
	case branch.op == opBr && f.jumps && level == 0 && setsPC:
		pc := min(s.code[n-2].operand, len(f.table)-1)
		s.code = append(s.code[:n-2], instruction{op: opJump, operand: f.table[pc]})
	case branch.op == opBrIf && level == unwindLevel && n >= 3:
		call := s.code[n-3] // The two instructions of loadSP follow the call.
		branch.op = opUnwind
		s.code = append(s.code, branch)
		if call.op == opCall && roles[call.operand] == panics {
			s.code = append(s.code, trap)
		}
	default:
		return errors.New("a branch is neither a jump nor a way out")
	}
	return nil
}

// linkSegment finds the segments that can follow segment i. Where the code runs on
// into the next segment, it adds a jump there.
func (f *function) linkSegment(i int) {
	s := f.segments[i]
	last := byte(opNop)
	if len(s.code) > 0 {
		last = s.code[len(s.code)-1].op
	}
	switch {
	case last == opJump || last == opReturn || last == opUnreachable:
	case i == len(f.segments)-1:
		s.code = append(s.code, trap)
	default:
		s.code = append(s.code, instruction{op: opJump, operand: i + 1})
		f.segments[i+1].resumable = last == opUnwind
	}
	for _, in := range s.code {
		if in.op == opJump {
			s.next = append(s.next, f.segments[in.operand])
		}
	}
}
