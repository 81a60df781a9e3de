package recording

// This file puts colour on the pixels of an opaque image.

import (
	"image"
	"math"

	"engram/wasm/picture"
)

// flood gives a whole image one colour.
func flood(on *image.RGBA, colour rgb) {
	pixel := [4]byte{colour[0], colour[1], colour[2], 255}
	for y := on.Rect.Min.Y; y < on.Rect.Max.Y; y++ {
		row := on.Pix[on.PixOffset(on.Rect.Min.X, y):][:4*on.Rect.Dx()]
		for filled := copy(row, pixel[:]); filled < len(row); filled *= 2 {
			copy(row[filled:], row[:filled])
		}
	}
}

// blend lays a colour over one pixel, with an opacity from 0 to 1.
func blend(on *image.RGBA, x, y int, colour rgb, opacity float64) {
	share := int(opacity*256 + 0.5)
	pixel := on.Pix[on.PixOffset(x, y):]
	for i, part := range colour {
		pixel[i] = byte((int(part)*share + int(pixel[i])*(256-share) + 128) >> 8)
	}
}

// stamp lays a colour through a mask, whose top left is at a corner.
func stamp(on *image.RGBA, mask *image.Alpha, corner image.Point, colour rgb) {
	area := mask.Rect.Add(corner).Intersect(on.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if ink := mask.Pix[mask.PixOffset(x-corner.X, y-corner.Y)]; ink > 0 {
				blend(on, x, y, colour, float64(ink)/255)
			}
		}
	}
}

// fillShape paints a magnified shape with smooth edges, as the shader shape.kage does on the page.
func fillShape(on *image.RGBA, s picture.Shape, scale float64, colour rgb) {
	s.X, s.Y = scale*s.X, scale*s.Y
	s.Length, s.Back, s.Front, s.Radius = scale*s.Length, scale*s.Back, scale*s.Front, scale*s.Radius
	sin, cos := math.Sincos(s.Angle)
	along := s.Length + s.Radius + 1
	across := max(s.Back, s.Front) + s.Radius + 1

	reach := along*math.Abs(sin) + across*math.Abs(cos)
	top, bottom := pixelsBetween(s.Y-reach, s.Y+reach, on.Rect.Min.Y, on.Rect.Max.Y)
	for y := top; y < bottom; y++ {
		// A row meets only a short stretch of a long, slanted shape.
		dy := float64(y) + 0.5 - s.Y
		from, to := within(cos, dy*sin, along)
		otherFrom, otherTo := within(-sin, dy*cos, across)
		left, right := pixelsBetween(s.X+max(from, otherFrom), s.X+min(to, otherTo), on.Rect.Min.X, on.Rect.Max.X)
		for x := left; x < right; x++ {
			dx := float64(x) + 0.5 - s.X
			if cover := coverage(&s, dx*cos+dy*sin, math.Abs(dy*cos-dx*sin)); cover > 0 {
				blend(on, x, y, colour, cover*s.Alpha)
			}
		}
	}
}

// within returns the range of x in which slope·x + offset lies between −limit and limit.
func within(slope, offset, limit float64) (from, to float64) {
	if math.Abs(slope) < 1e-9 {
		return math.Inf(-1), math.Inf(1)
	}
	a, b := (-limit-offset)/slope, (limit-offset)/slope
	return min(a, b), max(a, b)
}

// pixelsBetween returns the pixels that a range touches, from first up to end. A range with a NaN touches none.
func pixelsBetween(from, to float64, first, end int) (int, int) {
	from, to = max(from, float64(first)), min(to, float64(end))
	if !(from < to) {
		return 0, 0
	}
	return int(from), int(math.Ceil(to))
}

// coverage returns how much of a pixel a shape covers. The pixel lies at x along the shape's axis, and y beside it.
func coverage(s *picture.Shape, x, y float64) float64 {
	if math.Abs(x) < s.Length-0.5 && y < s.Back-0.5 && y < s.Front-0.5 {
		return 1
	}
	// These lead to the pixel from the nearer end, and from the slanted side.
	endWidth := s.Back
	if x >= 0 {
		endWidth = s.Front
	}
	endX, endY := math.Abs(x)-s.Length, max(y-endWidth, 0)
	sideX, sideY := 2*s.Length, s.Front-s.Back
	offX, offY := x+s.Length, y-s.Back
	share := min(max((offX*sideX+offY*sideY)/max(sideX*sideX+sideY*sideY, 0.0001), 0), 1)
	offX, offY = offX-share*sideX, offY-share*sideY

	distance := math.Sqrt(min(endX*endX+endY*endY, offX*offX+offY*offY))
	if endX < 0 && offY < 0 {
		distance = -distance
	}
	return min(max(0.5-distance+s.Radius, 0), 1)
}
