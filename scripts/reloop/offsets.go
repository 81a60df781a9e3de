package main

import (
	"bytes"
	"encoding/binary"
	"slices"
)

// A load or a store can add a constant offset to its address at no cost. Go uses
// that for integers, but works out the address of every float and vector apart,
// often well ahead of its use. A kernel then holds more addresses than there are
// registers. This file folds those constants into the loads and stores.

// A sum records that a local holds a base address plus a constant.
type sum struct {
	offset int
	at     int // The index of the instruction that adds them.
}

// An offsetFolder folds the offsets in one segment.
type offsetFolder struct {
	code       []instruction
	sums       map[int]sum // By the local that holds the sum.
	firstSpare int         // The base address of local i is kept in local firstSpare+i.
	usedSpare  bool
}

func (f *function) foldOffsets() {
	for _, s := range f.order {
		movesFloats := slices.ContainsFunc(s.code, func(in instruction) bool {
			return in.loadsFloat() || in.storesFloat()
		})
		hasLoop := slices.ContainsFunc(s.code, func(in instruction) bool { return in.op == opLoop })
		if !movesFloats || hasLoop {
			continue
		}
		folder := offsetFolder{code: withoutTees(s.code), sums: map[int]sum{}, firstSpare: f.locals}
		folder.fold()
		s.code = folder.code
		if folder.usedSpare {
			f.needsSpares = true
		}
	}
}

// withoutTees spells each local.tee as a set and a get, so that there are fewer forms to match.
func withoutTees(code []instruction) []instruction {
	var plain []instruction
	for _, in := range code {
		if in.op == opTeeLocal {
			plain = append(plain, withOperand(opSetLocal, in.operand), withOperand(opGetLocal, in.operand))
		} else {
			plain = append(plain, in)
		}
	}
	return plain
}

func (o *offsetFolder) fold() {
	statement := 0 // Where the current statement starts. Go leaves nothing on the stack between two.
	depth := 0
	for i, in := range o.code {
		switch {
		case in.loadsFloat():
			o.foldInto(i, i-1)
		case in.storesFloat():
			if wrap, found := o.addressOfStore(statement, i); found {
				o.foldInto(i, wrap)
			}
		case in.op == opSetLocal:
			delete(o.sums, in.operand)
			if depth == 0 && o.addsConstant(i-1) {
				o.sums[in.operand] = sum{offset: o.code[i-2].operand, at: i - 1}
			}
		case in.op == opIf || in.op == opBlock:
			depth++
		case in.op == opEnd:
			depth--
		}
		if in.endsStatement() {
			statement = i + 1
		}
	}
}

// addressOfStore finds the opWrap that ends the address of a store. The statement
// must start with one value, or one value plus a constant, and go on to get a local.
func (o *offsetFolder) addressOfStore(statement, store int) (wrap int, found bool) {
	length := slices.IndexFunc(o.code[statement:store], func(in instruction) bool { return in.op == opWrap })
	wrap = statement + length
	isSimple := length == 1 || length == 3 && o.addsConstant(wrap-1)
	return wrap, isSimple && o.code[wrap+1].op == opGetLocal
}

// addsConstant reports whether instruction i adds a constant that could be an offset.
// A negative constant cannot be one, and one of over two bytes may itself be the address.
func (o *offsetFolder) addsConstant(i int) bool {
	if i < 1 || o.code[i].op != opAddI64 || o.code[i-1].op != opConstI64 {
		return false
	}
	const signBit = 0x40
	constant := o.code[i-1].bytes // with its opcode
	return len(constant) > 0 && len(constant) <= 3 && constant[len(constant)-1]&signBit == 0
}

// foldInto moves the constant part of an address into a load or a store. access is
// the index of the load or store, and wrap that of its address's last instruction.
func (o *offsetFolder) foldInto(access, wrap int) {
	if wrap < 1 || o.code[wrap].op != opWrap {
		return
	}
	source := &o.code[wrap-1]
	earlier, isSum := o.sums[source.operand]
	switch {
	case o.addsConstant(wrap - 1):
		// The constant is added on the spot, so the constant and the addition can go.
		constant := &o.code[wrap-2]
		o.code[access].setOffset(constant.operand)
		constant.bytes = nil
		source.bytes = nil
	case source.op == opGetLocal && isSum:
		// The constant was added earlier. Keep the base address there, and use it here.
		spare := o.firstSpare + source.operand
		constant := &o.code[earlier.at-1]
		if isFirstUse := constant.bytes[0] == opConstI64; isFirstUse {
			constant.bytes = slices.Concat(withOperand(opTeeLocal, spare).bytes, constant.bytes)
		}
		*source = withOperand(opGetLocal, spare)
		o.code[access].setOffset(earlier.offset)
		o.usedSpare = true
	}
}

// setOffset replaces the offset of a load or a store. It must have been 0, which is one byte.
func (in *instruction) setOffset(offset int) {
	withoutOffset := slices.Clone(in.bytes[:len(in.bytes)-1])
	in.bytes = binary.AppendUvarint(withoutOffset, uint64(offset))
}

// loadsFloat reports whether an instruction loads an f32, an f64 or a vector at offset 0.
func (in instruction) loadsFloat() bool {
	return in.startsWith("\x2a\x02\x00", "\x2b\x03\x00", "\xfd\x00\x00\x00")
}

// storesFloat reports whether an instruction stores an f32, an f64 or a vector at offset 0.
func (in instruction) storesFloat() bool {
	return in.startsWith("\x38\x02\x00", "\x39\x03\x00", "\xfd\x0b\x00\x00")
}

// endsStatement reports whether an instruction is one of control, or has no result.
func (in instruction) endsStatement() bool {
	const copyMemory, fillMemory, storeVector = "\xfc\x0a", "\xfc\x0b", "\xfd\x0b"
	isControl := in.op < opDrop || in.op == opJump || in.op == opUnwind
	takesValue := in.op == opDrop || in.op == opSetLocal || in.op == opSetGlobal
	writesMemory := in.op >= opFirstStore && in.op <= opLastStore || in.startsWith(copyMemory, fillMemory, storeVector)
	return isControl || takesValue || writesMemory
}

func (in instruction) startsWith(prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return bytes.HasPrefix(in.bytes, []byte(prefix)) })
}
