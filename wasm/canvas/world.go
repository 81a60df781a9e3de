//go:build js

package main

import (
	"image"
	"math"
	"slices"
	"syscall/js"

	"github.com/hajimehoshi/ebiten/v2"

	"engram/wasm/layer"
)

// world is an [ebiten.Game] that shows the two layers which the page last gave.
type world struct {
	shader     *ebiten.Shader
	pixelRatio float64       // device pixels for each CSS pixel
	still      *ebiten.Image // the still layer, which is drawn once and kept
	stillOf    js.Value      // the bytes that still was drawn from

	// These are kept between frames only to spare the garbage collector.
	shapes   layer.Layer
	vertices []ebiten.Vertex
	indices  []uint32
}

// Update implements [ebiten.Game].
func (w *world) Update() error { return nil }

// Layout implements [ebiten.Game]. The picture goes straight to the screen, so
// Ebiten's image before it need only be a pixel.
func (w *world) Layout(int, int) (int, int) { return 1, 1 }

// Draw implements [ebiten.Game].
func (w *world) Draw(*ebiten.Image) {}

// DrawFinalScreen implements [ebiten.FinalScreenDrawer].
func (w *world) DrawFinalScreen(screen ebiten.FinalScreen, _ *ebiten.Image, _ ebiten.GeoM) {
	w.resize(screen.Bounds(), js.Global().Get("devicePixelRatio").Float())
	if still := script("layer", "still"); !still.Equal(w.stillOf) {
		w.stillOf = still
		w.still.Clear()
		w.fill(w.still, still)
	}
	screen.DrawImage(w.still, &ebiten.DrawImageOptions{Blend: ebiten.BlendCopy})
	w.fill(screen, script("layer", "moving"))
}

// resize replaces the still layer by an empty one, unless it has the right size and pixel ratio.
func (w *world) resize(bounds image.Rectangle, pixelRatio float64) {
	if w.still != nil {
		if w.still.Bounds() == bounds && w.pixelRatio == pixelRatio {
			return
		}
		w.still.Deallocate()
	}
	w.pixelRatio = pixelRatio
	w.still = ebiten.NewImageWithOptions(bounds, &ebiten.NewImageOptions{Unmanaged: true})
	w.stillOf = js.Undefined()
}

// fill draws a layer's shapes in one call, each as a rectangle that the shader trims.
func (w *world) fill(dst ebiten.FinalScreen, bytes js.Value) {
	size := bytes.Length()
	w.shapes = slices.Grow(w.shapes[:0], size)[:size]
	js.CopyBytesToGo(w.shapes, bytes)

	w.vertices, w.indices = w.vertices[:0], w.indices[:0]
	for shape := range w.shapes.Shapes() {
		w.addRectangle(shape)
	}
	dst.DrawTrianglesShader32(w.vertices, w.indices, w.shader, nil)
}

// addRectangle adds two triangles that cover a shape. shape.kage says what their vertices carry.
func (w *world) addRectangle(s layer.Shape) {
	ratio := float32(w.pixelRatio)
	vertex := ebiten.Vertex{
		ColorR: s.Red * s.Alpha, ColorG: s.Green * s.Alpha, ColorB: s.Blue * s.Alpha, ColorA: s.Alpha,
		Custom0: ratio * s.Length, Custom1: ratio * s.Back, Custom2: ratio * s.Front, Custom3: ratio * s.Radius,
	}
	// One more pixel on each side leaves room for the smooth edge.
	along := ratio*(s.Length+s.Radius) + 1
	across := ratio*(max(s.Back, s.Front)+s.Radius) + 1
	sin64, cos64 := math.Sincos(float64(s.Angle))
	sin, cos := float32(sin64), float32(cos64)

	first := uint32(len(w.vertices))
	for _, corner := range [4][2]float32{{-along, -across}, {along, -across}, {-along, across}, {along, across}} {
		x, y := corner[0], corner[1]
		vertex.SrcX, vertex.SrcY = x, y
		vertex.DstX = ratio*s.X + x*cos - y*sin
		vertex.DstY = ratio*s.Y + x*sin + y*cos
		w.vertices = append(w.vertices, vertex)
	}
	w.indices = append(w.indices, first, first+1, first+2, first+1, first+2, first+3)
}
