// Package layer carries the shapes of a picture from the page's program to the canvas's, as bytes.
// It imports nothing of Engram's, so that the canvas's program holds little but Ebiten.
package layer

import (
	"encoding/binary"
	"iter"
	"math"
)

// Shape is a picture.Shape in CSS pixels, with its colour looked up in the theme.
type Shape struct {
	X, Y, Angle                 float32
	Length, Back, Front, Radius float32
	Red, Green, Blue, Alpha     float32 // each from 0 to 1
}

const fieldCount, fieldBytes = 11, 4

func (s *Shape) fields() [fieldCount]*float32 {
	return [...]*float32{
		&s.X, &s.Y, &s.Angle, &s.Length, &s.Back, &s.Front, &s.Radius, &s.Red, &s.Green, &s.Blue, &s.Alpha,
	}
}

// Layer is a list of shapes, from back to front.
type Layer []byte

// Append returns the layer with a shape in front of its others.
func (l Layer) Append(shape Shape) Layer {
	for _, field := range shape.fields() {
		l = binary.LittleEndian.AppendUint32(l, math.Float32bits(*field))
	}
	return l
}

// Shapes yields the layer's shapes, from back to front.
func (l Layer) Shapes() iter.Seq[Shape] {
	return func(yield func(Shape) bool) {
		for rest := l; len(rest) > 0; {
			var shape Shape
			for _, field := range shape.fields() {
				*field = math.Float32frombits(binary.LittleEndian.Uint32(rest))
				rest = rest[fieldBytes:]
			}
			if !yield(shape) {
				return
			}
		}
	}
}
