package task

import (
	"encoding/base64"
	"encoding/binary"
)

// Floats is a long list of numbers in a replay. In JSON it is the base64 of their
// little-endian bits, which is exact, short and quick to read.
type Floats []float32

// MarshalText implements [encoding.TextMarshaler].
func (f Floats) MarshalText() ([]byte, error) { return encodeNumbers([]float32(f)) }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (f *Floats) UnmarshalText(text []byte) (err error) {
	*f, err = decodeNumbers[float32](text)
	return err
}

// Doubles is like [Floats], but for a user's own numbers, whose digits and range
// a float32 would not hold.
type Doubles []float64

// MarshalText implements [encoding.TextMarshaler].
func (d Doubles) MarshalText() ([]byte, error) { return encodeNumbers([]float64(d)) }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (d *Doubles) UnmarshalText(text []byte) (err error) {
	*d, err = decodeNumbers[float64](text)
	return err
}

func encodeNumbers[T float32 | float64](numbers []T) ([]byte, error) {
	bits, err := binary.Append(nil, binary.LittleEndian, numbers)
	return base64.StdEncoding.AppendEncode(nil, bits), err
}

func decodeNumbers[T float32 | float64](text []byte) ([]T, error) {
	bits, err := base64.StdEncoding.AppendDecode(nil, text)
	if err != nil {
		return nil, err
	}
	numbers := make([]T, len(bits)/binary.Size(T(0)))
	_, err = binary.Decode(bits, binary.LittleEndian, numbers)
	return numbers, err
}
