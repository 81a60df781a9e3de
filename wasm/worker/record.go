//go:build js

package main

import (
	"errors"
	"image"
	"math"
	"strconv"
	"syscall/js"

	"engram/wasm/call/answer"
)

// record makes a picture, and posts its progress.
func record(query []byte) ([]byte, error) {
	newCanvas := js.Global().Get("OffscreenCanvas")
	if newCanvas.IsUndefined() {
		return nil, errors.New("this browser lacks OffscreenCanvas, which pictures need")
	}
	canvas := newCanvas.New(1, 1)
	face := systemType{canvas, canvas.Call("getContext", "2d", map[string]any{"willReadFrequently": true})}
	return answer.Record(query, face, func(share float64) {
		reply("progress", strconv.AppendFloat(nil, share, 'f', 3, 64))
	})
}

// systemType has the browser set words in the page's own typeface, so that no font need be downloaded.
type systemType struct{ canvas, context js.Value }

// Set implements the interface Typeface of package recording.
func (t systemType) Set(text string, size float64, bold bool) *image.Alpha {
	font := strconv.FormatFloat(size, 'f', 1, 64) + `px Inter, system-ui, "Segoe UI", Roboto, sans-serif`
	if bold {
		font = "600 " + font
	}
	t.context.Set("font", font)
	width := 1 + int(math.Ceil(t.context.Call("measureText", text).Get("width").Float()))
	height := 2 * int(math.Ceil(size))

	t.canvas.Set("width", width)
	t.canvas.Set("height", height)
	t.context.Set("font", font) // A new size clears the canvas, and its font too.
	t.context.Call("fillText", text, 0, math.Round(float64(height)/2+0.35*size))
	pixels := goBytes(t.context.Call("getImageData", 0, 0, width, height).Get("data"))

	ink := image.NewAlpha(image.Rect(0, 0, width, height))
	for i := range ink.Pix {
		ink.Pix[i] = pixels[4*i+3]
	}
	return ink
}
