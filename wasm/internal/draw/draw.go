//go:build js

// Package draw draws the world with Ebiten, and nothing else: it takes no input
// and keeps no time.
package draw

import (
	_ "embed"
	"math"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/hajimehoshi/ebiten/v2"

	"engram/chart"
	"engram/wasm/internal/browser"
	"engram/wasm/picture"
	"engram/wasm/playback"
)

//go:embed shape.kage
var shaderSource []byte

// World is an [ebiten.Game] that shows one moment of a replay.
type World struct {
	moment atomic.Pointer[moment]

	scale   float64 // device pixels for each CSS pixel
	shader  *ebiten.Shader
	theme   string // the value of one colour, which stands for all
	colours map[chart.Colour][3]float32
	still   *ebiten.Image
	stillOf stillKey

	vertices []ebiten.Vertex
	indices  []uint32
}

type moment struct {
	replay   *playback.Replay
	position float64
	theme    string
}

type stillKey struct {
	replay *playback.Replay
	camera [2]float64
	theme  string
}

// Run starts Ebiten, and returns only if that fails.
func (w *World) Run() (err error) {
	if w.shader, err = ebiten.NewShader(shaderSource); err != nil {
		return err
	}
	ebiten.SetTPS(ebiten.SyncWithFPS)
	return ebiten.RunGameWithOptions(w, &ebiten.RunGameOptions{
		InitUnfocused:     true,
		ScreenTransparent: true,
		// Ebiten would read the pixel ratio only once, so site/js/ebiten.js gives it device pixels.
		DisableHiDPI: true,
	})
}

// Show draws a moment of a replay. theme is any text that changes with the colours.
func (w *World) Show(replay *playback.Replay, position float64, theme string) {
	w.moment.Store(&moment{replay, position, theme})
	browser.Paint()
}

// Update implements [ebiten.Game].
func (w *World) Update() error { return nil }

// Layout implements [ebiten.Game]. The picture goes straight to the screen, so
// Ebiten's image before it need only be a pixel.
func (w *World) Layout(int, int) (int, int) { return 1, 1 }

// Draw implements [ebiten.Game].
func (w *World) Draw(*ebiten.Image) {}

// DrawFinalScreen implements [ebiten.FinalScreenDrawer].
func (w *World) DrawFinalScreen(screen ebiten.FinalScreen, _ *ebiten.Image, _ ebiten.GeoM) {
	w.scale = browser.PixelRatio()
	m := w.moment.Load()
	if m == nil {
		return
	}
	if m.theme != w.theme || w.colours == nil {
		w.theme, w.colours = m.theme, map[chart.Colour][3]float32{}
	}
	size := screen.Bounds().Size()
	p := picture.Of(m.replay, m.position, float64(size.X)/w.scale, float64(size.Y)/w.scale)

	if w.still == nil || w.still.Bounds().Size() != size {
		if w.still != nil {
			w.still.Deallocate()
		}
		w.still, w.stillOf = ebiten.NewImageWithOptions(screen.Bounds(), &ebiten.NewImageOptions{Unmanaged: true}), stillKey{}
	}
	if key := (stillKey{m.replay, p.Camera, m.theme}); key != w.stillOf {
		w.stillOf = key
		w.still.Clear()
		w.fill(w.still, p.Still())
	}
	screen.DrawImage(w.still, &ebiten.DrawImageOptions{Blend: ebiten.BlendCopy})
	w.fill(screen, p.Moving)
}

// fill draws shapes in one call, each as a rectangle that the shader trims.
func (w *World) fill(dst ebiten.FinalScreen, shapes []picture.Shape) {
	w.vertices, w.indices = w.vertices[:0], w.indices[:0]
	for _, s := range shapes {
		rgb, alpha := w.colour(s.Colour), float32(s.Alpha)
		sin, cos := math.Sincos(s.Angle)
		along, across := w.scale*(s.Length+s.Radius)+1, w.scale*(max(s.Back, s.Front)+s.Radius)+1
		first := uint32(len(w.vertices))
		for _, c := range [4][2]float64{{-along, -across}, {along, -across}, {-along, across}, {along, across}} {
			w.vertices = append(w.vertices, ebiten.Vertex{
				DstX: float32(w.scale*s.X + c[0]*cos - c[1]*sin), DstY: float32(w.scale*s.Y + c[0]*sin + c[1]*cos),
				SrcX: float32(c[0]), SrcY: float32(c[1]),
				ColorR: rgb[0] * alpha, ColorG: rgb[1] * alpha, ColorB: rgb[2] * alpha, ColorA: alpha,
				Custom0: float32(w.scale * s.Length), Custom1: float32(w.scale * s.Back),
				Custom2: float32(w.scale * s.Front), Custom3: float32(w.scale * s.Radius),
			})
		}
		w.indices = append(w.indices, first, first+1, first+2, first+1, first+2, first+3)
	}
	dst.DrawTrianglesShader32(w.vertices, w.indices, w.shader, nil)
}

func (w *World) colour(name chart.Colour) [3]float32 {
	rgb, known := w.colours[name]
	if !known {
		hex, _ := strconv.ParseUint(strings.TrimPrefix(browser.Colour(string(name)), "#"), 16, 32)
		rgb = [3]float32{float32(hex>>16) / 255, float32(hex>>8&255) / 255, float32(hex&255) / 255}
		w.colours[name] = rgb
	}
	return rgb
}
