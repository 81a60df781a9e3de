// Package packet turns the jobs of a search, and their answers, into plain bytes.
package packet

import (
	"encoding/binary"
	"math"
	"slices"
)

// Packet is a job or its answer. The Put methods append to it, and the other
// methods take values from its front in the same order. Packets pass only between
// copies of one build, so they carry no version, and nothing checks them.
type Packet []byte

// PutInt appends an integer that fits in 32 bits.
func (p *Packet) PutInt(n int) { *p = binary.LittleEndian.AppendUint32(*p, uint32(n)) }

// Int takes an integer.
func (p *Packet) Int() int { return int(int32(binary.LittleEndian.Uint32(p.take(4)))) }

// PutBool appends a truth value.
func (p *Packet) PutBool(value bool) {
	var bit byte
	if value {
		bit = 1
	}
	*p = append(*p, bit)
}

// Bool takes a truth value.
func (p *Packet) Bool() bool { return p.take(1)[0] == 1 }

// PutUint64 appends 64 bits.
func (p *Packet) PutUint64(n uint64) { *p = binary.LittleEndian.AppendUint64(*p, n) }

// Uint64 takes 64 bits.
func (p *Packet) Uint64() uint64 { return binary.LittleEndian.Uint64(p.take(8)) }

// PutFloat64 appends a number.
func (p *Packet) PutFloat64(x float64) { p.PutUint64(math.Float64bits(x)) }

// Float64 takes a number.
func (p *Packet) Float64() float64 { return math.Float64frombits(p.Uint64()) }

// PutBytes appends a slice and its length.
func (p *Packet) PutBytes(bytes []byte) {
	p.PutInt(len(bytes))
	*p = append(*p, bytes...)
}

// Bytes takes a copy of a slice. It reuses the storage of dst.
func (p *Packet) Bytes(dst []byte) []byte { return append(dst[:0], p.take(p.Int())...) }

// PutFloat32s appends a slice and its length.
func (p *Packet) PutFloat32s(numbers []float32) {
	p.PutInt(len(numbers))
	bytes := slices.Grow(*p, 4*len(numbers))
	for _, x := range numbers {
		bytes = binary.LittleEndian.AppendUint32(bytes, math.Float32bits(x))
	}
	*p = bytes
}

// Float32s takes a slice. It reuses the storage of dst.
func (p *Packet) Float32s(dst []float32) []float32 {
	count := p.Int()
	bytes := p.take(4 * count)
	dst = slices.Grow(dst[:0], count)[:count]
	for i := range dst {
		dst[i] = math.Float32frombits(binary.LittleEndian.Uint32(bytes[4*i:]))
	}
	return dst
}

// PutFloat64s appends a slice and its length.
func (p *Packet) PutFloat64s(numbers []float64) {
	p.PutInt(len(numbers))
	*p = slices.Grow(*p, 8*len(numbers))
	for _, x := range numbers {
		p.PutFloat64(x)
	}
}

// Float64s takes a slice. It reuses the storage of dst.
func (p *Packet) Float64s(dst []float64) []float64 {
	count := p.Int()
	dst = slices.Grow(dst[:0], count)[:count]
	for i := range dst {
		dst[i] = p.Float64()
	}
	return dst
}

// take removes some bytes from the front, and returns them.
func (p *Packet) take(count int) []byte {
	front := (*p)[:count]
	*p = (*p)[count:]
	return front
}
