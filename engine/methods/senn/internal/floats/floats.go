// Package floats has the helpers for float32 that the packages of senn share.
package floats

import (
	"encoding/binary"
	"math"
	"slices"
	"unsafe"
)

// Abs returns the magnitude of x.
func Abs(x float32) float32 { return float32(math.Abs(float64(x))) }

// Pack appends some numbers and their count to dst. The numbers move in one copy,
// in the machine's order of bytes, so only the same build may unpack them.
func Pack(dst []byte, numbers []float32) []byte {
	dst = binary.LittleEndian.AppendUint32(dst, uint32(len(numbers)))
	return append(dst, bytesOf(numbers)...)
}

// Unpack reads what [Pack] wrote at the front of src. It reuses the storage of dst.
func Unpack(dst []float32, src []byte) (numbers []float32, rest []byte) {
	count := int(binary.LittleEndian.Uint32(src))
	dst = slices.Grow(dst[:0], count)[:count]
	copied := copy(bytesOf(dst), src[4:])
	return dst, src[4+copied:]
}

func bytesOf(numbers []float32) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(numbers))), 4*len(numbers))
}
