package recording

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/gif"
)

// An animation collects frames. Each is a patch on what the frames before it show.
type animation struct {
	gif     gif.GIF
	palette *palette
	painted []byte          // the latest frame, as in an [image.RGBA]
	changes *image.Paletted // where it differs from the one before; transparent elsewhere
	shown   *image.Paletted // what the patches so far add up to
}

func newAnimation(bounds image.Rectangle, p *palette) *animation {
	return &animation{
		palette: p, painted: make([]byte, 4*bounds.Dx()*bounds.Dy()),
		changes: image.NewPaletted(bounds, nil), shown: image.NewPaletted(bounds, nil),
	}
}

// add shows a frame for some ticks.
func (a *animation) add(frame *image.RGBA, ticks int) {
	changed := a.findChanges(frame)
	if changed.Empty() {
		a.gif.Delay[len(a.gif.Delay)-1] += ticks // The first frame changes every pixel, so there is one.
		return
	}
	a.gif.Image = append(a.gif.Image, a.patch(changed))
	a.gif.Delay = append(a.gif.Delay, ticks)
	a.gif.Disposal = append(a.gif.Disposal, gif.DisposalNone)
}

// findChanges fills a.changes with the pixels that must be drawn anew, and returns their bounds.
func (a *animation) findChanges(frame *image.RGBA) (changed image.Rectangle) {
	clear(a.changes.Pix)
	for y := range frame.Rect.Dy() {
		row := frame.Pix[y*frame.Stride:][:frame.Stride]
		before := a.painted[y*frame.Stride:][:frame.Stride]
		if bytes.Equal(row, before) {
			continue
		}
		shown := a.shown.Pix[y*a.shown.Stride:][:a.shown.Stride]
		changes := a.changes.Pix[y*a.changes.Stride:]
		for x := range shown {
			if binary.LittleEndian.Uint32(row[4*x:]) == binary.LittleEndian.Uint32(before[4*x:]) {
				continue
			}
			if index := a.palette.index(rgb(row[4*x:])); index != shown[x] {
				shown[x] = index
				changes[x] = index
				changed = changed.Union(image.Rect(x, y, x+1, y+1))
			}
		}
		copy(before, row)
	}
	return changed
}

// patch returns a copy of an area of a.changes.
func (a *animation) patch(area image.Rectangle) *image.Paletted {
	patch := image.NewPaletted(area, nil)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := a.changes.Pix[a.changes.PixOffset(area.Min.X, y):][:area.Dx()]
		copy(patch.Pix[patch.PixOffset(area.Min.X, y):], row)
	}
	return patch
}

// finish gives every frame the palette, which is complete only now.
func (a *animation) finish() *gif.GIF {
	colours := a.palette.forGIF()
	for _, frame := range a.gif.Image {
		frame.Palette = colours
	}
	a.gif.Config = image.Config{ColorModel: colours, Width: a.shown.Rect.Dx(), Height: a.shown.Rect.Dy()}
	return &a.gif
}
