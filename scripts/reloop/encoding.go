package main

import "encoding/binary"

// A reader takes values from the front of some WebAssembly. It trusts the linker's
// lengths, and panics if the bytes run out.
type reader []byte

func (r *reader) take(n int) reader {
	front := (*r)[:n]
	*r = (*r)[n:]
	return front
}

func (r *reader) byte() byte { return r.take(1)[0] }

// skip takes some bytes if they come next, and reports whether they did.
func (r *reader) skip(prefix string) bool {
	found := len(*r) >= len(prefix) && string((*r)[:len(prefix)]) == prefix
	if found {
		r.take(len(prefix))
	}
	return found
}

// number takes an integer in LEB128, which has seven bits in each byte. It takes
// all the bytes of a negative number too, but returns the wrong value for it.
func (r *reader) number() int {
	n := 0
	for shift := 0; ; shift += 7 {
		b := r.byte()
		n |= int(b&0x7f) << shift
		if b < 0x80 {
			return n
		}
	}
}

// sized takes a length, and then that many bytes.
func (r *reader) sized() reader { return r.take(r.number()) }

// appendSized appends the length of some bytes, and then the bytes.
func appendSized(dst, content []byte) []byte {
	dst = binary.AppendUvarint(dst, uint64(len(content)))
	return append(dst, content...)
}

// appendSigned appends a number in signed LEB128. It must not be negative.
func appendSigned(dst []byte, n int) []byte {
	for n >= 0x40 {
		dst = append(dst, byte(n)|0x80)
		n >>= 7
	}
	return append(dst, byte(n))
}
