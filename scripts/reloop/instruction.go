package main

import (
	"encoding/binary"
	"fmt"
)

// The opcodes that matter here, from the binary format in WebAssembly's specification.
const (
	opUnreachable  = 0x00
	opNop          = 0x01
	opBlock        = 0x02
	opLoop         = 0x03
	opIf           = 0x04
	opElse         = 0x05
	opEnd          = 0x0b
	opBr           = 0x0c
	opBrIf         = 0x0d
	opBrTable      = 0x0e
	opReturn       = 0x0f
	opCall         = 0x10
	opCallIndirect = 0x11
	opDrop         = 0x1a
	opSelect       = 0x1b
	opGetLocal     = 0x20
	opSetLocal     = 0x21
	opTeeLocal     = 0x22 // sets a local, and leaves the value on the stack
	opSetGlobal    = 0x24
	opFirstLoad    = 0x28
	opFirstStore   = 0x36
	opLastStore    = 0x3e
	opMemorySize   = 0x3f
	opConstI32     = 0x41
	opConstI64     = 0x42
	opConstF32     = 0x43
	opConstF64     = 0x44
	opFirstNumeric = 0x45
	opSubI32       = 0x6b
	opAddI64       = 0x7c
	opWrap         = 0xa7 // narrows an i64 to an i32
	opLastNumeric  = 0xc4
	opExtended     = 0xfc // a second opcode follows
	opVector       = 0xfd // a second opcode follows
)

// Two more opcodes are our own, and are never written out.
const (
	opJump   = 0xf0 // goes to the segment that the operand numbers
	opUnwind = 0xf1 // leaves the function if the goroutine's stack is unwinding
)

// The types that matter here.
const (
	typeI64  = 0x7e
	typeVoid = 0x40 // of a block with no result
)

// An instruction is its bytes, with its opcode and its operand decoded. Only an
// instruction with exactly one integer after its opcode has an operand.
type instruction struct {
	bytes   []byte
	op      byte
	operand int
}

var trap = instruction{op: opUnreachable, bytes: []byte{opUnreachable}}

func withOperand(op byte, operand int) instruction {
	return instruction{binary.AppendUvarint([]byte{op}, uint64(operand)), op, operand}
}

// instruction takes one instruction. It fails on an opcode that Go is not known
// to write, since it could not tell where that instruction ends or leads.
func (r *reader) instruction() (instruction, error) {
	start := *r
	in := instruction{op: r.byte()}
	known := true
	switch op := in.op; {
	case hasNoOperand(op):
	case hasOneOperand(op):
		in.operand = r.number()
	case op == opCallIndirect, op >= opFirstLoad && op <= opLastStore:
		r.number()
		r.number()
	case op == opConstF32:
		r.take(4)
	case op == opConstF64:
		r.take(8)
	case op == opExtended:
		known = r.skipExtended()
	case op == opVector:
		known = r.skipVector()
	default:
		known = false
	}
	in.bytes = start[:len(start)-len(*r)]
	if !known {
		return in, fmt.Errorf("unexpected opcode %x", in.bytes)
	}
	return in, nil
}

func hasNoOperand(op byte) bool {
	switch op {
	case opUnreachable, opNop, opElse, opEnd, opReturn, opDrop, opSelect:
		return true
	}
	return op >= opFirstNumeric && op <= opLastNumeric
}

func hasOneOperand(op byte) bool {
	switch op {
	case opBlock, opLoop, opIf, opBr, opBrIf, opCall:
		return true
	}
	return op >= opGetLocal && op <= opSetGlobal || op >= opMemorySize && op <= opConstI64
}

// skipExtended takes what follows opExtended, and reports whether it knows the instruction.
func (r *reader) skipExtended() bool {
	const lastConversion, copyMemory, fillMemory = 7, 10, 11
	switch op := r.number(); op {
	case copyMemory:
		r.take(2) // the two memories
	case fillMemory:
		r.take(1) // the memory
	default:
		return op <= lastConversion
	}
	return true
}

// skipVector takes what follows opVector, and reports whether it knows the instruction.
func (r *reader) skipVector() bool {
	op := r.number()
	if op <= 11 || op >= 84 && op <= 93 { // Loads and stores have an alignment and an offset.
		r.number()
		r.number()
	}
	switch {
	case op == 12, op == 13: // v128.const and i8x16.shuffle have 16 bytes.
		r.take(16)
	case op >= 21 && op <= 34, op >= 84 && op <= 91: // These name a lane.
		r.take(1)
	}
	// The later opcodes are those of relaxed SIMD, whose results differ by machine.
	return op <= 0xff
}
